// A game in the terminal against perfect play.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/prompt.hpp"
#include "cli/run.hpp"
#include "engine/best_play.hpp"

namespace grundy::app {

class PlaySession {
public:
    /// `human` says, for Left and for Right, whether the user moves.
    PlaySession(Run& run, EngineChain& engines, SumState start, std::array<bool, 2> human);

    /// Until the game or the input ends, or the user quits.
    void play();

private:
    struct Turn {
        SumState state;
        std::array<Value, 2> points{0, 0};
    };

    [[nodiscard]] const SumState& now() const { return turns_.back().state; }
    [[nodiscard]] bool is_human(const Turn& turn) const;
    [[nodiscard]] std::string describe(const SumState& before, const Play& play) const;
    [[nodiscard]] std::string prospect(const SumState& state) const;

    void show_position();
    void offer_moves();
    void list_offered();
    /// False if the user leaves.
    bool take_turn();
    bool try_move(const std::string& typed);
    bool undo();
    void explain();
    void make(const Play& play);
    void announce_end();

    Run& run_;
    EngineChain& engines_;
    std::array<bool, 2> human_;
    Prompt prompt_{"play"};
    std::vector<Turn> turns_;
    std::vector<Play> offered_;  ///< the moves that have a number
};

}  // namespace grundy::app

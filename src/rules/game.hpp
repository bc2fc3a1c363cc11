// A rules file, and the game that it gives with chosen parameters.
//
// A position is a tuple of the arguments of `moves`, even when there is one. Command-line values
// are a dict from names to values.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "grundy/core/outcome.hpp"
#include "rules/move.hpp"
#include "rules/worker.hpp"

namespace grundy::app {

struct CppRules;

/// What the rules say for any parameters; see python/grundy/detail/rules/file.py and cpp/.
struct RulesFile {
    /// Reads the GAME of a command line.
    RulesFile(Worker& worker, std::string game);

    /// The values of `name=value` words. Refuses a range.
    [[nodiscard]] Value parse_values(Worker& worker, const std::vector<std::string>& words) const;
    /// Those of `values` that are parameters.
    [[nodiscard]] Value parameters_among(const Value& values) const;
    /// Whether it has a top-level `def` of one of grundy's functions.
    [[nodiscard]] bool defines(std::string_view function) const;
    [[nodiscard]] bool is_parameter(std::string_view given) const {
        return parameters.find(given) != nullptr;
    }
    /// Whether these command-line names go through `start`, or name the position itself.
    [[nodiscard]] bool uses_start(const std::vector<std::string>& given) const;
    /// Whether a sum's Grundy value is the xor of those of its parts, given that play ends.
    [[nodiscard]] bool adds_by_xor(bool misere) const {
        return !(partizan || scoring || has_result || extra_turns || misere);
    }
    /// Such as `n=11, wait=0`.
    [[nodiscard]] std::string describe(const Value& position) const;

    std::string name;  ///< as typed; Python's `catalog.load` takes it
    std::string path;
    std::string source;
    std::string summary;
    std::vector<std::string> position_names;
    std::vector<std::string> start_names;
    std::vector<std::string> functions;
    Value parameters;                     ///< names to their literals
    std::shared_ptr<const CppRules> cpp;  ///< null unless they are a C++ file
    bool built_in = false;
    bool heap_code = false;  ///< an octal code, or subtract:...
    bool partizan = false;
    bool splits = false;  ///< whether a move may split; a split in `start` does not count
    bool extra_turns = false;
    bool scoring = false;
    bool has_result = false;
    /// Whether its functions change globals, so that a call which is cut short may spoil the rest.
    bool keeps_state = false;
    /// Whether `start` does, so that each start needs a Game of its own.
    bool start_sets_state = false;
};

/// The parts of a first position; nothing if the rules' `valid` rejects it.
using StartParts = std::optional<std::vector<Value>>;

/// Rules with chosen parameters. One thread may use it at a time. An error in the rules is
/// BadInput.
class Game {
public:
    /// Runs the rules with those of `values` that are parameters.
    static std::unique_ptr<Game> open(Worker& worker, RulesFile file, const Value& values,
                                      bool misere);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    [[nodiscard]] Worker& worker() const { return worker_; }
    [[nodiscard]] const RulesFile& file() const { return file_; }
    /// The values that replaced defaults.
    [[nodiscard]] const Value& parameters() const { return parameters_; }
    [[nodiscard]] bool misere() const { return convention_.misere; }
    /// Who wins endless play; nobody if it is a draw.
    [[nodiscard]] std::optional<Player> endless() const { return convention_.endless; }

    /// The parts of the first position.
    virtual std::vector<Value> start(const Value& values) = 0;
    virtual bool valid(const Value& values) = 0;
    /// `start` for the first few of `values`, at least one; nothing where `valid` rejects them.
    virtual std::vector<StartParts> starts(std::span<const Value> values, bool checks_valid);
    /// A byte of `valid` for each of up to `count` points, from `values` on along `name`.
    virtual std::string valid_run(const Value& values, const std::string& name,
                                  std::int64_t count) = 0;
    virtual Result result(const Value& position) = 0;
    virtual std::optional<std::string> show(const Value& position) = 0;

    /// Visits the moves in the rules' own order until `visit` returns false. `visit` must not list
    /// this game's moves.
    virtual void for_each_move(const Value& position, Player mover,
                               const std::function<bool(Move&&)>& visit) = 0;

protected:
    Game(Worker& worker, RulesFile file, const Value& values)
        : worker_(worker), file_(std::move(file)), parameters_(file_.parameters_among(values)) {}
    [[nodiscard]] Convention& convention() { return convention_; }

private:
    Worker& worker_;
    RulesFile file_;
    Value parameters_;
    Convention convention_;
};

}  // namespace grundy::app

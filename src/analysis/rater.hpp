// Rates situations with the fastest evaluator that can, and moves on when one gives up.
//
// Compiling costs more than a small game does, so CPython goes first:
//
//     CPython, for a few ms -> a heap kernel, or cached native code
//     CPython, for about as long as a compile -> native code -> CPython to the end
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "analysis/evaluator.hpp"

namespace grundy::app {

class Rater {
public:
    explicit Rater(Match match);
    Rater(const Rater&) = delete;
    Rater& operator=(const Rater&) = delete;

    /// Throws BadInput for an error in the rules, LimitReached, Unknown if --engine native cannot
    /// answer, and InconsistentAnswers if earlier ratings turn out to be in doubt.
    Rating rate(const Situation& situation);

    /// Says how far later situations will go, so that an array is made large enough at once.
    void expect(Situation largest) { expected_ = std::move(largest); }

    /// Has any evaluator that takes over rate `situation` first. Distances from a pruned search
    /// depend on the order of the questions, and must agree with those given before.
    void anchor(Situation situation) { anchor_ = std::move(situation); }

    /// The evaluator's own choice of a best move, if it has one. Requires a rated situation.
    std::optional<Play> best_play(const Situation& situation);

    [[nodiscard]] const Match& match() const { return match_; }
    // These require a rating.
    [[nodiscard]] std::uint64_t positions() const { return evaluator_->positions(); }
    [[nodiscard]] Engine engine() const { return evaluator_->engine(); }
    [[nodiscard]] Method method() const { return evaluator_->method(); }

private:
    enum class Stage : std::uint8_t {
        board,
        heap_code,
        python_briefly,
        heap,
        dense_cached,
        native_cached,
        python_patiently,
        dense,
        native,
        python,
        exhausted,
    };

    /// Throws NativeGaveUp if the evaluator is wrong and has answered nothing yet.
    void check(const Situation& situation);
    Rating rate_with_patience(const Situation& situation);
    void advance(const Situation& first);
    std::unique_ptr<Evaluator> make(Stage stage, const Situation& first);
    std::unique_ptr<Evaluator> make_python(std::optional<Budget::Clock::duration> patience);
    std::unique_ptr<Evaluator> make_native(const Situation& first, Compiling compiling);

    Match match_;
    std::optional<Situation> expected_;
    std::optional<Situation> anchor_;
    Stage next_ = Stage::board;
    std::unique_ptr<Evaluator> evaluator_;
    /// How much longer CPython may run before the next stage; nothing if it may run on.
    std::optional<Budget::Clock::duration> patience_;
    /// Answers are checked at first, and whenever the evaluator has solved this many positions.
    std::uint64_t next_check_ = 0;
    bool heap_tried_ = false;
    bool dense_tried_ = false;
    bool native_tried_ = false;
    std::string why_not_native_;
};

}  // namespace grundy::app

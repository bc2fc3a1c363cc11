// Checks solved positions against their real moves: a win has a move to a loss, a value is the mex
// of its options', and so on. That is independent of how they were solved.
#pragma once

#include <functional>
#include <optional>

#include "base/errors.hpp"
#include "engine/evaluator.hpp"

namespace grundy::app {

/// An evaluation does not follow from those of its options, so none from the same source can be
/// trusted.
class InconsistentAnswers : public Unknown {
public:
    using Unknown::Unknown;
};

/// The rules' `canonical` keeps outcomes and values, but not the length of play.
struct RemotenessIsNotKept {};

/// What is to be checked.
struct Answers {
    /// An evaluation that needs little or no more work; see Evaluator::known.
    std::function<std::optional<Evaluation>(const SumState&)> known;
    EngineKind engine = EngineKind::native;
    /// Whether `known` may be asked about positions that play does not reach.
    bool any_position = true;
    /// Tells one way of solving from another, for the record of checks that have passed.
    std::string source;
};

Answers without_remoteness(Answers answers);

/// Checks `start` and a sample of other positions. Throws RemotenessIsNotKept, or as
/// `refuse_answers` does.
void check_answers(const GameSum& game_sum, const SumState& start, const Answers& answers);

/// Checks `state` alone, if it has few moves.
void check_answer(const GameSum& game_sum, const SumState& state, const Answers& answers);

/// Throws BadInput if the rules' `canonical` is to blame for the evaluation of `state`, and
/// otherwise InconsistentAnswers.
[[noreturn]] void refuse_answers(const GameSum& game_sum, const SumState& state, EngineKind engine);

}  // namespace grundy::app

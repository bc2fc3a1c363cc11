// Guarded moves: a game's rules as loops, conditions and terms, which is what proofs work on.
//
// rules/lowering.hpp makes them from a rules file. Wherever every obligation of a state holds,
// CPython raises nothing at that position, and its result and its moves are exactly those given
// here (the moves perhaps in another order, or repeated another number of times).
#pragma once

#include <functional>
#include <stdexcept>

#include "grundy/core/outcome.hpp"
#include "term/evaluation.hpp"
#include "term/symbolic.hpp"

namespace grundy::app {

/// A method does not apply to these rules or this claim; the message says why.
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// `name` takes each of low..high, both included; the body runs where `guard` holds.
struct Loop {
    std::string name;
    Term low, high;
    Term guard = true;

    bool operator==(const Loop&) const = default;
};

/// `if guard:` around `loops`, outermost first. Evaluated in that order, nothing raises.
struct Scope {
    Term guard = true;
    std::vector<Loop> loops;

    /// The guards and the ranges together, over the position and the loop variables.
    [[nodiscard]] Term condition() const;
    /// Visits `values` extended by each choice of the loop variables that passes the guards.
    /// False if `visit` stopped it by returning false.
    bool for_each_point(Bindings values, const std::function<bool(const Bindings&)>& visit) const;

    bool operator==(const Scope&) const = default;
};

/// At each point of `scope`, a move to the sum of `parts` (one part, unless a `split`).
struct GuardedMove {
    Scope scope;
    std::vector<Symbolic> parts;
    int line = 0;
    bool split = false;  ///< written as `split(...)`, of however many parts
    bool again = false;
    std::optional<Term> gain;
    /// Of `split(*[p] * k)` with a symbolic k: how often each part occurs, which is never negative.
    /// Empty when each occurs once.
    Terms copies;

    /// The real parts at these values of the variables; nothing if they are more than `max_parts`.
    [[nodiscard]] std::optional<std::vector<Value>> parts_at(const Bindings& values,
                                                             std::int64_t max_parts) const;
    bool operator==(const GuardedMove&) const = default;
};

/// `holds` must be true at each point of `scope`; `reason` says what goes wrong otherwise.
struct Obligation {
    Scope scope;
    Term holds;
    int line = 0;
    std::string reason;

    bool operator==(const Obligation&) const = default;
};

/// That all are met, whatever values their loop variables have.
Term met(const std::vector<Obligation>& obligations);

/// The rules for all positions of one form, such as `(n, None)` or `(n, last)`.
struct GuardedState {
    /// Each integer is a variable, named after its argument: `heaps[1]` within a tuple.
    Symbolic form;
    /// They apply where no result does; their guards do not repeat that. If the game is impartial,
    /// the two are equal.
    std::vector<GuardedMove> left, right;
    /// Answers of `result`, with conditions that exclude each other.
    std::vector<std::pair<Result, Term>> results;
    std::vector<Obligation> obligations;

    [[nodiscard]] const std::vector<GuardedMove>& moves(Player player = Player::left) const {
        return player == Player::left ? left : right;
    }
    [[nodiscard]] std::vector<std::string> variables() const;
};

/// A whole game. Terms are over a state's variables, loop variables and `parameters`.
struct GuardedGame {
    std::vector<std::string> names;       ///< the arguments of `moves`
    std::vector<std::string> parameters;  ///< those left symbolic; the others became their values
    /// By form, starting ones first. Every move leads to these.
    OrderedMap<Symbolic, GuardedState> states;
    bool partizan = false;
    Convention convention;
    bool scoring = false;  ///< `score` is lowered apart

    [[nodiscard]] const GuardedState& state_of(const Symbolic& position) const;
    /// What takes the variables of its state to `position`.
    [[nodiscard]] Substitution bind(const Symbolic& position) const;
    /// Every move of every state and player.
    [[nodiscard]] std::vector<GuardedMove> moves() const;
};

/// What a function returns wherever the obligations hold.
struct GuardedTerm {
    Term term;
    std::vector<Obligation> obligations;
};

/// The first position, as moves of which exactly one applies wherever the obligations hold.
struct GuardedStart {
    std::vector<GuardedMove> cases;
    std::vector<Obligation> obligations;
};

/// The form of a position: each integer gives way to its variable. Throws Unsupported for a set.
Symbolic form_of(const Symbolic& position, const std::vector<std::string>& names);
/// The variables of its form, as a real position sets them.
Bindings values_of(const Value& position, const std::vector<std::string>& names);

}  // namespace grundy::app

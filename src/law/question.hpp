// What a law is asked about: a rules file, and which values its names may take.
#pragma once

#include <memory>

#include "domain/case.hpp"
#include "domain/span.hpp"
#include "engine/oracle.hpp"
#include "rules/law_client.hpp"

namespace grundy::app {

/// The question's deadline has passed. The driver catches it and reports what it has.
class OutOfTime : public std::runtime_error {
public:
    OutOfTime() : std::runtime_error("the time limit was reached") {}
};

/// A game and a domain. Copies share their searches.
///
/// Each name in `spans` or `fixed` is a parameter, an argument of `start` or an argument of
/// `moves`, as on the command line; any other name keeps the file's default. If they are arguments
/// of `moves`, `start` is skipped. Points that the file's `valid` rejects are outside. A point is a
/// Case with a value for each span.
class LawQuestion {
public:
    /// With no domain as yet. Its time ends a little before the worker's, so that a conjecture can
    /// still be reported.
    LawQuestion(Worker& worker, RulesFile rules, const Settings& settings);

    /// The same about other rules, with searches of its own.
    [[nodiscard]] LawQuestion about(RulesFile other) const;
    /// Moves the deadline of all its copies, if `seconds` from now is sooner.
    void limit_time(double seconds);

    [[nodiscard]] Worker& worker() const;
    [[nodiscard]] const RulesFile& rules() const;
    [[nodiscard]] const python::RulesOutline& outline() const;
    /// Their `misere` is that of the option; `Game::misere` adds the file's own setting.
    [[nodiscard]] const Settings& settings() const;
    /// Tables to guess from.
    [[nodiscard]] Oracle& oracle() const;
    /// Tables that share no reading of the rules with any prover.
    [[nodiscard]] Oracle& reference() const;

    /// The symbolic names, in the order given.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Those of them that are parameters.
    [[nodiscard]] std::vector<std::string> symbolic_parameters() const;
    [[nodiscard]] bool uses_start() const;
    /// Then a position's moves depend on its start, which proofs do not allow for.
    [[nodiscard]] bool start_sets_state() const { return rules().start_sets_state && uses_start(); }

    /// The command line's values there: a dict with the fixed names too.
    [[nodiscard]] Value values_at(const Case& point) const;
    /// Whether a dict of the symbolic names lies in every span.
    [[nodiscard]] bool admits(const Value& values) const;
    /// Whether it gives just the question's names, and lies in its domain.
    [[nodiscard]] bool covers(const Value& values) const;
    /// The domain as it could be typed.
    [[nodiscard]] std::string describe() const;

    [[nodiscard]] Budget::Clock::time_point deadline() const;
    [[nodiscard]] bool is_late() const { return Budget::Clock::now() >= deadline(); }
    /// Throws OutOfTime, or LimitReached if the work has been cancelled. A deadline is only a stop,
    /// never a budget: what is tried must not depend on the clock.
    void check_deadline() const;

    std::vector<Span> spans;
    Value fixed = Value::dict();
    Player first = Player::left;
    bool outcome_only = false;  ///< a law of outcomes is wanted even where Grundy values exist

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

struct TypedQuestion {
    LawQuestion question;
    Value typed;  ///< names to their text
};

/// The question that `name=range` words ask. It may have no span.
TypedQuestion typed_question(Worker& worker, const RulesFile& file,
                             const std::vector<std::string>& words, const Settings& settings);

/// Such as `n=11, m=2`, from a dict.
std::string describe_values(const Value& values);

}  // namespace grundy::app

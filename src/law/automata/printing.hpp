// Writes an automaton's answers as a function: in a known form if it has one.
#pragma once

#include "law/automata/answers.hpp"
#include "law/automata/domain.hpp"

namespace grundy::app::automata {

/// A claim that equals `answers` on their domain.
Claim printed(const Answers& answers, Translator& translator, const Domain& domain);

/// Whether it is a law of wins or outcomes whose table should be packed.
bool is_long(const Claim& claim);

/// What a claim over the domain's names gives at the domain's points, as claim.hpp codes it.
class PointFunction {
public:
    PointFunction(const Claim& claim, const Domain& domain);

    std::optional<Integer> operator()(const Bindings& point);

private:
    const Domain& domain_;
    std::vector<std::string> names_;
    ClaimFunction function_;
};

// Each of these gives the body of a claim of `answers.kind()`.

/// Xor, counts of digits, powers of two, the golden ratio, Fibonacci numbers. A form is given only
/// if its own automaton equals `answers` on the whole domain.
std::optional<Block> known_form(const Answers& answers, Translator& translator);

/// For one number: a claim that calls itself, such as g(n) = f(n % 2, g(n // 2)), if such a one is
/// right on the whole domain.
std::optional<Block> recurrence(const Answers& answers, Translator& translator,
                                const std::string& argument);

enum class TableLayout : std::uint8_t {
    rows,
    sparse,  ///< a dict of the transitions that do not lead to the commonest state
};
/// The automaton's table, with the loop that runs it.
Block machine(const Answers& answers, TableLayout layout);

// Parts of claims.

Term tuple_of_numbers(const std::vector<std::int64_t>& numbers);
Term tuple_of_answers(ClaimKind kind, const std::vector<std::int64_t>& values);
/// `subject == 3` or `subject in (3, 5)`.
Term is_one_of(const Term& subject, const std::vector<std::int64_t>& numbers);

}  // namespace grundy::app::automata

// Turns terms into automata. Every variable is a natural number; terms may be negative.
//
// Each supported operation is total, so a condition and its negation split all tuples between them.
// Anything else throws Unsupported; and every member may throw TooLarge.
#pragma once

#include <unordered_map>

#include "law/automata/arithmetic.hpp"
#include "law/automata/expansion.hpp"
#include "term/guarded.hpp"

namespace grundy::app::automata {

constexpr const char* value_track = "#value";

/// An operation of our own: the least part of the Zeckendorf sum of abs(number), and 0 for 0.
Term least_fibonacci_part(const Term& number);
bool is_least_fibonacci_part(const Term& term);

/// Translates into one numeration, and remembers what it has translated.
class Translator {
public:
    explicit Translator(Numeration numeration) : numeration_(numeration) {}

    [[nodiscard]] Numeration numeration() const { return numeration_; }

    /// The tuples at which `term` is true.
    Relation condition(const Term& term);
    /// `track` = `term`, for a track that is not in the term.
    Relation equals(const std::string& track, const Term& term);
    /// `track` = 2 ** `exponent`, where that is an integer.
    Relation equals_power(const std::string& track, const Term& exponent);
    /// `relation` with terms put for some of its tracks, all at once.
    Relation at(const Relation& relation, const Substitution& arguments);

private:
    /// Where a term equals `value_track`, and where it equals -1 - `value_track`.
    using Graph = std::array<Relation, 2>;

    // comparisons.cpp
    Relation make_condition(const Term& term);
    std::optional<Relation> with_root_factor_named(const Term& comparison);
    Relation compare(const Term& term, bool exact);
    Relation by_cases(const Term& choice, const Sum& total,
                      const std::function<Relation(const Term&)>& translate);
    Relation compare_counters(const Sum& sum, bool exact);
    Relation counted_by(const Term& counter, const Integer& limit, std::int64_t period,
                        const std::function<bool(std::int64_t)>& accepts);
    Relation power_above(const Term& term);
    Relation linear_condition(const arithmetic::Coefficients& factors, const Integer& constant,
                              bool exact = true);
    void need(Numeration numeration, const Term& term) const;
    [[noreturn]] void refuse(const Term& term) const;

    // graphs.cpp
    Graph graph(const Term& term);
    Graph make_graph(const Term& term);
    Graph division(Op op, const Term& dividend, const Integer& divisor);
    Relation counter_remainder(const Term& dividend, const Integer& divisor);
    Graph bitwise(const Term& term);
    Relation square_root(const Term& term);

    Numeration numeration_;
    std::unordered_map<Term, Relation> conditions_;
    std::unordered_map<Term, Graph> graphs_;
    /// By the constant, whether it is exact, and the factors in the order of their tracks.
    std::map<std::vector<Integer>, Relation> linear_;
    std::optional<Relation> root_multiple_;
};

/// A term of `if`, `min`, `max` or `abs`, as a test and what it is in either case.
struct Branches {
    Term test, then, otherwise;
};
std::optional<Branches> branches(const Term& term);

inline bool is_counter(const Term& term) {
    return term.is(Op::bit_length) || term.is(Op::bit_count);
}

}  // namespace grundy::app::automata

// Laws that are one term, or one test of a term: `n % (m + 1)`, `abs(x - y) > 1`.
#include <algorithm>

#include "law/guess/enumerator.hpp"
#include "law/guess/learners.hpp"
#include "law/guess/operators.hpp"

namespace grundy::app::guess {
namespace {

using TermId = TermEnumerator::Id;
using Entries = std::span<const std::int64_t>;

constexpr std::size_t rows_for_one_term = 36;
constexpr std::int64_t max_tested_constant = 12;
constexpr int max_misses = 4;
constexpr std::int64_t min_terms_for_pairs = 100'000;
constexpr std::size_t max_matches = 64;

/// The range of a column on the rows of one truth value.
struct ValueRange {
    std::int64_t least = max_operand + 1;
    std::int64_t greatest = -max_operand - 1;

    [[nodiscard]] bool is_single() const { return least >= greatest; }
};

/// A test with a small constant that holds just on the true rows, as a function of the term.
std::function<Term(const Term&)> separating_test(Entries column, const Column& truths) {
    std::array<ValueRange, 2> ranges;
    const ValueRange& no = ranges[0];
    const ValueRange& yes = ranges[1];
    const std::int64_t odd_if_true = (column[0] ^ truths[0] ^ 1) & 1;
    bool by_parity = true;
    for (std::size_t i = 0; i < column.size(); ++i) {
        ValueRange& range = ranges[truths[i]];
        range = {std::min(range.least, column[i]), std::max(range.greatest, column[i])};
        by_parity = by_parity && ((column[i] ^ truths[i] ^ 1) & 1) == odd_if_true;
        const bool overlap = no.least <= yes.greatest && yes.least <= no.greatest;
        if (overlap && !by_parity && !no.is_single() && !yes.is_single()) return nullptr;
    }
    const auto is_small = [](std::int64_t value) { return std::abs(value) <= max_tested_constant; };
    const auto is_only_value = [&](const ValueRange& range, std::int64_t truth) {
        return range.is_single() && is_small(range.least) &&
               std::ranges::count(column, range.least) == std::ranges::count(truths, truth);
    };
    const auto compared = [](Op relation, std::int64_t constant) {
        return [=](const Term& term) { return make_term(relation, {term, constant}); };
    };
    const bool is_above = no.greatest < yes.least;
    if (is_only_value(no, 0) && !(is_above && yes.least > 1)) {
        return compared(Op::not_equal, no.least);
    }
    if (is_only_value(yes, 1)) return compared(Op::equal, yes.least);
    if (is_above && is_small(no.greatest)) return compared(Op::greater, no.greatest);
    if (yes.greatest < no.least && is_small(yes.greatest)) {
        return compared(Op::less_equal, yes.greatest);
    }
    if (by_parity) return [=](const Term& term) { return eq(term % 2, odd_if_true); };
    return nullptr;
}

/// Finds terms that put one more operator on top of those that were enumerated.
class LastOperator {
public:
    LastOperator(const TermEnumerator& terms, const Column& target)
        : terms_(terms),
          target_(target),
          row_(std::ranges::max_element(target) - target.begin()),
          small_(std::min(terms.size(), std::clamp(400'000 / (terms.size() + 1), 6U, 40U))) {
        sieve_.reserve(terms.size());
        for (TermId id = 0; id < terms.size(); ++id) sieve_.push_back(terms.column(id)[row_]);
    }

    /// With one operand among the cheapest few. One row is tested first, which makes that quick.
    void apply_operators() {
        for (const Unary op : terms_.grammar().unary) {
            for (TermId id = 0; id < terms_.size(); ++id) {
                if (terms_.least(id) < least_operand(op)) continue;
                const Entries x = terms_.column(id);
                if (value_of(op, sieve_[id]) == target_[row_] &&
                    gives_target([&](std::size_t i) { return value_of(op, x[i]); })) {
                    matches_.push_back({term_of(op, terms_.feature(id).term), terms_.cost(id) + 1});
                }
            }
        }
        for (const Binary op : terms_.grammar().binary) {
            for (TermId small = 0; small < small_; ++small) {
                for (TermId id = 0; id < terms_.size(); ++id) {
                    try_pair(op, id, small);
                    if (!is_commutative(op)) try_pair(op, small, id);
                }
            }
        }
    }

    /// Of any two terms, since the hash of the one tells that of the other.
    void add_and_subtract() {
        const std::uint64_t wanted = terms_.hash(target_);
        for (TermId id = 0; id < terms_.size(); ++id) {
            const std::uint64_t own = terms_.hash(terms_.column(id));
            if (const auto other = terms_.with_hash(wanted - own)) {
                try_pair(Binary::add, *other, id);
            }
            if (const auto other = terms_.with_hash(wanted + own)) {
                try_pair(Binary::subtract, *other, id);
            }
        }
    }

    /// For a target of truths: each term against the cheapest few.
    void compare() {
        for (TermId id = 0; id < terms_.size(); ++id) {
            for (TermId small = 0; small < 4 * small_ && small < id; ++small) {
                try_comparison(id, small);
            }
        }
    }

    /// The cheapest first.
    Features matches() && {
        std::ranges::stable_sort(matches_, {}, &Feature::cost);
        return std::move(matches_);
    }

private:
    template <class Entry>
    [[nodiscard]] bool gives_target(const Entry& entry) const {
        for (std::size_t i = 0; i < target_.size(); ++i) {
            if (entry(i) != target_[i]) return false;
        }
        return matches_.size() < max_matches;
    }

    void add_match(Op op, TermId left, TermId right) {
        matches_.push_back({make_term(op, {terms_.feature(left).term, terms_.feature(right).term}),
                            terms_.cost(left) + terms_.cost(right) + 1});
    }

    [[gnu::always_inline]] void try_pair(Binary op, TermId left, TermId right) {
        if (sieve_[right] < least_operand(op) ||
            value_of(op, sieve_[left], sieve_[right]) != target_[row_] ||
            terms_.least(right) < least_operand(op)) {
            return;
        }
        const Entries a = terms_.column(left);
        const Entries b = terms_.column(right);
        if (gives_target([&](std::size_t i) { return value_of(op, a[i], b[i]); })) {
            add_match(op_of(op), left, right);
        }
    }

    void try_comparison(TermId left, TermId right) {
        const Entries a = terms_.column(left);
        const Entries b = terms_.column(right);
        // Bits 1, 2 and 4 stand for less, equal and greater, on the false rows and the true ones.
        std::array<unsigned, 2> seen{};
        for (std::size_t i = 0; i < a.size(); ++i) {
            seen[target_[i]] |= 1U << ((a[i] >= b[i] ? 1 : 0) + (a[i] > b[i] ? 1 : 0));
            if ((seen[0] & seen[1]) != 0) return;
        }
        constexpr std::array relations{Op::less,    Op::equal,     Op::less_equal,
                                       Op::greater, Op::not_equal, Op::greater_equal};
        if (matches_.size() < max_matches) add_match(relations.at(seen[1] - 1), left, right);
    }

    const TermEnumerator& terms_;
    const Column& target_;
    std::size_t row_;
    TermId small_;
    Column sieve_;
    Features matches_;
};

/// Visits the terms or tests that are right on the table, until `visit` returns false.
void for_each_match(const Table& table, bool is_numeric, TermEnumerator& terms, bool joins_pairs,
                    const std::function<bool(const Feature&)>& visit) {
    const Column& target = table.values();
    if (!is_numeric && std::ranges::count(target, target[0]) == std::ssize(target)) return;
    bool goes_on = true;
    terms.run([&](TermId id) {
        if (is_numeric) {
            if (std::ranges::equal(terms.column(id), target)) goes_on = visit(terms.feature(id));
        } else if (const auto test = separating_test(terms.column(id), target)) {
            goes_on = visit({test(terms.feature(id).term), terms.cost(id) + 1});
        }
        return goes_on;
    });
    if (!goes_on) return;
    LastOperator last(terms, target);
    if (is_numeric) last.apply_operators();
    if (is_numeric && joins_pairs) last.add_and_subtract();
    if (!is_numeric && joins_pairs) last.compare();
    for (const Feature& match : std::move(last).matches()) {
        if (!visit(match)) return;
    }
}

}  // namespace

std::optional<Formula> one_term(Evidence& evidence, const Features& features,
                                const Grammar& grammar, std::int64_t max_terms) {
    const Column& values = evidence.rows(Level::fit).values;
    if (values.empty()) return std::nullopt;
    if (std::ranges::count(values, values[0]) == std::ssize(values)) {
        Formula constant = Formula::of({returned_value(evidence.kind(), values[0]), 1});
        if (evidence.survives(constant)) return constant;
    }
    if (evidence.kind() == ClaimKind::outcome) return std::nullopt;
    // The right term may have been dropped for a look-alike; the next table tells them apart.
    for (int round = 0; round < 3; ++round) {
        evidence.check_deadline();
        const Table& table = evidence.table(rows_for_one_term);
        TermEnumerator terms(table, features, grammar, max_terms);
        std::optional<Formula> found;
        int misses = 0;
        const auto test = [&](const Feature& match) {
            Formula formula = Formula::of(match, evidence.helpers());
            if (evidence.survives(formula)) found = std::move(formula);
            return !found && ++misses < max_misses;
        };
        for_each_match(table, evidence.is_numeric(), terms, max_terms >= min_terms_for_pairs, test);
        if (found || misses == 0) return found;
    }
    return std::nullopt;
}

}  // namespace grundy::app::guess

#include "law/guess/literals.hpp"

#include <numeric>
#include <unordered_set>

namespace grundy::app::guess {
namespace {

/// The rows by their entry: below -largest, each of -largest..largest, above, and with no value.
template <class Entry>
std::vector<RowSet> rows_by_entry(std::size_t rows, std::int64_t largest, const Entry& entry) {
    std::vector<RowSet> sets(2 * largest + 4);
    for (std::size_t i = 0; i < rows; ++i) {
        const std::int64_t value = entry(i);
        const std::int64_t place = std::clamp(value, -largest - 1, largest + 1) + largest + 1;
        sets[value == no_value ? sets.size() - 1 : place].insert(i);
    }
    return sets;
}

std::shared_ptr<const RowSet> defined_rows(const std::vector<RowSet>& sets, std::size_t rows) {
    if (sets.back().empty()) return nullptr;
    return std::make_shared<const RowSet>(RowSet::first(rows) - sets.back());
}

bool is_small_residue(const Term& term) { return term.is(Op::modulo) && term.arg(1).is_constant(); }

void compare_pair(const Feature& first, const Feature& second, const Column& left,
                  const Column& right, int max_offset, Literals& found) {
    const std::vector<RowSet> sets = rows_by_entry(left.size(), max_offset, [&](std::size_t i) {
        std::int64_t gap = 0;
        const bool fails = left[i] == no_value || right[i] == no_value ||
                           __builtin_sub_overflow(left[i], right[i], &gap);
        return fails ? no_value : gap;
    });
    const std::shared_ptr<const RowSet> defined = defined_rows(sets, left.size());
    const auto add = [&](const RowSet& rows, Op relation, int offset) {
        // `n % 2 < k` hides two cases in one comparison, where `n % 2 == k % 2` is plain.
        const int residues =
            (is_small_residue(first.term) ? 1 : 0) + (is_small_residue(second.term) ? 1 : 0);
        const bool is_plain =
            residues == 0 || (residues == 2 && relation == Op::equal && offset == 0);
        const int cost = first.cost + second.cost + std::abs(offset) + (is_plain ? 0 : 3);
        found.push_back({rows, defined, first.term, relation, second.term, offset, cost});
    };
    RowSet below = sets[0];
    for (int offset = -max_offset; offset <= max_offset; ++offset) {
        const RowSet& equal = sets[offset + max_offset + 1];
        add(equal, Op::equal, offset);
        if (offset <= 0) add(below, Op::less, offset);
        below = below | equal;
        if (offset >= 0) add(below, Op::less_equal, offset);
    }
}

Literals with_negations(const Literals& literals, const RowSet& everything) {
    std::vector<std::size_t> order(literals.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return literals[i].cost; });
    std::unordered_set<std::uint64_t> seen;
    Literals kept;
    for (const std::size_t place : order) {
        const Literal& literal = literals[place];
        const RowSet others = (literal.defined ? *literal.defined : everything) - literal.rows;
        if (literal.rows.empty() || others.empty()) continue;
        if (!seen.insert(literal.rows.hash() * others.hash()).second) continue;
        kept.insert(kept.end(), 2, literal);
        kept.back().rows = others;
        kept.back().relation = opposite(literal.relation);
    }
    return kept;
}

}  // namespace

Term Literal::condition() const {
    return make_term(relation, {left, right ? *right + offset : Term(offset)});
}

Literals against_constants(const Feature& feature, const Column& column, std::int64_t largest) {
    const std::vector<RowSet> sets =
        rows_by_entry(column.size(), largest, [&](std::size_t i) { return column[i]; });
    const std::shared_ptr<const RowSet> defined = defined_rows(sets, column.size());
    Literals found;
    RowSet below = sets[0];
    for (std::int64_t value = -largest; value <= largest; ++value) {
        const RowSet& equal = sets[value + largest + 1];
        if (value == 0) {
            found.push_back({below, defined, feature.term, Op::less, {}, 0, feature.cost + 1});
        }
        if (equal.empty()) continue;
        int cost = feature.cost + (value < 0 ? 1 : 0);
        for (const bool is_odd :
             {value < 0 || value > 1, std::abs(value) > 3, std::abs(value) > 8}) {
            cost += is_odd ? 1 : 0;
        }
        found.push_back({equal, defined, feature.term, Op::equal, {}, value, cost});
        below = below | equal;
        found.push_back({below, defined, feature.term, Op::less_equal, {}, value, cost});
    }
    return found;
}

Literals literals_of(const Table& table, Features features, int max_pair_cost, int max_offset,
                     Literals more) {
    std::ranges::stable_sort(features, {}, &Feature::cost);
    std::unordered_set<std::size_t> seen;
    std::erase_if(features, [&](const Feature& feature) {
        const Column& column = table.partial_column(feature.term);
        return column.empty() || std::ranges::count(column, column[0]) == std::ssize(column) ||
               !seen.insert(PointHash()(column)).second;
    });
    const std::int64_t largest = table.names().size() == 1 ? 32 : 6;
    Literals found;
    for (auto first = features.begin(); first != features.end(); ++first) {
        const Column& column = table.partial_column(first->term);
        for (Literal& literal : against_constants(*first, column, largest)) {
            found.push_back(std::move(literal));
        }
        for (auto second = first + 1; second != features.end(); ++second) {
            if (first->cost + second->cost > max_pair_cost) break;
            compare_pair(*first, *second, column, table.partial_column(second->term), max_offset,
                         found);
        }
    }
    for (Literal& literal : more) found.push_back(std::move(literal));
    return with_negations(found, RowSet::first(table.size()));
}

}  // namespace grundy::app::guess

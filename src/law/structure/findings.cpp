#include "law/structure/findings.hpp"

#include <fmt/format.h>

#include "law/structure/pieces.hpp"
#include "law/structure/summaries.hpp"
#include "term/printing.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::size_t min_pairs_of_rows = 20;
constexpr std::size_t shown_worths = 24;
constexpr int max_cost_of_a_key = 4;

/// How many rows agree with an earlier one that has the same normal form; nothing if one does not,
/// or if they are too few, or all of one value.
std::optional<std::size_t> agreeing_rows(const guess::Rows& rows,
                                         const std::function<void(Case&)>& normalise) {
    std::unordered_map<Case, std::int64_t, CaseHash> values;
    std::map<std::int64_t, std::size_t> by_value;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Case point = rows.points[row];
        normalise(point);
        const auto [entry, is_new] = values.try_emplace(std::move(point), rows.values[row]);
        if (entry->second != rows.values[row]) return std::nullopt;
        if (is_new) continue;
        ++count;
        ++by_value[entry->second];
    }
    return count >= min_pairs_of_rows && by_value.size() > 1 ? std::optional(count) : std::nullopt;
}

void add_symmetries(const std::string& subject, const std::vector<Span>& spans,
                    const guess::Rows& rows, std::vector<Finding>& found) {
    for (std::size_t slot = 0; slot < spans.size(); ++slot) {
        const std::string& name = spans[slot].name;
        for (std::size_t other = 0; other < slot; ++other) {
            const auto count = agreeing_rows(rows, [&](Case& point) {
                if (point[slot] < point[other]) std::swap(point[slot], point[other]);
            });
            if (!count) continue;
            found.push_back({"symmetry",
                             fmt::format("{} stays the same if {} and {} are swapped.", subject,
                                         spans[other].name, name),
                             *count});
        }
        if (spans[slot].is_integer()) continue;
        const auto sort_items = [&](Case& point) {
            Datum::Items& items = point[slot].own_items();
            std::sort(items.begin(), items.end());
        };
        const auto turn_round = [&](Case& point) {
            Datum other = point[slot];
            std::ranges::reverse(other.own_items());
            point[slot] = std::min(other, point[slot]);
        };
        if (const auto count = agreeing_rows(rows, sort_items)) {
            found.push_back(
                {"order", fmt::format("The order of {} does not matter.", name), *count});
        } else if (const auto mirrored = agreeing_rows(rows, turn_round)) {
            found.push_back({"reversal",
                             fmt::format("{} stays the same if {} is reversed.", subject, name),
                             *mirrored});
        }
    }
}

std::string worded(const View& view) {
    const Term& term = view.term;
    const bool is_map = term.is(Op::each) && term.args().size() == 4 && term.arg(3).is_true() &&
                        term.arg(2).is(Op::variable);
    if (is_map && term.arg(0) == term.arg(1) % 2)
        return "the parity of each item of " + term.arg(2).name();
    if (term.is(Op::counts)) return "how often each item occurs in " + to_python(term.arg(0));
    return to_python(term);
}

/// Whether it says more than that order does not matter.
bool merges_many(const Dependence& found, const Enumeration& terms) {
    std::unordered_set<Case, CaseHash> different;
    for (const Case& point : terms.rows().points) different.insert(terms.in_order(point));
    return 5 * found.classes <= 3 * different.size();
}

/// The list that determines the value, with the integer names, and merges the most rows.
std::optional<Finding> finding_of_classes(const std::string& subject, const Enumeration& terms) {
    const Measures& scalars = terms.sources().scalars;
    const View* best = nullptr;
    Dependence support;
    for (const View& view : terms.views()) {
        const bool is_reordering = view.term.is(Op::sorted) || view.term.is(Op::sorted_descending);
        if (view.cost > max_cost_of_a_key || (is_reordering && !view.term.arg(0).is(Op::as_set)))
            continue;
        const View keys = view.is_ordered ? view : sorted(view);
        const auto found = dependence(terms.rows().values, [&](std::size_t row) {
            std::size_t key = hash_of(keys[row]);
            for (const Measure& scalar : scalars)
                key = key * 1'000'003 + static_cast<std::size_t>(scalar.values[row]);
            return key;
        });
        if (!found || (best != nullptr && 5 * found->classes >= 4 * support.classes)) continue;
        best = &view;
        support = *found;
    }
    if (best == nullptr || !merges_many(support, terms)) return std::nullopt;
    std::string rest;
    for (const Measure& scalar : scalars) rest += ", and on " + to_python(scalar.term);
    return Finding{"classes", fmt::format("{} depends only on {}{}.", subject, worded(*best), rest),
                   support.agreeing};
}

}  // namespace

std::vector<Finding> findings_about(const std::string& subject, const std::vector<Span>& spans,
                                    const Enumeration& terms) {
    std::vector<Finding> found;
    add_symmetries(subject, spans, terms.rows(), found);
    if (auto classes = finding_of_classes(subject, terms)) found.push_back(std::move(*classes));
    for (const Summary& summary : summaries(terms, 1)) {
        if (!merges_many(summary.dependence, terms)) continue;
        std::vector<std::string> texts;
        texts.reserve(summary.measures.size());
        for (const Measure& measure : summary.measures) texts.push_back(to_python(measure.term));
        found.push_back({"summary",
                         fmt::format("{} depends only on {}.", subject, fmt::join(texts, " and ")),
                         summary.dependence.agreeing});
    }
    return found;
}

std::optional<Finding> finding_of_sum(const Enumeration& terms) {
    const std::vector<PieceSum> sums = piece_sums(terms, 0, max_cost_of_a_key, 1);
    if (sums.empty()) return std::nullopt;
    const PieceSum& sum = sums[0];
    std::string text =
        fmt::format("It is a sum: its Grundy value is the xor of a number for each {} in {}.",
                    to_python(sum.pieces.target), to_python(sum.pieces.sequence));
    const Column& first = sum.worths.begin()->first;
    if (first.size() == 1) {
        Column worths;
        for (Column key = first; sum.worths.contains(key) && worths.size() < shown_worths;
             ++key[0]) {
            worths.push_back(sum.worths.at(key));
        }
        text += fmt::format(" From {} on, these are {}.", first[0], fmt::join(worths, ", "));
    }
    return Finding{"sum", std::move(text), sum.confirming_rows};
}

}  // namespace grundy::app::structure

#include "law/smt/chooser.hpp"

#include <algorithm>
#include <unordered_set>

namespace grundy::app::smt {
namespace {

constexpr std::array<int, 5> recipe_offsets{0, 1, -1, 2, -2};
constexpr int max_offset = 2;
constexpr std::size_t max_features = 48;
constexpr std::size_t max_features_in_triples = 24;
constexpr int widest_inner_loop = 150;

/// Of terms that agree on every sample, one will do; and an offset does for a small constant.
Terms distinct_on(const Terms& terms, const Variables& names, const std::vector<Sample>& samples) {
    const TotalFunction values(terms, names);
    std::vector<Sample> columns(terms.size());
    for (const Sample& sample : samples) {
        const Sample row = values(sample);
        for (std::size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
    }
    Terms kept;
    std::unordered_set<Sample, SampleHash> seen;
    for (std::size_t i = 0; i < terms.size() && kept.size() < max_features; ++i) {
        const Sample& column = columns[i];
        const bool is_constant = std::ranges::count(column, column[0]) == std::ssize(column);
        if (is_constant && abs(column[0]) <= max_offset) continue;
        if (seen.insert(column).second) kept.push_back(terms[i]);
    }
    return kept;
}

/// Visits each way to fill the parts of `recipe` from `filled` up to `size`, with its sum.
template <class Visit>
void for_each_sum(std::span<const Integer> features, Recipe recipe, std::size_t filled,
                  std::size_t size, const Integer& total, const Visit& visit) {
    if (filled == size) {
        visit(recipe, total);
        return;
    }
    const Recipe::Part last = filled > 0 ? recipe.parts[filled - 1] : Recipe::Part{};
    for (std::size_t i = last.place; i < features.size(); ++i) {
        for (const int sign : {1, -1}) {
            if (i == last.place && sign == -last.sign) continue;
            recipe.parts[filled] = {static_cast<std::uint8_t>(i), static_cast<std::int8_t>(sign)};
            for_each_sum(features, recipe, filled + 1, size,
                         sign > 0 ? total + features[i] : total - features[i], visit);
        }
    }
}

}  // namespace

Chooser::Chooser(Witness witness, const Term& hint, const Variables& names,
                 const std::vector<Sample>& samples)
    : witness_(std::move(witness)), samples_(samples), rows_(samples.size()) {
    const Substitution binding = witness_.binding();
    Variables inner = names;
    for (const Loop& loop : witness_.open_loops()) {
        ends_.emplace_back(Terms{substitute(loop.low, binding), substitute(loop.high, binding)},
                           inner);
        inner.push_back(loop.name);
    }
    works_.emplace(witness_.condition(), inner);
    features_ = distinct_on(features_of(witness_, hint, names), names, samples);
    measure_.emplace(features_, names);
}

Chooser::Row& Chooser::row_of(std::size_t sample) {
    std::optional<Row>& row = rows_[sample];
    if (!row) {
        const Sample ends = ends_[0](samples_[sample]);
        row = Row{(*measure_)(samples_[sample]), ends[0], ends[1], {}};
    }
    return *row;
}

bool Chooser::completes(Sample& point, std::size_t level) const {
    if (level == ends_.size()) return works_->holds(point);
    const Sample ends = ends_[level](point);
    const auto works_with = [&](const Integer& value) {
        point.push_back(value);
        const bool works = completes(point, level + 1);
        point.pop_back();
        return works;
    };
    if (works_with(ends[1])) return true;
    const Integer last = std::min(ends[1], ends[0] + widest_inner_loop);
    for (Integer value = ends[0]; value <= last; value += 1) {
        if (works_with(value)) return true;
    }
    return false;
}

bool Chooser::works_at(std::size_t sample, const Integer& value) {
    Row& row = row_of(sample);
    if (value < row.low || value > row.high) return false;
    if (const auto known = row.works.find(value); known != row.works.end()) return known->second;
    Sample point = samples_[sample];
    point.push_back(value);
    return row.works[value] = completes(point, 1);
}

bool Chooser::covers(const Recipe& recipe, std::size_t sample) {
    const Row& row = row_of(sample);
    Integer value = recipe.offset;
    for (const auto& [place, sign] : recipe.parts) {
        if (sign > 0) value += row.features[place];
        if (sign < 0) value -= row.features[place];
    }
    return works_at(sample, value);
}

std::vector<Recipe> Chooser::recipes(std::size_t sample, std::size_t size) {
    const Row& row = row_of(sample);
    if (row.low > row.high) return {};
    const std::size_t count =
        std::min(row.features.size(), size < 3 ? max_features : max_features_in_triples);
    std::vector<Recipe> found;
    const auto try_offsets = [&](Recipe recipe, const Integer& total) {
        if (total + max_offset < row.low || total - max_offset > row.high) return;
        for (const int offset : recipe_offsets) {
            recipe.offset = offset;
            if (works_at(sample, total + offset)) found.push_back(recipe);
        }
    };
    for_each_sum(std::span(row.features).first(count), {}, 0, size, 0, try_offsets);
    return found;
}

Witness Chooser::made(const Recipe& recipe) const {
    Term term;
    for (const auto& [place, sign] : recipe.parts) {
        if (sign > 0) term = term + features_[place];
    }
    for (const auto& [place, sign] : recipe.parts) {
        if (sign < 0) term = term == Term(0) ? -features_[place] : term - features_[place];
    }
    Witness longer = witness_;
    longer.chosen.push_back(term + recipe.offset);
    return longer;
}

std::int64_t Chooser::cost(const Recipe& recipe) const {
    std::int64_t total = std::abs(recipe.offset);
    for (const auto& [place, sign] : recipe.parts) {
        if (sign != 0) total += 2 + features_[place].size();
    }
    return total;
}

}  // namespace grundy::app::smt

#include "law/guess/region.hpp"

#include <algorithm>

#include "base/ordered.hpp"
#include "law/guess/enumerator.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t max_region_settings = 80;

/// For each argument of `moves`, its extremes at each setting of the parameters.
struct Extremes {
    std::vector<Rows> least, greatest;
};

/// False if some position has other values than integers.
bool add_extremes(Oracle& oracle, const Value& values, const Case& setting, Extremes& extremes) {
    bool is_first = true;
    bool are_integers = true;
    oracle.for_each_solved(values, [&](const Value& position, Player, const Evaluation&) {
        for (std::size_t i = 0; i < extremes.least.size(); ++i) {
            are_integers = position.at(i).kind() == Value::Kind::integer;
            if (!are_integers) return false;
            const std::int64_t number = position.at(i).integer();
            if (is_first) {
                extremes.least[i].add(setting, number);
                extremes.greatest[i].add(setting, number);
            }
            std::int64_t& least = extremes.least[i].values.back();
            std::int64_t& greatest = extremes.greatest[i].values.back();
            least = std::min(least, number);
            greatest = std::max(greatest, number);
        }
        is_first = false;
        return true;
    });
    return are_integers;
}

/// A small constant or a small term in the parameters that equals every extreme.
std::optional<Term> bound_of(const std::vector<std::string>& parameters, const Rows& extremes) {
    const Column& values = extremes.values;
    std::optional<Term> bound;
    if (std::ranges::count(values, values[0]) == std::ssize(values)) {
        if (-16 <= values[0] && values[0] <= 16) bound = values[0];
        return bound;
    }
    TermEnumerator terms({parameters, extremes}, features_of(parameters), Grammar::polynomial(),
                         200);
    terms.run([&](TermEnumerator::Id id) {
        if (std::ranges::equal(terms.column(id), values)) bound = terms.feature(id).term;
        return !bound;
    });
    return bound;
}

}  // namespace

std::optional<std::vector<Span>> reached_region(Sampler& sampler) {
    const LawQuestion& question = sampler.question();
    const RulesFile& rules = question.rules();
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < question.spans.size(); ++i) {
        if (!rules.is_parameter(question.spans[i].name)) continue;
        if (!question.spans[i].is_integer()) return std::nullopt;
        places.push_back(i);
    }
    const std::size_t count = rules.position_names.size();
    Extremes extremes{std::vector<Rows>(count), std::vector<Rows>(count)};
    OrderedSet<Case, CaseHash> settings;
    for (const SearchedPoint& row : sampler.level(Level::fit)) {
        Case setting;
        setting.reserve(places.size());
        for (const std::size_t place : places) setting.push_back(row.point[place]);
        if (settings.size() == max_region_settings || !settings.insert(setting).second) continue;
        if (!add_extremes(question.oracle(), question.values_at(row.point), setting, extremes)) {
            return std::nullopt;
        }
    }
    if (count == 0 || extremes.least[0].empty()) return std::nullopt;
    const std::vector<std::string> parameters = question.symbolic_parameters();
    std::vector<Span> region;
    for (std::size_t i = 0; i < count; ++i) {
        Span& span = region.emplace_back(Span{rules.position_names[i]});
        const std::int64_t lowest = std::ranges::min(extremes.least[i].values);
        span.low = lowest >= -2 ? Term(lowest) : bound_of(parameters, extremes.least[i]);
        if (std::ranges::count(question.names(), span.name) == 0) {
            span.high = bound_of(parameters, extremes.greatest[i]);
        }
    }
    return region;
}

}  // namespace grundy::app::guess

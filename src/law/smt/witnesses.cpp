#include "law/smt/witnesses.hpp"

#include <algorithm>
#include <cmath>

#include "law/smt/chooser.hpp"

namespace grundy::app::smt {
namespace {

constexpr std::size_t max_witnesses = 14;
constexpr double discount_per_feature = 0.9;

/// Of samples. Equal samples have the same one.
using Places = std::vector<std::size_t>;

struct Candidate {
    Chooser* chooser;
    Recipe recipe;

    [[nodiscard]] bool covers(std::size_t sample) const { return chooser->covers(recipe, sample); }
    [[nodiscard]] std::int64_t count(const Places& samples) const {
        return std::ranges::count_if(samples, [&](std::size_t each) { return covers(each); });
    }
    bool operator==(const Candidate&) const = default;
};

Places first_of(Places places, std::size_t count) {
    places.resize(std::min(places.size(), count));
    return places;
}

/// Orders `items` by falling `merit`, with ties as they were.
template <class Item, class Merit>
void sort_by_merit(std::vector<Item>& items, const Merit& merit) {
    std::vector<std::pair<std::int64_t, std::size_t>> order;
    order.reserve(items.size());
    for (const Item& item : items) order.emplace_back(-merit(item), order.size());
    std::sort(order.begin(), order.end());
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    for (const auto& entry : order) sorted.push_back(items[entry.second]);
    items = std::move(sorted);
}

void keep_best(std::vector<Candidate>& found, const Places& trial, std::size_t count) {
    if (found.size() <= count) return;
    sort_by_merit(found, [&](const Candidate& each) { return each.count(trial); });
    found.resize(count);
}

/// Each that works at one of the `pivots`.
std::vector<Candidate> candidates_at(std::vector<Chooser>& choosers, const Places& pivots,
                                     std::size_t size) {
    std::vector<Candidate> found;
    for (std::size_t i = 0; i < pivots.size(); ++i) {
        const Places earlier = first_of(pivots, i);
        for (Chooser& chooser : choosers) {
            for (const Recipe& recipe : chooser.recipes(pivots[i], size)) {
                const Candidate candidate{&chooser, recipe};
                if (candidate.count(earlier) == 0) found.push_back(candidate);
            }
        }
    }
    return found;
}

/// A candidate that covers many of `left`. The largest, first in `ranked`, show the least luck.
std::optional<Candidate> best_candidate(std::vector<Chooser>& choosers, const Places& left,
                                        const Places& ranked, const Places& needed) {
    Places pivots;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t pivot = ranked[ranked.size() * i / 6];
        if (std::ranges::count(pivots, pivot) == 0) pivots.push_back(pivot);
    }
    Places spread;
    for (std::size_t i = 0; i < ranked.size(); i += std::max<std::size_t>(ranked.size() / 14, 1)) {
        spread.push_back(ranked[i]);
    }
    Places wide = first_of(needed, 60);
    for (const std::size_t each : first_of(left, 60)) wide.push_back(each);
    const Places for_breadth = first_of(needed, 100);

    std::optional<Candidate> best;
    std::tuple<double, std::int64_t, std::int64_t> best_score;
    for (std::size_t size = 0; size <= 3; ++size) {
        std::vector<Candidate> found =
            candidates_at(choosers, first_of(pivots, size == 3 && best ? 1 : 3), size);
        keep_best(found, first_of(spread, 5), 1500);
        keep_best(found, spread, 60);
        keep_best(found, wide, 20);
        for (const Candidate& each : found) {
            const double gain =
                static_cast<double>(each.count(left)) * std::pow(discount_per_feature, size);
            if (gain < std::get<0>(best_score)) continue;
            const std::tuple score(gain, each.count(for_breadth), -each.chooser->cost(each.recipe));
            if (!best || score > best_score) {
                best = each;
                best_score = score;
            }
        }
        const double longer_could_gain =
            static_cast<double>(left.size()) * std::pow(discount_per_feature, size + 1);
        if (std::get<0>(best_score) >= longer_could_gain) break;
    }
    return best;
}

Places largest_first(Places places, const std::vector<Sample>& samples) {
    sort_by_merit(places, [&](std::size_t place) {
        std::int64_t size = 0;
        for (const Integer& value : samples[place])
            size += std::min<Integer>(abs(value), 50).clamped();
        return size;
    });
    return places;
}

void drop_needless(std::vector<Candidate>& chosen, const Places& needed) {
    for (const Candidate& candidate : std::vector(chosen)) {
        std::vector<Candidate> others = chosen;
        std::erase(others, candidate);
        const auto is_covered = [&](std::size_t sample) {
            return std::ranges::any_of(others,
                                       [&](const Candidate& each) { return each.covers(sample); });
        };
        if (std::ranges::all_of(needed, is_covered)) chosen = others;
    }
}

}  // namespace

Substitution Witness::binding() const {
    Substitution values;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        values.emplace(step->move.scope.loops.at(i).name, chosen[i]);
    }
    return values;
}

Term Witness::condition() const {
    return substitute(and_(step->move.scope.condition(), good), binding());
}

Term one_works(const Witnesses& witnesses) {
    Terms conditions;
    for (const Witness& each : witnesses) {
        if (each.open_loops().empty()) conditions.push_back(each.condition());
    }
    return or_(conditions);
}

std::variant<Witnesses, Sample> cover(const Witnesses& moves, const Term& hint,
                                      const Variables& names, const std::vector<Sample>& samples) {
    Witnesses done = moves;
    std::erase_if(done, [](const Witness& each) { return !each.open_loops().empty(); });
    const TotalFunction works(one_works(done), names);
    std::unordered_map<Sample, std::size_t, SampleHash> places;
    Places needed;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (!works.holds(samples[i])) needed.push_back(places.emplace(samples[i], i).first->second);
    }
    if (needed.empty()) return done;

    std::vector<Chooser> choosers;
    for (const Witness& each : moves) {
        if (!each.open_loops().empty()) choosers.emplace_back(each, hint, names, samples);
    }
    std::vector<Candidate> chosen;
    for (Places left = needed; !left.empty();) {
        if (chosen.size() == max_witnesses) return samples[left[0]];
        const Places ranked = largest_first(left, samples);
        const std::optional<Candidate> best = best_candidate(choosers, left, ranked, needed);
        if (!best) return samples[ranked[0]];
        chosen.push_back(*best);
        std::erase_if(left, [&](std::size_t sample) { return best->covers(sample); });
    }
    drop_needless(chosen, needed);
    for (const Candidate& each : chosen) done.push_back(each.chooser->made(each.recipe));
    return cover(done, hint, names, samples);
}

}  // namespace grundy::app::smt

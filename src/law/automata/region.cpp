#include "law/automata/region.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t exact_steps = 10;

/// `always` keeps the bound of 0, which a variable meets anyway.
Term within(const Term& term, const Interval& interval, bool always) {
    return and_(interval.low != 0 || always ? term >= interval.low : Term(true),
                interval.high ? term <= *interval.high : Term(true));
}

Interval hull(const Interval& old, const Interval& met, bool widen) {
    Interval both{std::min(old.low, met.low)};
    if (old.high && met.high) both.high = std::max(*old.high, *met.high);
    // A bound that falls is likely to fall all the way.
    if (both.low < old.low) both.low = std::min<Integer>(both.low, exact_steps / 2);
    if (widen && both.high != old.high) both.high.reset();
    return both;
}

class RegionSearch {
public:
    RegionSearch(const GuardedGame& game, Translator& translator, const Arrival& start,
                 const ArrivalsByForm& moves)
        : game_(game), translator_(translator), start_(start), moves_(moves) {}

    /// Extends `region` to hold the start and all that one move reaches from `source`, which may be
    /// the same. Tells whether it had to.
    bool grow(Region& region, const Region& source, bool widen) {
        bool grew = admit(region, start_.where, start_.position, widen);
        for (std::size_t i = 0, count = source.size(); i < count; ++i) {
            const Relation inside = translator_.condition(box_condition(source.nth(i)->second));
            for (const Arrival& arrival : moves_.at(source.nth(i)->first)) {
                grew = admit(region, arrival.where & inside, arrival.position, widen) || grew;
            }
        }
        return grew;
    }

private:
    bool admit(Region& region, const Relation& where, const Symbolic& position, bool widen) {
        if (where.is_empty()) return false;
        const Symbolic form = form_of(position, game_.names);
        bool grew = !region.contains(form);
        Box& box = region[form];
        const auto always = [&](const Term& condition) {
            return (where - translator_.condition(condition)).is_empty();
        };
        for (const auto& [name, term] : game_.bind(position)) {
            const bool known = box.contains(name);
            if (known && always(within(term, box.at(name), true))) continue;
            if (!always(term >= 0)) throw Unsupported(name + " can be negative");
            const Interval met = extent(where & translator_.equals(value_track, term), value_track);
            box.insert_or_assign(name, known ? hull(box.at(name), met, widen) : met);
            grew = true;
        }
        return grew;
    }

    const GuardedGame& game_;
    Translator& translator_;
    const Arrival& start_;
    const ArrivalsByForm& moves_;
};

}  // namespace

Term box_condition(const Box& box) {
    Terms bounds;
    bounds.reserve(box.size());
    for (const auto& [name, interval] : box) bounds.push_back(within(var(name), interval, false));
    return and_(bounds);
}

Region closed_region(const GuardedGame& game, Translator& translator, const Arrival& start,
                     const ArrivalsByForm& moves) {
    RegionSearch search(game, translator, start, moves);
    Region region;
    std::int64_t steps = 0;
    while (search.grow(region, region, steps >= exact_steps)) ++steps;
    if (steps <= exact_steps) return region;
    // Widening may have overshot, so try the box around what this one reaches.
    Region narrowed;
    search.grow(narrowed, region, false);
    try {
        if (!search.grow(narrowed, narrowed, false)) return narrowed;
    } catch (const Unsupported&) {
        // It took in positions that play does not reach.
    }
    return region;
}

Interval extent(const Relation& relation, const std::string& track) {
    const Relation values = relation.only({track});
    return {value_or_zero(values.example().value(), track), arithmetic::largest(values)};
}

}  // namespace grundy::app::automata

#include "law/periodic/saltus.hpp"

#include <algorithm>
#include <set>

namespace grundy::app::periodic {
namespace {

using automata::binary;
using automata::Coding;
using automata::Relation;

constexpr std::int64_t least_repeats = 3;

struct RisingTail {
    Tail tail;
    std::int64_t saltus;

    bool operator==(const RisingTail&) const = default;
};

Point rises_between(const Point& earlier, Point later) {
    for (std::size_t i = 0; i < later.size(); ++i) later[i] -= earlier.at(i);
    return later;
}

/// From a tail of the differences that repeats several times.
std::optional<RisingTail> guessed_tail(const std::vector<Point>& rows, std::int64_t low) {
    std::vector<Point> rises;
    for (std::int64_t i = low; i + 1 < std::ssize(rows); ++i) {
        rises.push_back(rises_between(rows[i], rows[i + 1]));
    }
    std::optional<Tail> tail = repeating_tail(rises, 0, std::ssize(rises) / 2);
    if (!tail || 2 * tail->start + least_repeats * tail->period > std::ssize(rises)) {
        return std::nullopt;
    }
    tail->start += low;
    const Point leaps = rises_between(rows[tail->start], rows[tail->start + tail->period]);
    if (std::ranges::count(leaps, leaps.at(0)) != std::ssize(leaps)) return std::nullopt;
    return RisingTail{*tail, leaps[0]};
}

/// The tuples that fold to one of `points`. Folding commutes with appending a digit.
Relation folding(std::vector<Axis> axes, const automata::Tracks& tracks,
                 const std::set<Point>& points) {
    for (Axis& axis : axes) axis.period = std::max<std::int64_t>(axis.period, 1);
    const auto step = [&](Point point, automata::Letter letter) {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            point[i] = axes[i].fold(2 * point[i] + (letter >> i & 1U));
        }
        return point;
    };
    const auto accepts = [&](const Point& point) { return points.contains(point); };
    const std::size_t letters = automata::letter_count(2, axes.size());
    return automata::from_digits(binary, tracks,
                                 automata::explore<Point, automata::NumbersHash>(
                                     Point(axes.size()), letters, step, accepts));
}

}  // namespace

std::optional<CheckedPatterns> checked_patterns(automata::Search& search,
                                                const std::function<void()>& check_deadline) {
    const automata::ProofContext& context = search.context;
    const std::vector<std::string> names = long_variables(context);
    if (names.size() > 1) return std::nullopt;
    const std::string& name = names[0];
    std::int64_t low = 0;
    for (const auto& [form, box] : context.region) {
        low = std::max(low, automata::coordinate(box.at(name).low));
    }
    const Coding coding = search.grundy ? Coding::number : Coding::outcome;
    std::vector<RisingTail> tried;
    for (const std::int64_t length : {48, 96, 192, 384}) {
        check_deadline();
        Patterns patterns;
        try {
            const auto guess = guessed_tail(tabulate(search, {{name, low + length}}).at(name), low);
            if (!guess || std::ranges::count(tried, *guess) > 0) continue;
            if (guess->saltus != 0 && !search.grundy) continue;
            patterns = patterns_of(search, {{name, guess->tail}}, guess->saltus);
            tried.push_back(*guess);
        } catch (const automata::OutOfWork&) {
            break;
        }
        automata::Values values{binary, coding, {}};
        for (const automata::Node& node : context.nodes) {
            values.relations.push_back(
                as_relation(patterns[node.index], context.variables(node.form), coding));
        }
        automata::Induction induction(context, std::move(values));
        if (induction.holds()) return CheckedPatterns{std::move(patterns), std::move(induction)};
    }
    return std::nullopt;
}

Relation as_relation(const Pattern& pattern, const automata::Tracks& tracks, Coding coding) {
    // With a saltus, period * value - saltus * number is the same all along a residue class.
    const auto rising = std::ranges::max_element(pattern.axes, {}, &Axis::period);
    const auto place = static_cast<std::size_t>(rising - pattern.axes.begin());
    const Integer scale = pattern.saltus != 0 ? rising->period : 1;
    std::map<Integer, std::set<Point>> classes;
    automata::for_each_point(pattern.box(), [&](const Point& point) {
        const std::int64_t value = pattern.value(point);
        if (coding == Coding::outcome && value == automata::win) return;
        const Integer risen = pattern.saltus != 0 ? Integer(pattern.saltus) * point[place] : 0;
        classes[scale * value - risen].insert(point);
    });
    automata::arithmetic::Coefficients factors{{automata::grade_track, scale}};
    if (pattern.saltus != 0) factors[tracks[place]] = -pattern.saltus;
    Relation relation = automata::nothing(binary);
    for (const auto& [offset, points] : classes) {
        relation |= folding(pattern.axes, tracks, points) &
                    automata::arithmetic::equal(binary, factors, offset);
    }
    return relation;
}

}  // namespace grundy::app::periodic

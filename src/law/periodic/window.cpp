#include "law/periodic/window.hpp"

namespace grundy::app::periodic {
namespace {

using automata::coordinate;

constexpr std::int64_t first_length = 4;

/// Whether every searched value, even beyond the table where moves lead there, is repeated.
bool explains_search(const Patterns& patterns, const automata::Search& search) {
    return search.all_solved(
        [&](const automata::Node& node, const Point& point, std::int64_t value) {
            return patterns[node.index].find(point) == value;
        });
}

}  // namespace

std::optional<Tail> settled_tail(std::vector<Point> rows, const Reach& reach) {
    const std::int64_t size = std::ssize(rows);
    // Equal rows are then a multiple of the step apart.
    for (std::int64_t i = 0; i < size; ++i) rows[i].push_back(i % reach.step);
    const std::int64_t window =
        std::max<std::int64_t>(size - (size - reach.reach) / reach.parts, 1);
    const std::optional<Tail> tail = repeating_tail(rows, reach.threshold, window);
    const bool is_enough = tail && tail->start >= reach.threshold &&
                           tail->period % reach.step == 0 &&
                           reach.settled_from(tail->start, tail->period) + tail->period <= size;
    return is_enough ? tail : std::nullopt;
}

std::optional<Patterns> repeating_values(automata::Search& search, const Reaches& reaches,
                                         const std::function<void()>& check_deadline) {
    OrderedMap<std::string, std::int64_t> ends;
    for (const auto& [name, reach] : reaches) {
        ends[name] =
            std::max(first_length, reach.settled_from(reach.threshold, reach.step) + reach.step);
    }
    try {
        for (;;) {
            check_deadline();
            auto rows = tabulate(search, ends);
            OrderedMap<std::string, Tail> tails;
            for (const auto& [name, reach] : reaches) {
                if (const auto tail = settled_tail(std::move(rows.at(name)), reach)) {
                    tails.emplace(name, *tail);
                }
            }
            if (tails.size() == ends.size()) {
                Patterns patterns = patterns_of(search, tails);
                if (explains_search(patterns, search)) return patterns;
                tails.clear();
            }
            for (const auto& [name, reach] : reaches) {
                if (!tails.contains(name)) ends.at(name) += ends.at(name) / 2;
            }
        }
    } catch (const automata::OutOfWork&) {
        return std::nullopt;
    }
}

OrderedMap<std::string, std::vector<Point>> tabulate(
    automata::Search& search, const OrderedMap<std::string, std::int64_t>& ends) {
    const automata::ProofContext& context = search.context;
    std::vector<automata::Extents> boxes;
    Integer positions;
    for (const automata::Node& node : context.nodes) {
        automata::Extents& box = boxes.emplace_back();
        for (const auto& [name, interval] : context.region.at(node.form)) {
            box.push_back({coordinate(interval.low),
                           interval.high ? coordinate(*interval.high + 1) : ends.at(name)});
        }
        positions += automata::point_count(box);
    }
    search.expect(positions);
    OrderedMap<std::string, std::vector<Point>> rows;
    for (const auto& [name, end] : ends) {
        search.expect(end);
        rows[name].resize(static_cast<std::size_t>(end));
    }
    for (const automata::Node& node : context.nodes) {
        std::vector<std::pair<std::vector<Point>*, std::size_t>> places;
        const std::vector<std::string> names = context.variables(node.form);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (rows.contains(names[i])) places.emplace_back(&rows.at(names[i]), i);
        }
        automata::for_each_point(boxes[node.index], [&](const Point& point) {
            const std::int64_t value = search.value(node, point);
            for (const auto& [own, place] : places) own->at(point[place]).push_back(value);
        });
    }
    return rows;
}

Patterns patterns_of(automata::Search& search, const OrderedMap<std::string, Tail>& tails,
                     std::int64_t saltus) {
    Patterns patterns;
    for (const automata::Node& node : search.context.nodes) {
        std::vector<Axis> axes;
        for (const auto& [name, interval] : search.context.region.at(node.form)) {
            const Tail tail =
                interval.high ? Tail{coordinate(*interval.high + 1), 0} : tails.at(name);
            axes.push_back({coordinate(interval.low), tail.start, tail.period});
        }
        const auto value = [&](const Point& point) { return search.value(node, point); };
        patterns.push_back(Pattern::of(std::move(axes), value, saltus));
    }
    return patterns;
}

}  // namespace grundy::app::periodic

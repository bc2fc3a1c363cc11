#include "contest/founding_limits.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <unordered_set>

namespace grundy::app {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

template <std::size_t size>
std::array<std::int64_t, size> numbers_in(const Datum& row) {
    std::array<std::int64_t, size> numbers{};
    for (std::size_t i = 0; i < size; ++i) numbers[i] = row.items()[i].integer().clamped();
    return numbers;
}

/// `count` different numbers of 0..`last`, in random order.
Datum::Items different_numbers(std::int64_t count, std::int64_t last, Random& random) {
    std::unordered_set<std::int64_t> seen;
    Datum::Items numbers;
    while (std::ssize(numbers) < count) {
        const std::int64_t number = random.between(0, last);
        if (seen.insert(number).second) numbers.emplace_back(number);
    }
    return numbers;
}

/// Losses lie m + 1 apart, from 0 without passes and from 1 in each period with them.
void move_near_a_loss(NamedTest& test, Random& random) {
    if (!random.chance(0.7)) return;
    const Integer n = test.number("n");
    const Integer step = test.number("m") + 1;
    const Integer rest = test.number("op") == 1 ? n : (n - 1) % (step * (test.number("k") / 2) + 1);
    test.set("n", std::max<Integer>(n - rest % step, 1));
}

bool cups_are_valid(const NamedTest& test) {
    return std::ranges::all_of(test.at("cups").items(), [](const Datum& cup) {
        return cup.at(1).integer() < cup.at(2).integer();
    });
}

/// The answer is hard only if just one cup is sharp: at most a period, or a whole number of least
/// drinks past some periods. So the other cups are mostly given amounts that are neither.
void make_one_cup_sharp(NamedTest& test, Random& random) {
    const std::int64_t sharp = random.below(test.at("cups").length() + 1);
    Datum::Items cups;
    for (const Datum& cup : test.at("cups").items()) {
        const auto [litres, one, other] = numbers_in<3>(cup);
        const bool is_sharp = std::ssize(cups) == sharp;
        const std::int64_t cap = random.choice<std::int64_t>({3, billion - 2});
        const std::int64_t low = std::min({one, other, cap}) + (is_sharp ? 0 : 1);
        const std::int64_t high = std::max({one, other, low + 1});
        const std::int64_t period = low + high;
        const std::int64_t periods = period * random.below(3);
        std::int64_t wanted = 0;
        if (is_sharp) {
            wanted = random.choice({periods + low * random.below(4), random.between(1, period)});
        } else {
            wanted = std::max(periods, period) + low * random.below(period / low);
            wanted += random.between(1, low - 1);
        }
        const bool fits = wanted > 0 && wanted <= billion && random.chance(0.9);
        cups.push_back(Datum::list({fits ? wanted : litres, low, high}));
    }
    test.set("cups", Datum::list(std::move(cups)));
}

void make_numbers_smooth(NamedTest& test, Random& random) {
    if (random.chance(0.3)) return;
    std::vector<std::int64_t> primes(static_cast<std::size_t>(random.between(1, 3)));
    for (std::int64_t& prime : primes) prime = random.choice({2, 2, 3, 3, 5, 7, 31607});
    Datum::Items numbers;
    for (const Datum& bound : test.at("a").items()) {
        std::int64_t number = 1;
        while (random.chance(0.95)) {
            const std::int64_t multiple = number * random.choice(primes);
            if (multiple > bound.integer()) break;
            number = multiple;
        }
        numbers.emplace_back(number);
    }
    test.set("a", Datum::list(std::move(numbers)));
}

void make_runs_of_cards(NamedTest& test, Random& random) {
    if (random.chance(0.4)) return;
    const std::int64_t n = test.number("n");
    std::vector<std::int64_t> ends(static_cast<std::size_t>(random.between(1, 5)));
    for (std::int64_t& end : ends) end = random.between(0, n);
    ends.push_back(n);
    std::ranges::sort(ends);
    std::string row;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        row.resize(static_cast<std::size_t>(ends[i]), i % 2 == 0 ? '0' : '1');
    }
    test.set("s", Datum::word(row));
    if (random.chance(0.5)) test.set("k", random.between((n + 1) / 2, n));
}

bool points_are_valid(const NamedTest& test) {
    std::unordered_set<std::int64_t> points;
    for (const Datum& point : test.at("x").items()) points.insert(point.integer().clamped());
    return points.size() % 2 == 0 && std::ssize(points) == test.at("x").length();
}

void make_points_distinct(NamedTest& test, Random& random) {
    const std::int64_t n = test.number("n") + test.number("n") % 2;
    std::int64_t last = n;
    for (const Datum& point : test.at("x").items())
        last = std::max(last, point.integer().clamped());
    test.set("n", n);
    test.set("x", Datum::list(different_numbers(n, last, random)));
}

bool is_tree(const NamedTest& test) {
    std::int64_t child = 1;
    return std::ranges::all_of(test.at("edges").items(), [&](const Datum& edge) {
        return edge.at(0).integer() >= 1 && edge.at(0).integer() < ++child;
    });
}

void make_tree(NamedTest& test, Random& random) {
    constexpr std::int64_t visited = 9;  // T is drawn near the time that so many vertices need
    const std::int64_t back = random.choice<std::int64_t>({1, 3, test.number("n")});
    Datum::Items edges;
    Integer needed;
    for (const Datum& edge : test.at("edges").items()) {
        const std::int64_t child = std::ssize(edges) + 2;
        if (std::ssize(edges) < visited) needed = needed + 2 * edge.at(1).integer();
        edges.push_back(Datum::list(
            {random.between(std::max<std::int64_t>(1, child - back), child - 1), edge.at(1)}));
    }
    for (std::int64_t i = 0; i < std::min(visited, test.number("n")); ++i) {
        needed = needed + test.at("x").at(i).integer() * test.at("t").at(i).integer();
    }
    test.set("edges", Datum::list(std::move(edges)));
    if (random.chance(0.5)) test.set("T", random.uniform(1, needed));
}

bool cuts_are_valid(const NamedTest& test) {
    const std::int64_t n = test.number("n");
    const std::int64_t m = test.number("m");
    return std::ranges::all_of(test.at("cuts").items(), [&](const Datum& cut) {
        const auto [xb, yb, xe, ye] = numbers_in<4>(cut);
        return (xb == xe && xb > 0 && xb < n && yb != ye && std::max(yb, ye) <= m) ||
               (yb == ye && yb > 0 && yb < m && xb != xe && std::max(xb, xe) <= n);
    });
}

void make_cuts(NamedTest& test, Random& random) {
    const std::int64_t n = test.number("n");
    const std::int64_t m = test.number("m");
    const std::int64_t count = n > 1 || m > 1 ? test.number("k") : 0;
    const std::int64_t lines = random.choice<std::int64_t>({2, billion});
    Datum::Items cuts;
    while (std::ssize(cuts) < count) {
        const bool upright = m == 1 || (n > 1 && random.chance(0.5));
        const Datum line = random.between(1, std::min((upright ? n : m) - 1, lines));
        const Datum::Items ends = different_numbers(2, upright ? m : n, random);
        cuts.push_back(upright ? Datum::list({line, ends[0], line, ends[1]})
                               : Datum::list({ends[0], line, ends[1], line}));
    }
    test.set("k", count);
    test.set("cuts", Datum::list(std::move(cuts)));
}

}  // namespace

FoundingLimits founding_limits(std::string_view id) {
    if (id == "bash-plus") {
        return {"t op; t*(n m k)",
                {"op=0..1", "n=1..1e18", "m=1..1e18", "k=1..1e18"},
                move_near_a_loss};
    }
    if (id == "uri-futatsu") {
        return {
            "N; cups[N][3]", {"N=1..2e5", "cups=[[1..1e9]]"}, make_one_cup_sharp, cups_are_valid};
    }
    if (id == "prime-powers") return {"n; a[n]", {"n=1..100", "a=[1..1e9]"}, make_numbers_smooth};
    if (id == "flip-duel") {
        return {"n k; s[n]", {"n=1..1e5", "k=1..n", "s=chars:01"}, make_runs_of_cards};
    }
    if (id == "warrior-archer") {
        return {
            "n; x[n]", {"n=2..2e5", "x=[0..1e9]"}, make_points_distinct, points_are_valid, true};
    }
    if (id == "cookies") {
        return {"n T; x[n]; t[n]; edges[n-1][2]",
                {"n=2..1e5", "T=1..1e18", "x=[1..1e6]", "t=[1..1e6]", "edges=[[0..1e9]]"},
                make_tree,
                is_tree,
                true};
    }
    if (id == "paper-cut") {
        return {"n m k; cuts[k][4]",
                {"n=1..1e9", "m=1..1e9", "k=0..1e5", "cuts=[[0..1e9]]"},
                make_cuts,
                cuts_are_valid};
    }
    throw std::logic_error("no limits are known for " + std::string(id));
}

}  // namespace grundy::app

// Writes a sequence that comes to repeat, with its exceptions.
#include <algorithm>

#include "law/automata/printing.hpp"
#include "law/periodic/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::periodic {
namespace {

using automata::answer;
using automata::is_one_of;
using automata::tuple_of_answers;
using automata::win;

constexpr std::size_t few_exceptions = 2;
constexpr std::size_t long_cycle = 24;

using Numbers = std::vector<std::int64_t>;
/// From numbers to their values.
using Listed = std::map<std::int64_t, std::int64_t>;

Block followed_by(Block first, const Block& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `odd` are those of `early` that the cycle gets wrong.
Block exception_lines(ClaimKind kind, const Term& n, const Listed& early, const Listed& odd) {
    if (odd.size() <= few_exceptions) {
        Block lines;
        for (const auto& [number, value] : odd) {
            lines.push_back(if_then(eq(n, number), {return_(answer(kind, value))}));
        }
        return lines;
    }
    if (3 * odd.size() < early.size()) {
        const Term table = var(unused_name("exceptions", {n.name()}));
        Terms entries;
        for (const auto& [number, value] : odd) {
            entries.insert(entries.end(), {Term(number), answer(kind, value)});
        }
        return {assign(table, {Op::dict, std::move(entries)}),
                if_then(is_in(n, table), {return_(item_at(table, n))})};
    }
    Numbers values;
    values.reserve(early.size());
    for (const auto& [number, value] : early) values.push_back(value);
    const Term listed = item_at(tuple_of_answers(kind, values), n - early.begin()->first);
    return {if_then(n < early.rbegin()->first + 1, {return_(listed)})};
}

Block cycle_lines(ClaimKind kind, const Term& n, Numbers cycle, std::int64_t saltus);
Block wins_lines(const Term& n, const Listed& odd, const Numbers& cycle);

/// The first of the commonest among every `period`-th, from `first` on.
std::int64_t commonest(const Numbers& cycle, std::size_t first, std::size_t period) {
    OrderedMap<std::int64_t, std::size_t> counts;
    for (std::size_t i = first; i < cycle.size(); i += period) ++counts[cycle[i]];
    const auto count = [](const auto& entry) { return entry.second; };
    return std::ranges::max_element(counts.values_container(), {}, count)->first;
}

/// A long cycle that nearly repeats within itself, as a law of the remainder.
std::optional<Block> nested_lines(ClaimKind kind, const Term& n, const Numbers& cycle) {
    if (cycle.size() <= long_cycle) return std::nullopt;
    for (std::size_t period = 2; period < std::min(cycle.size() / 4, long_cycle); ++period) {
        Numbers inner(period);
        for (std::size_t i = 0; i < period; ++i) inner[i] = commonest(cycle, i, period);
        Listed odd;
        for (std::size_t i = 0; i < cycle.size(); ++i) {
            if (cycle[i] != inner[i % period]) odd.emplace(i, cycle[i]);
        }
        if (odd.size() * long_cycle > 2 * cycle.size()) continue;
        const Term rest = var(unused_name("rest", {n.name()}));
        const Block first{assign(rest, n % cycle.size())};
        if (kind == ClaimKind::wins) return followed_by(first, wins_lines(rest, odd, inner));
        Listed all;
        for (const std::int64_t value : cycle) all.emplace(all.size(), value);
        return followed_by(followed_by(first, exception_lines(kind, rest, all, odd)),
                           cycle_lines(kind, rest, inner, 0));
    }
    return std::nullopt;
}

/// If the cycle counts upwards, in steps of one or in runs.
std::optional<Term> counting_term(const Term& n, const Numbers& cycle) {
    const std::int64_t period = std::ssize(cycle);
    const std::int64_t run = std::max<std::int64_t>(std::ranges::count(cycle, 0), 1);
    bool rotates = true;
    bool climbs = true;
    for (std::int64_t i = 0; i < period; ++i) {
        rotates = rotates && cycle[i] == ((Integer(cycle[0]) + i) % period).clamped();
        climbs = climbs && cycle[i] == i / run;
    }
    if (rotates) return (n + cycle[0]) % period;
    if (climbs) return n % period / run;
    return std::nullopt;
}

Block cycle_lines(ClaimKind kind, const Term& n, Numbers cycle, std::int64_t saltus) {
    const std::int64_t period = std::ssize(cycle);
    Term rise;
    if (saltus != 0 && saltus % period == 0) {
        rise = saltus / period * n;
        for (std::int64_t i = 0; i < period; ++i) cycle[i] -= saltus / period * i;
    } else if (saltus != 0) {
        rise = n / period * saltus;
    }
    if (std::ranges::count(cycle, cycle[0]) == period) {
        return {return_(rise + answer(kind, cycle[0]))};
    }
    if (const auto counting = kind == ClaimKind::grundy ? counting_term(n, cycle) : std::nullopt) {
        return {return_(rise + *counting)};
    }
    if (auto nested = saltus == 0 ? nested_lines(kind, n, cycle) : std::nullopt) return *nested;
    return {return_(rise + item_at(tuple_of_answers(kind, cycle), n % period))};
}

Block wins_lines(const Term& n, const Listed& odd, const Numbers& cycle) {
    Numbers losing;
    Numbers winning;
    for (std::int64_t i = 0; i < std::ssize(cycle); ++i) {
        (cycle[i] == win ? winning : losing).push_back(i);
    }
    Block lines;
    for (const bool wins : {true, false}) {
        Numbers numbers;
        for (const auto& [number, value] : odd) {
            if ((value == win) == wins) numbers.push_back(number);
        }
        if (numbers.empty()) continue;
        const Term listed = is_one_of(n, numbers);
        // With a cycle of one value, every exception has the other.
        if (cycle.size() == 1) return {return_(wins ? listed : not_(listed))};
        lines.push_back(if_then(listed, {return_(wins)}));
    }
    if (cycle.size() == 1) return {return_(!winning.empty())};
    const bool lists_wins = winning.size() < losing.size();
    const Numbers& fewer = lists_wins ? winning : losing;
    if (fewer.size() > few_exceptions) {
        if (auto nested = nested_lines(ClaimKind::wins, n, cycle))
            return followed_by(lines, *nested);
    }
    const Term listed = is_one_of(n % cycle.size(), fewer);
    return followed_by(lines, {return_(lists_wins ? listed : not_(listed))});
}

}  // namespace

Block sequence_body(const Pattern& pattern, ClaimKind kind, const std::string& name) {
    const auto [low, start, period] = pattern.axes.at(0);
    // What the repeating part would be at 0 .. period - 1, had it begun there.
    Numbers cycle(static_cast<std::size_t>(period));
    const std::int64_t periods = start / period + 1;
    for (std::int64_t i = 0; i < period; ++i) {
        cycle[i] = pattern.value({i + periods * period}) - pattern.saltus * periods;
    }
    Listed early;
    Listed odd;
    for (std::int64_t n = low; n < start; ++n) {
        const std::int64_t value = early[n] = pattern.value({n});
        if (value != cycle[n % period] + pattern.saltus * (n / period)) odd[n] = value;
    }
    const Term n = var(name);
    if (kind == ClaimKind::wins) return wins_lines(n, odd, cycle);
    return followed_by(exception_lines(kind, n, early, odd),
                       cycle_lines(kind, n, cycle, pattern.saltus));
}

}  // namespace grundy::app::periodic

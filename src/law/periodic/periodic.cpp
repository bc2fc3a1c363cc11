#include "law/periodic/periodic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "law/automata/proof.hpp"
#include "law/automata/strategy.hpp"
#include "law/periodic/printing.hpp"
#include "law/periodic/saltus.hpp"
#include "law/periodic/strategy.hpp"

namespace grundy::app::periodic {
namespace {

using automata::binary;
using automata::coordinate;
using automata::Proof;
using automata::Setting;

constexpr Work max_window_work = 6'000'000;
/// Tables in several variables seldom repeat.
constexpr Work max_work_on_grids = 800'000;
constexpr Work max_saltus_work = 400'000;
constexpr std::int64_t max_cells = 1'000'000;

/// The true values at the first node, with their proof.
struct Repetition {
    Pattern pattern;
    std::shared_ptr<const Strategy> strategy;
    std::string argument;
};

std::string window_argument(const Setting& setting, const Reaches& reaches,
                            const Pattern& pattern) {
    const std::vector<std::string> names = setting.context.variables(setting.node().form);
    std::string sentences;
    for (const auto& [name, reach] : reaches) {
        const Axis& axis = pattern.axes.at(std::ranges::find(names, name) - names.begin());
        sentences += fmt::format(
            "A move {0}lowers {1} by at most {2}, and the rules look the same at all large {1}. "
            "The "
            "values of all positions in play repeat with period {3} from {1} = {4} to {5}. ",
            reach.parts > 1 ? fmt::format("leaves at most {} parts and ", reach.parts) : "", name,
            reach.reach, axis.period, axis.start,
            reach.settled_from(axis.start, axis.period) + axis.period - 1);
    }
    const bool splits = reaches.front().second.parts > 1;
    return fmt::format("{}By {} they repeat for ever.", sentences,
                       splits ? "the theorem of Guy and Smith" : "induction");
}

std::optional<Reaches> bounded_reaches(const automata::ProofContext& context) {
    try {
        return establish(context);
    } catch (const Unsupported&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

std::optional<Repetition> repetition(const Setting& setting, bool grundy) {
    const automata::ProofContext& context = setting.context;
    const auto check_deadline = [&] { setting.question.check_deadline(); };
    const std::size_t first = setting.node().index;
    const bool is_grid = long_variables(context).size() > 1;
    if (const std::optional<Reaches> reaches = bounded_reaches(context)) {
        automata::Search search(context, grundy, is_grid ? max_work_on_grids : max_window_work);
        const std::optional<Patterns> patterns = repeating_values(search, *reaches, check_deadline);
        if (!patterns) return std::nullopt;
        return Repetition{patterns->at(first), strategy_of(search, *reaches, *patterns),
                          window_argument(setting, *reaches, patterns->at(first))};
    }
    automata::Search search(context, grundy, max_saltus_work);
    std::optional<CheckedPatterns> checked = checked_patterns(search, check_deadline);
    if (!checked) return std::nullopt;
    return Repetition{checked->patterns.at(first), automata::strategy_of(checked->induction),
                      checked->induction.values().argument()};
}

/// How the values at the start repeat along one of the domain's variables.
Axis start_axis(const Setting& setting, const Pattern& pattern, const std::string& name) {
    const automata::ProofContext& context = setting.context;
    const automata::Interval own =
        automata::extent(context.translator(binary).condition(context.start.condition), name);
    Axis axis{coordinate(own.low), coordinate(own.high ? *own.high + 1 : own.low),
              own.high ? 0 : 1};
    const Terms terms = context.start.position.integers();
    const auto is_negative = [](const auto& entry) { return entry.second < 0; };
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const std::optional<LinearForm> sum = linear(terms[i]);
        if (!sum || std::ranges::any_of(sum->coefficients.values_container(), is_negative)) {
            throw Unsupported("the first position is not a sum of the arguments");
        }
        if (axis.period != 0 && sum->coefficients.contains(name)) {
            axis.start = std::max(axis.start, coordinate(pattern.axes[i].start - sum->constant));
            axis.period = std::lcm(axis.period, pattern.axes[i].period);
            if (axis.period > max_cells) throw Unsupported("the repeating table is too large");
        }
    }
    return axis;
}

std::int64_t repeating_axes(const std::vector<Axis>& axes) {
    return std::ranges::count_if(axes, [](const Axis& axis) { return axis.period != 0; });
}

/// The pattern over the domain's variables, of which the first position's must be sums.
Pattern at_start(const Setting& setting, const Pattern& pattern) {
    const std::vector<std::string>& names = setting.domain.variables;
    Pattern shape;
    Point corner;
    Point later;
    for (const std::string& name : names) {
        const Axis& axis = shape.axes.emplace_back(start_axis(setting, pattern, name));
        corner.push_back(axis.period != 0 ? axis.start : axis.low);
        later.push_back(corner.back() + axis.period);
    }
    const Integer cells = automata::point_count(shape.box());
    if ((pattern.saltus != 0 && repeating_axes(shape.axes) != 1) || cells == 0) {
        throw Unsupported("the values do not repeat in the arguments");
    }
    if (cells > max_cells) throw Unsupported("the repeating table is too large");
    std::vector<IntegerFunction> coordinates;
    for (const Term& term : setting.context.start.position.integers()) {
        coordinates.emplace_back(term, names);
    }
    const auto value = [&](const Point& point) {
        Point position;
        for (const IntegerFunction& each : coordinates) {
            const Integer number = automata::at_point(each, point);
            const Axis& axis = pattern.axes[position.size()];
            // A saltus multiplies the number, so it must stay far within 64 bits.
            if (pattern.saltus != 0 && number.bit_length() > 32) throw TooLarge();
            position.push_back(coordinate(pattern.saltus != 0 ? number : axis.fold(number)));
        }
        const std::optional<std::int64_t> found = pattern.find(position);
        if (!found) throw Unsupported("the domain is not a box");
        return *found;
    };
    return Pattern::of(shape.axes, value, value(later) - value(corner));
}

/// Grundy values reduced to outcomes. With a saltus, none is 0 after the first period.
Pattern as_outcomes(const Pattern& pattern) {
    std::vector<Axis> axes = pattern.axes;
    for (Axis& axis : axes) axis.start += pattern.saltus != 0 ? axis.period : 0;
    return Pattern::of(std::move(axes), [&](const Point& point) {
        return pattern.value(point) != 0 ? automata::win : automata::loss;
    });
}

std::optional<Proof> proof_of(const Setting& setting, bool grundy) {
    const bool searches_grundy = grundy || setting.context.splits;
    std::optional<Repetition> found = repetition(setting, searches_grundy);
    if (!found) return std::nullopt;
    Pattern pattern = at_start(setting, found->pattern);
    if (searches_grundy && !grundy) pattern = as_outcomes(pattern);
    pattern = pattern.least();
    const bool draws = std::ranges::count(pattern.cells, automata::draw) > 0;
    const ClaimKind of_outcomes = draws ? ClaimKind::outcome : ClaimKind::wins;
    const ClaimKind kind = grundy ? ClaimKind::grundy : of_outcomes;
    const auto coding = grundy ? automata::Coding::number : automata::Coding::outcome;
    const auto answers = [&setting, pattern, coding] {
        const automata::Tracks& names = setting.domain.variables;
        return automata::Answers{names,
                                 setting.context.translator(binary).condition(setting.condition),
                                 coding, as_relation(pattern, names, coding)};
    };
    Proof proof{setting,
                [&setting, pattern, kind] { return printed(pattern, kind, setting.domain); },
                answers, std::move(found->strategy), std::move(found->argument)};
    if (repeating_axes(pattern.axes) == 1) {
        const Axis axis = std::ranges::max(pattern.axes, {}, &Axis::period);
        proof.periodicity = {axis.period, axis.start, pattern.saltus};
    }
    return proof;
}

}  // namespace

std::optional<Law> find(const LawQuestion& question) {
    if (!question.symbolic_parameters().empty()) return std::nullopt;
    try {
        const Setting setting(question);
        const std::optional<Proof> proof = proof_of(setting, setting.grundy);
        return proof ? proof->law() : std::nullopt;
    } catch (const Unsupported&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

Decision decide(const LawQuestion& question, const Claim& claim) {
    if (!question.symbolic_parameters().empty()) return {};
    return automata::attempt(question, claim, [&](const Setting& setting) {
        const bool grundy = claim.kind == ClaimKind::grundy && setting.has_grundy_values;
        const std::optional<Proof> proof = proof_of(setting, grundy);
        return proof ? proof->decide(claim) : Decision();
    });
}

}  // namespace grundy::app::periodic

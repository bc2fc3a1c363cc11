#include "law/portfolio/parts.hpp"

#include "law/portfolio/plans.hpp"
#include "term/sequences.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_sampled_starts = 300;

bool ends_use_only_parameters(const Span& span, const RulesFile& rules) {
    return std::ranges::all_of(variables({span.low.value_or(0), span.high.value_or(0)}),
                               [&](const std::string& name) { return rules.is_parameter(name); });
}

/// The parts of some small starts, if they are sums whose values add by xor.
std::vector<Value> sampled_parts(const LawQuestion& question, Value& largest_parameters) {
    guess::Guesser guesser(question);
    guesser.kinds();
    const std::vector<SearchedPoint>& rows = guesser.searched();
    std::vector<Value> parts;
    bool is_sum = false;
    for (std::size_t i = 0; i < std::min(rows.size(), max_sampled_starts); ++i) {
        const Value values = question.values_at(rows[i].point);
        const std::shared_ptr<Game> game = question.oracle().game(values);
        if (!question.rules().adds_by_xor(game->misere())) return {};
        const std::vector<Value> own = game->start(values);
        is_sum = is_sum || own.size() != 1;
        parts.insert(parts.end(), own.begin(), own.end());
        for (const std::string& name : question.symbolic_parameters()) {
            const Value* const before = largest_parameters.find(name);
            if (before == nullptr || *before < values.at(name))
                largest_parameters.set(name, values.at(name));
        }
    }
    return is_sum ? parts : std::vector<Value>();
}

/// A part is an item of the list that `start` splits, so it ranges over at least what they do.
void fit_to_items(std::vector<Span>& spans, const Span& items, const RulesFile& rules) {
    const std::optional<Integer> low = constant_end(items.low);
    const std::optional<Integer> own_low = constant_end(spans[0].low);
    if (!low || (own_low && *own_low > *low)) {
        spans = {Span{spans[0].name, items.low}};
        if (!ends_use_only_parameters(spans[0], rules)) spans[0].low.reset();
    }
    if (constant_end(items.high) && !rules.splits) {
        spans.resize(1);
        spans[0].high = items.high;
    }
}

}  // namespace

bool parts_stand_alone(const RulesFile& rules) {
    return std::ranges::none_of(rules.position_names,
                                [&](const std::string& name) { return rules.is_parameter(name); });
}

Value values_of_part(const RulesFile& rules, Value parameters, const Value& position) {
    for (std::size_t i = 0; i < rules.position_names.size(); ++i) {
        parameters.set(rules.position_names[i], position.at(i));
    }
    return parameters;
}

std::optional<LawQuestion> question_about_a_part(const LawQuestion& question) {
    const RulesFile& rules = question.rules();
    if (!question.uses_start() || !question.outline().start_may_split ||
        !parts_stand_alone(rules) || question.start_sets_state()) {
        return std::nullopt;
    }
    std::vector<Span> parameters = question.spans;
    std::erase_if(parameters, [&](const Span& span) { return !rules.is_parameter(span.name); });
    const auto stands_alone = [&](const Span& span) {
        return ends_use_only_parameters(span, rules);
    };
    if (!std::ranges::all_of(parameters, stands_alone)) return std::nullopt;

    Value example = Value::dict();
    const std::vector<Value> parts = sampled_parts(question, example);
    std::set<std::string> symbolic;
    for (std::size_t i = 0; i < rules.position_names.size() && !parts.empty(); ++i) {
        const auto is_integer = [&](const Value& part) { return part.at(i).is_integer(); };
        const auto is_alike = [&](const Value& part) {
            return to_python(part.at(i)) == to_python(parts[0].at(i));
        };
        if (std::ranges::all_of(parts, is_integer)) {
            symbolic.insert(rules.position_names[i]);
        } else if (!std::ranges::all_of(parts, is_alike)) {
            return std::nullopt;
        }
    }
    if (symbolic.empty()) return std::nullopt;

    const Value given = merged(rules.parameters_among(question.fixed), example);
    std::vector<Value> points;
    points.reserve(parts.size());
    for (const Value& part : parts) points.push_back(values_of_part(rules, given, part));
    LawQuestion of_part = domain_around(
        question.about(python::rules_of_a_part(question.worker(), rules)), points, symbolic);
    const auto items =
        std::ranges::find(question.spans, question.outline().split_list, &Span::name);
    if (items != question.spans.end() && items->is_list())
        fit_to_items(of_part.spans, *items, rules);
    of_part.spans.insert(of_part.spans.begin(), parameters.begin(), parameters.end());
    of_part.outcome_only = false;
    const Value around = std::exchange(of_part.fixed, Value::dict());
    for (const auto& [name, value] : around.entries()) {
        if (example.find(name) == nullptr) of_part.fixed.set(name, value);
    }
    return of_part;
}

std::optional<Law> law_of_the_sum(const LawQuestion& question, const Law& of_part) {
    const std::optional<std::string>& items = question.outline().split_list;
    const std::vector<std::string>& names = question.rules().position_names;
    if (!items || names.size() != 1) return std::nullopt;
    std::vector<std::string> taken = names_in(of_part.claim.module);
    taken.push_back(*items);
    Module helpers = of_part.claim.as_helper(unused_name("part_value", taken));
    const Term total = var(unused_name("total", {*items}));
    const Term part = var(unused_name("part", {*items}));
    const Term value = call_of(helpers.back().name, Terms(of_part.claim.arguments.size(), part));
    const Block body{assign(total, 0), for_(part, var(*items), {update(total, Op::bit_xor, value)}),
                     return_(total)};
    Law law{Claim::of(ClaimKind::grundy, {*items}, body, std::move(helpers)), of_part.proved,
            of_part.account};
    for (const auto& [name, largest] : of_part.checked_up_to) {
        law.checked_up_to[name == names[0] ? *items : name] = largest;
    }
    law.periodicity = of_part.periodicity;
    law.certificate = of_part.certificate;
    return law;
}

}  // namespace grundy::app

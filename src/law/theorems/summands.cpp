#include "law/theorems/summands.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "law/saving.hpp"
#include "law/theorems/theorems.hpp"
#include "rules/rewritten_rules.hpp"
#include "term/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::theorems {
namespace {

/// What the written rules mean by these, no variable may hide.
constexpr std::array<std::string_view, 12> reserved_names{"abs",   "bin",   "gcd",   "int",
                                                          "isqrt", "max",   "min",   "misere",
                                                          "moves", "range", "split", "valid"};

void require_unreserved(const std::string& name) {
    if (std::ranges::count(reserved_names, name) > 0) {
        throw Unsupported("the rules give " + name + " another meaning");
    }
}

std::string within_scope(const Scope& scope, const std::string& statement) {
    std::string text;
    std::string indent;
    const auto line = [&](const std::string& content) {
        indent += "    ";
        text += fmt::format("{}{}\n", indent, content);
    };
    const auto test = [&](const Term& guard) {
        if (!guard.is_true()) line(fmt::format("if {}:", to_python(guard)));
    };
    test(scope.guard);
    for (const Loop& loop : scope.loops) {
        require_unreserved(loop.name);
        line(fmt::format("for {} in range({}, {}):", loop.name, to_python(loop.low),
                         to_python(loop.high + 1)));
        test(loop.guard);
    }
    line(statement);
    return text;
}

std::string yielded_text(const GuardedMove& move) {
    std::vector<std::string> parts;
    for (const Symbolic& part : move.parts) {
        const Terms numbers = part.integers();
        parts.push_back(to_python(numbers.size() == 1 ? numbers[0] : tuple_term(numbers)));
    }
    return parts.size() == 1 ? parts[0] : fmt::format("split({})", fmt::join(parts, ", "));
}

std::string source_of(const SummandRules& rules, const std::vector<Span>& spans) {
    std::string source = "from math import gcd, isqrt\n";
    const auto splits = [](const GuardedMove& move) { return move.parts.size() != 1; };
    if (std::ranges::any_of(rules.moves, splits)) source += "from grundy import split\n";
    for (const Span& span : spans) {
        require_unreserved(span.name);
        if (std::ranges::count(rules.names, span.name) == 0) source += span.name + " = 1\n";
    }
    if (!rules.valid.is_true()) {
        source += fmt::format("def valid({}):\n    return {}\n",
                              fmt::join(variables(rules.valid), ", "), to_python(rules.valid));
    }
    source += fmt::format("def moves({}):\n    yield from ()\n", fmt::join(rules.names, ", "));
    for (const Obligation& each : rules.obligations) {
        source += within_scope(each.scope, "assert " + to_python(each.holds));
    }
    for (const GuardedMove& move : rules.moves) {
        source += within_scope(move.scope, "yield " + yielded_text(move));
    }
    return source;
}

}  // namespace

LawQuestion summand_question(const LawQuestion& whole, const SummandRules& rules,
                             std::vector<Span> spans) {
    Settings settings = whole.settings();
    settings.misere = rules.misere;
    settings.outcome_only = false;
    LawQuestion asked(whole.worker(),
                      rules_from_source(whole.worker(), whole.rules(), source_of(rules, spans)),
                      settings);
    asked.limit_time(
        std::chrono::duration<double>(whole.deadline() - Budget::Clock::now()).count());
    asked.spans = std::move(spans);
    return asked;
}

std::optional<Law> proved_values(const LawQuestion& question, const FindSummandLaw& find_law) {
    try {
        std::optional<Law> law = find_law(question);
        return law && law->proved && law->claim.kind == ClaimKind::grundy ? law : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;  // an obligation fails; if the real rules do, their search says where
    }
}

Term as_expression(const Claim& claim, const std::string& name, Module& helpers,
                   std::vector<std::string> taken) {
    const Block& body = claim.module.back().body;
    const bool is_short = body.size() == 1 && body[0].kind == Instruction::Kind::return_ &&
                          !is_recursive(claim.module) && body[0].value.size() <= 30;
    std::ranges::copy(names_in(helpers), std::back_inserter(taken));
    Module own = claim.module;
    for (const Function& function : claim.module) {
        const bool is_last = function.name == claim.function();
        if (!is_last && std::ranges::count(taken, function.name) == 0) continue;
        std::vector<std::string> all = names_in(own);
        all.insert(all.end(), taken.begin(), taken.end());
        own = renamed(own, function.name, unused_name(is_last ? name : function.name, all));
    }
    helpers.insert(helpers.end(), own.begin(), own.end() - (is_short ? 1 : 0));
    if (is_short) return own.back().body[0].value;
    Terms arguments;
    std::ranges::transform(claim.arguments, std::back_inserter(arguments), var);
    return call_of(own.back().name, std::move(arguments));
}

std::optional<std::vector<Value>> Summand::move_to(const Value& position, const Integer& value,
                                                   const Value& parameters) const {
    return strategy ? strategy->move_to(position, Player::left, value, parameters) : std::nullopt;
}

Value Summand::saved(TermWriter& writer) const {
    return Value::tuple(
        {names, saved_claim(writer, claim), strategy ? strategy->saved(writer) : Value()});
}

Summand Summand::restored(const TermReader& reader, const Value& saved) {
    return {saved.at(0).texts(), restored_claim(reader, saved.at(1)),
            saved.at(2).is_none() ? nullptr : restore_strategy(reader, saved.at(2))};
}

void for_each_way_to(const std::vector<Integer>& values, const Integer& target,
                     const std::function<bool(std::size_t, const Integer&)>& visit) {
    Integer change = target;
    for (const Integer& value : values) change = change ^ value;
    if (change == 0) return;
    for (const bool falls : {true, false}) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Integer wanted = values[i] ^ change;
            if ((wanted < values[i]) == falls && !visit(i, wanted)) return;
        }
    }
}

}  // namespace grundy::app::theorems

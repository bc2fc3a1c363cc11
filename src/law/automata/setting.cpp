#include "law/automata/setting.hpp"

#include <algorithm>

#include "law/automata/search.hpp"

namespace grundy::app::automata {
namespace {

const LawQuestion& in_python(const LawQuestion& question) {
    if (question.rules().cpp) throw Unsupported("the rules are C++");
    return question;
}

bool names_all(const SymbolicValues& known, const std::vector<std::string>& names) {
    return std::ranges::all_of(names,
                               [&](const std::string& name) { return known.contains(name); });
}

Symbolic player_name(Player player) { return Symbolic::of(Value(to_string(player))); }

}  // namespace

Setting::Setting(const LawQuestion& asked)
    : question(in_python(asked)),
      domain(question, in_binary_),
      game(least_game()),
      program(*game, domain.parameters, Lowering::DoublingLoops::as_powers),
      valid(expressible_valid()),
      condition(and_(domain.condition, valid)),
      context(make_context()),
      has_grundy_values(context.has_grundy_values && question.rules().adds_by_xor(game->misere())),
      grundy(has_grundy_values && !question.outcome_only) {}

std::shared_ptr<Game> Setting::least_game() {
    for (const std::string& name : domain.parameters) {
        if (std::ranges::count(question.rules().position_names, name) > 0) {
            throw Unsupported("a name is both a parameter and a part of the position");
        }
        if (!domain.values.at(name).is_term()) throw Unsupported(name + " is a list of parameters");
    }
    const std::optional<Bindings> least = in_binary_.condition(domain.condition).example();
    if (!least) throw Unsupported("the domain is empty");
    Value values = question.fixed;
    for (const std::string& name : domain.parameters) {
        values.set(name, value_or_zero(*least, name).value());
    }
    return question.reference().game(values);
}

Term Setting::expressible_valid() {
    try {
        const GuardedTerm written = program.valid(domain.values);
        require(in_binary_, domain.open_ended, written.obligations);
        in_binary_.condition(as_condition(written.term));
        return as_condition(written.term);
    } catch (const Unsupported&) {
        return true;
    } catch (const TooLarge&) {
        return true;
    }
}

ProofContext Setting::make_context() {
    Terms small = conjuncts(valid);
    std::erase_if(small, [](const Term& each) { return !is_small(each); });
    const Term starts = and_(domain.open_ended, and_(small));
    const GuardedStart opening = program.start(domain.values);
    if (opening.cases.size() != 1 || opening.cases[0].parts.size() != 1 ||
        !opening.cases[0].copies.empty()) {
        throw Unsupported("the start is not one position");
    }
    require(in_binary_, starts, program.obligations());
    require(in_binary_, starts, opening.obligations);
    const Symbolic& position = opening.cases[0].parts[0];
    Terms of_parameters = conjuncts(starts);
    std::erase_if(of_parameters,
                  [&](const Term& each) { return !speaks_only_of(each, domain.parameters); });
    return {program.states({position}, true), {position, starts, and_(of_parameters)}};
}

bool Setting::uses_start() const {
    std::vector<std::string> given;
    given.reserve(domain.values.size());
    for (const auto& [name, value] : domain.values) given.push_back(name);
    return question.rules().uses_start(given);
}

Term Setting::at_start(const Claim& claim, Translator& translator) const {
    // Of equal names, the first that is added counts.
    SymbolicValues known = domain.values;
    for (const auto& entry : program.start_arguments(domain.values)) known.insert(entry);
    if (!uses_start() || !names_all(known, claim.arguments)) {
        for (std::size_t i = 0; i < context.game.names.size(); ++i) {
            known.emplace(context.game.names[i], context.start.position.items().at(i));
        }
    }
    known.emplace("mover", player_name(question.first));
    return lowered(claim, known, &translator);
}

Term Setting::at_position(const Claim& claim, const Node& where) const {
    SymbolicValues known;
    for (std::size_t i = 0; i < context.game.names.size(); ++i) {
        known.emplace(context.game.names[i], where.form.items().at(i));
    }
    known.emplace("mover", player_name(where.player));
    return lowered(claim, known, nullptr);
}

Term Setting::lowered(const Claim& claim, const SymbolicValues& known, Translator* checker) const {
    if (!names_all(known, claim.arguments)) {
        throw Unsupported("the claim takes a name that has no value here");
    }
    SymbolicValues arguments;
    for (const std::string& name : claim.arguments) arguments.emplace(name, known.at(name));
    const GuardedTerm said = program.claim(to_string(claim.kind), claim.source(), arguments);
    if (checker != nullptr) {
        require(*checker, condition, program.obligations());
        require(*checker, condition, said.obligations);
    }
    if (claim.kind == ClaimKind::outcome) {
        // Lowering numbers the outcomes in another order.
        return if_(eq(said.term, 0), win, if_(eq(said.term, 1), loss, draw));
    }
    return claim.kind == ClaimKind::wins ? as_condition(said.term) : said.term;
}

}  // namespace grundy::app::automata

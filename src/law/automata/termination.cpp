#include "law/automata/termination.hpp"

#include <algorithm>

#include "term/rewriting.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::size_t max_candidates = 60;

/// A step, cut down to where all ranks so far stay level.
struct LevelStep {
    const Step* step;
    Relation where;
};
using LevelSteps = std::vector<LevelStep>;

Term rank_at(const GuardedGame& game, const Term& rank, const Symbolic& position) {
    Substitution values = game.bind(position);
    for (const std::string& name : variables(rank)) {
        if (std::ranges::count(game.parameters, name) == 0) values.emplace(name, 0);
    }
    return substitute(rank, values);
}

/// The steps, cut down to where `rank` stays level. Nothing if it ever rises, or never falls.
std::optional<LevelSteps> keeping_level(const GuardedGame& game, Translator& translator,
                                        const LevelSteps& steps, const Term& rank) {
    LevelSteps level;
    bool falls = false;
    for (const auto& [step, where] : steps) {
        const Term before = rank_at(game, rank, step->form);
        const Term after = rank_at(game, rank, step->part);
        Relation same = nothing(translator.numeration());
        try {
            if (!(where & translator.condition(after > before)).is_empty()) return std::nullopt;
            same = translator.condition(eq(after, before));
        } catch (const Unsupported&) {
            return std::nullopt;
        } catch (const TooLarge&) {
            return std::nullopt;
        }
        falls = falls || !(where - same).is_empty();
        level.push_back({step, where & same});
    }
    if (!falls) return std::nullopt;
    return level;
}

/// The possible steps after which play can come back to the same form.
LevelSteps recurring(const GuardedGame& game, LevelSteps steps) {
    std::erase_if(steps, [](const LevelStep& each) { return each.where.is_empty(); });
    OrderedMap<Symbolic, OrderedSet<Symbolic>> targets;
    for (const LevelStep& each : steps) {
        targets[each.step->form].insert(form_of(each.step->part, game.names));
    }
    std::erase_if(steps, [&](const LevelStep& each) {
        OrderedSet<Symbolic> reached{form_of(each.step->part, game.names)};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const OrderedSet<Symbolic>& next = targets[*reached.nth(i)];
            reached.insert(next.begin(), next.end());
        }
        return !reached.contains(each.step->form);
    });
    return steps;
}

/// Terms that are never negative: sums of the variables, then distances to the guards.
Terms rank_candidates(const GuardedGame& game, const std::vector<Step>& steps) {
    OrderedSet<Term> all_variables;
    for (const auto& [form, state] : game.states) {
        for (const Term& variable : form.integers()) all_variables.insert(variable);
    }
    Term total;
    std::vector<std::string> known = game.parameters;
    for (const Term& variable : all_variables) {
        total = total + variable;
        known.push_back(variable.name());
    }
    OrderedSet<Term> found;
    if (!all_variables.empty()) found.insert(all_variables.front());
    found.insert(total);
    for (std::size_t i = all_variables.size(); i > 0; --i) found.insert(*all_variables.nth(i - 1));
    Terms conditions;
    conditions.reserve(steps.size());
    for (const Step& step : steps) conditions.push_back(step.condition);
    for (const Term& term : subterms(conditions)) {
        if (!is_comparison(term.op()) || !speaks_only_of(term, known)) continue;
        if (term.is(Op::equal) || term.is(Op::not_equal)) {
            found.insert({as_int(term), as_int(not_(term))});
        }
        if (!term.is(Op::greater) && !term.is(Op::greater_equal)) {
            found.insert(maximum(term.arg(1) - term.arg(0) + 1, 0));
        }
        if (!term.is(Op::less) && !term.is(Op::less_equal)) {
            found.insert(maximum(term.arg(0) - term.arg(1) + 1, 0));
        }
    }
    for (const Term& variable : all_variables) {
        Term weighted = variable;
        for (const Term& other : all_variables) weighted = weighted + other;
        found.insert(weighted);
    }
    Terms candidates = found.values_container();
    candidates.resize(std::min(candidates.size(), max_candidates));
    return candidates;
}

}  // namespace

Terms falling_ranks(const GuardedGame& game, Translator& translator,
                    const std::vector<Step>& steps) {
    const Terms candidates = rank_candidates(game, steps);
    LevelSteps left;
    left.reserve(steps.size());
    for (const Step& step : steps) left.push_back({&step, translator.condition(step.condition)});
    Terms ranks;
    for (left = recurring(game, std::move(left)); !left.empty();) {
        std::optional<LevelSteps> level;
        for (const Term& rank : candidates) {
            if (std::ranges::count(ranks, rank) > 0) continue;
            level = keeping_level(game, translator, left, rank);
            if (!level) continue;
            ranks.push_back(rank);
            break;
        }
        if (!level) throw Unsupported("no rank was found that falls on every move");
        left = recurring(game, std::move(*level));
    }
    return ranks;
}

}  // namespace grundy::app::automata

// Makes a decision list that is right shorter.
#include "law/guess/decision_list.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t max_merged_literals = 5;

bool is_right(const DecisionList& rules, RowSet open) {
    for (const Rule& rule : rules) {
        const RowSet rows = rule.rows(open);
        const auto is_defined = [&](const Literal* literal) {
            return literal->is_defined_on(open);
        };
        if (!rows.is_within(rule.answer->rows) || !std::ranges::all_of(rule.literals, is_defined)) {
            return false;
        }
        open = open - rows;
    }
    return true;
}

/// The rows that none of the rules settles.
RowSet rows_left(std::span<const Rule> rules, RowSet open) {
    for (const Rule& rule : rules) open = open - rule.rows(open);
    return open;
}

RowSet rows_got_wrong(std::span<const Rule> rules, RowSet open) {
    RowSet wrong;
    for (const Rule& rule : rules) {
        const RowSet rows = rule.rows(open);
        wrong = wrong | (rows - rule.answer->rows);
        open = open - rows;
    }
    return wrong;
}

/// A rule to put at `place` that catches all that the later rules would get wrong.
std::optional<Rule> covering_rule(const DecisionList& others, std::size_t place,
                                  const Answer& answer, const Literals& literals,
                                  const RowSet& everything) {
    const RowSet open = rows_left(std::span(others).first(place), everything);
    const RowSet needed = rows_got_wrong(std::span(others).subspan(place), open);
    std::vector<const Literal*> allowed;
    for (const Literal& literal : literals) {
        if (needed.is_within(literal.rows) && literal.is_defined_on(open)) {
            allowed.push_back(&literal);
        }
    }
    Rule rule{{}, &answer};
    RowSet wrong = open - answer.rows;
    while (!wrong.empty() && !allowed.empty() && rule.literals.size() < max_merged_literals) {
        const double count = wrong.size();
        const Literal* const best =
            *std::ranges::max_element(allowed, {}, [&](const Literal* each) {
                return (count - wrong.common(each->rows)) / (each->cost + 4);
            });
        rule.literals.push_back(best);
        wrong = wrong & best->rows;
    }
    if (rule.literals.empty() || !wrong.empty()) return std::nullopt;
    return rule;
}

/// The list with one rule in place of the two, which may be the same, if that costs less.
std::optional<DecisionList> with_merged_rules(const DecisionList& rules, std::size_t first,
                                              std::size_t second, const Literals& literals,
                                              const RowSet& everything) {
    if (rules[first].answer != rules[second].answer) return std::nullopt;
    DecisionList others = rules;
    int cost = rules[second].cost();
    std::size_t place = second;
    others.erase(others.begin() + second);
    if (first != second) {
        others.erase(others.begin() + first);
        cost += rules[first].cost();
        --place;
    }
    const std::optional<Rule> rule =
        covering_rule(others, place, *rules[first].answer, literals, everything);
    if (!rule || rule->cost() >= cost) return std::nullopt;
    others.insert(others.begin() + place, *rule);
    if (!is_right(others, everything)) return std::nullopt;
    return others;
}

/// The list with a cheaper literal in place of one of that rule's.
std::optional<DecisionList> with_cheaper_literal(const DecisionList& rules, std::size_t place,
                                                 const Literals& literals,
                                                 const RowSet& everything) {
    const RowSet open = rows_left(std::span(rules).first(place), everything);
    const RowSet needed = rows_got_wrong(std::span(rules).subspan(place + 1), open);
    DecisionList trial = rules;
    for (const Literal*& slot : trial[place].literals) {
        const Literal* const own = slot;
        for (const Literal& literal : literals) {
            if (literal.cost >= own->cost) break;
            if (!needed.is_within(literal.rows)) continue;
            slot = &literal;
            if (is_right(trial, everything)) return trial;
        }
        slot = own;
    }
    return std::nullopt;
}

std::optional<DecisionList> cheaper_list(const DecisionList& rules, const Literals& literals,
                                         const RowSet& everything) {
    const std::size_t guarded = rules.size() - 1;
    for (std::size_t i = 0; i < guarded; ++i) {
        DecisionList trial = rules;
        trial.erase(trial.begin() + i);
        if (is_right(trial, everything)) return trial;
    }
    for (std::size_t i = 0; i < guarded; ++i) {
        for (std::size_t j = rules[i].literals.size(); j > 0 && rules[i].literals.size() > 1; --j) {
            DecisionList trial = rules;
            trial[i].literals.erase(trial[i].literals.begin() + (j - 1));
            if (is_right(trial, everything)) return trial;
        }
    }
    for (std::size_t i = 0; i < guarded; ++i) {
        for (std::size_t j = i + 1; j < guarded; ++j) {
            if (auto trial = with_merged_rules(rules, i, j, literals, everything)) return trial;
        }
    }
    for (std::size_t i = 0; i < guarded; ++i) {
        if (auto trial = with_merged_rules(rules, i, i, literals, everything)) return trial;
        if (auto trial = with_cheaper_literal(rules, i, literals, everything)) return trial;
    }
    return std::nullopt;
}

}  // namespace

DecisionList pruned(DecisionList rules, const Literals& literals, const RowSet& everything) {
    while (std::optional<DecisionList> cheaper = cheaper_list(rules, literals, everything)) {
        rules = std::move(*cheaper);
    }
    return rules;
}

}  // namespace grundy::app::guess

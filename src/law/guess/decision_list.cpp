// Each rule is the conjunction, found by beam search, that settles most of the rows still open and
// gets none of them wrong.
#include "law/guess/decision_list.hpp"

#include <cmath>

namespace grundy::app::guess {
namespace {

using LiteralList = std::vector<const Literal*>;

constexpr std::size_t beam_width = 5;
constexpr int max_conjuncts = 4;
constexpr std::size_t answers_tried = 5;
constexpr std::int64_t max_size_of_condition = 48;

/// A conjunction so far, with the good and the bad rows on which it holds.
struct Conjunction {
    RowSet good, bad;
    LiteralList literals;
};

/// One of the beam, with one more literal.
struct Extension {
    int good, bad;
    const Conjunction* base;
    const Literal* literal;
    double gain = 0;
};

/// Those of the greatest information gain, no two with the same counts.
std::vector<Conjunction> next_beam(std::vector<Extension>& extensions, double prior) {
    for (Extension& each : extensions) {
        const auto share = static_cast<float>(each.good) / static_cast<float>(each.good + each.bad);
        each.gain = each.good * (std::log(share) - prior);
    }
    std::vector<Conjunction> beam;
    while (beam.size() < beam_width && !extensions.empty()) {
        const Extension top = *std::ranges::max_element(extensions, {}, &Extension::gain);
        beam.push_back({top.base->good & top.literal->rows, top.base->bad & top.literal->rows,
                        top.base->literals});
        beam.back().literals.push_back(top.literal);
        std::erase_if(extensions, [&](const Extension& each) {
            return each.good == top.good && each.bad == top.bad;
        });
    }
    return beam;
}

/// Literals that together hold on many good rows and on no bad one; or none.
LiteralList best_conjunction(const LiteralList& literals, const RowSet& good, const RowSet& bad) {
    const double prior = std::log(static_cast<double>(good.size()) / (good.size() + bad.size()));
    LiteralList best;
    int best_count = 0;
    std::vector<Conjunction> beam{{good, bad, {}}};
    for (int depth = 1; depth <= max_conjuncts; ++depth) {
        std::vector<Extension> extensions;
        for (const Conjunction& base : beam) {
            const int bad_before = base.bad.size();
            for (const Literal* const literal : literals) {
                const int right = base.good.common(literal->rows);
                if (right <= best_count) continue;
                const int wrong = base.bad.common(literal->rows);
                if (wrong == 0) {
                    best = base.literals;
                    best.push_back(literal);
                    best_count = right;
                } else if (wrong < bad_before && depth < max_conjuncts) {
                    extensions.push_back({right, wrong, &base, literal});
                }
            }
        }
        std::erase_if(extensions, [&](const Extension& each) { return each.good <= best_count; });
        beam = next_beam(extensions, prior);
    }
    return best;
}

/// The answer that is right on most of the rows, and then the cheapest.
const Answer& leading_answer(const Answers& answers, const RowSet& rows) {
    return *std::ranges::max_element(answers, {}, [&](const Answer& answer) {
        return std::pair(answer.rows.common(rows), -answer.value.cost);
    });
}

/// The leading answer, and then in turn whichever leads where those are wrong.
std::vector<const Answer*> varied_answers(const Answers& answers, RowSet open) {
    std::vector<const Answer*> chosen;
    while (chosen.size() < answers_tried) {
        const Answer& answer = leading_answer(answers, open);
        if (answer.rows.common(open) == 0) break;
        chosen.push_back(&answer);
        open = open - answer.rows;
    }
    return chosen;
}

std::optional<Rule> best_rule(const Literals& literals, const std::vector<const Answer*>& answers,
                              const RowSet& open) {
    const int open_count = open.size();
    LiteralList usable;
    for (const Literal& literal : literals) {
        const int count = literal.rows.common(open);
        if (count > 0 && count < open_count && literal.is_defined_on(open)) {
            usable.push_back(&literal);
        }
    }
    std::optional<Rule> best;
    double best_worth = 0;
    for (const Answer* const answer : answers) {
        const RowSet good = answer->rows & open;
        Rule rule{best_conjunction(usable, good, open - good), answer};
        if (rule.literals.empty()) continue;
        // Settling every row of one value leaves a simpler task than settling many rows.
        const double settled = rule.rows(open).size();
        const double worth = (settled / good.size() + settled / open_count) / (rule.cost() + 6);
        if (worth > best_worth) {
            best = std::move(rule);
            best_worth = worth;
        }
    }
    return best;
}

/// If there is a `last` answer, no rule before the last gives it.
DecisionList greedy_list(const Literals& literals, const Answers& answers, RowSet open,
                         int max_rules, const Answer* last) {
    const auto hard_rows = [&] { return (open - leading_answer(answers, open).rows).size(); };
    const double rows_at_first = open.size();
    const double hard_at_first = hard_rows();
    DecisionList rules;
    while (hard_rows() > 0) {
        const double left = std::min(open.size() / rows_at_first, hard_rows() / hard_at_first);
        const bool is_slow = rules.size() >= 3 && left > std::pow(0.8, rules.size());
        if (std::ssize(rules) == max_rules || is_slow) return {};
        std::vector<const Answer*> tried = varied_answers(answers, open);
        std::erase(tried, last);
        std::optional<Rule> rule = best_rule(literals, tried, open);
        if (!rule) return {};
        open = open - rule->rows(open);
        rules.push_back(std::move(*rule));
    }
    rules.push_back({{}, &leading_answer(answers, open)});
    return rules;
}

int total_cost(const DecisionList& rules) {
    int cost = 0;
    for (const Rule& rule : rules) cost += rule.cost();
    return cost;
}

/// With the negations moved inward.
Term negated_condition(const Term& condition) {
    if (!condition.is(Op::and_) && !condition.is(Op::or_)) return not_(condition);
    Terms parts;
    parts.reserve(condition.args().size());
    for (const Term& part : condition.args()) parts.push_back(negated_condition(part));
    return condition.is(Op::and_) ? or_(parts) : and_(parts);
}

/// `a and (b or c)` for `(a and b) or (a and c)`. Requires that no part guards another.
Term factored(const Term& condition) {
    if (!condition.is(Op::or_)) return condition;
    Terms common = conjuncts(condition.arg(0));
    for (const Term& choice : condition.args()) {
        std::erase_if(common, [&](const Term& part) {
            return std::ranges::count(conjuncts(choice), part) == 0;
        });
    }
    Terms choices;
    choices.reserve(condition.args().size());
    for (const Term& choice : condition.args()) {
        Terms rest = conjuncts(choice);
        for (const Term& part : common) std::erase(rest, part);
        choices.push_back(and_(rest));
    }
    common.push_back(or_(choices));
    return and_(common);
}

}  // namespace

RowSet Rule::rows(RowSet among) const {
    for (const Literal* const literal : literals) among = among & literal->rows;
    return among;
}

int Rule::cost() const {
    int total = answer->value.cost;
    for (const Literal* const literal : literals) total += literal->cost + 1;
    return total;
}

Term Rule::condition() const {
    Terms parts;
    parts.reserve(literals.size());
    for (const Literal* const literal : literals) parts.push_back(literal->condition());
    return and_(parts);
}

DecisionList decision_list(const Literals& literals, const Answers& answers, std::size_t rows,
                           int max_rules) {
    const RowSet everything = RowSet::first(rows);
    RowSet covered;
    for (const Answer& answer : answers) covered = covered | answer.rows;
    if (answers.empty() || covered != everything) return {};
    std::vector<const Answer*> lasts{nullptr};
    // Among outcomes, a list that leaves the commonest to the end is often the shorter.
    if (answers.size() <= 3) lasts.push_back(&leading_answer(answers, everything));
    DecisionList best;
    for (const Answer* const last : lasts) {
        // Greedy rules overlap and splinter, so there is room for more than will be left.
        DecisionList rules = greedy_list(literals, answers, everything, max_rules * 5 / 3, last);
        if (rules.empty()) continue;
        rules = pruned(std::move(rules), literals, everything);
        if (std::ssize(rules) > max_rules + 1) continue;
        if (best.empty() || total_cost(rules) < total_cost(best)) best = std::move(rules);
        if (best.size() <= 2) break;
    }
    return best;
}

std::optional<Formula> as_formula(const DecisionList& rules, const Module& helpers) {
    if (rules.empty()) return std::nullopt;
    std::vector<std::pair<Term, Term>> branches;
    for (const Rule& rule : std::span(rules).first(rules.size() - 1)) {
        const Term condition = rule.condition();
        const Term& value = rule.answer->value.term;
        // What only the rules before it make safe starts a statement, so that it can be named.
        const bool is_total = std::ranges::none_of(
            rule.literals, [](const Literal* literal) { return literal->defined != nullptr; });
        if (is_total && !branches.empty() && branches.back().second == value &&
            branches.back().first.size() + condition.size() <= max_size_of_condition) {
            branches.back().first = or_(branches.back().first, condition);
        } else {
            branches.emplace_back(condition, value);
        }
    }
    for (auto& branch : branches) branch.first = factored(branch.first);
    Term ending = rules.back().answer->value.term;
    if (!branches.empty() && ending.is(Op::boolean) && branches.back().second == not_(ending)) {
        const Term& condition = branches.back().first;
        ending = ending.is_true() ? negated_condition(condition) : condition;
        branches.pop_back();
    }
    Formula formula{{}, total_cost(rules), helpers};
    for (const auto& [condition, value] : branches) {
        formula.body.push_back(if_then(condition, {return_(value)}));
    }
    formula.body.push_back(return_(ending));
    return formula;
}

}  // namespace grundy::app::guess

#include "law/automata/answers.hpp"

#include <algorithm>

namespace grundy::app::automata {

ClaimKind Answers::kind() const {
    if (coding != Coding::outcome) return ClaimKind::grundy;
    return where(draw).is_empty() ? ClaimKind::wins : ClaimKind::outcome;
}

bool Answers::is_function() const {
    Translator translator(relation.numeration());
    const Relation own = relation & domain;
    const Term grade = var(grade_track);
    Relation valued = own;
    if (coding == Coding::power) valued &= arithmetic::place_value(binary, grade_track);
    const Relation missing = coding == Coding::outcome ? own & translator.condition(grade >= win)
                                                       : domain - valued.exists(grade_track);
    const Relation second =
        own.rename(grade_track, "#second") & translator.condition(var("#second") < grade);
    return missing.is_empty() && (own & second).is_empty();
}

Answers Answers::outcomes() const {
    if (coding == Coding::outcome) return *this;
    const Relation lost = arithmetic::exactly(relation.numeration(), grade_track, loss);
    return {variables, domain, Coding::outcome, where(0) & lost};
}

Relation Answers::where(const Integer& wanted) const {
    if (coding == Coding::outcome && wanted == win) return domain - where(loss) - where(draw);
    return domain &
           graded(relation, coding == Coding::power ? Integer(1) << wanted.clamped() : wanted);
}

std::optional<Integer> Answers::value(const Bindings& point) const {
    const std::optional<Bindings> found = relation.complete(point);
    if (!found) return coding == Coding::outcome ? std::optional<Integer>(win) : std::nullopt;
    const Integer& grade = found->at(grade_track);
    return coding == Coding::power ? grade.bit_length() - 1 : grade;
}

Relation Answers::differences(Translator& translator, ClaimKind claimed,
                              const Term& formula) const {
    if (claimed == ClaimKind::grundy) {
        if (coding == Coding::outcome) throw Unsupported("only the outcomes are known");
        return domain - (coded(translator, coding, as_int(formula)) & relation).exists(grade_track);
    }
    const Answers reduced = outcomes();
    if (claimed == ClaimKind::wins) {
        return domain & (translator.condition(as_condition(formula)) ^ reduced.where(win));
    }
    const Relation said = translator.equals(grade_track, formula);
    Relation wrong = domain - domain;
    for (const std::int64_t outcome : {loss, draw, win}) {
        wrong |= reduced.where(outcome) - graded(said, outcome);
    }
    return wrong;
}

Relation coded(Translator& translator, Coding coding, const Term& formula) {
    if (coding == Coding::power) return translator.equals_power(grade_track, as_int(formula));
    if (coding == Coding::number) return translator.equals(grade_track, formula);
    const Term outcome = formula.is_condition() ? if_(formula, win, loss) : formula;
    return translator.equals(grade_track, outcome) & translator.condition(outcome < win);
}

std::optional<Bindings> random_point(const Relation& where, const Tracks& names, Random& random,
                                     std::size_t length) {
    const Relation spelt = where & everything(where.numeration(), names);
    const Dfa& dfa = spelt.dfa();
    // For each count of letters, the states that some word so long takes to acceptance.
    std::vector<std::vector<bool>> hopeful{dfa.accepting};
    while (hopeful.size() <= length) {
        std::vector<bool> earlier(dfa.size());
        const auto is_hopeful = [&](StateId target) -> bool { return hopeful.back()[target]; };
        for (std::size_t state = 0; state < dfa.size(); ++state) {
            earlier[state] = std::ranges::any_of(dfa.row(state), is_hopeful);
        }
        hopeful.push_back(std::move(earlier));
    }
    if (!hopeful[length][0]) return std::nullopt;
    Word word;
    for (StateId state = 0; length > 0; --length) {
        Word allowed;
        for (Letter letter = 0; letter < dfa.letters; ++letter) {
            if (hopeful[length - 1][dfa.row(state)[letter]]) allowed.push_back(letter);
        }
        word.push_back(random.choice(allowed));
        state = dfa.row(state)[word.back()];
    }
    return spelt.numbers(word);
}

}  // namespace grundy::app::automata

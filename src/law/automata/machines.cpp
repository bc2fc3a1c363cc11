// Writes an automaton that has no known form as a table, with the loop that runs it.
#include <algorithm>

#include "law/automata/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t few_grades = 16;

class MachineWriter {
public:
    MachineWriter(const Answers& answers, TableLayout layout)
        : answers_(answers), kind_(answers.kind()), layout_(layout) {}

    /// In base 2 and with few values: an automaton whose last state tells the answer.
    [[nodiscard]] std::optional<Block> labelled() const {
        Tracks names = answers_.variables;
        if (answers_.relation.numeration() != binary || names.empty()) return std::nullopt;
        const std::optional<Integer> most =
            arithmetic::largest((answers_.relation & answers_.domain).only({grade_track}));
        if (!most || *most >= few_grades) return std::nullopt;
        const Integer last = answers_.coding == Coding::outcome ? win : *most;
        std::vector<Relation> sets;
        for (std::int64_t value = 0; value <= last; ++value) {
            sets.push_back(answers_.where(value) & everything(binary, names));
        }
        std::vector<std::int64_t> said;
        const Dfa all = side_by_side(sets, letter_count(2, names.size()), said);
        const Term place = local("place");
        const Term longest = largest_of(var(names[0]), {names.begin() + 1, names.end()});
        std::ranges::sort(names);
        Term letter;
        for (std::size_t i = 0; i < names.size(); ++i) {
            letter = letter + (1 << i) * ((var(names[i]) >> place) & 1);
        }
        const Term places = make_term(Op::range, {make_term(Op::bit_length, {longest})});
        return Block{
            comment("An automaton reads the digits in base 2, highest first."),
            assign(local("table"), table_of(all)), assign(state(), 0),
            for_(place, make_term(Op::reversed, {places}), {assign(state(), step(all, letter))}),
            return_(item_at(tuple_of_answers(kind_, said), state()))};
    }

    /// In any numeration. The digits of a Grundy value are guessed, and wrong guesses die out.
    [[nodiscard]] Block general() const {
        const Numeration numeration = answers_.relation.numeration();
        const bool of_wins = kind_ == ClaimKind::wins;
        Tracks names = answers_.variables;
        std::ranges::sort(names);
        Relation relation =
            of_wins ? answers_.where(loss)
                    : answers_.relation & answers_.domain & everything(numeration, {grade_track});
        relation &= everything(numeration, names);
        const Dfa& dfa = relation.dfa();
        std::vector<std::int64_t> accepting;
        for (std::size_t i = 0; i < dfa.size(); ++i) {
            if (dfa.accepting[i]) accepting.push_back(static_cast<std::int64_t>(i));
        }
        Block lines{
            comment("An automaton reads the digits in " + numeration.name() + ", highest first."),
            assign(local("table"), table_of(dfa))};
        list_weights(names, of_wins ? 1 : numeration.count(relation.states() + 1), lines);
        Block turn = take_letter();
        const Term weights = make_term(Op::reversed, {local("weights")});
        if (of_wins) {
            turn.push_back(assign(state(), step(dfa, local("letter"))));
            lines.insert(lines.end(), {assign(state(), 0), for_(local("weight"), weights, turn),
                                       return_(not_(is_one_of(state(), accepting)))});
            return lines;
        }
        guess_digit(dfa, turn);
        lines.insert(
            lines.end(),
            {comment("the value so far, by state"), assign(local("found"), {Op::dict, {0, 0}}),
             for_(local("weight"), weights, turn), return_(accepted_value(accepting))});
        return lines;
    }

private:
    [[nodiscard]] Term local(const char* name) const {
        return var(unused_name(name, answers_.variables));
    }
    [[nodiscard]] Term state() const { return local("state"); }
    [[nodiscard]] std::int64_t radix() const { return answers_.relation.numeration().radix(); }

    static Term largest_of(Term first, const Tracks& others) {
        for (const std::string& name : others) first = maximum(first, var(name));
        return first;
    }

    /// Runs them all at once. `said` gets, for each state, the first that accepts, or else 0.
    static Dfa side_by_side(const std::vector<Relation>& sets, std::size_t letters,
                            std::vector<std::int64_t>& said) {
        OrderedSet<std::vector<StateId>, NumbersHash> states{std::vector<StateId>(sets.size())};
        Dfa all{letters, {}, {}};
        for (std::size_t i = 0; i < states.size(); ++i) {
            const std::vector<StateId> own = *states.nth(i);
            for (Letter letter = 0; letter < letters; ++letter) {
                std::vector<StateId> target(sets.size());
                for (std::size_t j = 0; j < sets.size(); ++j) {
                    target[j] = sets[j].dfa().row(own[j])[letter];
                }
                const auto place = states.insert(std::move(target)).first;
                all.next.push_back(static_cast<StateId>(place - states.begin()));
            }
            std::size_t value = 0;
            while (value < sets.size() && !sets[value].dfa().accepting[own[value]]) ++value;
            all.accepting.push_back(value < sets.size());
            said.push_back(value < sets.size() ? static_cast<std::int64_t>(value) : 0);
            check_size(states.size(), letters);
        }
        return all;
    }

    static StateId commonest_target(const Dfa& dfa) {
        std::vector<std::size_t> counts(dfa.size());
        for (const StateId target : dfa.next) ++counts[target];
        return static_cast<StateId>(std::ranges::max_element(counts) - counts.begin());
    }

    [[nodiscard]] Term table_of(const Dfa& dfa) const {
        Terms items;
        if (layout_ == TableLayout::rows) {
            for (std::size_t i = 0; i < dfa.size(); ++i) {
                items.push_back(tuple_term(Terms(dfa.row(i).begin(), dfa.row(i).end())));
            }
            return tuple_term(std::move(items));
        }
        const StateId usual = commonest_target(dfa);
        for (std::size_t i = 0; i < dfa.next.size(); ++i) {
            if (dfa.next[i] != usual) items.insert(items.end(), {Term(i), Term(dfa.next[i])});
        }
        return {Op::dict, std::move(items)};
    }

    [[nodiscard]] Term step(const Dfa& dfa, const Term& letter) const {
        if (layout_ == TableLayout::rows) return item_at(item_at(local("table"), state()), letter);
        return {Op::get, {local("table"), state() * dfa.letters + letter, commonest_target(dfa)}};
    }

    /// Up to the largest number, times `spare`.
    void list_weights(const Tracks& names, const Integer& spare, Block& lines) const {
        Terms numbers;
        for (const std::string& name : names) numbers.push_back(var(name));
        const Term weights = local("weights");
        const Term last = item_at(weights, -1);
        const Term following = answers_.relation.numeration().is_base()
                                   ? last * radix()
                                   : (radix() - 1) * last + item_at(weights, -2);
        lines.insert(
            lines.end(),
            {assign(local("numbers"), list_term(numbers)), assign(weights, list_term({1, radix()})),
             while_(last <= largest_of(1, names) * spare, {append(weights, following)})});
    }

    [[nodiscard]] Block take_letter() const {
        const Term numbers = local("numbers");
        const Term number = local("number");
        const Term weight = local("weight");
        const Term i = local("i");
        const Term digits = each(number / weight * power(radix(), i),
                                 {{tuple_term({i, number}), make_term(Op::enumerate, {numbers})}});
        return {assign(local("letter"), make_term(Op::sum, {digits})),
                assign(numbers, each(number % weight, {{number, numbers}}))};
    }

    /// The grade is on the first track, as its name sorts before all others.
    void guess_digit(const Dfa& dfa, Block& turn) const {
        const Term found = local("found");
        const Term earlier = local("earlier");
        const Term digit = local("digit");
        const Instruction extend =
            assign(item_at(found, step(dfa, local("letter") * radix() + digit)),
                   item_at(earlier, state()) + digit * local("weight"));
        turn.insert(turn.end(), {assign(earlier, found), assign(found, {Op::dict, {}}),
                                 for_(state(), earlier,
                                      {for_(digit, make_term(Op::range, {radix()}), {extend})})});
    }

    [[nodiscard]] Term accepted_value(const std::vector<std::int64_t>& accepting) const {
        const Term found = local("found");
        const Term values = each(item_at(found, state()),
                                 {{state(), tuple_of_numbers(accepting), is_in(state(), found)}});
        if (answers_.coding == Coding::outcome) {
            return item_at(tuple_of_answers(kind_, {loss, draw, win}),
                           make_term(Op::first, {values, win}));
        }
        const Term grade = make_term(Op::first, {values, 0});
        return answers_.coding == Coding::power ? make_term(Op::bit_length, {grade}) - 1 : grade;
    }

    const Answers& answers_;
    ClaimKind kind_;
    TableLayout layout_;
};

}  // namespace

Block machine(const Answers& answers, TableLayout layout) {
    const MachineWriter writer(answers, layout);
    std::optional<Block> labelled = writer.labelled();
    return labelled ? std::move(*labelled) : writer.general();
}

}  // namespace grundy::app::automata

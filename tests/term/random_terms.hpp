// Seeded terms and functions, with no folding, that keep to what term/module.hpp asks of a Module.
#pragma once

#include "domain/random.hpp"
#include "term/module.hpp"
#include "term/sequences.hpp"

namespace grundy::app {

/// Over the integers `n` and `m`; with sequences, also over the list `a` and the word `w`.
class RandomTerms {
public:
    RandomTerms(std::uint64_t seed, bool sequences) : random_(seed), sequences_(sequences) {}

    /// Small, or beside a power of two, and of either sign.
    Integer number() {
        if (random_.chance(0.75)) return random_.between(-4, 9);
        const Integer near = (Integer(1) << random_.choice({26, 31, 32, 52, 62, 63, 64, 100}));
        return (random_.chance(0.4) ? -near : near) + random_.between(-2, 2);
    }

    Datum::Items arguments() {
        if (!sequences_) return {number(), number()};
        Datum::Items list;
        std::string word;
        for (std::int64_t i = random_.below(7); i > 0; --i) list.emplace_back(number());
        for (std::int64_t i = random_.below(6); i > 0; --i) word += random_.choice({"a", "b", "é"});
        return {number(), number(), Datum::list(list), Datum::word(word)};
    }

    Term integer(int depth) {
        if (depth <= 0) return random_.chance(0.35) ? Term(number()) : var(random_.choice(names_));
        if (sequences_ && random_.chance(0.5)) return integer_of_sequence(depth - 1);
        const auto op = static_cast<Op>(
            random_.between(static_cast<int>(Op::add), static_cast<int>(Op::bit_count) + 2));
        const Term a = integer(depth - 1);
        const Term b = integer(static_cast<int>(random_.below(depth)));
        switch (op) {
            case Op::power: return {op, {a, {Op::modulo, {b, 4}}}};
            case Op::shift_left:
            case Op::shift_right: return {op, {a, {Op::subtract, {{Op::modulo, {b, 70}}, 1}}}};
            case Op::negate:
            case Op::abs:
            case Op::isqrt:
            case Op::bit_length:
            case Op::bit_count: return {op, {a}};
            case Op::equal: return {Op::if_, {condition(depth - 1), a, b}};
            case Op::not_equal: return {Op::if_, {condition(depth - 1), 1, 0}};
            default: return {op, {a, b}};
        }
    }

    Term condition(int depth) {
        const int less = depth - 1;
        const auto comparison = static_cast<Op>(
            random_.between(static_cast<int>(Op::equal), static_cast<int>(Op::greater_equal)));
        switch (depth <= 0 ? 0 : random_.below(sequences_ ? 11 : 6)) {
            case 1: return {Op::not_, {condition(less)}};
            case 2: return {either(Op::and_, Op::or_), {condition(less), condition(less)}};
            case 3:
                return {either(Op::and_, Op::or_), {condition(0), condition(less), condition(0)}};
            case 4: return random_.chance(0.5);
            case 6: return {either(Op::in, Op::not_in), {integer(less), iterable(less)}};
            case 7: return {either(Op::in, Op::not_in), {letter(), word(less)}};
            case 8: return {either(Op::any, Op::all), {comprehension(less, true)}};
            case 9: return {comparison, {list(less), list(less)}};
            case 10: return {comparison, {word(less), word(less)}};
            default: return {comparison, {integer(less), integer(less)}};
        }
    }

    /// Always a new one.
    Term list(int depth) {
        const int less = depth - 1;
        switch (depth <= 0 ? random_.below(3) : random_.below(11)) {
            case 0: return list_term(integers(random_.below(4), less));
            case 3: return sliced(list(less), less);
            case 4: return comprehension(less, false);
            case 5: return {either(Op::sorted, Op::sorted_descending), {iterable(less)}};
            case 6: return {Op::as_list, {iterable(less)}};
            case 7: return {Op::add, {list(less), list(less)}};
            case 8: return {Op::multiply, {list(less), few(less)}};
            case 9: return {Op::counts, {random_.chance(0.5) ? word(less) : iterable(less)}};
            case 10: return {Op::sorted, {{Op::as_set, {iterable(less)}}}};
            default: return {Op::as_list, {var(random_.choice(lists_))}};
        }
    }

    Term word(int depth) {
        switch (depth <= 0 ? random_.below(3) : random_.below(7)) {
            case 0: return text_term(random_.choice({"", "ab", "a'b", "\"\\", "béb"}));
            case 3: return sliced(word(depth - 1), depth - 1);
            case 4: return {Op::add, {word(depth - 1), word(depth - 1)}};
            case 5: return {Op::multiply, {few(depth - 1), word(depth - 1)}};
            case 6: return {Op::item, {word(depth - 1), few(depth - 1)}};
            default: return var("w");
        }
    }

    /// A table of `rows` rows that is too long for a line, read at some place.
    Term table(std::int64_t rows, bool nested) {
        Terms items;
        for (std::int64_t i = 0; i < rows; ++i) {
            items.push_back(nested ? tuple_term(integers(40, 0)) : integer(0));
        }
        const Term row = item_at({either(Op::tuple, Op::list), items}, var("n") % rows);
        return (nested ? item_at(row, var("m") % 40) : row) + 1;
    }

    /// A helper that calls itself, and a function that fills a list and a dict.
    Module module() {
        const Term n = var("n");
        const Function helper{
            "helper",
            {"n", "m", "a", "w"},
            {if_then(n <= 0, {return_(integer(1))}),
             return_(call_of("helper", {n - 1, integer(1) % 1000, list(1), word(0)}) ^ n)}};
        Block body{assign(var("t"), 0), assign(var("out"), list(0)), assign(var("d"), dict(0))};
        names_.emplace_back("t");
        lists_.emplace_back("out");
        for (const Instruction& each : block(3, false)) body.push_back(each);
        const Term keys(Op::sorted, {var("d")});
        const Term entries = each(tuple_term({n, item_at(var("d"), n)}), {{n, keys}});
        body.push_back(return_(tuple_term({var("t"), var("m"), var("out"), entries})));
        return {helper, {"f", {"n", "m", "a", "w"}, body}};
    }

private:
    Op either(Op first, Op second) { return random_.chance(0.5) ? first : second; }
    Term letter() { return text_term(random_.choice({"a", "b", "é"})); }
    /// In -3..4.
    Term few(int depth) { return {Op::subtract, {{Op::modulo, {integer(depth), 8}}, 3}}; }

    Terms integers(std::int64_t count, int depth) {
        Terms all(static_cast<std::size_t>(count));
        for (Term& item : all) item = integer(depth);
        return all;
    }

    Term sliced(const Term& sequence, int depth) {
        Terms args{sequence};
        for (int i = 0; i < 3; ++i) {
            args.push_back(random_.chance(0.5)   ? none()
                           : random_.chance(0.7) ? few(depth)
                                                 : integer(0));
        }
        return {Op::slice, args};
    }

    Term dict(int depth) { return {Op::dict, integers(2 * random_.below(5), depth)}; }

    /// Of integers.
    Term iterable(int depth) {
        switch (random_.below(9)) {
            case 0: return {Op::range, {few(depth - 1)}};
            case 1: return {Op::range, {few(depth - 1), few(depth - 1)}};
            case 2: return {Op::range, {few(0), few(0), few(depth - 1)}};
            case 3: return {either(Op::reversed, Op::accumulate), {list(depth - 1)}};
            case 4: return var("a");
            default: return list(depth);
        }
    }

    /// It may hide a name. The names that it binds are left in `names_`.
    ForClause clause(int depth, const std::string& first, const std::string& second) {
        const Term pair = tuple_term({var(first), var(second)});
        ForClause made;
        switch (random_.below(7)) {
            case 0: made = {pair, {Op::enumerate, {iterable(depth)}}}; break;
            case 1: made = {pair, {Op::zip, {iterable(depth), iterable(depth)}}}; break;
            case 2: made = {pair, {Op::runs, {list(depth)}}}; break;
            case 3:
                made = {var(first), each({Op::code, {var("c")}}, {{var("c"), word(depth)}})};
                break;
            default: made = {var(first), iterable(depth)};
        }
        names_.push_back(first);
        if (made.target == pair) names_.push_back(second);
        return made;
    }

    Term comprehension(int depth, bool of_conditions) {
        const std::size_t outer = names_.size();
        std::vector<ForClause> clauses;
        for (std::int64_t left = random_.between(1, 2); left > 0; --left) {
            const std::string name = "x" + std::to_string(names_.size());
            const bool hides = clauses.empty() && random_.chance(0.3);
            clauses.push_back(clause(depth - 1, hides ? "n" : name, name + "_"));
            if (random_.chance(0.4)) clauses.back().condition = condition(depth - 1);
        }
        const Term element = of_conditions ? condition(depth) : integer(depth);
        names_.resize(outer);
        return each(element, clauses);
    }

    Term integer_of_sequence(int depth) {
        switch (random_.below(12)) {
            case 0: return {Op::item, {list(depth), few(depth - 1)}};
            case 1: return {Op::item, {var(random_.choice(lists_)), few(depth - 1)}};
            case 2: return length_of(random_.choice({list(depth), word(depth), var("a"), dict(0)}));
            case 3: return {either(Op::sum, Op::xor_of), {iterable(depth)}};
            case 4: return {either(Op::min_of, Op::max_of), {iterable(depth)}};
            case 5: return {either(Op::min_of, Op::max_of), {iterable(depth), integer(0)}};
            case 6: return {Op::gcd_of, {iterable(depth)}};
            case 7: return {Op::first, {iterable(depth), integer(depth)}};
            case 8: return {either(Op::count, Op::index_of), {list(depth), integer(0)}};
            case 9: return {either(Op::count, Op::index_of), {word(depth), letter()}};
            case 10: return {Op::get, {dict(depth - 1), integer(0), integer(0)}};
            default: return {Op::item, {dict(0), integer(0)}};
        }
    }

    Block block(int depth, bool in_loop) {
        Block made;
        for (std::int64_t i = random_.between(1, 3); i > 0; --i) {
            made.push_back(instruction(depth, in_loop));
        }
        return made;
    }

    Instruction instruction(int depth, bool in_loop) {
        const Term t = var("t");
        const Term out = var("out");
        const Term kept = integer(1) % 1009;
        const Op op = random_.choice({Op::add, Op::subtract, Op::bit_xor, Op::max, Op::gcd});
        switch (random_.below(depth > 0 ? 20 : 11)) {
            case 0: return assign(t, kept);
            case 1: return update(t, op, kept);
            case 2: return if_then(length_of(out) < 12, {append(out, kept)});
            case 3: return if_then(length_of(out) > 0, {assign(t, {Op::pop, {out}})});
            case 4: return if_then(length_of(out) > 2, {update(item_at(out, few(0)), op, kept)});
            case 5:
                return assign(item_at(var("d"), few(0)), kept + Term(Op::get, {var("d"), t, 1}));
            case 6: return assign(tuple_term({t, var("m")}), tuple_term({kept, t}));
            case 7: return assign(t, call_of("helper", {few(0), t, out, word(0)}));
            case 8: return comment("a remark");
            case 9: return assign(out, slice_of(list(1), none(), 6));
            case 10:
                return if_then(condition(0), {!in_loop              ? return_(kept)
                                              : random_.chance(0.5) ? break_()
                                                                    : continue_()});
            case 11: return if_then(condition(2), block(depth - 1, in_loop));
            case 12:
            case 13:
                return if_then(condition(1), block(depth - 1, in_loop), block(depth - 1, in_loop));
            case 14: return counted_while(depth);
            case 15: return loop_over_out(depth);
            default: break;
        }
        const std::size_t outer = names_.size();
        const std::string name = "i" + std::to_string(depth);
        const ForClause head = clause(1, name, name + "_");
        Block body = block(depth - 1, true);
        names_.resize(outer);
        return for_(head.target, head.sequence, std::move(body));
    }

    Instruction counted_while(int depth) {
        const Term turns = var("turns" + std::to_string(depth));
        Block body = block(depth - 1, true);
        body.insert(body.begin(), update(turns, Op::add, 1));
        return if_then(true, {assign(turns, 0), while_(and_(turns < 4, condition(0)), body)});
    }

    /// Its body changes the list in place, or gives its name to another.
    Instruction loop_over_out(int depth) {
        const Term out = var("out");
        const Term item = var("item" + std::to_string(depth));
        const Instruction change = random_.chance(0.5)
                                       ? assign(out, list_term({item}))
                                       : if_then(length_of(out) < 8, {append(out, item + 1)});
        return for_(item, out, {update(var("t"), Op::add, item), change});
    }

    Random random_;
    bool sequences_;
    std::vector<std::string> names_{"n", "m"};
    std::vector<std::string> lists_{"a"};
};

}  // namespace grundy::app

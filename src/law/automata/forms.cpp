#include "law/automata/forms.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "law/automata/formulas.hpp"
#include "term/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::automata {
namespace {

using Forms = std::vector<Form>;
using Steps = decltype(Form::steps);

constexpr std::array<int, 5> all_shifts{0, 1, -1, 2, -2};
constexpr std::array<int, 3> near_shifts{0, 1, -1};

Term length_in_bits(const Term& number) { return make_term(Op::bit_length, {number}); }
Term ones_in(const Term& number) { return make_term(Op::bit_count, {number}); }

template <class Change>
Term reduced(Op op, const Terms& numbers, const Change& change) {
    Term total = change(numbers.at(0));
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        total = make_term(op, {total, change(numbers[i])});
    }
    return total;
}

Term reduced_after_shift(Op op, const Terms& numbers, int shift) {
    return reduced(op, numbers, [shift](const Term& number) { return number + shift; });
}

/// The largest first, and those of one size in the order of a dictionary.
std::vector<Terms> subsets_of(const Terms& numbers) {
    std::vector<Terms> subsets;
    for (unsigned mask = (1U << numbers.size()) - 1; mask > 0; --mask) {
        Terms& subset = subsets.emplace_back();
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if ((mask >> (numbers.size() - 1 - i) & 1U) != 0) subset.push_back(numbers[i]);
        }
    }
    std::ranges::stable_sort(subsets, std::greater(),
                             [](const Terms& each) { return each.size(); });
    return subsets;
}

void add_counts_of_digits(const Term& bits, const std::string& name, Forms& forms) {
    const Steps steps = bits.is(Op::variable) ? Steps() : Steps{{name, bits}};
    const Term x = steps.empty() ? bits : var(name);
    forms.push_back({length_in_bits(x & -x) - 1, steps, "the number of trailing zeros"});
    forms.push_back({length_in_bits(x & -x), steps, "one more than the number of trailing zeros"});
    forms.push_back({length_in_bits(x ^ (x + 1)) - 1, steps, "the number of trailing ones"});
    forms.push_back({x & -x, steps, "the lowest set bit"});
    for (const Term& count : {length_in_bits(bits), ones_in(bits)}) {
        forms.insert(forms.end(), {{count}, {count % 2}, {1 - count % 2}});
    }
    forms.push_back({length_in_bits(bits) - 1});
    forms.push_back({2 * x + 1 - ones_in(x) % 2, steps, "the odious numbers"});
    forms.push_back({x ^ (x >> 1), steps, "the Gray code"});
}

Forms binary_values(const Terms& numbers, const Tracks& names) {
    Forms forms{{Term(0)}, {Term(1)}};
    for (const int shift : near_shifts) {
        for (const Terms& subset : subsets_of(numbers)) {
            forms.push_back({reduced_after_shift(Op::bit_xor, subset, shift)});
        }
    }
    for (const int shift : all_shifts) {
        for (int divisor = 2; divisor <= 8; ++divisor) {
            const auto remainder = [&](const Term& number) { return (number + shift) % divisor; };
            const auto quotient = [&](const Term& number) { return (number + shift) / divisor; };
            forms.push_back({reduced(Op::bit_xor, numbers, remainder)});
            forms.push_back({reduced(Op::bit_xor, numbers, quotient)});
            forms.push_back({remainder(reduced_after_shift(Op::add, numbers, 0))});
        }
        add_counts_of_digits(reduced_after_shift(Op::bit_or, numbers, shift),
                             unused_name("bits", names), forms);
    }
    return forms;
}

void add_wins_by_one_number(const Term& number, int shift, Forms& forms) {
    const Term x = number + shift;
    const Term spread = ne(x & (number + (shift - 1)), 0);
    forms.push_back({spread, {}, to_python(x) + " is not a power of two"});
    forms.push_back({not_(spread), {}, to_python(x) + " is a power of two"});
    for (const int rest : {0, 1}) {
        forms.push_back(
            {eq((length_in_bits(x & -x) - 1) % 2, rest), {}, "by the number of trailing zeros"});
    }
}

void add_comparisons(const Term& left, const Term& right, Forms& forms) {
    const Term longer = length_in_bits(left);
    const Term shorter = length_in_bits(right);
    forms.insert(forms.end(), {{ne(left, right)}, {left > right}, {abs(left - right) > 1}});
    forms.insert(forms.end(), {{longer > shorter}, {longer >= shorter}, {ne(longer, shorter)}});
    for (const int shift : near_shifts) forms.push_back({(left & -left) <= right + shift});
}

Forms binary_wins(const Terms& numbers, const Tracks& names) {
    Forms forms = binary_values(numbers, names);
    for (Form& form : forms) form.result = ne(form.result, 0);
    if (numbers.size() > 1) {
        forms.push_back({reduced(Op::or_, numbers, [](const Term& x) { return eq(x % 2, 1); })});
        const std::string total = unused_name("total", names);
        const Term most = reduced_after_shift(Op::max, numbers, 0);
        for (const int shift : near_shifts) {
            forms.push_back({ne(var(total), as_int(most <= 1 - shift)),
                             {{total, reduced_after_shift(Op::bit_xor, numbers, shift)}},
                             "misère Nim"});
        }
    }
    for (const Term& number : numbers) {
        for (const int shift : all_shifts) add_wins_by_one_number(number, shift, forms);
    }
    for (const Term& left : numbers) {
        for (const Term& right : numbers) {
            if (left != right) add_comparisons(left, right, forms);
        }
    }
    return forms;
}

/// floor(number * golden ratio), for number >= 0.
Term golden_multiple(const Term& number) {
    return (number + make_term(Op::isqrt, {5 * number * number})) / 2;
}

Forms zeckendorf_wins(const Terms& numbers, const Tracks& names) {
    Forms forms;
    const Term gap = var(unused_name("gap", names));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        for (std::size_t j = i + 1; j < numbers.size(); ++j) {
            for (const int shift : near_shifts) {
                forms.push_back({ne(minimum(numbers[i], numbers[j]) + shift, golden_multiple(gap)),
                                 {{gap.name(), abs(numbers[i] - numbers[j])}},
                                 "floor(" + gap.name() + " * golden ratio)"});
            }
        }
    }
    const Term part = var(unused_name("part", names));
    for (const Term& number : numbers) {
        for (const int shift : all_shifts) {
            const Term x = number + shift;
            const Steps steps{{part.name(), least_fibonacci_part(x)}};
            forms.push_back({ne(part, x), steps, to_python(x) + " is not a Fibonacci number"});
            for (const Term& other : numbers) {
                if (other == number) continue;
                forms.insert(forms.end(), {{part <= other, steps}, {part <= 2 * other, steps}});
            }
        }
    }
    return forms;
}

Forms zeckendorf_values(const Terms& numbers) {
    Forms forms;
    for (const Term& number : numbers) {
        for (const int shift : all_shifts) {
            forms.push_back({golden_multiple(number + shift) - (number + shift)});
        }
    }
    return forms;
}

Integer least_part_of(const Integer& number) {
    const std::size_t length = zeckendorf.length(abs(number));
    const Digits digits = zeckendorf.digits(abs(number), length);
    for (std::size_t place = 0; place < length; ++place) {
        if (digits[length - 1 - place] != 0) return zeckendorf.count(place);
    }
    return 0;
}

/// The greedy method, which ends with the least part.
Block least_part_loop(const Term& part, const Term& number, const Tracks& names) {
    const Term rest = var(unused_name("rest", names));
    const Term above = var(unused_name("above", names));
    const Term pair = tuple_term({part, above});
    return {
        assign(tuple_term({part, rest}),
               tuple_term({0, number.is(Op::variable) ? number : abs(number)})),
        while_(rest > 0, {comment("take away the largest Fibonacci number that fits"),
                          assign(pair, tuple_term({1, 2})),
                          while_(above <= rest, {assign(pair, tuple_term({above, part + above}))}),
                          update(rest, Op::subtract, part)})};
}

}  // namespace

Term Form::formula() const {
    Term whole = result;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        whole = substitute(whole, {*step});
    }
    return whole;
}

Integer Form::at(Bindings point) const {
    for (const auto& [name, term] : steps) {
        point.emplace(name, is_least_fibonacci_part(term)
                                ? least_part_of(evaluate(term.arg(0), point))
                                : evaluate(term, point));
    }
    return evaluate(result, point);
}

Block Form::body(const Tracks& names) const {
    Block lines;
    for (const auto& [name, term] : steps) {
        const Block own = is_least_fibonacci_part(term)
                              ? least_part_loop(var(name), term.arg(0), names)
                              : Block{assign(var(name), term)};
        lines.insert(lines.end(), own.begin(), own.end());
    }
    if (!remark.empty()) lines.push_back(comment(remark));
    lines.push_back(return_(result));
    return lines;
}

std::vector<Form> candidate_forms(Numeration numeration, ClaimKind kind, const Tracks& names) {
    Terms numbers;
    numbers.reserve(names.size());
    for (const std::string& name : names) numbers.push_back(var(name));
    const bool of_wins = kind == ClaimKind::wins;
    if (!of_wins && kind != ClaimKind::grundy) return {};
    Forms forms;
    if (numeration.is_base()) {
        forms = of_wins ? binary_wins(numbers, names) : binary_values(numbers, names);
    } else if (numeration == zeckendorf) {
        forms = of_wins ? zeckendorf_wins(numbers, names) : zeckendorf_values(numbers);
    }
    std::multimap<std::int64_t, Form> by_size;
    for (Form& form : forms) {
        const std::int64_t size = form.formula().size();
        by_size.emplace(size, std::move(form));
    }
    forms.clear();
    for (auto& entry : by_size) forms.push_back(std::move(entry.second));
    return forms;
}

}  // namespace grundy::app::automata

#include "term/expression_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grundy::app {
namespace {

/// From the loosest to the tightest.
enum class Binding : std::uint8_t {
    choice,
    either,
    both,
    negation,
    comparison,
    bit_or,
    bit_xor,
    bit_and,
    shift,
    sum,
    product,
    sign,
    power,
    atom,
    always_bracketed,
};

Binding tighter(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

bool is_int_of_condition(const Term& term) {
    return term.is(Op::if_) && term.arg(1) == Term(1) && term.arg(2) == Term(0);
}

Binding binding_of(const Term& term) {
    if (is_comparison(term.op())) return Binding::comparison;
    switch (term.op()) {
        case Op::integer: return term.value() < 0 ? Binding::sign : Binding::atom;
        case Op::if_: return is_int_of_condition(term) ? Binding::atom : Binding::choice;
        case Op::or_: return Binding::either;
        case Op::and_: return Binding::both;
        case Op::not_: return Binding::negation;
        case Op::in:
        case Op::not_in: return Binding::comparison;
        case Op::bit_or: return Binding::bit_or;
        case Op::bit_xor: return Binding::bit_xor;
        case Op::bit_and: return Binding::bit_and;
        case Op::shift_left:
        case Op::shift_right: return Binding::shift;
        case Op::add:
        case Op::subtract: return Binding::sum;
        case Op::multiply:
        case Op::divide:
        case Op::modulo: return Binding::product;
        case Op::negate: return Binding::sign;
        case Op::power: return Binding::power;
        default: return Binding::atom;
    }
}

bool is_bitwise(const Term& term) {
    return Op::bit_xor <= term.op() && term.op() <= Op::shift_right;
}

std::string quoted_text(const std::string& text) {
    std::string written = to_python(Value(text));
    if (text.find_first_of("'\"") == std::string::npos) written.front() = written.back() = '"';
    return written;
}

class ExpressionWriter {
public:
    explicit ExpressionWriter(Brackets brackets) : for_people_(brackets == Brackets::for_people) {}

    [[nodiscard]] std::string text(const Term& term, Binding least = Binding::choice) const {
        const std::string written = unbracketed(term);
        return binding_of(term) < least ? "(" + written + ")" : written;
    }

    [[nodiscard]] std::string joined(const Terms& terms, std::string_view separator = ", ",
                                     Binding least = Binding::choice) const {
        std::vector<std::string> texts;
        texts.reserve(terms.size());
        for (const Term& term : terms) texts.push_back(text(term, least));
        return fmt::format("{}", fmt::join(texts, separator));
    }

    [[nodiscard]] std::string bare(const Term& term) const {
        return term.is(Op::tuple) && term.args().size() > 1 ? joined(term.args()) : text(term);
    }

private:
    [[nodiscard]] std::string unbracketed(const Term& term) const {
        const Terms& args = term.args();
        switch (term.op()) {
            case Op::integer: return term.value().text();
            case Op::boolean: return term.is_true() ? "True" : "False";
            case Op::variable: return term.name();
            case Op::text: return quoted_text(term.name());
            case Op::none: return "None";
            case Op::if_:
                if (is_int_of_condition(term)) return "int(" + text(args[0]) + ")";
                return fmt::format("{} if {} else {}", text(args[1], Binding::either),
                                   text(args[0], Binding::either), text(args[2]));
            case Op::and_: return joined(args, " and ", Binding::negation);
            case Op::or_: return joined(args, " or ", Binding::negation);
            case Op::not_: return "not " + text(args[0], Binding::power);
            case Op::negate: return "-" + text(args[0], Binding::power);
            case Op::bit_length: return method(term, "bit_length");
            case Op::bit_count: return "bin(" + text(args[0]) + ").count(\"1\")";
            case Op::min:
            case Op::max: return called(name_of(term.op()), flattened(term));
            default: return binding_of(term) == Binding::atom ? of_sequences(term) : infix(term);
        }
    }

    [[nodiscard]] std::string of_sequences(const Term& term) const {
        const Terms& args = term.args();
        switch (term.op()) {
            case Op::tuple: return "(" + joined(args) + (args.size() == 1 ? ",)" : ")");
            case Op::list: return "[" + joined(args) + "]";
            case Op::dict: return dict(args);
            case Op::item: return text(args[0], Binding::atom) + "[" + text(args[1]) + "]";
            case Op::slice: return slice(args);
            case Op::each: return "[" + clauses(args) + "]";
            case Op::get:
            case Op::pop:
            case Op::count:
            case Op::index_of: return method(term, name_of(term.op()));
            case Op::any:
            case Op::all:
            case Op::sum:
            case Op::as_set:
            case Op::sorted: return fold(name_of(term.op()), args[0], "");
            case Op::xor_of: return fold("xor_of", args[0], "");
            case Op::min_of:
            case Op::max_of:
                return fold(term.is(Op::min_of) ? "min" : "max", args[0],
                            args.size() > 1 ? ", default=" + text(args[1]) : "");
            case Op::sorted_descending: return fold("sorted", args[0], ", reverse=True");
            case Op::gcd_of: return "gcd(*" + text(args[0], Binding::atom) + ")";
            case Op::first:
                if (args[0].is(Op::each)) return fold("next", args[0], ", " + text(args[1]));
                return fmt::format("next(iter({}), {})", text(args[0]), text(args[1]));
            case Op::as_list: return called("list", args);
            case Op::counts: return "list(Counter(" + text(args[0]) + ").values())";
            case Op::call: return called(term.name(), args);
            default: return called(name_of(term.op()), args);
        }
    }

    [[nodiscard]] std::string infix(const Term& term) const {
        const Binding own = binding_of(term);
        const bool left_too = own == Binding::comparison || own == Binding::power;
        return fmt::format("{} {} {}", operand(term, term.arg(0), left_too ? tighter(own) : own),
                           name_of(term.op()), operand(term, term.arg(1), tighter(own)));
    }

    [[nodiscard]] std::string operand(const Term& outer, const Term& inner, Binding least) const {
        const bool loose = is_bitwise(inner) || binding_of(inner) == Binding::sum ||
                           inner.is(Op::modulo) || inner.is(Op::divide);
        const bool surprising = (is_bitwise(outer) && loose && !inner.is(outer.op())) ||
                                (is_comparison(outer.op()) && is_bitwise(inner));
        return text(inner, for_people_ && surprising ? Binding::atom : least);
    }

    [[nodiscard]] Terms flattened(const Term& term) const {
        Terms all;
        for (const Term& each : term.args()) {
            const Terms own = for_people_ && each.is(term.op()) ? flattened(each) : Terms{each};
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    [[nodiscard]] std::string called(std::string_view function, const Terms& args) const {
        return fmt::format("{}({})", function, joined(args));
    }

    [[nodiscard]] std::string method(const Term& term, std::string_view name) const {
        const Term& owner = term.arg(0);
        return text(owner, owner.is(Op::integer) ? Binding::always_bracketed : Binding::atom) +
               "." + called(name, {term.args().begin() + 1, term.args().end()});
    }

    [[nodiscard]] std::string fold(std::string_view function, const Term& sequence,
                                   const std::string& more) const {
        std::string inside = sequence.is(Op::each) ? clauses(sequence.args()) : text(sequence);
        if (sequence.is(Op::each) && !more.empty()) inside = "(" + inside + ")";
        return fmt::format("{}({}{})", function, inside, more);
    }

    [[nodiscard]] std::string clauses(const Terms& args) const {
        std::string written = text(args[0]);
        for (std::size_t i = 1; i < args.size(); i += 3) {
            written += " for " + bare(args[i]) + " in " + text(args[i + 1], Binding::either);
            if (!args[i + 2].is_true()) written += " if " + text(args[i + 2], Binding::either);
        }
        return written;
    }

    [[nodiscard]] std::string slice(const Terms& args) const {
        const auto end = [&](const Term& term) { return term.is(Op::none) ? "" : text(term); };
        const auto is_plain = [](const Term& term) { return is_leaf(term.op()); };
        const bool spaced = !std::all_of(args.begin() + 1, args.end(), is_plain);
        std::string inside = end(args[1]);
        inside += spaced && !inside.empty() ? " :" : ":";
        inside += (spaced && !args[2].is(Op::none) ? " " : "") + end(args[2]);
        if (!args[3].is(Op::none)) inside += ":" + text(args[3]);
        return text(args[0], Binding::atom) + "[" + inside + "]";
    }

    [[nodiscard]] std::string dict(const Terms& args) const {
        std::string inside;
        for (std::size_t i = 0; i < args.size(); i += 2) {
            inside += (i > 0 ? ", " : "") + text(args[i]) + ": " + text(args[i + 1]);
        }
        return "{" + inside + "}";
    }

    bool for_people_;
};

}  // namespace

std::string expression_text(const Term& term, Brackets brackets) {
    return ExpressionWriter(brackets).text(term);
}

std::string bare_text(const Term& term) {
    return ExpressionWriter(Brackets::for_people).bare(term);
}

}  // namespace grundy::app

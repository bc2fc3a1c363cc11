#include "term/evaluation.hpp"

#include <unordered_map>

#include "term/rewriting.hpp"

namespace grundy::app {
namespace {

/// The one use of a sequence here: an item of a tuple of constants.
const Integer& table_item(const Term& table, const Integer& index) {
    const std::int64_t size = std::ssize(table.args());
    if (!table.is(Op::tuple) || !std::ranges::all_of(table.args(), &Term::is_constant)) {
        throw std::logic_error("not a term over integers");
    }
    if (index < -size || index >= size) throw Undefined("an index is out of range");
    return table.arg(static_cast<std::size_t>((index % size).clamped())).value();
}

/// What `calculate_small` leaves to `calculate`, though the result is sure to fit.
bool stays_small(Op op, std::int64_t a, std::int64_t b, std::int64_t& out) {
    const bool fits = (op == Op::isqrt && a >= 0) || (op == Op::shift_left && a == 0 && b >= 0) ||
                      (op == Op::power && -1 <= a && a <= 1 && b >= 0);
    if (fits) out = calculate(op, a, b).clamped();
    return fits;
}

}  // namespace

Integer evaluate(const Term& term, const Bindings& values) {
    const Terms& args = term.args();
    switch (term.op()) {
        case Op::integer:
        case Op::boolean: return term.value();
        case Op::variable: return values.at(term.name());
        case Op::if_: return evaluate(args[holds(args[0], values) ? 1 : 2], values);
        case Op::item: return table_item(args[0], evaluate(args[1], values));
        case Op::not_: return holds(args[0], values) ? 0 : 1;
        case Op::and_:
        case Op::or_: {
            const bool decisive = term.is(Op::or_);
            const auto decides = [&](const Term& each) { return holds(each, values) == decisive; };
            return std::ranges::any_of(args, decides) == decisive ? 1 : 0;
        }
        default: break;
    }
    const Integer first = evaluate(args.at(0), values);
    return calculate(term.op(), first, args.size() > 1 ? evaluate(args[1], values) : 0);
}

IntegerFunction::IntegerFunction(Term term, std::vector<std::string> names)
    : term_(std::move(term)), names_(std::move(names)) {
    std::unordered_map<Term, std::uint32_t> places;
    const auto constant_step = [](const Term& leaf) {
        const bool fits = leaf.is_constant() && leaf.value().is_small();
        return Step{fits ? Op::integer : Op::none, leaf.value().clamped(), 0, 0, 0};
    };
    for (const Term& node : subterms(term_)) {
        if (node.is(Op::tuple)) {
            // Its items follow it, in a row.
            places.emplace(node, static_cast<std::uint32_t>(steps_.size()));
            steps_.push_back({Op::none, std::ssize(node.args()), 0, 0, 0});
            for (const Term& item : node.args()) steps_.push_back(constant_step(item));
            continue;
        }
        Step step = node.is_constant() ? constant_step(node) : Step{node.op(), 0, 0, 0, 0};
        if (node.is(Op::variable)) {
            step.number =
                names_.rend() - std::find(names_.rbegin(), names_.rend(), node.name()) - 1;
            if (step.number < 0) throw std::logic_error(node.name() + " has no value");
        }
        const Terms& args = node.args();
        if (!args.empty()) step.first = step.second = places.at(args[0]);
        if (args.size() > 1) step.second = places.at(args[1]);
        if (node.is(Op::if_)) step.third = places.at(args[2]);
        // A long `and` or `or` becomes a chain of short ones.
        for (std::size_t i = 2; i < args.size() && !node.is(Op::if_); ++i) {
            steps_.push_back(step);
            step.first = static_cast<std::uint32_t>(steps_.size() - 1);
            step.second = places.at(args[i]);
        }
        step.number = args.empty() ? step.number : std::ssize(args);
        places.emplace(node, static_cast<std::uint32_t>(steps_.size()));
        steps_.push_back(step);
    }
}

bool IntegerFunction::run(const Step& step, const std::int64_t* values, std::int64_t& out) const {
    const auto operand = [&](std::uint32_t place, std::int64_t& number) {
        const Step& inner = steps_[place];
        if (inner.op > Op::variable) return run(inner, values, number);
        number = inner.op == Op::variable ? values[inner.number] : inner.number;
        return true;
    };
    if (is_leaf(step.op)) {
        out = step.op == Op::variable ? values[step.number] : step.number;
        return step.op != Op::none;
    }
    std::int64_t a = 0;
    std::int64_t b = 0;
    if (step.op == Op::item) {
        const Step& table = steps_[step.first];
        return table.op == Op::none && operand(step.second, b) && 0 <= b && b < table.number &&
               operand(step.first + 1 + static_cast<std::uint32_t>(b), out);
    }
    if (!operand(step.first, a)) return false;
    switch (step.op) {
        case Op::if_: return operand(a != 0 ? step.second : step.third, out);
        case Op::not_: out = a == 0 ? 1 : 0; return true;
        case Op::and_:
        case Op::or_: out = a; return (a != 0) == (step.op == Op::or_) || operand(step.second, out);
        default: break;
    }
    if (step.number >= 2 && !operand(step.second, b)) return false;
    return calculate_small(step.op, a, b, out) || stays_small(step.op, a, b, out);
}

Integer IntegerFunction::operator()(std::span<const Integer> values) const {
    std::array<std::int64_t, 16> numbers{};
    if (values.size() <= numbers.size() && std::ranges::all_of(values, &Integer::is_small)) {
        std::ranges::transform(values, numbers.begin(), &Integer::clamped);
        if (std::int64_t out = 0; small(numbers.data(), out)) return out;
    }
    Bindings named;
    for (std::size_t i = 0; i < values.size(); ++i) named[names_.at(i)] = values[i];
    return evaluate(term_, named);
}

}  // namespace grundy::app

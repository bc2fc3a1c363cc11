#include "domain/expression.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_integer_bits = 1 << 20;

}  // namespace

Expression::Expression(Integer constant)
    : text_(constant.text()), root_{"integer", std::move(constant), 0, {}} {}

Expression::Expression(const Value& parsed, Names& names)
    : text_(parsed.at(0).text()), root_(node_of(parsed.at(2), names)) {
    for (const std::string& name : parsed.at(1).texts()) names_.push_back(names.add(name));
}

Expression::Node Expression::node_of(const Value& tree, Names& names) {
    if (tree.is_none()) return {"invalid", 0, 0, {}};
    if (tree.kind() == Value::Kind::string) return {"name", 0, names.add(tree.text()), {}};
    if (!tree.is_container()) return {"integer", Integer::of(tree), 0, {}};
    Node node{tree.at(0).text(), 0, 0, {}};
    for (std::size_t i = 1; i < tree.items().size(); ++i) {
        node.operands.push_back(node_of(tree.at(i), names));
    }
    return node;
}

Integer Expression::at(const Case& test) const { return evaluate(root_, test); }

bool Expression::is_known(const Case& test) const {
    return std::ranges::none_of(names_, [&](Slot slot) { return test[slot].is_absent(); });
}

void Expression::solve(std::int64_t wanted, Case& test) const {
    std::vector<Slot> unknown = names_;
    std::erase_if(unknown, [&](Slot slot) { return !test[slot].is_absent(); });
    if (unknown.size() != 1) return;
    const Integer zero = at(with_value(test, unknown[0], 0));
    const Integer slope = at(with_value(test, unknown[0], 1)) - zero;
    if (slope != 0 && (wanted - zero) % slope == 0) test[unknown[0]] = (wanted - zero) / slope;
}

Integer Expression::evaluate(const Node& node, const Case& test) const {
    const std::string_view operation = node.operation;
    if (operation == "integer") return node.constant;
    if (operation == "name" && test[node.slot].is_integer()) return test[node.slot].integer();
    if (node.operands.empty()) fail();
    if (operation == "min" || operation == "max") return extreme(node, test);
    const Integer first = evaluate(node.operands[0], test);
    if (operation == "abs") return abs(first);
    return apply(operation, first, evaluate(node.operands.at(1), test));
}

Integer Expression::extreme(const Node& node, const Case& test) const {
    std::vector<Integer> values;
    for (const Node& operand : node.operands) {
        if (node.operands.size() == 1 && operand.operation == "name" &&
            test[operand.slot].is_list()) {
            for (const Datum& item : test[operand.slot].items()) {
                if (!item.is_integer()) fail();
                values.push_back(item.integer());
            }
        } else {
            values.push_back(evaluate(operand, test));
        }
    }
    if (values.empty()) fail();
    return node.operation == "min" ? std::ranges::min(values) : std::ranges::max(values);
}

Integer Expression::apply(std::string_view operation, const Integer& a, const Integer& b) const {
    const auto limit_bits = [&](const Integer& bits) {
        if (bits > max_integer_bits) {
            fail(fmt::format("an integer may have at most {} bits", max_integer_bits));
        }
    };
    if (operation == "+") return a + b;
    if (operation == "-") return a - b;
    if (operation == "*") {
        limit_bits(a.bit_length() + b.bit_length());
        return a * b;
    }
    if (operation == "/" || operation == "//" || operation == "%") {
        if (b == 0) fail("it divides by zero");
        if (operation == "/" && a % b != 0) {
            fail("the quotient is not an integer; use // to round down");
        }
        return operation == "%" ? a % b : a / b;
    }
    if (b < 0) fail("a negative power or shift is not an integer");
    if (operation == ">>") return a >> b.clamped();
    if (operation == "<<") {
        limit_bits(b);
        return a << b.clamped();
    }
    limit_bits((a.bit_length() - 1) * b);
    const Integer exponent = b.is_small() ? b : 2 + b % 2;  // then a is -1, 0 or 1
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), a.big().get_mpz_t(),
               static_cast<unsigned long>(exponent.clamped()));
    return Integer(power);
}

void Expression::fail(std::string_view why) const {
    if (why.empty())
        throw BadInput(fmt::format("the end '{}' of a range is not an integer", text_));
    throw BadInput(fmt::format("the end '{}' of a range: {}", text_, why));
}

}  // namespace grundy::app

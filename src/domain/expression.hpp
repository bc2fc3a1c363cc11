// The end of a range or the length of a list: an integer, or arithmetic on other names.
#pragma once

#include <string>
#include <vector>

#include "domain/case.hpp"

namespace grundy::app {

class Expression {
public:
    explicit Expression(Integer constant = 0);
    /// From `(text, sorted names, tree)`, as CPython parsed it. A tree is an integer, a name, None
    /// for what is no arithmetic, or a tuple of an operator and its operands.
    Expression(const Value& parsed, Names& names);

    /// Throws BadInput if it has no integer value for this test.
    [[nodiscard]] Integer at(const Case& test) const;

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<Slot>& names() const { return names_; }
    [[nodiscard]] bool is_constant() const { return names_.empty(); }
    /// Whether the test has each of its names.
    [[nodiscard]] bool is_known(const Case& test) const;

    /// If the test lacks one of its names, and some value of that gives `wanted`, adds the value.
    void solve(std::int64_t wanted, Case& test) const;

private:
    struct Node {
        std::string operation;  ///< or "integer", "name" or "invalid"
        Integer constant;
        Slot slot = 0;
        std::vector<Node> operands;
    };
    static Node node_of(const Value& tree, Names& names);
    [[nodiscard]] Integer evaluate(const Node& node, const Case& test) const;
    [[nodiscard]] Integer extreme(const Node& node, const Case& test) const;
    [[nodiscard]] Integer apply(std::string_view operation, const Integer& a,
                                const Integer& b) const;
    [[noreturn]] void fail(std::string_view why = "") const;

    std::string text_;
    std::vector<Slot> names_;
    Node root_;
};

}  // namespace grundy::app

// The types of the fields and parameters of C++ rules, and the way between Values and their words.
#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"
#include "grundy/rules/detail/abi.hpp"

namespace grundy::app {

namespace abi = detail::abi;

struct FieldType {
    /// Reads a type, and moves `at` past it.
    static FieldType read(const abi::Word*& at);

    /// Reads a value of this type, and moves `at` past it. Sets and maps become frozensets, and
    /// other containers tuples.
    [[nodiscard]] Value read_value(const abi::Word*& at) const;
    /// Appends the words of `value`; a set's items are left in their order. Throws BadInput if the
    /// type cannot hold it.
    void write_value(const Value& value, std::vector<abi::Word>& words) const;

    [[nodiscard]] bool is_text() const {
        return kind == abi::Kind::string || kind == abi::Kind::character;
    }

    abi::Kind kind = abi::Kind::tuple;
    std::size_t size = 0;
    std::vector<FieldType> items;
};

/// Reads a string, and moves `at` past it.
std::string read_text(const abi::Word*& at);

}  // namespace grundy::app

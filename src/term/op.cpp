#include "term/op.hpp"

#include <algorithm>
#include <array>

namespace grundy::app {
namespace {

// clang-format off
constexpr auto op_names = std::to_array<std::string_view>({
    "int", "bool", "var", "text", "none",
    "+", "*", "-", "//", "%", "**", "^", "&", "|", "<<", ">>", "neg", "abs", "min", "max", "isqrt",
    "gcd", "bit_length", "bit_count", "==", "!=", "<", "<=", ">", ">=",
    "not", "and", "or", "if",
    "in", "not in", "any", "all",
    "tuple", "list", "dict", "item", "slice", "each", "get", "pop",
    "len", "sum", "xor_of", "min_of", "max_of", "gcd_of", "first", "count", "index",
    "range", "as_list", "set", "sorted", "sorted_descending", "reversed", "enumerate", "zip",
    "accumulate", "counts", "runs", "ord",
    "call"});
// clang-format on
static_assert(op_names.size() == static_cast<std::size_t>(Op::call) + 1);

}  // namespace

Op opposite(Op comparison) {
    switch (comparison) {
        case Op::equal: return Op::not_equal;
        case Op::not_equal: return Op::equal;
        case Op::less: return Op::greater_equal;
        case Op::greater_equal: return Op::less;
        case Op::greater: return Op::less_equal;
        default: return Op::greater;
    }
}

std::string_view name_of(Op op) { return op_names.at(static_cast<std::size_t>(op)); }

std::optional<Op> op_named(std::string_view name) {
    const auto* const found = std::ranges::find(op_names, name);
    if (found == op_names.end()) return std::nullopt;
    return static_cast<Op>(found - op_names.begin());
}

}  // namespace grundy::app

// The operations of terms. Each means what the Python beside it means.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace grundy::app {

enum class Op : std::uint8_t {
    // Leaves.
    integer,
    boolean,
    variable,
    text,
    none,

    // Of integers. The first two also join and repeat sequences, and comparisons take any two.
    add,
    multiply,
    subtract,
    divide,  ///< a // b
    modulo,
    power,
    bit_xor,
    bit_and,
    bit_or,
    shift_left,
    shift_right,
    negate,
    abs,
    min,  ///< of exactly two
    max,
    isqrt,
    gcd,
    bit_length,
    bit_count,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,

    // These evaluate only what they need, from the left.
    not_,
    and_,  ///< of two or more conditions
    or_,
    if_,  ///< condition, then, otherwise

    // Conditions on sequences.
    in,  ///< x in s, where s is no word unless x is a letter
    not_in,
    any,
    all,

    // Sequences from their items, and items from sequences.
    tuple,
    list,
    dict,   ///< key, value, key, value, ...
    item,   ///< s[i]
    slice,  ///< s[low:high:step], with `none` for what is left out
    each,   ///< [element for target in s if condition ...]; see `each` in sequences.hpp
    get,    ///< d.get(key, otherwise)
    pop,    ///< variable.pop()

    // Folds.
    length,
    sum,
    xor_of,
    min_of,  ///< min(s), or min(s, default=d)
    max_of,
    gcd_of,
    first,     ///< next(iter(s), otherwise)
    count,     ///< s.count(x), where x is a letter if s is a word
    index_of,  ///< s.index(x), likewise

    // Sequences from sequences.
    range,  ///< of one to three integers
    as_list,
    as_set,  ///< its order may not be relied on
    sorted,
    sorted_descending,
    reversed,
    enumerate,
    zip,
    accumulate,
    counts,  ///< list(Counter(s).values())
    runs,    ///< [(key, len(list(run))) for key, run in groupby(s)]
    code,    ///< ord(letter)

    call,  ///< of a function of the same Module
};

constexpr bool is_leaf(Op op) { return op <= Op::none; }
/// Whether it is one of `add` to `greater_equal`.
constexpr bool is_arithmetic(Op op) { return Op::add <= op && op <= Op::greater_equal; }
constexpr bool is_comparison(Op op) { return Op::equal <= op && op <= Op::greater_equal; }
constexpr bool gives_condition(Op op) {
    return op == Op::boolean || (Op::equal <= op && op <= Op::all && op != Op::if_);
}

/// The comparison that holds exactly when this one fails.
Op opposite(Op comparison);

/// As python/grundy/detail/lower/terms.py has it, such as "//", "neg" or "int".
std::string_view name_of(Op op);
std::optional<Op> op_named(std::string_view name);

}  // namespace grundy::app

// Where the compiler's checks of a C++ rules file lead; src/rules/cpp/compile.cpp turns them on.
// The names are those that the compiler and the linker call.
#pragma once

#include <cstdint>

#include "grundy/rules/detail/entry.hpp"

namespace grundy::detail::entry {

/// How the data of each check of -fsanitize begins.
struct SourcePlace {
    const char* file;
    std::uint32_t line;
};

[[noreturn]] inline void trap(const char* what, const SourcePlace& place = {}) {
    if (current_host != nullptr) current_host->fail(what, place.file, place.line);
    __builtin_trap();
}

}  // namespace grundy::detail::entry

// The compiler has declared these names with types of its own, so they are given as labels.
#define GRUNDY_DETAIL_TRAP(name, what)                                                   \
    [[gnu::used]] inline void name(const grundy::detail::entry::SourcePlace* place) asm( \
        "__ubsan_handle_" #name);                                                        \
    inline void name(const grundy::detail::entry::SourcePlace* place) { trap(what, *place); }

namespace grundy::detail::entry {

GRUNDY_DETAIL_TRAP(add_overflow_abort, "a signed integer overflowed in an addition")
GRUNDY_DETAIL_TRAP(sub_overflow_abort, "a signed integer overflowed in a subtraction")
GRUNDY_DETAIL_TRAP(mul_overflow_abort, "a signed integer overflowed in a multiplication")
GRUNDY_DETAIL_TRAP(negate_overflow_abort, "a signed integer overflowed in a negation")
GRUNDY_DETAIL_TRAP(divrem_overflow_abort, "a division by zero, or one that overflowed")
GRUNDY_DETAIL_TRAP(shift_out_of_bounds_abort, "a shift is negative, or too wide for its type")
GRUNDY_DETAIL_TRAP(out_of_bounds_abort, "an index is out of range")
GRUNDY_DETAIL_TRAP(missing_return, "a function ended without returning a value")

[[gnu::used]] inline void library_check_failed() asm(
    "__wrap__ZSt21__glibcxx_assert_failPKciS0_S0_");
inline void library_check_failed() {
    trap("an index is out of range, or the standard library was misused in another way");
}

#define GRUNDY_DETAIL_EXIT(name)                                    \
    [[gnu::used]] inline void called_##name() asm("__wrap_" #name); \
    inline void called_##name() { trap("the rules called " #name); }

GRUNDY_DETAIL_EXIT(exit)
GRUNDY_DETAIL_EXIT(quick_exit)

}  // namespace grundy::detail::entry

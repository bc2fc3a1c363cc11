// The first layer of the class whose members the translated rules are: failure and memory.
#pragma once

#include "relations.hpp"

namespace grundy::native {

/// A lambda that can call itself.
template <class Result, class... Arguments>
struct Recursive {
    void* lambda;
    Result (*invoke)(void*, Arguments...);

    template <class Lambda>
    void bind(Lambda& body) {
        lambda = &body;
        invoke = [](void* bound, Arguments... arguments) {
            return (*static_cast<Lambda*>(bound))(arguments...);
        };
    }
    Result operator()(Arguments... arguments) { return invoke(lambda, arguments...); }
};

struct Core : Machine {
    /// Far below CPython's limit, so that whatever passes here passes there.
    static constexpr int max_depth = 800;
    static constexpr i64 max_items = 1 << 28;
    int depth;

    [[noreturn]] __attribute__((cold, noinline)) void fail(Why why, int line) {
        on_failure(this, why, line);
        __builtin_trap();
    }

    GRUNDY_INLINE void poll(int line) {
        if (GRUNDY_RARELY(*stopped)) fail(Why::stopped, line);
    }

    GRUNDY_INLINE void descend(int line) {
        poll(line);
        if (++depth > max_depth) fail(Why::recursion, line);
    }
    template <class T>
    GRUNDY_INLINE T ascend(T result) {
        --depth;
        return result;
    }

    /// Room that lasts until the next position.
    template <class T>
    GRUNDY_INLINE T* allocate(i64 count) {
        const u64 bytes = (count * sizeof(T) + 7) & ~7ULL;
        if (GRUNDY_RARELY(bytes > u64(arena_end - arena))) on_arena_full(this, bytes);
        char* const room = arena;
        arena += bytes;
        return reinterpret_cast<T*>(room);
    }

    /// Copies whole blocks, so may write past the end: `to` must be the newest allocation.
    template <class T>
    static GRUNDY_INLINE T* copy_to_newest(T* to, const T* from, i64 count) {
        struct __attribute__((may_alias)) Block {
            char bytes[32];
        };
        auto* target = reinterpret_cast<Block*>(to);
        auto* source = reinterpret_cast<const Block*>(from);
        for (i64 left = count * sizeof(T); left > 0; left -= sizeof(Block)) {
            *target++ = *source++;
            asm("" : "+r"(target));  // or the loop becomes a call of memcpy, slow for a few items
        }
        return to + count;
    }
};

}  // namespace grundy::native

// Nimbers and the minimum excluded value (Sprague 1935, Grundy 1939).
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy {

/// The Grundy value of an impartial game. A sum's value is the xor of its parts' values.
using Nimber = std::uint64_t;

/// The least nimber absent from `options`. Time O(n).
/// `seen` is scratch space, reused between calls to avoid allocation.
inline Nimber mex(std::span<const Nimber> options, std::vector<char>& seen) {
    // n options cannot cover all of 0..n, so larger values never matter.
    seen.assign(options.size() + 1, 0);
    for (const Nimber value : options) {
        if (value < seen.size()) seen[value] = 1;
    }
    return static_cast<Nimber>(std::ranges::find(seen, 0) - seen.begin());
}

/// The least nimber absent from `options`. Time O(n).
inline Nimber mex(std::span<const Nimber> options) {
    std::vector<char> seen;
    return mex(options, seen);
}

}  // namespace grundy

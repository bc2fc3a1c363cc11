// Name a prime power that divides some number of a list, and divide it out of all that it divides;
// a player with no move loses. Source: Codeforces 850C. See docs/problems/prime-powers.md.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "grundy/core/nimber.hpp"
#include "grundy/problems/detail/factor.hpp"

namespace grundy::problems::prime_powers {

/// The part of the game that one prime plays.
struct Heap {
    std::int64_t prime = 0;
    std::uint64_t exponents = 0;  ///< Bit e - 1 is set when a number holds it exactly e times.
    Nimber value = 0;
};

/// Name prime^exponent.
struct Move {
    std::int64_t prime = 0;
    int exponent = 0;
};

struct Solution {
    bool first_wins = false;
    std::optional<Move> move;  ///< A winning move, when the first player has one.
    Nimber nim_sum = 0;        ///< The Grundy value of the whole game.
    std::vector<Heap> heaps;   ///< By increasing prime.
};

namespace detail {

/// The set of exponents after the power k is named: those from k up fall by k.
constexpr std::uint64_t after_naming(std::uint64_t exponents, int k) {
    return (exponents >> k) | (exponents & ((std::uint64_t{1} << (k - 1)) - 1));
}

/// Grundy values of sets of exponents, each computed once.
class ExponentValues {
public:
    Nimber operator()(std::uint64_t exponents) {
        if (!known_.contains(exponents)) search(exponents);
        return known_[exponents];
    }

private:
    struct Frame {
        std::uint64_t exponents;
        int named;           // The powers up to this one have been tried.
        std::uint64_t seen;  // Their values: there are fewer than 63 options, so all are below 63.
    };

    void search(std::uint64_t start) {
        std::vector<Frame> path{{start, 0, 0}};
        while (!path.empty()) {
            Frame& top = path.back();
            if (top.exponents >> top.named == 0) {
                known_[top.exponents] = static_cast<std::uint8_t>(std::countr_one(top.seen));
                path.pop_back();
                continue;
            }
            const std::uint64_t option = after_naming(top.exponents, top.named + 1);
            if (const auto found = known_.find(option); found != known_.end()) {
                top.seen |= std::uint64_t{1} << found->second;
                ++top.named;
            } else {
                path.push_back({option, 0, 0});
            }
        }
    }

    std::unordered_map<std::uint64_t, std::uint8_t> known_;
};

inline std::map<std::uint64_t, std::uint64_t> exponent_sets(std::span<const std::int64_t> numbers) {
    std::map<std::uint64_t, std::uint64_t> sets;
    for (const std::int64_t number : numbers) {
        if (number < 1) throw std::invalid_argument("prime_powers needs positive numbers");
        const auto factors = problems::detail::prime_factors(static_cast<std::uint64_t>(number));
        for (auto first = factors.begin(); first != factors.end();) {
            const auto last = std::upper_bound(first, factors.end(), *first);
            sets[*first] |= std::uint64_t{1} << (last - first - 1);
            first = last;
        }
    }
    return sets;
}

}  // namespace detail

/// Time: O(a^(1/4)) expected for each number a, and a search of the sets of exponents within
/// reach (thousands for numbers up to 10^9). Throws std::invalid_argument for a number below 1.
inline Solution solve(std::span<const std::int64_t> numbers) {
    Solution solution;
    detail::ExponentValues value_of;
    for (const auto& [prime, exponents] : detail::exponent_sets(numbers)) {
        solution.heaps.push_back(
            {static_cast<std::int64_t>(prime), exponents, value_of(exponents)});
        solution.nim_sum ^= solution.heaps.back().value;
    }
    solution.first_wins = solution.nim_sum != 0;
    for (const Heap& heap : solution.heaps) {
        const Nimber target = heap.value ^ solution.nim_sum;
        if (target >= heap.value) continue;
        int exponent = 1;
        while (value_of(detail::after_naming(heap.exponents, exponent)) != target) ++exponent;
        solution.move = Move{heap.prime, exponent};
        break;
    }
    return solution;
}

}  // namespace grundy::problems::prime_powers

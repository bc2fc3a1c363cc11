// Prime factors of 63-bit integers: trial division, then Miller-Rabin and Pollard's rho.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace grundy::problems::detail {

inline constexpr std::array<std::uint64_t, 12> small_primes{2,  3,  5,  7,  11, 13,
                                                            17, 19, 23, 29, 31, 37};

inline std::uint64_t multiply_mod(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
    if (modulus >> 32 == 0) return a * b % modulus;
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b % modulus);
}

/// Whether the odd number n > base passes the strong test to this base, as every prime does.
inline bool is_probable_prime(std::uint64_t n, std::uint64_t base) {
    const int twos = std::countr_zero(n - 1);
    std::uint64_t power = 1;
    for (std::uint64_t exponent = (n - 1) >> twos; exponent != 0; exponent >>= 1) {
        if ((exponent & 1) != 0) power = multiply_mod(power, base, n);
        base = multiply_mod(base, base, n);
    }
    if (power == 1) return true;
    for (int i = 1; i < twos && power != n - 1; ++i) power = multiply_mod(power, power, n);
    return power == n - 1;
}

/// Exact. Requires n > 1 with no factor among small_primes.
inline bool is_prime(std::uint64_t n) {
    // The least composite that passes for 2, 3, 5 and 7; none below 2^64 passes for all twelve.
    const int bases = n < 3'215'031'751 ? 4 : 12;
    return std::all_of(small_primes.begin(), small_primes.begin() + bases,
                       [n](std::uint64_t base) { return is_probable_prime(n, base); });
}

/// A divisor of n other than 1 and n. Requires an odd composite n. Expected time O(n^(1/4)).
inline std::uint64_t proper_divisor(std::uint64_t n) {
    // One gcd serves a batch of steps. A batch that meets every factor at once is of no use, so
    // each new attempt takes shorter ones.
    for (std::uint64_t shift = 1, batch = 32;; ++shift, batch = (batch + 1) / 2) {
        const auto next = [=](std::uint64_t x) {
            x = multiply_mod(x, x, n) + shift;
            return x >= n ? x - n : x;
        };
        std::uint64_t slow = 2;
        std::uint64_t fast = 2;
        std::uint64_t divisor = 1;
        while (divisor == 1) {
            std::uint64_t product = 1;
            for (std::uint64_t step = 0; step < batch; ++step) {
                slow = next(slow);
                fast = next(next(fast));
                product = multiply_mod(product, slow > fast ? slow - fast : fast - slow, n);
            }
            divisor = std::gcd(product, n);
        }
        if (divisor != n) return divisor;
    }
}

/// The prime factors of n, with repeats, in increasing order. Requires 1 <= n < 2^63.
inline std::vector<std::uint64_t> prime_factors(std::uint64_t n) {
    std::vector<std::uint64_t> factors;
    for (const std::uint64_t prime : small_primes) {
        for (; n % prime == 0; n /= prime) factors.push_back(prime);
    }
    if (n == 1) return factors;
    factors.push_back(n);
    for (std::size_t i = factors.size() - 1; i < factors.size(); ++i) {
        while (!is_prime(factors[i])) {
            const std::uint64_t divisor = proper_divisor(factors[i]);
            factors[i] /= divisor;
            factors.push_back(divisor);
        }
    }
    std::sort(factors.begin(), factors.end());
    return factors;
}

}  // namespace grundy::problems::detail

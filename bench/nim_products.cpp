// Prints the milliseconds that a million random 64-bit nim products take, tables included.
#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include "grundy/heap/nim_product.hpp"

int main() {
    constexpr std::size_t count = 1'000'000;
    std::mt19937_64 random(1);
    std::vector<grundy::Nimber> factors(2 * count);
    for (grundy::Nimber& factor : factors) factor = random();

    const auto begin = std::chrono::steady_clock::now();
    grundy::Nimber total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        total ^= grundy::nim_product(factors[2 * i], factors[2 * i + 1]);
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - begin;
    std::printf("%.1f %s\n", time.count(), std::to_string(total).c_str());
}

#include <fmt/core.h>

#include <bit>
#include <vector>

#include "contest/judge_readers.hpp"
#include "grundy/problems/prime_powers.hpp"

namespace grundy::app {
namespace {

std::string prime_heap_line(const problems::prime_powers::Heap& heap) {
    std::string exponents;
    for (std::uint64_t rest = heap.exponents; rest != 0; rest &= rest - 1) {
        exponents += fmt::format("{}{}", exponents.empty() ? "" : ", ", std::countr_zero(rest) + 1);
    }
    return fmt::format("prime {}: exponents {{{}}}, value {}", heap.prime, exponents, heap.value);
}

std::string prime_powers_reason(const problems::prime_powers::Solution& solution) {
    if (solution.heaps.empty()) return "  No prime divides any number.\n  There is no move.\n";
    ExplainedList heaps;
    for (const auto& heap : solution.heaps) heaps.add([&] { return prime_heap_line(heap); });
    const std::string text =
        fmt::format("  Each prime is a heap of its own:\n{}  The xor of the values is {}.\n",
                    heaps.text(), solution.nim_sum);
    if (!solution.move) return text + "  Every first move loses.\n";
    return text + fmt::format("  First move: name {}^{}, which brings the xor to 0.\n",
                              solution.move->prime, solution.move->exponent);
}

}  // namespace

std::string judge_prime_powers(JudgeScanner& input, bool explain) {
    const std::int64_t count = input.integer({"n (the length of the list)"});
    std::vector<std::int64_t> numbers;
    numbers.reserve(room_for(count));
    for (std::int64_t i = 0; i < count; ++i) numbers.push_back(input.integer({"a", "entry", 1}, i));
    input.finish(fmt::format("n = {} numbers", count));

    const auto solution = problems::prime_powers::solve(numbers);
    const std::string output = solution.first_wins ? "Mojtaba\n" : "Arpa\n";
    return output + (explain ? prime_powers_reason(solution) : "");
}

}  // namespace grundy::app

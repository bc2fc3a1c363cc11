#include <fmt/core.h>

#include <limits>
#include <utility>

#include "contest/judge_column.hpp"
#include "contest/judge_readers.hpp"
#include "grundy/problems/warrior_archer.hpp"

namespace grundy::app {
namespace {

std::string warrior_archer_reason(const problems::warrior_archer::Solution& solution,
                                  std::int64_t n) {
    const std::string text =
        fmt::format("  The narrowest window of n/2 + 1 = {} points runs from {} to {}.\n",
                    n / 2 + 1, solution.left, solution.right);
    if (!solution.move) return text + "  There is no move.\n";
    return text + fmt::format(
                      "  The first player removes the points outside it; the second, the median.\n"
                      "  First move: remove the point at {}.\n",
                      solution.move->point);
}

}  // namespace

std::string judge_warrior_archer(JudgeScanner& input, bool explain) {
    const std::int64_t n = input.integer({"n (the number of points)", "", 2});
    if (n % 2 != 0) {
        input.fail(fmt::format("expected n (the number of points) to be even, but found '{}'", n));
    }
    static constexpr JudgeField coordinate{"x", "point", std::numeric_limits<std::int64_t>::min()};
    JudgeColumn points(n);
    for (std::int64_t i = 0; i < n; ++i) points.push_back(input.integer(coordinate, i));
    input.finish(fmt::format("n = {} points", n));

    const auto solution = std::move(points).consume(
        [](auto numbers) { return problems::warrior_archer::solve(std::move(numbers)); });
    return fmt::format("{}\n{}", solution.distance,
                       explain ? warrior_archer_reason(solution, n) : "");
}

}  // namespace grundy::app

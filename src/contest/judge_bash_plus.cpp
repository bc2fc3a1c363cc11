#include <fmt/core.h>

#include "contest/judge_readers.hpp"
#include "grundy/problems/bash_plus.hpp"

namespace grundy::app {
namespace {

std::string bash_plus_reason(std::int64_t n, std::int64_t m, std::int64_t k, bool passes) {
    const auto round = static_cast<std::uint64_t>(m) + 1;
    if (!passes) {
        return fmt::format(
            "  Without passes the losing heaps have period m + 1 = {0}, and {1} mod {0} = {2}.\n",
            round, n, static_cast<std::uint64_t>(n) % round);
    }
    if (k == 1)
        return "  With k = 1 only the empty heap loses: a pass loses only to a winning take.\n";
    const auto period = problems::bash_plus::period(m, k);
    const std::string place =
        period ? fmt::format("= {0}, and {1} mod {0} = {2}", *period, n, n % *period)
               : fmt::format("exceeds n, so the remainder is {}", n);
    return fmt::format(
        "  The period (m + 1) * floor(k / 2) + 1 {}.\n"
        "  The losing remainders are 0 and those above 1 that are 1 mod {}.\n",
        place, round);
}

std::string bash_plus_advice(std::int64_t n, const problems::bash_plus::Solution& solution) {
    if (!solution.move) return n == 0 ? "  There is no move.\n" : "  Every first move loses.\n";
    const std::int64_t take = solution.move->take;
    if (take == 0) return "  First move: pass.\n";
    return fmt::format("  First move: take {}, leaving {}.\n", take, n - take);
}

}  // namespace

std::string judge_bash_plus(JudgeScanner& input, bool explain) {
    const std::int64_t games = input.integer({"t (the number of games)"});
    const bool passes = input.integer({"op", "", 0, 1}) == 0;
    static constexpr JudgeField heap{"n", "game", 0};
    static constexpr JudgeField largest_take{"m", "game", 1};
    // With k = 0 a player could pass for ever, and the judge has no word for a draw.
    const JudgeField wait{"k", "game", passes ? 1 : 0};

    std::string output;
    output.reserve(4 * room_for(games));
    for (std::int64_t game = 0; game < games; ++game) {
        const std::int64_t n = input.integer(heap, game);
        const std::int64_t m = input.integer(largest_take, game);
        const std::int64_t k = input.integer(wait, game);
        const auto solution = passes ? problems::bash_plus::solve(n, m, k)
                                     : problems::bash_plus::solve_without_passes(n, m);
        output += solution.first_wins ? "Yes\n" : "No\n";
        if (explain) output += bash_plus_reason(n, m, k, passes) + bash_plus_advice(n, solution);
    }
    input.finish(fmt::format("t = {} games", games));
    return output;
}

}  // namespace grundy::app

#include <fmt/core.h>

#include "contest/judge_readers.hpp"
#include "grundy/problems/flip_duel.hpp"

namespace grundy::app {
namespace {

std::string flip_duel_reason(const problems::flip_duel::Solution& solution, std::size_t k) {
    if (!solution.move) {
        return "  No window wins at once, and after any move one digit fits in a single window.\n"
               "  Every first move loses.\n";
    }
    const auto [start, digit] = *solution.move;
    const std::string window = k == 1 ? fmt::format("card {}", start + 1)
                                      : fmt::format("cards {} to {}", start + 1, start + k);
    const std::string reason =
        solution.outcome == Outcome::win
            ? fmt::format("Every card outside the window of {} shows {}.", window, digit)
            : "No window wins at once, and none wins for the opponent after the move below.\n"
              "  From then on either player can repeat the other's move for ever.";
    return fmt::format("  {}\n  First move: set {} to {}.\n", reason, window, digit);
}

}  // namespace

std::string judge_flip_duel(JudgeScanner& input, bool explain) {
    const std::int64_t n = input.integer({"n (the number of cards)", "", 1});
    const auto k = static_cast<std::size_t>(input.integer({"k (the cards in a move)", "", 1, n}));
    const std::string cards = input.binary_word("the row", static_cast<std::size_t>(n));
    input.finish("the row");

    const auto solution = problems::flip_duel::solve(cards, k);
    std::string output = "once again\n";
    if (solution.outcome == Outcome::win) output = "tokitsukaze\n";
    if (solution.outcome == Outcome::loss) output = "quailty\n";
    return output + (explain ? flip_duel_reason(solution, k) : "");
}

}  // namespace grundy::app

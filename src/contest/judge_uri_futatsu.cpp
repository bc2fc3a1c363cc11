#include <fmt/core.h>

#include "contest/judge_readers.hpp"
#include "grundy/problems/uri_futatsu.hpp"

namespace grundy::app {
namespace {

namespace uri = problems::uri_futatsu;

std::string uri_futatsu_reason(const uri::Solution& solution) {
    if (solution.private_cup) {
        return fmt::format("Cup {} has l = u, so it gives Yuri a move that Muri cannot take away.",
                           *solution.private_cup + 1);
    }
    if (solution.sharp_count == 0)
        return "With no sharp cup this is Nim, and Muri picks the starter.";
    if (solution.sharp_count > 1) return "A sharp cup wins for Yuri, and Muri can spoil only one.";
    return fmt::format("Muri must start in the sharp cup and bring the xor to 0, which he {}.",
                       solution.winner == uri::Drinker::muri ? "can" : "cannot");
}

std::string uri_futatsu_advice(const uri::Solution& solution) {
    if (!solution.move) return "First move: Muri lets Yuri start.";
    const std::int64_t litres = solution.move->litres;
    const std::size_t cup = solution.move->cup + 1;
    if (solution.winner == uri::Drinker::muri) {
        return fmt::format("First move: Muri starts, and drinks {} + sqrt(2)/2 from cup {}.",
                           litres, cup);
    }
    return fmt::format(
        "Every start by Muri loses.\n  First move: if Yuri starts, he drinks {} from cup {}.",
        litres, cup);
}

}  // namespace

std::string judge_uri_futatsu(JudgeScanner& input, bool explain) {
    const std::int64_t count = input.integer({"N (the number of cups)"});
    static constexpr JudgeField litres{"W", "cup", 0};
    static constexpr JudgeField least{"l", "cup", 1};
    JudgeField most{"u", "cup"};

    uri::Cups cups;
    ExplainedList sharp;
    for (std::int64_t i = 0; i < count; ++i) {
        uri::Cup cup;
        cup.litres = input.integer(litres, i);
        cup.least = most.least = input.integer(least, i);
        cup.most = input.integer(most, i);
        cups.add(cup);
        if (!explain || !uri::is_sharp(cup)) continue;
        sharp.add([&] {
            return fmt::format("cup {}: W = {}, l = {}, u = {}, value {}", i + 1, cup.litres,
                               cup.least, cup.most, uri::value(cup));
        });
    }
    input.finish(fmt::format("N = {} cups", count));

    const uri::Solution solution = cups.solve();
    std::string output = solution.winner == uri::Drinker::yuri ? "Yuri\n" : "Muri\n";
    if (!explain) return output;
    return output +
           fmt::format(
               "  A cup's value is floor((W mod (l + u)) / l). The xor of the values is {}.\n"
               "  Sharp cups, where l divides W mod (l + u) or 2l <= W <= l + u: {}\n"
               "{}  {}\n  {}\n",
               solution.nim_sum, solution.sharp_count, sharp.text(), uri_futatsu_reason(solution),
               uri_futatsu_advice(solution));
}

}  // namespace grundy::app

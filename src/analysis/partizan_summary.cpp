#include "analysis/partizan_summary.hpp"

#include "grundy/partizan/atomic_weight.hpp"
#include "grundy/partizan/print.hpp"

namespace grundy::app {

ValueSummary summarize_value(ShortGame game) {
    ValueSummary summary;
    summary.outcome = game.outcome();
    summary.left_stop = game.stop(Player::left);
    summary.right_stop = game.stop(Player::right);
    summary.birthday = game.birthday();
    const auto attempt = [&](const std::string& what, const auto& work) {
        try {
            work();
        } catch (const ValueTooLarge& error) {
            if (!summary.missing.empty()) summary.missing += "; ";
            summary.missing += what + " (" + error.what() + ")";
        }
    };
    attempt("the canonical form", [&] { summary.canonical = to_string(game); });
    attempt("the thermograph", [&] {
        summary.thermograph = thermograph(game);
        const Thermograph::Corner top = summary.thermograph->left.back();
        summary.mean = top.value;
        summary.temperature = game.is_number() ? temperature(game) : top.temperature;
    });
    attempt("the atomic weight", [&] {
        if (const auto weight = atomic_weight(game)) summary.atomic_weight = to_string(*weight);
    });
    return summary;
}

}  // namespace grundy::app

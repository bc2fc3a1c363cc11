#include "law/smt/progress.hpp"

#include <fmt/core.h>

namespace grundy::app::smt {
namespace {

constexpr std::size_t positions_to_fit = 300;
constexpr int widest_loop_to_fit = 100;

Term makes_progress(const Progress& progress, Node node, const Step& step) {
    const auto may_wait = [&](Node where) {
        const OutcomeTerms& outcome = progress.values.at.at(where);
        return as_int(progress.winner_may_wait ? outcome.win : outcome.loss);
    };
    const Term after =
        substitute(may_wait(progress.values.next_node(node, step)), step.bindings[0]);
    const Change turn{may_wait(node), after, 0};
    return falls({change_of(progress.quantity, step, 0), turn});
}

/// Whether moves achieve the outcome there, but none of them makes progress. Each of `ratings`
/// tells these two things of one step.
bool only_stalls(const Sample& position, const std::vector<Step*>& steps,
                 const std::vector<TotalFunction>& ratings) {
    bool achieves = false;
    bool advances = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const auto rate = [&](const Sample& point) {
            const Sample rating = ratings[i](point);
            achieves = achieves || rating[0] != 0;
            advances = rating[0] != 0 && rating[1] != 0;
            return !advances;
        };
        if (steps[i]->for_each_point(position, widest_loop_to_fit, rate) !=
            Step::Listing::finished) {
            return false;
        }
    }
    return achieves;
}

}  // namespace

Term Progress::of_every_move(Node node, const Step& step) const {
    const OutcomeTerms& here = values.at.at(node);
    const std::optional<Player> endless = values.setting.game.convention.endless;
    const Term losing = endless == opponent(node.player) ? Term(false) : here.loss;
    const Term drawing = endless ? and_(here.draw(), values.after(node, step).draw()) : Term(false);
    return implies(or_(losing, drawing), makes_progress(*this, node, step));
}

Term Progress::of_chosen_move(Node node, const Step& step) const {
    if (values.setting.game.convention.endless == node.player) return true;
    return implies(values.at.at(node).win, makes_progress(*this, node, step));
}

bool Progress::fits(const Samples& samples) const {
    for (const auto& entry : values.claimed) {
        const Node node = entry.first;
        const std::vector<Step*>& steps = samples.steps(node.form, node.player);
        std::vector<TotalFunction> ratings;
        for (const Step* step : steps) {
            const TotalFunction is_allowed(of_every_move(node, *step), step->names);
            for (const Sample& point : step->seen) {
                if (!is_allowed.holds(point)) return false;
            }
            ratings.emplace_back(Terms{values.achieves(node, *step), of_chosen_move(node, *step)},
                                 step->names);
        }
        const std::vector<Sample>& positions = samples.positions(node.form);
        for (std::size_t i = 0; i < std::min(positions.size(), positions_to_fit); ++i) {
            if (only_stalls(positions[i], steps, ratings)) return false;
        }
    }
    return true;
}

std::string Progress::text() const {
    return fmt::format("the {}'s moves lower {} and the {}'s never raise it",
                       winner_may_wait ? "loser" : "winner", quantity.text,
                       winner_may_wait ? "winner" : "loser");
}

}  // namespace grundy::app::smt

#include "analysis/graph_evaluator.hpp"

#include <fmt/core.h>

#include "analysis/growth.hpp"
#include "analysis/partizan_sums.hpp"
#include "analysis/scorer.hpp"
#include "os/errors.hpp"
#include "rules/big_integer.hpp"

namespace grundy::app {
namespace {

class GraphEvaluator final : public Evaluator {
public:
    GraphEvaluator(const Match& match, std::unique_ptr<MatchGraph> graph)
        : match_(match),
          graph_(std::move(graph)),
          search_(graph_->graph(), match.budget(), match.traits, match.settings.outcome_only) {
        const detail::Traits& traits = match.traits;
        if (match.scoring) {
            scorer_.emplace(match, *graph_);
        } else if (traits.partizan && traits.sums && !traits.results && !traits.extra_turns &&
                   !traits.convention.misere) {
            values_ = partizan_sums(graph_->graph(), match.budget());
        }
    }

    Rating rate(const Situation& situation) override {
        try {
            Rating rating = rate_parts(graph_->intern(situation.parts), situation.mover);
            const bool whole = match_.scoring || !match_.traits.sums;
            exhaustive_ = by_values_ || rating.grundy || (whole && !match_.settings.outcome_only);
            return rating;
        } catch (const LimitReached& reached) {
            if (reached.limit() == Limit::cancelled) throw;
            const std::uint64_t met = scorer_ ? scorer_->positions() : search_.sums_met();
            const std::string growth =
                describe_growth(match_, *graph_, match_.traits.sums ? met : 0);
            throw LimitReached(reached.limit(), reached.what() + growth);
        } catch (const detail::ConflictingResults& conflict) {
            const Part one = graph_->part(conflict.parts[0]);
            throw BadInput(fmt::format("{}: {}: result({}) and result({})",
                                       match_.games[one.game]->file().path, conflict.what(),
                                       match_.describe(one),
                                       match_.describe(graph_->part(conflict.parts[1]))));
        } catch (const UnsolvableGame& refusal) {
            throw BadInput(match_.games[0]->file().path + ": " + refusal.what());
        }
    }

    std::optional<Rating> known(const Situation& situation) override {
        if (scorer_ && !exhaustive_) return std::nullopt;
        const std::vector<PositionId> parts = graph_->intern(situation.parts);
        if (!exhaustive_ && !search_.has_solved(parts, situation.mover)) return std::nullopt;
        return rate_parts(parts, situation.mover);
    }

    [[nodiscard]] std::uint64_t positions() const override {
        if (scorer_) return scorer_->positions();
        return std::max(search_.positions(), values_ ? values_->positions() : 0);
    }

    [[nodiscard]] Engine engine() const override { return graph_->engine(); }

private:
    Rating rate_parts(const std::vector<PositionId>& parts, Player mover) {
        if (scorer_) {
            const mpz_class score = scorer_->score(parts, mover);
            const int lead = mover == Player::left ? sgn(score) : -sgn(score);
            Rating rating;
            rating.outcome = static_cast<Outcome>(lead + 1);
            rating.score = to_value(score);
            return rating;
        }
        if (values_) {
            const auto outcome = values_->outcome(parts, mover);
            by_values_ = outcome.has_value();
            if (outcome) return detail::Rating{*outcome};
        }
        return search_.rate(parts, mover);
    }

    const Match& match_;
    std::unique_ptr<MatchGraph> graph_;
    detail::Search search_;
    std::optional<Scorer> scorer_;
    std::unique_ptr<PartizanSums> values_;
    bool by_values_ = false;
    /// Whether the last rating solved all that play can reach from it.
    bool exhaustive_ = false;
};

}  // namespace

std::unique_ptr<Evaluator> graph_evaluator(const Match& match, std::unique_ptr<MatchGraph> graph) {
    return std::make_unique<GraphEvaluator>(match, std::move(graph));
}

}  // namespace grundy::app

#include "engine/graph_evaluator.hpp"

#include <fmt/core.h>

#include "base/big_integer.hpp"
#include "base/errors.hpp"
#include "engine/growth.hpp"
#include "engine/partizan_sums.hpp"
#include "engine/scorer.hpp"

namespace grundy::app {
namespace {

class GraphEvaluator final : public Evaluator {
public:
    GraphEvaluator(const GameSum& game_sum, std::unique_ptr<SumGraph> graph)
        : game_sum_(game_sum),
          graph_(std::move(graph)),
          search_(graph_->graph(), game_sum.budget(), game_sum.traits,
                  game_sum.settings.outcome_only) {
        const detail::Traits& traits = game_sum.traits;
        if (game_sum.scoring) {
            scorer_.emplace(game_sum, *graph_);
        } else if (traits.partizan && traits.sums && !traits.results && !traits.extra_turns &&
                   !traits.convention.misere) {
            values_ = partizan_sums(graph_->graph(), game_sum.budget());
        }
    }

    Evaluation evaluate(const SumState& state) override {
        try {
            Evaluation evaluation = evaluate_parts(graph_->intern(state.parts), state.mover);
            const bool whole = game_sum_.scoring || !game_sum_.traits.sums;
            exhaustive_ =
                by_values_ || evaluation.grundy || (whole && !game_sum_.settings.outcome_only);
            return evaluation;
        } catch (const LimitReached& reached) {
            if (reached.limit() == Limit::cancelled) throw;
            const std::uint64_t met = scorer_ ? scorer_->positions() : search_.sums_met();
            const std::string growth =
                describe_growth(game_sum_, *graph_, game_sum_.traits.sums ? met : 0);
            throw LimitReached(reached.limit(), reached.what() + growth);
        } catch (const detail::ConflictingResults& conflict) {
            const Part one = graph_->part(conflict.parts[0]);
            throw BadInput(fmt::format("{}: {}: result({}) and result({})",
                                       game_sum_.games[one.game]->file().path, conflict.what(),
                                       game_sum_.describe(one),
                                       game_sum_.describe(graph_->part(conflict.parts[1]))));
        } catch (const UnsolvableGame& refusal) {
            throw BadInput(game_sum_.games[0]->file().path + ": " + refusal.what());
        }
    }

    std::optional<Evaluation> known(const SumState& state) override {
        if (scorer_ && !exhaustive_) return std::nullopt;
        const std::vector<PositionId> parts = graph_->intern(state.parts);
        if (!exhaustive_ && !search_.has_solved(parts, state.mover)) return std::nullopt;
        return evaluate_parts(parts, state.mover);
    }

    [[nodiscard]] std::uint64_t positions() const override {
        if (scorer_) return scorer_->positions();
        return std::max(search_.positions(), values_ ? values_->positions() : 0);
    }

    [[nodiscard]] EngineKind engine() const override { return graph_->engine(); }

private:
    Evaluation evaluate_parts(const std::vector<PositionId>& parts, Player mover) {
        if (scorer_) {
            const mpz_class score = scorer_->score(parts, mover);
            const int lead = mover == Player::left ? sgn(score) : -sgn(score);
            Evaluation evaluation;
            evaluation.outcome = static_cast<Outcome>(lead + 1);
            evaluation.score = to_value(score);
            return evaluation;
        }
        if (values_) {
            const auto outcome = values_->outcome(parts, mover);
            by_values_ = outcome.has_value();
            if (outcome) return detail::Evaluation{*outcome};
        }
        return search_.evaluate(parts, mover);
    }

    const GameSum& game_sum_;
    std::unique_ptr<SumGraph> graph_;
    detail::Search search_;
    std::optional<Scorer> scorer_;
    std::unique_ptr<PartizanSums> values_;
    bool by_values_ = false;
    /// Whether the last evaluation solved all that play can reach from it.
    bool exhaustive_ = false;
};

std::unique_ptr<Evaluator> open_compiled(const GameSum& game_sum, const SumState& first,
                                         Compiling compiling) {
    auto graph = native_sum_graph(game_sum, first, compiling);
    return graph ? graph_evaluator(game_sum, std::move(graph)) : nullptr;
}

}  // namespace

const Engine compiled_engine{"compiled", [](const GameSum&) { return true; }, true, open_compiled};
const Engine cpp_engine{"C++", [](const GameSum&) { return false; }, false, open_compiled};

std::unique_ptr<Evaluator> graph_evaluator(const GameSum& game_sum,
                                           std::unique_ptr<SumGraph> graph) {
    return std::make_unique<GraphEvaluator>(game_sum, std::move(graph));
}

}  // namespace grundy::app

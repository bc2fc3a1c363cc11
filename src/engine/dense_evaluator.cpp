#include <algorithm>
#include <cstdlib>

#include "engine/dense/solver.hpp"
#include "engine/evaluator.hpp"
#include "engine/move_check.hpp"

namespace grundy::app {
namespace {

/// With $GRUNDY_TRACE set, tells the user which arrays are filled, or why none is.
void trace_dense(const GameSum& game_sum, const std::string& message) {
    if (std::getenv("GRUNDY_TRACE") != nullptr) game_sum.settings.note(message);
}

/// What the general search gives; see grundy/search/search.hpp.
dense::Goal dense_goal(const GameSum& game_sum) {
    const detail::Traits& traits = game_sum.traits;
    if (game_sum.scoring) throw NativeGaveUp("the game has a score");
    if (traits.sums && !traits.adds_by_xor()) throw NativeGaveUp("its sums do not add by xor");
    const bool whole = !traits.sums && !game_sum.settings.outcome_only;
    return {traits.sums || (whole && traits.has_nimbers()), whole, traits.sums, traits.results,
            traits.convention.misere};
}

class DenseEvaluator final : public Evaluator {
public:
    explicit DenseEvaluator(const GameSum& game_sum)
        : game_sum_(game_sum), goal_(dense_goal(game_sum)) {}

    /// False if something is not cached and must be.
    bool prepare(const SumState& first, Compiling compiling) {
        for (std::size_t game = 0; game < game_sum_.games.size(); ++game) {
            const std::vector<Value> starts = positions_in(first, game);
            if (starts.empty()) throw NativeGaveUp("the start has no parts");
            if (game_sum_.games[game]->file().defines("canonical")) {
                throw NativeGaveUp("the rules define canonical");
            }
            auto plan = dense::Plan::load(*game_sum_.games[game], starts, compiling);
            if (!plan) return false;
            if (goal_.sums && plan->sided()) throw NativeGaveUp("a part's result names the winner");
            solvers_.emplace_back(std::move(plan), goal_, [this](const std::string& text) {
                trace_dense(game_sum_, text);
            });
            // The largest part is the likeliest to have the others in its box.
            const auto size = [&](const Value& start) {
                Nimber total = 0;
                for (const dense::Int number : vector_of({game, start}, first.mover)) {
                    total += static_cast<Nimber>(std::abs(number));
                }
                return total;
            };
            const auto largest =
                vector_of({game, *std::ranges::max_element(starts, {}, size)}, first.mover);
            if (!solvers_.back().prepare(largest, starts.size() == 1, game_sum_.settings.threads,
                                         compiling))
                return false;
            check_moves(*game_sum_.games[game], solvers_.back().plan(), starts, game_sum_.settings);
        }
        return true;
    }

    Evaluation evaluate(const SumState& state) override {
        try {
            return *evaluate_by(state, [](dense::Solver& solver, const dense::Vector& position) {
                return std::optional(solver.solve(position));
            });
        } catch (const NativeGaveUp& reason) {
            trace_dense(game_sum_, std::string("no array after all: ") + reason.what());
            throw;
        }
    }

    std::optional<Evaluation> known(const SumState& state) override {
        try {
            return evaluate_by(state, std::mem_fn(&dense::Solver::find));
        } catch (const NativeGaveUp&) {
            return std::nullopt;
        }
    }

    [[nodiscard]] bool knows_unreachable() const override { return true; }

    [[nodiscard]] std::uint64_t positions() const override {
        std::uint64_t cells = 0;
        for (const dense::Solver& solver : solvers_) cells += solver.size();
        return cells;
    }

private:
    [[nodiscard]] dense::Vector vector_of(const Part& part, Player mover) const {
        const auto vector = solvers_[part.game].plan().vector_of(part.position, mover);
        if (!vector) throw NativeGaveUp("a position has a form that was not foreseen");
        return *vector;
    }

    /// `find` gives a position's cell in a solver, or nothing.
    template <class Find>
    std::optional<detail::Evaluation> evaluate_by(const SumState& state, const Find& find) {
        Nimber sum = 0;
        int endings = 0;
        for (const Part& part : state.parts) {
            const auto found = find(solvers_[part.game], vector_of(part, state.mover));
            if (!found) return std::nullopt;
            if (!goal_.sums) return evaluate_whole(found->array, found->cell);
            sum ^= found->array->value(found->cell);
            endings |= found->array->ending(found->cell);
        }
        return evaluate_sum(sum, endings);
    }

    [[nodiscard]] detail::Evaluation evaluate_whole(const dense::Array* array,
                                                    dense::Int cell) const {
        detail::Evaluation evaluation{array->outcome(cell)};
        if (goal_.nimbers) evaluation.grundy = array->value(cell);
        if (goal_.remoteness && evaluation.outcome != Outcome::draw) {
            evaluation.remoteness = array->remoteness(cell);
        }
        return evaluation;
    }

    [[nodiscard]] detail::Evaluation evaluate_sum(Nimber sum, int endings) const {
        if (!goal_.results) return detail::evaluation_of_nimber(sum);
        const bool lost = (endings & dense::lost_part) != 0;
        if (lost && (endings & dense::won_part) != 0) throw NativeGaveUp("results conflict");
        return {!lost && (endings != 0 || sum != 0) ? Outcome::win : Outcome::loss};
    }

    const GameSum& game_sum_;
    dense::Goal goal_;
    std::vector<dense::Solver> solvers_;
};

std::unique_ptr<Evaluator> open_arrays(const GameSum& game_sum, const SumState& first,
                                       Compiling compiling) {
    try {
        auto evaluator = std::make_unique<DenseEvaluator>(game_sum);
        if (evaluator->prepare(first, compiling)) return evaluator;
    } catch (const NativeGaveUp& reason) {
        trace_dense(game_sum, std::string("no array: ") + reason.what());
        throw;
    }
    return nullptr;
}

}  // namespace

const Engine array_engine{"array", [](const GameSum&) { return true; }, true, open_arrays};

}  // namespace grundy::app

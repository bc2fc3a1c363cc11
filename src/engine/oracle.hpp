// The values of many small starts, at any settings of the parameters: for laws, proofs and tests.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/evaluator.hpp"
#include "engine/work.hpp"

namespace grundy::app {

/// Keeps what it has solved. `values` are the command line's. An error in the rules is BadInput.
class Oracle {
public:
    enum class Source : std::uint8_t {
        fastest,    ///< any translation that has passed its check against the rules
        own_moves,  ///< the moves as CPython or the user's C++ lists them, in the general search
    };
    struct Query {
        Player first = Player::left;
        bool outcome_only = false;  ///< it may then stop at a winning move, with no Grundy value
        Work max_work = 3'000'000;  ///< for one start
        bool checks_valid = true;
        /// The start is so large that even to list its moves may not end. CPython then gets a tenth
        /// of the work, half a second and little memory.
        bool may_not_end = false;
    };

    /// `check_deadline` is called now and then, and may throw.
    Oracle(
        Worker& worker, RulesFile file, Settings settings, Source source,
        std::function<void()> check_deadline = [] {});
    Oracle(const Oracle&) = delete;
    Oracle& operator=(const Oracle&) = delete;
    ~Oracle();

    /// The game at the parameters among `values`.
    std::shared_ptr<Game> game(const Value& values);

    /// The parts of each first position, with few calls to Python. Throws TooLarge.
    std::vector<StartParts> starts(std::span<const Value> values, const Query& query);

    /// Of the first position; nothing if the rules' `valid` rejects `values`. Throws TooLarge.
    std::optional<Evaluation> evaluate(const Value& values, const Query& query);
    /// Of a sum of positions, at the parameters among `values`. Throws TooLarge.
    Evaluation evaluate_sum(const Value& values, std::span<const Value> parts, const Query& query);

    struct Row {
        enum class Status : std::uint8_t { solved, invalid, too_large };
        Status status = Status::solved;
        Evaluation evaluation;
        Work work = 0;
    };
    /// As `evaluate` for each in turn, with few calls to Python. It stops early, with fewer rows,
    /// once `total_work` is used up or `max_too_large` starts have been too large.
    std::vector<Row> evaluate_all(std::span<const Value> values, const Query& query,
                                  Work total_work, std::size_t max_too_large = 1);

    /// Up to `max_count` positions to which a move from `position` wins; none if it is too large.
    std::vector<Value> winning_options(const Value& values, const Value& position,
                                       const Query& query, std::size_t max_count);

    /// Visits single positions that are solved so far at these parameters, each with the player to
    /// move, until `visit` returns false. Those solved under `outcome_only` may lack a Grundy
    /// value.
    void for_each_solved(const Value& values,
                         const std::function<bool(const Value&, Player, const Evaluation&)>& visit);

    /// All so far.
    [[nodiscard]] Work work() const;

private:
    class Searches;
    std::unique_ptr<Searches> searches_;
};

}  // namespace grundy::app

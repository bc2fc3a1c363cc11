// The general search of one game, within a count of work.
#pragma once

#include <array>
#include <functional>

#include "engine/graph_search.hpp"
#include "engine/work.hpp"

namespace grundy::app {

/// What a source of moves costs, in 64ths of a unit of work.
struct Prices {
    std::int64_t position;      ///< that is expanded
    std::int64_t new_position;  ///< that is met for the first time
    std::int64_t move;          ///< for each word of the packed options
};

class WorkMeter {
public:
    static constexpr std::int64_t unit = 64;

    /// `poll` is called now and then, and may throw.
    explicit WorkMeter(std::function<void()> poll) : poll_(std::move(poll)) {}

    /// From now on, `charge` throws TooLarge once this much more is spent.
    void allow(Work more) { limit_ = spent_ + std::min(more, Work{1} << 50) * unit; }
    void charge(std::int64_t price) {
        add(price);
        if (spent_ > limit_) throw TooLarge();
    }
    /// Counts it whatever the limit.
    void add(std::int64_t price) {
        spent_ += price;
        if (spent_ < next_poll_) return;
        next_poll_ = spent_ + 20'000 * unit;
        poll_();
    }

    /// How many times `price` fits in what is allowed.
    [[nodiscard]] std::int64_t room_for(std::int64_t price) const {
        return std::max<std::int64_t>(limit_ - spent_, 0) / price;
    }
    [[nodiscard]] Work work() const { return spent_ / unit; }

private:
    std::function<void()> poll_;
    std::int64_t spent_ = 0;
    std::int64_t limit_ = 0;
    std::int64_t next_poll_ = 0;
};

/// Keeps what it has solved, even after TooLarge.
class CountedSearch {
public:
    /// Only the file and the convention of `game` matter: the moves are those of `graph`.
    CountedSearch(std::shared_ptr<Game> game, std::unique_ptr<RulesGraph> graph, EngineKind engine,
                  Prices prices, WorkMeter& meter);
    CountedSearch(const CountedSearch&) = delete;
    CountedSearch& operator=(const CountedSearch&) = delete;
    ~CountedSearch();

    [[nodiscard]] RulesGraph& graph() const { return *graph_; }

    /// Throws TooLarge, BadInput, and Unknown for a scoring game with cycles.
    Evaluation evaluate(std::span<const PositionId> parts, Player mover, bool outcome_only);
    /// The fullest evaluation that needs no more search, if any.
    std::optional<Evaluation> known(PositionId position, Player mover);
    bool knows(const Value& position, Player mover);
    /// As Oracle::for_each_solved. False if `visit` stopped it.
    bool for_each_solved(const std::function<bool(const Value&, Player, const Evaluation&)>& visit);

    /// Call it after each evaluation, if the graph applies the rules' `canonical`. Now and then it
    /// holds the answers against the moves as they are written, and throws BadInput if they differ.
    void check_canonical(std::span<const Value> parts, Player mover);

private:
    class ChargedGraph;
    struct Search;
    enum Kind : std::uint8_t { single, sums, pruned, kinds };

    GraphSearch& search_of(Kind kind);

    std::shared_ptr<Game> game_;
    std::unique_ptr<RulesGraph> graph_;
    WorkMeter& meter_;
    SumGraph charged_;
    std::array<std::unique_ptr<Search>, kinds> searches_;
    std::size_t size_at_next_check_ = 0;
    std::size_t asked_ = 0;
    std::size_t asked_at_next_check_ = 0;
};

}  // namespace grundy::app

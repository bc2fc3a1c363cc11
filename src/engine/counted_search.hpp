// The general search of one game, within a count of work.
#pragma once

#include <array>
#include <functional>

#include "engine/graph_search.hpp"
#include "engine/work.hpp"

namespace grundy::app {

/// What a source of moves costs, in 64ths of a unit of work.
struct Prices {
    std::int64_t position;
    std::int64_t move;  ///< for each word of the packed options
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

    /// Whether it can matter who moves.
    [[nodiscard]] bool is_sided() const;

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
};

}  // namespace grundy::app

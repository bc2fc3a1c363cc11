// A game whose positions are vectors of integers; see python/grundy/detail/dense/plan.py.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/compiling.hpp"
#include "engine/dense/terms.hpp"
#include "rules/game.hpp"

namespace grundy::app::dense {

/// The values of a plan's variables, or the coordinates of a cell; the rest are 0.
using Vector = std::array<Int, max_axes>;

/// Each row gives one coordinate of a position's cell; see python/grundy/detail/dense/emit.py.
using Order = std::vector<Vector>;

/// What is seen of the moves from one position.
struct MoveSample {
    std::vector<Vector> parts;  ///< of all the options seen
    bool failed = false;        ///< whether the rules raise or overflow
    double moves = 0;           ///< about how many there are in all
    double work = 0;            ///< about how many nanoseconds the generated loop takes
};

struct Option {
    std::vector<Vector> parts;  ///< in order
    bool again = false;

    bool operator==(const Option&) const = default;
    bool operator<(const Option& other) const {
        return again != other.again ? other.again : parts < other.parts;
    }
};

/// All that a plan says of one position.
struct Listing {
    std::optional<Outcome> ending;  ///< for the mover, if the game ends here
    std::set<Option> options;
};

/// How far to look into each loop of the rules, from either end.
struct Depth {
    Int moves = 8;
    Int turns = 64;
};

class Plan {
public:
    /// The plan for positions of the forms of `starts`. With a warm cache it runs no Python.
    /// Null if it is not cached and must be. Throws NativeGaveUp if the game has none.
    static std::unique_ptr<Plan> load(Game& game, std::span<const Value> starts,
                                      Compiling compiling);

    Plan(Game& game, Value packed);

    /// All that it is made from.
    [[nodiscard]] const Value& packed() const { return packed_; }
    /// How many variables there are.
    [[nodiscard]] std::size_t size() const { return variables_.size(); }
    [[nodiscard]] const std::string& name(std::size_t variable) const {
        return variables_[variable];
    }
    [[nodiscard]] const std::vector<Int>& parameters() const { return parameters_; }
    /// Whether Left and Right fare differently.
    [[nodiscard]] bool sided() const { return variables_.back() == "#mover"; }
    [[nodiscard]] bool has_lines() const;
    [[nodiscard]] Budget& budget() const { return game_.worker().budget(); }

    /// Nothing if the position has no form of the plan, or too large a number.
    [[nodiscard]] std::optional<Vector> vector_of(const Value& position, Player mover) const;

    /// Interprets the rules. What it sees guides the choice of a box, and never an answer.
    void sample_moves(const Vector& position, Depth depth, MoveSample& seen) const;

    /// Nothing if the rules raise or overflow there, or if their loops are very long.
    [[nodiscard]] std::optional<Listing> list(const Vector& position) const;

    /// The text of the loop. Nothing if it is not cached and must be. Threads may call it at once.
    [[nodiscard]] std::optional<std::string> source(const Order& order, Compiling compiling) const;

private:
    struct Loop {
        Term low, high, guard;
    };
    struct Move {
        Move(const Value& packed, std::vector<std::string> names);

        Term guard;
        std::vector<Loop> loops;
        std::vector<std::vector<Term>> parts;
        bool line;
        bool again;
        double work = 1;  ///< of one option
    };
    class Walk;
    class Lister;

    Game& game_;
    mutable std::mutex worker_mutex_;
    Value packed_;
    std::vector<std::string> variables_;
    Value::Items forms_;
    std::vector<Int> parameters_;
    std::vector<Move> faults_;
    std::vector<Term> endings_;
    std::vector<Move> moves_;
};

}  // namespace grundy::app::dense

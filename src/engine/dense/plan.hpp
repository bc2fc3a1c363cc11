// A game whose positions are vectors of integers, with its parameters, ready to be interpreted.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/compiling.hpp"
#include "engine/dense/flat_game.hpp"
#include "rules/game.hpp"

namespace grundy::app::dense {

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

    /// From what `lower_array_moves` gave. Throws Unsupported.
    Plan(const Game& game, Value lowered);

    /// All that it is made from, but for the values of the parameters.
    [[nodiscard]] const Value& lowered() const { return lowered_; }
    [[nodiscard]] const FlatGame& flat() const { return flat_; }
    /// How many variables there are.
    [[nodiscard]] std::size_t size() const { return flat_.variables.size(); }
    [[nodiscard]] const std::string& name(std::size_t variable) const {
        return flat_.variables[variable];
    }
    [[nodiscard]] const std::vector<Int>& parameters() const { return parameters_; }
    [[nodiscard]] bool sided() const { return flat_.sided; }
    [[nodiscard]] bool has_lines() const;
    [[nodiscard]] Budget& budget() const { return budget_; }

    /// Nothing if the position has no form of the plan, or too large a number.
    [[nodiscard]] std::optional<Vector> vector_of(const Value& position, Player mover) const;

    /// Interprets the rules. What it sees guides the choice of a box, and never an answer.
    void sample_moves(const Vector& position, Depth depth, MoveSample& seen) const;

    /// Nothing if the rules raise or overflow there, or if their loops are very long.
    [[nodiscard]] std::optional<Listing> list(const Vector& position) const;

private:
    /// The variables, the parameters, and then those of the loops that have been entered.
    using Values = std::vector<std::int64_t>;

    struct Loop {
        IntegerFunction low, high, guard;
    };
    struct Move {
        Move(const FlatMove& move, std::vector<std::string> names);

        IntegerFunction guard;
        std::vector<Loop> loops;
        std::vector<std::vector<IntegerFunction>> parts;
        bool line;
        bool again;
        double work = 1;  ///< of one option
    };
    class Walk;
    class Lister;

    [[nodiscard]] Values values_at(const Vector& position) const;
    /// Sets `failed`, and gives 0, where Python raises or the value is too large for the loop.
    static Int value_of(const IntegerFunction& function, const Values& values, bool& failed) {
        std::int64_t value = 0;
        const bool fits =
            function.small(values.data(), value) && -value_bound < value && value < value_bound;
        failed |= !fits;
        return fits ? value : 0;
    }

    Budget& budget_;
    Value lowered_;
    FlatGame flat_;
    std::vector<Int> parameters_;
    std::vector<Move> faults_;
    std::vector<IntegerFunction> endings_;
    std::vector<Move> moves_;
};

}  // namespace grundy::app::dense

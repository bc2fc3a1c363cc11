// Checks automata against the defining recurrence of outcomes, or of Grundy values.
//
// Play ends in a context, so the recurrence has one solution: automata that pass are the true
// values of every position of the region.
#pragma once

#include "law/automata/proof_context.hpp"

namespace grundy::app::automata {

constexpr const char* grade_track = "#grade";

/// What `grade_track` holds.
enum class Coding : std::uint8_t {
    number,   ///< the Grundy value
    power,    ///< 2 ** the Grundy value, which suits values that count digits
    outcome,  ///< 0 for a loss and 1 for a draw; wins have no tuple
};

/// One relation for each node, over its variables and `grade_track`.
struct Values {
    Numeration numeration;
    Coding coding;
    std::vector<Relation> relations;

    [[nodiscard]] std::size_t states() const;
    /// How an induction proves them, in sentences for a law's account.
    [[nodiscard]] std::string argument() const;

    bool operator==(const Values&) const = default;
};

/// The positions that have this grade.
Relation graded(const Relation& relation, const Integer& grade);

/// The check of one guess. Its members may throw Unsupported or TooLarge.
class Induction {
public:
    Induction(const ProofContext& context, Values values)
        : context_(&context), values_(std::move(values)) {}

    [[nodiscard]] const ProofContext& context() const { return *context_; }
    [[nodiscard]] const Values& values() const { return values_; }

    bool holds();
    /// False also where automata cannot tell.
    bool is_proved();

    /// Positions, and values of the loop variables of the node's move at this place.
    ///
    /// Under Grundy values `grade_track` holds the value that they lead to. Under outcomes they are
    /// those that win (`grade` 0) or draw (`grade` 1).
    Relation choices(const Node& node, std::size_t move, int grade);

private:
    [[nodiscard]] Translator& translator() const;
    Relation options(const Node& node, int grade);
    bool mex_holds(const Node& node);
    bool outcomes_hold(const Node& node);
    [[nodiscard]] Relation outcome_after(const Node& node, const GuardedMove& move,
                                         int grade) const;
    [[nodiscard]] Relation sum_after(const Node& node, const GuardedMove& move) const;

    const ProofContext* context_;
    Values values_;
    std::map<std::tuple<std::size_t, std::size_t, int>, Relation> choices_;
};

}  // namespace grundy::app::automata

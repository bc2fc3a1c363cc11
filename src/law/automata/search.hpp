// Tables of a context's values, with a bound on the work.
//
// A period is proved from such a table, so it comes from the very moves that the proof reads, and
// has every option of each position. The tables that confirm a law come from the Oracle.
#pragma once

#include "law/automata/points.hpp"
#include "law/automata/proof_context.hpp"

namespace grundy::app::automata {

/// Outcomes, as they stand in tables and on tracks.
constexpr std::int64_t loss = 0, draw = 1, win = 2;

/// The search has used up what it was allowed.
class OutOfWork : public TooLarge {};

/// A number of a table's position. Throws OutOfWork if it is too large for one.
inline std::int64_t coordinate(const Integer& number) {
    constexpr std::int64_t limit = std::int64_t{1} << 61;
    if (number.clamped() < -limit || number.clamped() > limit) throw OutOfWork();
    return number.clamped();
}

/// The context must outlive it.
class Search {
public:
    /// Of Grundy values if `of_grundy`, and otherwise of outcomes.
    Search(const ProofContext& given, bool of_grundy, Work limit);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search();

    /// `point` has the values of the node's variables, inside the region. Throws OutOfWork.
    std::int64_t value(const Node& node, const Point& point);
    /// Throws OutOfWork at once if so many positions alone are too many.
    void expect(const Integer& positions) const;
    /// Whether `test` holds for every position met so far, with its value. Throws OutOfWork.
    [[nodiscard]] bool all_solved(
        const std::function<bool(const Node&, const Point&, std::int64_t)>& test) const;

    const ProofContext& context;
    const bool grundy;
    Work max_work;
    Work work = 0;  ///< moves, roughly

private:
    class Solver;
    std::unique_ptr<Solver> solver_;
};

}  // namespace grundy::app::automata

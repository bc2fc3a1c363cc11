// The takes of a move `n - f(k)` in a loop over k, such as taking a square.
//
// Each condition that mentions the heap n must be a threshold, n >= h(k). The move for k then
// exists from one heap size on, and belongs to a subtraction game if that size is f(k), or f(k) + 1
// where it may not take the last token. This is checked for each k, as far as the takes are listed.
#pragma once

#include "grundy/core/budget.hpp"
#include "grundy/heap/take_set.hpp"
#include "term/guarded.hpp"

namespace grundy::app::recognition {

/// The constructor and `up_to` throw Unsupported if the move is of another kind.
class ListedTakes {
public:
    struct Takes {
        std::vector<Heap> leaving_none, leaving_one;
    };

    ListedTakes(std::string heap, const Term& guard, const Loop& loop, const Term& part);

    /// False only if the takes are finitely many.
    [[nodiscard]] bool is_endless() const;
    /// Different takes have different names. Checkpoints hold it, so it must not change.
    [[nodiscard]] std::string name() const;

    /// Those in heaps up to this size; all, unless it is endless.
    [[nodiscard]] Takes up_to(Heap largest_heap, Budget& budget) const;

private:
    [[nodiscard]] Integer last_step(const Integer& largest_heap) const;

    std::string heap_;
    std::string step_;
    Integer first_step_;
    /// Of the step alone.
    Term take_, allowed_, threshold_;
    /// Upper bounds of the loop; none falls as the heap grows.
    Terms ends_;
};

}  // namespace grundy::app::recognition

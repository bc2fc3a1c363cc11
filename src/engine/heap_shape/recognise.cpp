#include "engine/heap_shape/recognise.hpp"

#include <algorithm>
#include <memory>

#include "base/compiling.hpp"
#include "engine/heap_shape/linear_moves.hpp"
#include "engine/heap_shape/listed_takes.hpp"

namespace grundy::app::recognition {
namespace {

/// The takes of an endless move are listed this far at once, so that most others are refused then.
constexpr Heap first_listed_heap = 100;

bool has_regions(const Term& condition) {
    try {
        regions_of(condition);
        return true;
    } catch (const Unsupported&) {
        return false;
    }
}

/// True only if it does. Conditions that are not linear are left out, which is safe.
bool always_holds(const std::string& heap, const Obligation& obligation) {
    Terms kept{not_(obligation.holds)};
    std::ranges::copy_if(conjuncts(obligation.scope.condition()), back_inserter(kept), has_regions);
    return std::ranges::all_of(regions_of(and_(kept)), [&](const Region& region) {
        return is_empty(intersection(region, {linear_form(var(heap))}));
    });
}

/// One endless move, listed further whenever a larger heap needs it.
struct EndlessMove {
    ListedTakes move;
    Budget* budget;
    Heap listed;
    ListedTakes::Takes takes;

    const ListedTakes::Takes& up_to(Heap limit) {
        try {
            if (limit > listed) takes = move.up_to(limit, *budget);
        } catch (const Unsupported&) {
            throw NativeGaveUp("the game is not a subtraction game");
        }
        listed = std::max(listed, limit);
        return takes;
    }
};

void add_listed(const ListedTakes& move, Budget& budget, HeapRules& rules) {
    const ListedTakes::Takes first = move.up_to(first_listed_heap, budget);
    if (!move.is_endless()) {
        rules.leaving_none |= TakeSet(first.leaving_none);
        rules.leaving_one |= TakeSet(first.leaving_one);
        return;
    }
    const auto shared =
        std::make_shared<EndlessMove>(EndlessMove{move, &budget, first_listed_heap, first});
    rules.leaving_none |= TakeSet::from_sequence(
        move.name(), [shared](Heap limit) { return shared->up_to(limit).leaving_none; });
    rules.leaving_one |= TakeSet::from_sequence(
        move.name(), [shared](Heap limit) { return shared->up_to(limit).leaving_one; });
}

}  // namespace

HeapRules recognise(const GuardedGame& game, Budget& budget) {
    if (game.states.size() != 1) throw Unsupported("a move leaves something other than heaps");
    const GuardedState& state = game.states.front().second;
    const std::string heap = state.variables().at(0);
    for (const Obligation& obligation : state.obligations) {
        budget.check();
        if (!always_holds(heap, obligation)) throw Unsupported("the rules may raise an error");
    }

    HeapRules rules;
    std::vector<Region> moves;
    for (const GuardedMove& move : state.moves()) {
        budget.check();
        const Terms parts = Symbolic::tuple(move.parts).integers();
        if (parts.size() > 2) throw Unsupported("a move leaves more than two heaps");
        try {
            std::ranges::move(move_regions(heap, move.scope, parts), back_inserter(moves));
        } catch (const Unsupported&) {
            if (parts.size() != 1 || move.scope.loops.size() != 1) throw;
            add_listed({heap, move.scope.guard, move.scope.loops[0], parts[0]}, budget, rules);
        }
    }
    const bool has_sequences = !rules.leaving_one.largest();
    rules.leaving_none |= takes_leaving(Leaving::none, moves, budget);
    rules.leaving_one |= takes_leaving(Leaving::one, moves, budget);
    if (has_sequences && rules.leaving_one.all_from()) {
        // Such a game can have a period, whose proof would look at the first listed takes only.
        throw Unsupported("listed takes beside all takes from some amount on");
    }
    const TakeSet equal = takes_leaving(Leaving::equal, moves, budget);
    rules.leaving_two = takes_leaving(Leaving::unequal, moves, budget);
    if (!equal.empty() &&
        equal.runs(TakeRun::endless) != rules.leaving_two.runs(TakeRun::endless)) {
        throw Unsupported("only some splits may be into equal heaps");
    }
    rules.unequal = equal.empty() && rules.splits();
    return rules;
}

}  // namespace grundy::app::recognition

"""Whether a rules file, with its parameters, is a take-and-break game, and which."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grundy.detail.law.guarded import Obligation, State, Unsupported
from grundy.detail.law.heap.linear_moves import move_regions, takes_leaving
from grundy.detail.law.heap.listed_moves import ListedTakes
from grundy.detail.law.heap.regions import is_empty, regions
from grundy.detail.law.lower import lower
from grundy.detail.law.terms import Term, and_, conjuncts, not_
from grundy.detail.rules.heap_code import Shape

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game
    from grundy.detail.rules.heap_code import Run


def _merged(runs: Iterable[Run]) -> list[Run]:
    merged: list[Run] = []
    for first, last in sorted(runs, key=lambda run: run[0]):
        if not merged or (merged[-1][1] is not None and first > merged[-1][1] + 1):
            merged.append((first, last))
        elif merged[-1][1] is not None:
            merged[-1] = merged[-1][0], None if last is None else max(last, merged[-1][1])
    return merged


def _always_holds(heap: str, obligation: Obligation) -> bool:
    """True only if it does. Conditions that are not linear are left out, which is safe."""
    kept = [not_(obligation.holds)]
    for condition in conjuncts(obligation.scope.condition):
        try:
            regions(condition)
        except Unsupported:
            continue
        kept.append(condition)
    return all(is_empty([*region, {heap: 1}]) for region in regions(and_(*kept)))


def _shape_of(state: State) -> Shape:
    (heap,) = state.variables
    if not all(_always_holds(heap, obligation) for obligation in state.obligations):
        raise Unsupported("the rules may raise an error")
    moves = []
    sequences = []
    none: list[Run] = []
    one: list[Run] = []
    for move in state.moves:
        parts = [part for (part,) in move.parts if isinstance(part, Term)]
        if len(parts) > 2:
            raise Unsupported("a move leaves more than two heaps")
        loops = move.scope.loops
        try:
            moves += move_regions(heap, [x.name for x in loops], move.scope.condition, parts)
        except Unsupported:
            if len(parts) != 1 or len(loops) != 1:
                raise
            listed = ListedTakes(heap, move.scope.guard, loops[0], parts[0])
            first_takes = listed.up_to(100)
            if listed.endless:
                sequences.append(listed)
                continue
            for runs, takes in zip((none, one), first_takes):
                runs.extend((take, take) for take in takes)
    none += takes_leaving("none", moves)
    one += takes_leaving("one", moves)
    if sequences and any(last is None for _, last in one):
        # Such a game can have a period, whose proof would look at the first listed takes only.
        raise Unsupported("listed takes beside all takes from some amount on")
    equal, unequal = (_merged(takes_leaving(left, moves)) for left in ("equal", "unequal"))
    if equal and equal != unequal:
        raise Unsupported("only some splits may be into equal heaps")
    return Shape(none, one, unequal, bool(unequal) and not equal, sequences)


def recognise(game: Game) -> Shape | None:
    """The game's shape: for every heap n >= 0, `moves(n)` gives exactly its moves, but for empty
    heaps, order and repeats. None if that cannot be shown.

    Requires an impartial game over one argument, with no `result`, `again` or `gain`.
    """
    try:
        states = list(lower(game).states.values())
        return _shape_of(states[0]) if len(states) == 1 else None
    except (Unsupported, RecursionError):
        return None

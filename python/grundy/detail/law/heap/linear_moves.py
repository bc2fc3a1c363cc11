"""The takes of moves whose loops, guards and parts are linear.

Describe a move by what it takes, t, and the heaps that it leaves, a and b (0 for no heap). The
moves fall into cells by which of a and b are 0 or equal. The game is take-and-break if, within
each cell, whether a move is allowed depends on t alone.
"""

from __future__ import annotations

from grundy.detail.law.guarded import Unsupported
from grundy.detail.law.heap.regions import (
    ONE,
    Linear,
    Region,
    bounding_box,
    combine,
    extreme,
    first_choice,
    is_covered,
    is_empty,
    linear,
    regions,
    replace,
    rewritten,
    shadow,
)
from grundy.detail.law.terms import ZERO, Term, and_, not_

# No name in the rules can clash with these. In a cell, x and y are any numbers from 0 on.
_T, _A, _B, _X, _Y = "take?", "a?", "b?", "x?", "y?"
_NOTHING: Linear = {}
_SOME: Linear = {_X: 1, ONE: 1}
_MORE: Linear = {_X: 1, _Y: 1, ONE: 2}
_CELLS = {
    "none": [(_NOTHING, _NOTHING)],
    "one": [(_SOME, _NOTHING), (_NOTHING, _SOME)],
    "equal": [(_SOME, _SOME)],
    "unequal": [(_SOME, _MORE), (_MORE, _SOME)],
}


def _in_new_variables(region: Region, heap: str, loops: list[str], parts: list[Linear]) -> Region:
    """`region` over t, a and b, with the heap and each loop variable eliminated exactly."""
    zeros = [combine((1, part), (-1, {name: 1})) for part, name in zip(parts, (_A, _B))]
    zeros.append({heap: 1, _T: -1, _A: -1, _B: -1})
    unsolved = []
    for name in [*loops, heap]:
        zero = next((form for form in zeros if abs(form.get(name, 0)) == 1), None)
        if zero is None:
            unsolved.append(name)
            continue
        zeros.remove(zero)
        value = combine((-zero[name], {**zero, name: 0}))
        zeros = [replace(form, name, value) for form in zeros]
        region = [replace(form, name, value) for form in region]
    region = region + zeros + [combine((-1, form)) for form in zeros]
    for name in unsolved:
        if any(abs(form.get(name, 0)) > 1 for form in region):
            raise Unsupported(f"the heaps left do not determine {name}")
        region = shadow(region, name)
    return region


def move_regions(heap: str, loops: list[str], condition: Term, parts: list[Term]) -> list[Region]:
    """The moves to at most two `parts` at each point where `condition` holds, over t, a and b."""
    if sum(part.size for part in parts) > 40:
        raise Unsupported("a part is too long")
    found = []
    choice = first_choice(*parts)
    if choice:
        node, test, then, otherwise = choice
        for case, value in ((test, then), (not_(test), otherwise)):
            chosen = [rewritten(part, node, value) for part in parts]
            found += move_regions(heap, loops, and_(condition, case), chosen)
        return found
    forms = [linear(part) for part in [*parts, ZERO, ZERO][:2]]
    for region in regions(condition):
        moves = _in_new_variables([*region, {heap: 1}], heap, loops, forms)
        if not all(is_empty([*moves, {part: -1, ONE: -1}]) for part in (_A, _B)):
            raise Unsupported("a move may leave a negative heap")
        found.append(moves)
    return found


def takes_leaving(left: str, moves: list[Region]) -> list[tuple[int, int | None]]:
    """The runs of takes of those `moves` that leave "none", "one", two "equal" or two "unequal"."""
    cell = [
        [*(replace(replace(form, _A, a), _B, b) for form in region), {_X: 1}, {_Y: 1}]
        for region in moves
        for a, b in _CELLS[left]
    ]
    runs = []
    for region in cell:
        on_take = shadow(shadow(region, _X), _Y)
        box = bounding_box(on_take)
        if box is None:
            continue
        first, last = box.get(_T, (None, None))
        if first is None or first < (1 if left in ("none", "one") else 0):
            raise Unsupported("a move need not make the heap smaller")
        box.update({_X: (0, None), _Y: (0, None)})
        lows = [extreme(form, box, largest=False) for form in region]
        whole = all(low is not None and low >= 0 for low in lows)
        if not whole and not is_covered([*on_take, {_X: 1}, {_Y: 1}], cell):
            raise Unsupported("whether a move is allowed depends on more than what it takes")
        runs.append((first, last))
    return runs

"""The takes of a move whose loops, guards and parts are linear.

Describe a move by what it takes, t, and the heaps that it leaves, a and b (0 for no heap). The
moves fall into cells by the signs and the order of a and b. The game is take-and-break if, within
each cell, whether a move is allowed depends on t alone.
"""

from __future__ import annotations

from collections.abc import Iterator

from grundy.detail.law.guarded import Unsupported
from grundy.detail.law.heap.regions import (
    ONE,
    Linear,
    Region,
    bounding_box,
    combine,
    extreme,
    first_choice,
    is_empty,
    linear,
    regions,
    replace,
    rewritten,
)
from grundy.detail.law.terms import ZERO, Term, and_, not_

# No name in the rules can clash with these. In a cell, x and y are any numbers from 0 on.
_T, _A, _B, _X, _Y = "take?", "a?", "b?", "x?", "y?"
_NOTHING: Linear = {}
_SOME: Linear = {_X: 1, ONE: 1}
_MORE: Linear = {_X: 1, _Y: 1, ONE: 2}
_CELLS = (
    ("none", _NOTHING, _NOTHING),
    ("one", _SOME, _NOTHING),
    ("one", _NOTHING, _SOME),
    ("equal", _SOME, _SOME),
    ("unequal", _SOME, _MORE),
    ("unequal", _MORE, _SOME),
)

# What is left ("none", "one", "equal" or "unequal"), the least take, and the largest if any.
Takes = tuple[str, int, "int | None"]


def _in_new_variables(region: Region, heap: str, loops: list[str], parts: list[Linear]) -> Region:
    """`region` over t, a and b, with each loop variable solved for."""
    zeros = [combine((1, part), (-1, {name: 1})) for part, name in zip(parts, (_A, _B))]
    zeros.append({heap: 1, _T: -1, _A: -1, _B: -1})
    for name in [*loops, heap]:
        zero = next((form for form in zeros if abs(form.get(name, 0)) == 1), None)
        if zero is None:
            raise Unsupported(f"the heaps left do not determine {name}")
        zeros.remove(zero)
        value = combine((-zero[name], {**zero, name: 0}))
        zeros = [replace(form, name, value) for form in zeros]
        region = [replace(form, name, value) for form in region]
    return region + zeros + [combine((-1, form)) for form in zeros]


def _takes_in_cell(region: Region, left: str, a: Linear, b: Linear) -> Takes | None:
    region = [replace(replace(form, _A, a), _B, b) for form in region]
    if is_empty([*region, {_X: 1}, {_Y: 1}]):
        return None
    on_take = bounding_box([form for form in region if form.keys() <= {_T, ONE}])
    assert on_take is not None
    first, last = on_take.get(_T, (None, None))
    box = {_T: (first, last), _X: (0, None), _Y: (0, None)}
    for form in region:
        least = extreme(form, box, largest=False)
        if least is None or least < 0:
            raise Unsupported("whether a move is allowed depends on more than what it takes")
    if first is None or first < (1 if left in ("none", "one") else 0):
        raise Unsupported("a move need not make the heap smaller")
    return left, first, last


def linear_takes(
    heap: str, loops: list[str], condition: Term, parts: list[Term]
) -> Iterator[Takes]:
    """The takes of the moves to at most two `parts` at each point where `condition` holds."""
    if sum(part.size for part in parts) > 40:
        raise Unsupported("a part is too long")
    choice = first_choice(*parts)
    if choice:
        node, test, then, otherwise = choice
        for case, value in ((test, then), (not_(test), otherwise)):
            chosen = [rewritten(part, node, value) for part in parts]
            yield from linear_takes(heap, loops, and_(condition, case), chosen)
        return
    forms = [linear(part) for part in [*parts, ZERO, ZERO][:2]]
    for region in regions(condition):
        moves = _in_new_variables([*region, {heap: 1}], heap, loops, forms)
        if not all(is_empty([*moves, {part: -1, ONE: -1}]) for part in (_A, _B)):
            raise Unsupported("a move may leave a negative heap")
        yield from filter(None, (_takes_in_cell(moves, *cell) for cell in _CELLS))

"""Why play ends: a tuple of quantities, compared from the left, that falls on every move.

A move is *falling* if some quantity falls from at least its floor while no earlier one rises.
Floors depend on the parameters alone, so no play has endlessly many falling moves in a row.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..guarded import Position
from ..terms import (
    FALSE,
    ZERO,
    Term,
    and_,
    conjuncts,
    const,
    from_linear,
    or_,
    substitute,
    var,
    variables,
)
from .obligations import Obligations
from .region import Region
from .samples import Sample, Samples, Step, playing
from .setting import Setting
from .total import compiled

_LONGEST = 4
_MAX_REPAIRS = 6
_MOVES_PER_STEP = 150


class Quantity(NamedTuple):
    terms: Mapping[Position, Term]  # by form
    floor: Term
    text: str


def falls(pairs: list[tuple[Term, Term, Term]]) -> Term:
    """For (before, after, floor) of each quantity in turn."""
    condition = FALSE
    for before, after, floor in reversed(pairs):
        condition = or_(and_(after < before, floor <= before), and_(after <= before, condition))
    return condition


def change(quantity: Quantity, step: Step, part: int) -> tuple[Term, Term, Term]:
    after = substitute(quantity.terms[step.forms[part]], step.bindings[part])
    return quantity.terms[step.state.form], after, quantity.floor


def _formulas(setting: Setting, samples: Samples) -> Iterator[Term]:
    names = list(
        dict.fromkeys(n for state in setting.game.states.values() for n in state.variables)
    )
    yield from (from_linear(dict.fromkeys(names, 1)),) if len(names) > 2 else ()
    for size in range(1, 4 if len(names) <= 4 else 2):
        for chosen in itertools.combinations(names, size):
            for signs in itertools.product((1, -1), repeat=size):
                yield from_linear(dict(zip(chosen, signs)))
    yield from_linear(dict.fromkeys(names, -1))
    for order in (names, names[::-1]):
        yield from_linear({name: weight for weight, name in enumerate(order, 1)})
    yield from (abs(var(name)) for name in names)
    yield sum((abs(var(name)) for name in names), ZERO)
    if len(names) <= 3:
        yield from (abs(var(a) - var(b)) for a, b in itertools.combinations(names, 2))
    for step in samples.all_steps():
        for guard in conjuncts(and_(playing(step.state), step.move.scope.guard)):
            if guard.op in ("<", "<=", ">", ">="):
                small, large = guard.args if "<" in guard.op else guard.args[::-1]
                yield large - small


def quantities(setting: Setting, samples: Samples) -> list[Quantity]:
    """The candidates, plainest first, each with the floor 0 and then with a far lower one."""
    sizes = sum((abs(var(name)) for name in setting.parameters), ZERO)
    deep = -(4 * sizes + (4 * max((abs(c) for c in setting.constants()), default=0) + 4))
    forms, found = list(setting.game.states), []
    for formula in dict.fromkeys(_formulas(setting, samples)):
        terms = {
            form: substitute(
                formula, {n: 0 for n in variables(formula) if n not in samples.names[form]}
            )
            for form in forms
        }
        found += [Quantity(terms, floor, str(formula)) for floor in (ZERO, deep)]
    for special in forms if len(forms) > 1 else ():
        terms = {form: const(int(form == special)) for form in forms}
        found.append(Quantity(terms, ZERO, f"being at {special}"))
    return found


def _fitted(
    candidates: list[Quantity], samples: Samples, moves: list[tuple[Step, Sample]]
) -> list[Quantity] | None:
    """Greedily, quantities under which all these moves are falling."""
    measure = {
        form: compiled([t for q in candidates for t in (q.terms[form], q.floor)], names)
        for form, names in samples.names.items()
    }
    edges = [
        (measure[step.state.form](*point[: len(step.names)]), measure[form](*target))
        for step, point in moves
        for form, target in step.targets(point)
    ]
    chosen: list[Quantity] = []
    while edges:
        best, left = None, edges
        for index, candidate in enumerate(candidates):
            i = 2 * index
            if all(after[i] <= before[i] for before, after in edges):
                rest = [(b, a) for b, a in edges if a[i] == b[i] or b[i] < b[i + 1]]
                if len(rest) < len(left):
                    best, left = candidate, rest
                if not rest:
                    break
        if best is None or len(chosen) == _LONGEST:
            return None
        chosen.append(best)
        edges = left
    return chosen


def find_rank(
    setting: Setting, samples: Samples, region: Region, obligations: Obligations
) -> list[Quantity] | None:
    """A rank, proved to fall on every move to every part, or None."""
    candidates, steps = quantities(setting, samples), samples.all_steps()
    moves = [(step, point) for step in steps for point in step.seen[:_MOVES_PER_STEP]]
    for _ in range(_MAX_REPAIRS):
        rank = _fitted(candidates, samples, moves)
        if rank is None:
            return None
        answers = []
        for step in steps:
            goal = and_(
                *(falls([change(q, step, part) for q in rank]) for part in range(len(step.forms)))
            )
            premise = and_(region[step.state.form], step.condition)
            answer = obligations.attempt(premise, goal, step.all_names, step.seen)
            if answer.point is not None:
                moves.append((step, tuple(answer.point.get(name, 0) for name in step.all_names)))
                break
            if not answer.proved:
                candidates = [q for q in candidates if not rank or q.terms is not rank[-1].terms]
                break
            answers.append(answer)
        else:
            for answer in answers:
                obligations.record("ends", f"every move lowers {describe(rank)}", answer)
            return rank
    return None


def describe(rank: list[Quantity]) -> str:
    texts = [quantity.text for quantity in rank]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)}), compared from the left"

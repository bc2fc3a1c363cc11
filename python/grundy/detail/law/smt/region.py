"""A set of positions that holds every start and that no move leaves.

Simple bounds that fit the samples are proposed, and those that a start or a move breaks are
dropped until the rest sustain each other (the Houdini algorithm of Flanagan and Leino).
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping

from ..guarded import Position, Unsupported, form_of, integers
from ..question import Span
from ..terms import (
    FALSE,
    ZERO,
    Term,
    and_,
    apply,
    conjuncts,
    eq,
    from_linear,
    linear,
    substitute,
    var,
    variables,
)
from .obligations import Obligations
from .samples import Samples
from .setting import Setting, span_bounds
from .solver import Answer
from .total import compiled

Region = dict[Position, Term]


def _hinted(setting: Setting, hints: Iterable[Span]) -> Iterator[Term]:
    yield from conjuncts(setting.domain)
    names = {name: var(name) for name in (*setting.parameters, *setting.hidden)}
    for span in hints:
        try:
            low, high = span_bounds(span, {**setting.question.fixed, **names})
        except Unsupported:
            continue
        yield from () if low is None else (low <= var(span.name),)
        yield from () if high is None else (var(span.name) <= high,)


def _proposed(setting: Setting, samples: Samples, form: Position) -> Iterator[Term]:
    names, points = samples.names[form], list(samples.positions[form])
    columns = {var(name): [point[i] for point in points] for i, name in enumerate(names)}
    near = {
        sign * c + step
        for c in (0, 1, *setting.constants())
        for sign in (1, -1)
        for step in (-1, 0, 1)
    }
    yield FALSE
    for x, column in columns.items():
        lows = {0, 1, min(column, default=0)} & near
        yield from (const <= x for const in map(ZERO.__add__, sorted(lows)))
        if column and max(column) in near:
            yield x <= max(column)
        period = functools.reduce(math.gcd, (value - column[0] for value in column), 0)
        if period > 1:
            yield eq(x % period, column[0] % period)
    for (x, xs), (y, ys) in itertools.permutations(columns.items(), 2):
        if x.name not in setting.parameters or y.name not in setting.parameters:
            gap = max((a - b for a, b in zip(xs, ys)), default=0)
            yield from (x <= y + step for step in (gap, 0) if abs(step) <= 2)
    for case in setting.start.cases:
        for part in (part for part in case.parts if form_of(part, setting.game.names) == form):
            for x, first in zip(integers(form), integers(part)):
                if set(variables(first)) <= set(setting.parameters):
                    yield from (x <= first, first <= x)


def _left_behind(samples: Samples, form: Position) -> Iterator[Term]:
    """The guards of moves that only shift variables, restated for the position after the move."""
    for step in samples.all_steps():
        for binding in (b for to, b in zip(step.forms, step.bindings) if to == form):
            shifts = {name: linear(term) or ({}, 0) for name, term in binding.items()}
            back = {name: var(name) - c for name, (own, c) in shifts.items() if own == {name: 1}}
            for guard in conjuncts(step.move.scope.guard):
                if (
                    guard.op in ("not", "or", "!=")
                    and binding.keys() & variables(guard) <= back.keys()
                ):
                    yield _tidied(substitute(guard, back))


def _tidied(term: Term) -> Term:
    form = None if term.is_condition else linear(term)
    return (
        from_linear(*form)
        if form
        else apply(term.op, *map(_tidied, term.args))
        if term.args
        else term
    )


def _candidates(
    setting: Setting, samples: Samples, form: Position, hints: list[Term]
) -> list[Term]:
    names = samples.names[form]
    proposed = dict.fromkeys(
        (*hints, *_proposed(setting, samples, form), *_left_behind(samples, form))
    )
    usable = [term for term in proposed if set(variables(term)) <= set(names)]
    values = compiled(usable, names)
    rows = [values(*point) for point in samples.positions[form]]
    return [term for i, term in enumerate(usable) if all(row[i] for row in rows)]


def _upheld(
    obligations: Obligations, premise: Term, candidates: list[Term], binding: Mapping[str, Term]
) -> tuple[list[Term], Answer]:
    """The candidates that may follow from `premise`, and the proof if all do."""
    goals = [substitute(candidate, binding) for candidate in candidates]
    answer = obligations.attempt(premise, and_(*goals))
    if answer.proved:
        return candidates, answer
    if answer.point is None:
        holds = [obligations.attempt(premise, goal).proved for goal in goals]
    else:
        point = {**dict.fromkeys(variables(*goals), 0), **answer.point}
        holds = compiled(goals, list(point))(*point.values())
    return [] if all(holds) else list(itertools.compress(candidates, holds)), answer


def find_region(
    setting: Setting, samples: Samples, obligations: Obligations, hints: Iterable[Span]
) -> Region:
    game, hinted = setting.game, list(_hinted(setting, hints))
    kept = {form: _candidates(setting, samples, form, hinted) for form in game.states}
    entries = [
        (None, and_(setting.domain, case.scope.guard), form_of(part, game.names), game.bind(part))
        for case in setting.start.cases
        for part in case.parts
    ]
    edges = [
        (step.state.form, step.condition, form, binding)
        for step in samples.all_steps()
        for form, binding in zip(step.forms, step.bindings)
    ]
    proofs: dict[tuple[int, Term, Term], Answer] = {}
    while True:
        found = []
        for index, (source, condition, form, binding) in enumerate((*entries, *edges)):
            premise = condition if source is None else and_(*kept[source], condition)
            key = (index, premise, and_(*kept[form]))
            if key not in proofs:
                upheld, answer = _upheld(obligations, premise, kept[form], binding)
                if not answer.proved:
                    kept[form] = upheld
                    break
                proofs[key] = answer
            found.append((source, proofs[key]))
        else:
            break
    for source, answer in found:
        if source is None:
            obligations.record("start", "each start lies in the region", answer)
        else:
            obligations.record("closed", "no move leaves the region", answer)
    return {form: and_(*candidates) for form, candidates in kept.items()}

"""Writes an automaton's answers as a Python function: in a known form if it has one."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..law import Claim
from . import layout
from .answers import Answers
from .forms import known_form, random_point
from .formulas import Translator
from .machines import machine
from .recurrence import recurrence

_LENGTHS = (2, 3, 5, 8, 13, 70)


def printed(answers: Answers, translator: Translator, arguments: Sequence[str]) -> Claim:
    """A claim that equals `answers` on their domain."""
    body = known_form(answers, translator) if answers.variables else None
    if body is None and len(arguments) == 1:
        body = recurrence(answers, translator, arguments[0])
    claim = layout.claim(answers.kind, arguments, body or machine(answers))
    run, generator = claim_function(claim), random.Random(0)
    for where in (answers.domain, answers.where(0)):
        for length in _LENGTHS:
            point = random_point(where, answers.variables, generator, length)
            value = None if point is None else answers.value(point)
            if point is not None and value is not None:
                assert run(point) == layout.answer(claim.kind, value), (claim, point)
    return claim


def named_values(point: Mapping[str, int]) -> dict[str, Any]:
    """The point with variables `a[0]`, `a[1]`, ..., in that order, joined into a tuple `a`."""
    values: dict[str, Any] = {}
    for variable, number in point.items():
        name, bracket, _ = variable.partition("[")
        values[name] = (*values.get(name, ()), number) if bracket else number
    return values


def claim_function(claim: Claim) -> Callable[[Mapping[str, int]], Any]:
    """What the claim's own text returns, as a function of a point."""
    namespace: dict[str, Any] = {}
    exec(claim.source, namespace)

    def run(point: Mapping[str, int]) -> Any:
        values = named_values(point)
        namespace.update({name: values[name] for name in values if name not in claim.arguments})
        return namespace[claim.function](*(values[name] for name in claim.arguments))

    return run

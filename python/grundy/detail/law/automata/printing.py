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
from .induction import GRADE
from .numeration import Base
from .recurrence import recurrence
from .relation import Relation, everything
from .search import LOSS

_LENGTHS = (2, 3, 5, 8, 13, 70)


def printed(answers: Answers, translator: Translator, arguments: Sequence[str]) -> Claim:
    """A claim that equals `answers` on their domain."""
    body = known_form(answers, translator) if answers.variables else None
    if body is None and len(arguments) == 1:
        body = recurrence(answers, translator, arguments[0])
    claim = layout.claim(answers.kind, arguments, body or _machine(answers))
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


def _machine(answers: Answers) -> list[str]:
    """The automaton itself, as a table and the loop that runs it."""
    kind = answers.kind
    relation = answers.where(LOSS) if kind == "wins" else answers.relation & answers.domain
    relation &= everything(relation.numeration, answers.variables)
    local = {
        name: layout.unused(name, answers.variables)
        for name in "table numbers weights weight letter digit state value found i".split()
    }
    rows = [layout.literal(row) for row in relation.dfa.rows]
    accepting = tuple(state for state, accepts in enumerate(relation.dfa.accepting) if accepts)
    tracks = [track for track in relation.tracks if track != GRADE]
    template = "\n".join(_reading(relation, kind, answers.coding, accepting))
    return [
        f"# An automaton reads the digits in {relation.numeration.name}, highest first.",
        *layout.listing(f"{local['table']} = ", rows),
        f"{local['numbers']} = [{', '.join(tracks)}]",
        *template.format(**local).splitlines(),
    ]


def _reading(relation: Relation, kind: str, coding: str, accepting: tuple[int, ...]) -> list[str]:
    """The lines that run the table, with each local name in braces."""
    numeration = relation.numeration
    radix = numeration.radix
    following = (
        f"{{weights}}[-1] * {radix}" if isinstance(numeration, Base) else "sum({weights}[-2:])"
    )
    spare = "" if kind == "wins" else f" * {numeration.count(relation.states + 1)}"
    lines = [
        f"{{weights}} = [1, {radix}]",
        f"while {{weights}}[-1] <= max([1, *{{numbers}}]){spare}:",
        f"    {{weights}}.append({following})",
        "{state} = 0" if kind == "wins" else "{found} = {{0: 0}}  # the value so far, by state",
        "for {weight} in reversed({weights}):",
        f"    {{letter}} = sum({{digit}} // {{weight}} * {radix}**{{i}}"
        " for {i}, {digit} in enumerate({numbers}))",
        "    {numbers} = [{digit} % {weight} for {digit} in {numbers}]",
    ]
    if kind == "wins":
        step = "    {state} = {table}[{state}][{letter}]"
        return [*lines, step, f"return {{state}} not in {accepting}"]
    assert relation.tracks[0] == GRADE
    lines += [
        "    {found} = {{",
        f"        {{table}}[{{state}}][{{letter}} * {radix} + {{digit}}]:"
        " {value} + {digit} * {weight}",
        "        for {state}, {value} in {found}.items()",
        f"        for {{digit}} in range({radix})",
        "    }}",
    ]
    accepted = f"({{found}}[{{state}}] for {{state}} in {accepting} if {{state}} in {{found}})"
    if coding == "outcome":
        return [*lines, f'return ("loss", "draw", "win")[next({accepted}, 2)]']
    return [*lines, f"return next{accepted}" + (".bit_length() - 1" if coding == "power" else "")]

"""Prints a law of one number as a recurrence such as g(n) = f(n % 2, g(n // 2))."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..terms import and_, eq, var
from . import layout
from .answers import Answers
from .formulas import Translator
from .numeration import Base

_FITTED = 600
_MAX_FIRST_VALUES = 20
_MAX_VALUES = 6

_Rule = Mapping[int, Mapping[int, int]]
"""From a remainder and the value at the quotient, to the value."""


def recurrence(answers: Answers, translator: Translator, argument: str) -> list[str] | None:
    """The body of a claim that calls itself, if such a one is right on the whole domain."""
    numeration = translator.numeration
    least = answers.domain.example()
    if answers.variables != (argument,) or not isinstance(numeration, Base) or least is None:
        return None
    low = least.get(argument, 0)
    table = {n: answers.value({argument: n}) for n in range(low, _FITTED)}
    values = {n: value for n, value in table.items() if value is not None}
    if low > _MAX_FIRST_VALUES or len(values) < len(table):
        return None
    if len(set(values.values())) > _MAX_VALUES:
        return None
    base = numeration.base
    for divisor, modulus in ((d, base**e) for e in (1, 2, 3) for d in (base, base * base)):
        for first in range(max(low * divisor, 1), _MAX_FIRST_VALUES + 1):
            rule = _fit(values, divisor, modulus, first) if modulus <= 10 else None
            if rule and _holds(answers, translator, rule, divisor, modulus, first):
                early = [values[n] for n in range(low, first)]
                return _lines(answers.kind, argument, rule, divisor, modulus, low, early)
    return None


def _fit(values: Mapping[int, int], divisor: int, modulus: int, first: int) -> _Rule | None:
    rule: dict[int, dict[int, int]] = {}
    for n in range(first, _FITTED):
        by_value = rule.setdefault(n % modulus, {})
        if by_value.setdefault(values[n // divisor], values[n]) != values[n]:
            return None
    return rule


def _holds(
    answers: Answers, translator: Translator, rule: _Rule, divisor: int, modulus: int, first: int
) -> bool:
    """Whether the rule gives each point from `first` on its value, from a point of the domain."""
    (name,) = answers.variables
    n = var(name)
    unexplained = answers.domain & translator.condition(n >= first)
    for remainder, by_value in rule.items():
        residue = translator.condition(and_(n >= first, eq(n % modulus, remainder)))
        for before, after in by_value.items():
            caused = residue & translator.at(answers.where(before), {name: n // divisor})
            unexplained -= caused & answers.where(after)
    return unexplained.is_empty()


def _lines(
    kind: str, name: str, rule: _Rule, divisor: int, modulus: int, low: int, early: Sequence[int]
) -> list[str]:
    first = [layout.literal(layout.answer(kind, value)) for value in early]
    index = f"{name} - {low}" if low else name
    lines = [f"if {name} < {low + len(early)}:"]
    if len(set(first)) == 1:
        lines.append(f"    return {first[0]}")
    else:
        lines += [f"    {line}" for line in layout.listing("return ", first, after=f"[{index}]")]
    call = f"claim_{kind}({name} // {divisor})"
    cases: dict[str, list[int]] = {}
    for remainder in sorted(rule):
        cases.setdefault(_expression(kind, rule[remainder], call), []).append(remainder)
    *tested, last = sorted(cases, key=lambda expression: call in expression)
    for expression in tested:
        remainders = cases[expression]
        test = f"== {remainders[0]}" if len(remainders) == 1 else f"in {tuple(remainders)}"
        lines += [f"if {name} % {modulus} {test}:", f"    return {expression}"]
    return [*lines, f"return {last}"]


def _expression(kind: str, by_value: Mapping[int, int], call: str) -> str:
    """What to return, given that `call` returns one of the keys."""
    shown = {
        layout.literal(layout.answer(kind, before)): layout.literal(layout.answer(kind, after))
        for before, after in sorted(by_value.items())
    }
    results = list(shown.values())
    if len(set(results)) == 1:
        return results[0]
    if all(before == after for before, after in shown.items()):
        return call
    if kind == "wins":
        return f"not {call}"
    for before, after in shown.items():
        others = {result for key, result in shown.items() if key != before}
        if len(others) == 1:
            return f"{after} if {call} == {before} else {others.pop()}"
    return f"{{{', '.join(f'{before}: {after}' for before, after in shown.items())}}}[{call}]"

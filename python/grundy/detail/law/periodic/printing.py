"""Writes a repeating table as a Python function."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Sequence

from ..automata import layout
from ..automata.printing import claim_function
from ..automata.search import WIN
from ..law import Claim
from .pattern import Axis, Pattern, Point

_FEW_EXCEPTIONS = 2
_LONG_CYCLE = 24


def printed(
    pattern: Pattern, kind: str, variables: Sequence[str], arguments: Sequence[str]
) -> Claim:
    """A claim that equals the pattern. It repeats by its form, and is run over two periods."""
    if len(variables) == 1 and pattern.axes[0].period:
        body = _sequence(pattern, kind, variables[0])
    else:
        body = _grid(pattern, kind, variables)
    claim = layout.claim(kind, arguments, body)
    run = claim_function(claim)
    for point in pattern.cells:
        for at in (point, tuple(n + axis.period for n, axis in zip(point, pattern.axes))):
            assert run(dict(zip(variables, at))) == layout.answer(kind, pattern.value(at)), claim
    return claim


def _sequence(pattern: Pattern, kind: str, name: str) -> list[str]:
    low, start, period = pattern.axes[0]
    saltus = pattern.saltus
    # What the repeating part would be at 0 .. period - 1, had it begun there.
    cycle = [pattern.value([r + start * period]) - saltus * start for r in range(period)]
    early = {n: pattern.value([n]) for n in range(low, start)}
    odd = {n: v for n, v in early.items() if v != cycle[n % period] + saltus * (n // period)}
    if kind == "wins":
        return _wins(name, odd, cycle)
    return _exceptions(kind, name, early, odd) + _cycle(kind, name, cycle, saltus)


def _nested(kind: str, name: str, cycle: list[int]) -> list[str] | None:
    """A long cycle that nearly repeats within itself, as a law of the remainder."""
    if len(cycle) <= _LONG_CYCLE:
        return None
    for period in range(2, min(len(cycle) // 4, _LONG_CYCLE)):
        inner = [Counter(cycle[r::period]).most_common(1)[0][0] for r in range(period)]
        odd = {n: value for n, value in enumerate(cycle) if value != inner[n % period]}
        if len(odd) * _LONG_CYCLE <= 2 * len(cycle):
            rest = layout.unused("rest", [name])
            first = f"{rest} = {name} % {len(cycle)}"
            if kind == "wins":
                return [first, *_wins(rest, odd, inner)]
            listed = _exceptions(kind, rest, dict(enumerate(cycle)), odd)
            return [first, *listed, *_cycle(kind, rest, inner, 0)]
    return None


def _shown(kind: str, value: int) -> str:
    return layout.literal(layout.answer(kind, value))


def _exceptions(kind: str, name: str, early: dict[int, int], odd: dict[int, int]) -> list[str]:
    if len(odd) <= _FEW_EXCEPTIONS:
        return [
            line
            for n, value in odd.items()
            for line in (f"if {name} == {n}:", f"    return {_shown(kind, value)}")
        ]
    if 3 * len(odd) < len(early):
        table = layout.unused("exceptions", [name])
        items = [f"{n}: {_shown(kind, value)}" for n, value in odd.items()]
        lines = layout.listing(f"{table} = ", items, "{}")
        return [*lines, f"if {name} in {table}:", f"    return {table}[{name}]"]
    index = f"[{name} - {min(early)}]" if min(early) else f"[{name}]"
    lines = layout.listing(
        "return ", [_shown(kind, value) for value in early.values()], after=index
    )
    return [f"if {name} < {max(early) + 1}:", *(f"    {line}" for line in lines)]


def _cycle(kind: str, name: str, cycle: list[int], saltus: int) -> list[str]:
    period = len(cycle)
    remainder = f"{name} % {period}"
    rise = ""
    if saltus and saltus % period == 0:
        slope = saltus // period
        rise = name if slope == 1 else f"{slope} * {name}"
        cycle = [value - slope * r for r, value in enumerate(cycle)]
    elif saltus:
        rise = f"{name} // {period}" + f" * {saltus}" * (saltus != 1)
    if len(set(cycle)) == 1 and rise:
        return [f"return {rise}" + f" {'+-'[cycle[0] < 0]} {abs(cycle[0])}" * (cycle[0] != 0)]
    before = f"return {rise} + " if rise else "return "
    if len(set(cycle)) == 1:
        return [before + _shown(kind, cycle[0])]
    if kind == "grundy":
        shift = cycle[0]
        if cycle == [(r + shift) % period for r in range(period)]:
            return [before + (f"({name} + {shift}) % {period}" if shift else remainder)]
        run = max(cycle.count(0), 1)
        if cycle == [r // run for r in range(period)]:
            return [f"{before}{remainder} // {run}"]
    nested = None if rise else _nested(kind, name, cycle)
    return nested or layout.listing(
        before, [_shown(kind, value) for value in cycle], after=f"[{remainder}]"
    )


def _wins(name: str, odd: dict[int, int], cycle: list[int]) -> list[str]:
    losing = [r for r, value in enumerate(cycle) if value != WIN]
    winning = [r for r, value in enumerate(cycle) if value == WIN]
    if len(cycle) == 1 and odd:
        return _membership("return ", name, list(odd), bool(losing))
    lines = []
    for wins in (True, False):
        numbers = [n for n, value in odd.items() if (value == WIN) == wins]
        if numbers:
            lines += [*_membership("if ", name, numbers, True, ":"), f"    return {wins}"]
    if len(cycle) == 1:
        return [f"return {bool(winning)}"]
    fewer = min(losing, winning, key=len)
    nested = _nested("wins", name, cycle) if len(fewer) > _FEW_EXCEPTIONS else None
    return lines + (
        nested or _membership("return ", f"{name} % {len(cycle)}", fewer, fewer is winning)
    )


def _membership(
    before: str, subject: str, numbers: list[int], inside: bool, after: str = ""
) -> list[str]:
    if len(numbers) == 1:
        return [f"{before}{subject} {'==' if inside else '!='} {numbers[0]}{after}"]
    test = f"{before}{subject} {'in' if inside else 'not in'} "
    return layout.listing(test, list(map(str, numbers)), after=after)


def _grid(pattern: Pattern, kind: str, variables: Sequence[str]) -> list[str]:
    if not variables:
        return [f"return {_shown(kind, pattern.cells[()])}"]
    table = layout.unused("values", variables)

    def nested(point: Point, before: str, after: str) -> list[str]:
        points = [(*point, n) for n in pattern.axes[len(point)].numbers]
        if len(point) + 1 == len(variables):
            items = [_shown(kind, pattern.cells[inner]) for inner in points]
            return layout.listing(before, items, after=after)
        inner = itertools.chain.from_iterable(nested(inner, "", ",") for inner in points)
        return [f"{before}(", *(f"    {line}" for line in inner), f"){after}"]

    lines = nested((), f"{table} = ", "")
    indices = []
    for place, (name, axis) in enumerate(zip(variables, pattern.axes)):
        index = _index(name, axis)
        if " if " in index:
            local = layout.unused("ijklmnop"[place], variables)
            lines.append(f"{local} = {index}")
            index = local
        indices.append(f"[{index}]")
    rises = (
        f" + max({name} - {axis.start}, 0) // {axis.period} * {pattern.saltus}"
        for name, axis in zip(variables, pattern.axes)
        if pattern.saltus and axis.period
    )
    return [*lines, f"return {table}{''.join(indices)}{''.join(rises)}"]


def _index(name: str, axis: Axis) -> str:
    low, start, period = axis
    direct = f"{name} - {low}" if low else name
    if not period:
        return direct
    if start == low:
        return f"({direct}) % {period}" if low else f"{name} % {period}"
    return f"{direct} if {name} < {start} else {start - low} + ({name} - {start}) % {period}"

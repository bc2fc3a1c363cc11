"""Bounds on the result of Python's integer operators, given bounds on their operands."""

from __future__ import annotations

from math import inf
from typing import Any

from grundy.detail.contest.emit.cpp.types import Type, integer

_FAR = 1 << 300  # past any machine integer, and still cheap to multiply


def _between(*values: Any) -> Type:
    low, high = min(values), max(values)
    return integer(
        -inf if low < -_FAR else min(low, _FAR), inf if high > _FAR else max(high, -_FAR)
    )


def magnitude(of: Type) -> Any:
    return max(abs(of.low), abs(of.high))


def _power(base: Any, exponent: Any) -> Any:
    return base if base <= 1 else inf if base == inf or exponent > 300 else base ** max(exponent, 0)


def _product(a: Type, b: Type) -> Type:
    return _between(*(x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)))


def _quotient(a: Type, b: Type) -> Type:
    if a.low >= 0 and b.low >= 0:
        low = 0 if b.high == inf else a.low // max(b.high, 1)
        return integer(low, inf if a.high == inf else a.high // max(b.low, 1))
    return integer(-magnitude(a), magnitude(a))


def _bitwise(operator: str, a: Type, b: Type) -> Type:
    if operator == "&" and max(a.low, b.low) >= 0:
        return integer(0, min(side.high for side in (a, b) if side.low >= 0))
    most = max(max(side.high, -side.low - 1) for side in (a, b))
    top = inf if most == inf else 1 << most.bit_length()
    return integer(0 if min(a.low, b.low) >= 0 else -top, top - 1)


def result_of(operator: str, a: Type, b: Type) -> Type:
    if operator == "+":
        return _between(a.low + b.low, a.high + b.high)
    if operator == "-":
        return _between(a.low - b.high, a.high - b.low)
    if operator == "*":
        return _product(a, b)
    if operator == "//":
        return _quotient(a, b)
    if operator == "%":
        high = max(b.high - 1, 0)
        return integer(min(b.low + 1, 0), min(high, a.high) if a.low >= 0 else high)
    if operator in ("<<", ">>"):
        scale = _between(1 << min(max(b.low, 0), 301), _power(2, b.high))
        return _product(a, scale) if operator == "<<" else _quotient(a, scale)
    if operator == "**":
        most = max(_power(magnitude(a), b.high), 1)
        exact = a.low == a.high > 0 and b.low == b.high > 0 and most != inf
        return _between(most if exact else min(a.low, 1) if a.low >= 0 else -most, most)
    return _bitwise(operator, a, b)

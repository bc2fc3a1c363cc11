"""Interval arithmetic on terms. A condition lies in (0, 0), (1, 1) or, if undecided, (0, 1)."""

from __future__ import annotations

from collections.abc import Mapping

from ..guarded import Unsupported
from ..terms import FUNCTIONS, Term

Range = tuple[int, int]

_LARGEST_EXPONENT = 64


class Undefined(Exception):
    """The term might raise somewhere in these ranges."""


def enclose(term: Term, ranges: Mapping[str, Range]) -> Range:
    """Bounds on `term`, both attained when every range is a single number."""
    op = term.op
    if not term.args:
        return ranges[term.name] if op == "var" else (int(term.value), int(term.value))
    if op in ("and", "or"):
        return _connective(term, ranges)
    low, high = first = enclose(term.args[0], ranges)
    if op == "if":
        branches = [enclose(term.args[2 - taken], ranges) for taken in {low, high}]
        return min(low for low, _ in branches), max(high for _, high in branches)
    if op == "not":
        return 1 - high, 1 - low
    return _apply(op, [first, *(enclose(other, ranges) for other in term.args[1:])])


def _connective(term: Term, ranges: Mapping[str, Range]) -> Range:
    decisive = int(term.op == "or")
    found = (1 - decisive, 1 - decisive)
    for argument in term.args:
        low, high = enclose(argument, ranges)
        if low == high == decisive:
            return low, high
        found = found if low == high else (0, 1)
    return found


def _apply(op: str, operands: list[Range]) -> Range:
    function = FUNCTIONS[op]
    (low, high), (least, most) = operands[0], operands[-1]
    if op in ("**", "<<", ">>") and not 0 <= least <= most <= _LARGEST_EXPONENT:
        raise Undefined
    if (op in ("//", "%") and least <= 0 <= most) or (op == "isqrt" and low < 0):
        raise Undefined
    if low == high and least == most:
        value = int(function(*(number for number, _ in operands)))
        return value, value
    if op in ("==", "!="):
        apart = int(op == "!=")
        return (apart, apart) if high < least or most < low else (0, 1)
    if op == "**" and low < 0:
        size = int(max(-low, high) ** most)
        return -size, size
    if op == "abs":
        return max(low, -high, 0), max(high, -low)
    if op == "%" and least == most and low // most == high // most:
        return low % most, high % most
    if op == "%":
        return (0, most - 1) if least > 0 else (least + 1, 0)
    # The rest are monotone in each operand while the other is held, so a corner is extreme.
    if op in ("neg", "isqrt") or (op == "bit_length" and low >= 0):
        values = [function(low), function(high)]
    elif op in ("+", "-", "*", "//", "**", "min", "max", "<", "<=", ">", ">=", "<<", ">>"):
        values = [int(function(a, b)) for a in (low, high) for b in (least, most)]
    else:
        raise Unsupported(f"no bounds are known for {op}")
    return min(values), max(values)

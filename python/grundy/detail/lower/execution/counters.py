"""Loops that count until a test fails, as loops over a range that is known beforehand."""

from __future__ import annotations

import ast
from typing import NamedTuple

from ..guarded import Loop
from ..terms import ZERO, Term, and_, apply, maximum, minimum, not_, var, variables
from .path import Path
from .values import Entry

_UPDATES = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.LShift: "<<"}


class Limit(NamedTuple):
    """The test holds exactly where `guard` does and the counter has not passed `last`."""

    guard: Term
    last: Term


def update_of(statement: ast.stmt) -> tuple[str, str, ast.expr] | None:
    """(counter, operator, amount) of `t += 1`, `t = t * 2` and the like."""
    target: ast.expr
    if isinstance(statement, ast.AugAssign):
        target, op, amount = statement.target, statement.op, statement.value
    elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.BinOp):
        target, op, amount = statement.targets[0], statement.value.op, statement.value.right
        if len(statement.targets) > 1 or ast.unparse(statement.value.left) != ast.unparse(target):
            return None
    else:
        return None
    known = isinstance(target, ast.Name) and type(op) in _UPDATES
    return (ast.unparse(target), _UPDATES[type(op)], amount) if known else None


def leading_break(body: list[ast.stmt]) -> ast.expr | None:
    """The test of a first statement `if test: break`."""
    first = body[0] if body else None
    if isinstance(first, ast.If) and not first.orelse and isinstance(first.body[0], ast.Break):
        return first.test
    return None


def _split(term: Term, atom: Term, counter: str) -> tuple[int, Term] | None:
    """(c, rest) with term = c * atom + rest, and no counter in the rest."""
    if term == atom or counter not in variables(term):
        return (1, ZERO) if term == atom else (0, term)
    parts = [_split(arg, atom, counter) for arg in term.args]
    if term.op not in ("+", "-", "*", "neg") or parts[0] is None or parts[-1] is None:
        return None
    (c, rest), (d, other) = parts[0], parts[-1]
    if term.op == "neg":
        return -c, -rest
    if term.op != "*":
        return (c + d, rest + other) if term.op == "+" else (c - d, rest - other)
    factor, scaled = (term.args[0], parts[-1]) if c == 0 else (term.args[1], parts[0])
    if factor.op != "int":
        return None
    return factor.value * scaled[0], ZERO if scaled[1] == ZERO else factor * scaled[1]


def _most(comparison: Term, atom: Term, counter: str) -> tuple[int, Term] | None:
    """(c, bound) such that the comparison says c * atom <= bound."""
    if comparison.op not in ("<", "<=", ">", ">="):
        return None
    sides = comparison.args if "<" in comparison.op else comparison.args[::-1]
    small, large = (_split(side, atom, counter) for side in sides)
    if small is None or large is None:
        return None
    return small[0] - large[0], large[1] - small[1] - int("=" not in comparison.op)


def _all_of(test: Term) -> list[Term]:
    if test.op == "not" and test.args[0].op == "or":
        return [part for each in test.args[0].args for part in _all_of(not_(each))]
    return [part for each in test.args for part in _all_of(each)] if test.op == "and" else [test]


def limit_of(test: Term, counter: Term, start: Term, ascending: bool) -> Limit | None:
    """How far a counter gets from `start` while `test` holds, if that is plain to see."""
    guards, ends = [], []
    for part in _all_of(test):
        if counter.name not in variables(part):
            guards.append(part)
            continue
        found = _most(part, counter, counter.name)
        if found is not None and found[0] != 0 and (found[0] > 0) == ascending:
            ends.append(found[1] // found[0] if ascending else -(found[1] // -found[0]))
            continue
        squares = (_most(part, atom, counter.name) for atom in (counter * counter, counter**2))
        found = next((each for each in squares if each is not None), None)
        if (
            found is None
            or found[0] <= 0
            or not (ascending and start.op == "int" and start.value >= 0)
        ):
            return None
        guards.append(found[1] >= 0)
        ends.append(apply("isqrt", found[1] // found[0]))
    if not ends:
        return None
    last = ends[0]
    for end in ends[1:]:
        last = minimum(last, end) if ascending else maximum(last, end)
    return Limit(and_(*guards), last)


def powers(path: Path, start: Term, factor: Term, last: Term) -> Entry:
    """start, start * factor and so on, up to `last`."""
    path.require(and_(start >= 1, factor >= 2), "a loop that multiplies does not grow")
    exponent = var(path.fresh("exponent"))
    item = start * factor**exponent
    return (Loop(exponent.name, ZERO, apply("bit_length", last)), item <= last), item

"""What some conditions imply, by linear arithmetic: enough to tell where an index lies.

A comparison is decided if its negation leaves no rational solution (Fourier-Motzkin elimination).
Any subterm that is not linear counts as a variable, with what is known of `min`, `max`, `if` and
division by a constant.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable

from ..terms import COMPARISONS, FALSE, TRUE, ZERO, Term, and_, apply, const, eq, if_, not_, or_

Sum = tuple[dict[Term, int], int]
"""The factors of the terms that are no sums or multiples, and a constant."""

_MAX_SPLITS = 5
_MAX_ROWS = 120
_LARGEST_TERM = 3000


def _combined(a: int, first: Sum, b: int, second: Sum) -> Sum:
    factors = {x: a * first[0].get(x, 0) + b * second[0].get(x, 0) for x in first[0] | second[0]}
    return {x: factor for x, factor in factors.items() if factor}, a * first[1] + b * second[1]


def as_sum(term: Term) -> Sum:
    if term.op == "int":
        return {}, term.value
    if term.op in ("+", "-", "neg", "*"):
        left, right = as_sum(ZERO if term.op == "neg" else term.args[0]), as_sum(term.args[-1])
        if term.op != "*":
            return _combined(1, left, 1 if term.op == "+" else -1, right)
        if not left[0]:
            return _combined(0, left, left[1], right)
        if not right[0]:
            return _combined(right[1], left, 0, right)
    return {term: 1}, 0


def tidied(term: Term) -> Term:
    """One spelling for all sums that are plainly equal."""
    factors, constant = as_sum(term)
    total = ZERO
    for x in sorted(factors, key=lambda each: (factors[each] < 0, repr(each))):
        total = total + factors[x] * x if factors[x] > 0 else total - -factors[x] * x
    return total + constant


def _definition(x: Term) -> Term:
    if x.op in ("min", "max"):
        bounds = [x <= each if x.op == "min" else x >= each for each in x.args]
        return and_(*bounds, or_(*(eq(x, each) for each in x.args)))
    if x.op == "if":
        test, then, otherwise = x.args
        return or_(and_(test, eq(x, then)), and_(not_(test), eq(x, otherwise)))
    if x.op in ("//", "%") and x.args[1].op == "int" and x.args[1].value > 0:
        number, divisor = x.args
        if x.op == "%":
            return eq(x, number - divisor * (number // divisor))
        return and_(divisor * x <= number, number < divisor * x + divisor)
    return TRUE


def _has_no_solution(rows: list[Sum]) -> bool:
    """Each row says that its sum is not negative."""
    while len(rows) <= _MAX_ROWS:
        if any(constant < 0 for factors, constant in rows if not factors):
            return True
        rows = [_tightened(row) for row in rows if row[0]]
        if not rows:
            return False
        x = next(iter(rows[0][0]))
        below = [row for row in rows if row[0].get(x, 0) > 0]
        above = [row for row in rows if row[0].get(x, 0) < 0]
        rows = [row for row in rows if x not in row[0]]
        rows += [_combined(-b[0][x], a, a[0][x], b) for a in below for b in above]
    return False


def _tightened(row: Sum) -> Sum:
    common = math.gcd(*row[0].values())
    return {x: factor // common for x, factor in row[0].items()}, row[1] // common


def _rows_of(comparison: Term) -> list[Sum]:
    left, right = comparison.args
    if comparison.op == "==":
        return [as_sum(left - right), as_sum(right - left)]
    gap = right - left if "<" in comparison.op else left - right
    return [as_sum(gap if "=" in comparison.op else gap - 1)]


def _is_contradictory(
    conditions: Iterable[Term], rows: list[Sum], choices: list[Term], seen: set[Term], splits: int
) -> bool:
    """`choices` are disjunctions, and `seen` the terms whose definitions have been added."""
    rows, choices, seen, pending = list(rows), list(choices), set(seen), list(conditions)
    for each in pending:
        if each == FALSE:
            return True
        if each.op == "not" and each.args[0].op in ("and", "or"):
            dual = or_ if each.args[0].op == "and" else and_
            pending.append(dual(*map(not_, each.args[0].args)))
        elif each.op == "and":
            pending += each.args
        elif each.op == "or":
            choices.append(each)
        elif each.op == "!=":
            choices.append(or_(apply("<", *each.args), apply(">", *each.args)))
        elif each.op in COMPARISONS:
            rows += _rows_of(each)
            pending += [_definition(x) for x in rows[-1][0] if x not in seen]
            seen.update(rows[-1][0])
    if _has_no_solution(rows):
        return True
    return bool(choices and splits) and all(
        _is_contradictory([case], rows, choices[1:], seen, splits - 1) for case in choices[0].args
    )


@functools.lru_cache(4096)
def _excludes(known: tuple[Term, ...], condition: Term) -> bool:
    if not_(condition) in known:
        return True
    return _is_contradictory([condition, *reversed(known)], [], [], set(), _MAX_SPLITS)


class Facts:
    """Conditions that are known to hold."""

    def __init__(self, *known: Term) -> None:
        self._known = known

    def given(self, *more: Term) -> Facts:
        return Facts(*self._known, *more)

    def imply(self, condition: Term) -> bool:
        return condition == TRUE or _excludes(self._known, not_(condition))

    def simplified(self, term: Term) -> Term:
        """A term of the same value wherever they hold, with its indices tidied."""
        if not term.args or term.size > _LARGEST_TERM:
            return term
        if term.op == "if":
            test = self.simplified(term.args[0])
            if test.op == "bool":
                return self.simplified(term.args[1 if test.value else 2])
            then, otherwise = self.given(test), self.given(not_(test))
            return if_(test, then.simplified(term.args[1]), otherwise.simplified(term.args[2]))
        if term.op == "item":
            return apply("item", term.args[0], tidied(self.simplified(term.args[1])))
        facts, parts = self, []
        for each in term.args:
            parts.append(facts.simplified(each))
            if term.op in ("and", "or"):
                facts = facts.given(parts[-1] if term.op == "and" else not_(parts[-1]))
        return self._decided(apply(term.op, *parts))

    def _decided(self, term: Term) -> Term:
        if term.op == "^" and term.args[0] == ZERO:
            return term.args[1]
        if term.op in ("min", "max"):
            for least, most in (term.args, term.args[::-1]):
                if self.imply(least <= most):
                    return least if term.op == "min" else most
        elif term.is_condition and term.op != "bool":
            for truth in (True, False):
                if self.imply(term if truth else not_(term)):
                    return const(truth)
        return term

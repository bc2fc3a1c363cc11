"""Laws that refer to their own value at a smaller argument: `g(2n + 1) = g(n)` and the like."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import eq
from typing import Any

from grundy.detail.law.guess.cases import (
    constant_results,
    covers,
    everything,
    literals_of,
    residues,
    shortlist,
    term_results,
)
from grundy.detail.law.guess.decisions import as_formula, decision_list
from grundy.detail.law.guess.evidence import FIT, Evidence, Rows, Table
from grundy.detail.law.guess.formula import SELF, Formula
from grundy.detail.law.guess.literals import Literal, against_constants, bits, count
from grundy.detail.law.guess.rules import Result
from grundy.detail.law.guess.term_enumerator import QUOTIENTS, Term, TermEnumerator, leaves

_LARGEST_DIVISOR = 32
_FAR = 10**15


def recurrence(evidence: Evidence, axis: int, max_rules: int) -> Formula | None:
    """A recurrence on `evidence.names[axis]` that ends in few steps even far out."""
    for by_one in (False, True) if evidence.numeric else (False,):

        def attempt(by_one: bool = by_one) -> Formula | None:
            formula = _fit(evidence, axis, by_one, max_rules)
            return formula if formula and _is_quick(formula, evidence, axis) else None

        found = evidence.refined(attempt, attempt())
        if found:
            return found
    return None


def _is_quick(formula: Formula, evidence: Evidence, axis: int) -> bool:
    function = formula.function(evidence.names)
    point = list(next(iter(evidence.level(FIT))))
    try:
        for point[axis] in range(_FAR, _FAR + 12):
            function(*point)
    except (ArithmeticError, RecursionError):
        return False
    return True


def _earlier(table: Table, axis: int, steps: Sequence[int], known: Rows) -> list[Any]:
    """The value at each row's smaller argument, or None where there is none."""
    return [
        known.get((*point[:axis], step, *point[axis + 1 :])) if step < point[axis] else None
        for point, step in zip(table.points, steps)
    ]


def _call(names: Sequence[str], axis: int, step: Term) -> Term:
    arguments = ", ".join([*names[:axis], step.text, *names[axis + 1 :]])
    return Term(f"{SELF}({arguments})", step.cost + 1)


def _steps(signature: Table, axis: int) -> Iterator[tuple[Sequence[int], Term]]:
    """Smaller arguments to try, each of which takes away a share of the whole."""
    name = signature.names[axis]
    own = [point[axis] for point in signature.points]
    last = signature.points[-1]
    far = Table(signature.names, {(*last[:axis], _FAR, *last[axis + 1 :]): None})
    for divisor in range(2, _LARGEST_DIVISOR + 1):
        for up in (0, divisor - 1):
            text = f"(({name} + {up}) // {divisor})" if up else f"({name} // {divisor})"
            yield [(x + up) // divisor for x in own], Term(text, 2 + bool(up) + (divisor > 3))
    for column, term in TermEnumerator(
        signature, leaves(signature.names), QUOTIENTS, 12_000
    ).grow():
        if "//" in term.text and name in term.text and all(map(int.__le__, column, own)):
            if _FAR // 1000 < (far.column(term.text) or [0])[0] < _FAR - _FAR // 1000:
                yield column, term


def _fit(evidence: Evidence, axis: int, by_one: bool, max_rules: int) -> Formula | None:
    names, known = evidence.names, evidence.known()
    signature, table = evidence.table(60), evidence.table(900)
    name = names[axis]
    candidates = [
        Result(bits(map(eq, _earlier(signature, axis, column, known), signature.values)), *term)
        for column, term in _steps(signature, axis)
    ]
    simple = [Term(f"({name} // 2)", 2), Term(f"({name} // 3)", 3)]
    simple += [Term(f"({name} - 1)", 2)] * by_one
    likely = [Term(*each[1:]) for each in shortlist(candidates, everything(signature), 16)]
    if len(names) == 1:  # a small table can afford every divisor
        likely += [Term(*each[1:]) for each in candidates[: 2 * (_LARGEST_DIVISOR - 1)]]
    results = constant_results(table)
    if evidence.numeric:
        results += term_results(signature, table, leaves(names))
    lowest = min(point[axis] for point in table.points)
    about_earlier: list[Literal] = []
    for step in dict.fromkeys(simple + likely):
        column = table.column(step.text) or []
        earlier = _earlier(table, axis, column, known)
        if not earlier:
            continue
        call = _call(names, axis, step)
        # Scattered rows far out may lead to rows that were never searched: no evidence against.
        unknown = bits(
            value is None and lowest <= smaller < point[axis]
            for value, smaller, point in zip(earlier, column, table.points)
        )
        unknown *= 4 * count(unknown) < len(table)
        results.append(Result(bits(map(eq, earlier, table.values)) | unknown, *call))
        if step in simple:
            results += _altered(table, call, earlier, name)
            about_earlier += _tests_of(call, earlier)
    if not covers(results, table):
        return None
    features = [
        *leaves(names),
        *residues([Term(name, 1)], (2, 3, 4)),
        *residues(leaves(names), [2]),
    ]
    features += [Term(f"({name} % {other})", 2) for other in names if other != name]
    literals = literals_of(table, features, 2, about_earlier)
    rules = decision_list(literals, results, everything(table), max_rules)
    return as_formula(rules) if rules else None


def _altered(table: Table, call: Term, earlier: Sequence[Any], name: str) -> Iterator[Result]:
    """The earlier value negated, or combined with what the move itself gains."""
    pairs = list(zip(earlier, table.values))
    if type(table.values[0]) is bool:
        yield Result(bits(a is (not b) for a, b in pairs), f"not {call.text}", call.cost + 1)
    if type(table.values[0]) is not int:
        return
    for text in ("0", "1", "2", name, f"{name} // 2", f"({name} + 1) // 2", f"{name} // 3"):
        offsets = table.column(text) or []
        for factor, template in ((-1, "{0} - {1}"), (1, "{0} + {1}"), (2, "{0} + 2 * {1}")):
            rows = bits(a is not None and c + factor * a == b for (a, b), c in zip(pairs, offsets))
            whole = template.format(text, call.text).removeprefix("0 + ").removeprefix("0 ")
            yield Result(rows, whole, call.cost + 2)


def _tests_of(call: Term, earlier: Sequence[Any]) -> Iterator[Literal]:
    defined = bits(value is not None for value in earlier)
    if all(value is None or type(value) is int for value in earlier):
        for literal in against_constants(call, [value or 0 for value in earlier], 3):
            yield literal._replace(needs=defined)

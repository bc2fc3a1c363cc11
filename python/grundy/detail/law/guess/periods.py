"""Laws that repeat along one name, with a period that is a formula in the others.

The period of each line of the table is measured and fitted first. Then the remainder by that
period, and its own quotient and remainder by a typical gap, become the features.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from operator import eq, itemgetter
from typing import Any, NamedTuple

from grundy.detail.law.guess.cases import by_cases, everything, literals_of, residues
from grundy.detail.law.guess.decisions import decision_list
from grundy.detail.law.guess.evidence import FIT, TEST, Attempt, Evidence, Point, Rows, Table
from grundy.detail.law.guess.exact import one_term
from grundy.detail.law.guess.formula import Formula, branches
from grundy.detail.law.guess.literals import bits, count
from grundy.detail.law.guess.rules import Result
from grundy.detail.law.guess.term_enumerator import (
    ARITHMETIC,
    POLYNOMIAL,
    Term,
    TermEnumerator,
    leaves,
)

Lines = dict[Point, tuple[int, list[Any]]]

_MAX_PERIODS = 6
_MAX_LINES = 160


class Repeat(NamedTuple):
    """line[i + period] = line[i] + saltus from i = `start` on."""

    period: int
    start: int
    saltus: int


def lines_along(rows: Rows, axis: int) -> Lines:
    """For each value of the other names: where the line begins, and its values up to a hole."""
    cells: dict[Point, dict[int, Any]] = {}
    for point, value in rows.items():
        cells.setdefault(point[:axis] + point[axis + 1 :], {})[point[axis]] = value
    lines = {}
    for others, line in cells.items():
        first = end = min(line)
        while end in line:
            end += 1
        lines[others] = first, [line[index] for index in range(first, end)]
    return lines


def measure(line: Sequence[Any]) -> Repeat | None:
    """The least period that holds over the last two thirds of the line, at least twice."""
    length = len(line)
    tail = length // 3
    for period in range(1, (length - tail) // 2 + 1 if length >= 12 else 0):
        saltus = line[-1] - line[-1 - period] if type(line[0]) is int else 0
        index = length - period
        while index and line[index - 1 + period] == (
            line[index - 1] + saltus if saltus else line[index - 1]
        ):
            index -= 1
        if index <= tail:
            return Repeat(period, index, saltus)
    return None


def periodic(evidence: Evidence, axis: int, max_rules: int) -> Formula | None:
    """A law with a period along `evidence.names[axis]`."""
    name = evidence.names[axis]
    others = evidence.names[:axis] + evidence.names[axis + 1 :]
    lines = lines_along(evidence.level(FIT), axis)
    long_lines = [(key, line) for key, (_, line) in lines.items() if len(line) >= 12]
    repeats = {key: found for key, line in long_lines if (found := measure(line))}
    if not repeats or 4 * len(repeats) < len(long_lines):
        return None
    measured = {key: (found.period, len(lines[key][1])) for key, found in repeats.items()}
    cases = _period_cases(others, measured)
    growing = 2 * sum(found.saltus != 0 for found in repeats.values()) > len(repeats)
    formulas = []
    for index, (condition, period) in enumerate(cases):
        earlier = [f"not ({each})" for each, _ in cases[:index]]
        part = evidence.where(" and ".join([*earlier, condition])) if len(cases) > 1 else evidence
        formula = _within_period(part, name, period, growing, max_rules)
        if formula is None:
            return None
        formulas.append((condition, formula))
    return branches(formulas[:-1], formulas[-1][1]) if formulas else None


def _period_cases(names: Sequence[str], measured: Rows) -> list[tuple[str, Term]]:
    """Conditions, to be read in order, and under each a term that is a period of the lines.

    `measured` holds each line's period and length.
    """
    table = Table(names, dict(list(measured.items())[:: len(measured) // _MAX_LINES + 1]))
    periods = [period for period, _ in table.values]
    terms = [Term(str(period), 1) for period, _ in Counter(periods).most_common(3)]
    if len(terms) > 1:
        signature = Table(names, dict(list(zip(table.points, periods))[:: len(table) // 32 + 1]))
        hits = []
        for column, term in TermEnumerator(signature, leaves(names), POLYNOMIAL, 30_000).grow():
            hits.append((sum(map(eq, column, signature.values)), term))
            if 4 * hits[-1][0] >= 3 * len(signature) and _rated(table, term)[1] == everything(
                table
            ):
                return [("True", term)]
        terms += [term for hit, term in hits if hit >= 2][:400]
        terms += [term for _, term in nlargest(20, hits, itemgetter(0))]
    results = _cover(table, terms)
    if len(results) <= 1:
        return [("True", Term(text, cost)) for _, text, cost in results]
    features = [*leaves(names), *residues(leaves(names), range(2, 9))]
    rules = decision_list(literals_of(table, features, 2), results, everything(table), 8)
    return [(rule.condition or "True", Term(*rule.result[1:])) for rule in rules or ()]


def _rated(table: Table, term: Term) -> tuple[int, int]:
    """The lines whose least period the term is, and those that do not deny that it is a period."""
    pairs = list(zip(table.column(term.text) or [], table.values))
    return (
        bits(value == period for value, (period, _) in pairs),
        bits(v > 0 and (v % period == 0 or 3 * v > length) for v, (period, length) in pairs),
    )


def _cover(table: Table, terms: Sequence[Term]) -> list[Result]:
    """Few terms such that each line has one of them as a period, mostly as its least."""
    rated = [(*_rated(table, term), term) for term in terms]
    results: list[Result] = []
    open_rows = everything(table)
    while open_rows:
        left = open_rows
        _, allowed, term = max(rated, key=lambda r: count(r[0] & left) / (r[2].cost + 10))
        if len(results) == _MAX_PERIODS or allowed & left == 0:
            return []
        results.append(Result(allowed, *term))
        open_rows &= ~allowed
    return results


def _within_period(
    evidence: Evidence, name: str, period: Term, growing: bool, max_rules: int
) -> Formula | None:
    if not evidence.level(FIT):
        return None
    others = leaves(other for other in evidence.names if other != name)
    plain = [Term(f"({name} % {period.text})", 1), *others, Term(name, 1)]
    plain += [Term(f"({name} // {period.text})", 1)] * growing
    return one_term(evidence, plain, ARITHMETIC, 3_000) or evidence.best(
        _attempts(evidence, name, period, others, growing, max_rules), neat=10
    )


def _attempts(
    evidence: Evidence,
    name: str,
    period: Term,
    others: list[Term],
    growing: bool,
    max_rules: int,
) -> Iterator[Attempt]:
    halves = [Term(f"({text} // 2)", 2) for text, _ in others]
    common = [Term(name, 1), *others, *halves, *residues(others, (2,)), Term(period.text, 1)]
    lines = lines_along(evidence.level(FIT), evidence.names.index(name))
    lines = dict(islice(lines.items(), 400))
    names = [text for text, _ in others]
    gaps = _gaps(evidence, names, lines, period)
    onset = _onset(names, lines)
    for shift in [onset] * bool(onset) + ["0", "1"]:
        shifted = f"({name} - {shift})" if shift != "0" else name
        rest = Term(f"({shifted} % {period.text})", 1)
        operands = [rest, *others]
        operands += [Term(name, 1), Term(f"({name} // {period.text})", 1)] * growing
        # At this cost the distance to the period's end is compared with constants alone.
        ends = [Term(f"({period.text} - {rest.text})", 4)] + [Term(onset, 1)] * bool(onset)
        for gap in gaps or [""]:
            inner = [Term(f"({rest.text} {sign} {gap})", 1) for sign in ("%", "//") if gap]
            features = [rest, *inner, *common, *ends]
            yield by_cases(evidence, features, [*operands, *inner], max_rules, max_cost=4)


def _onset(names: Sequence[str], lines: Lines) -> str:
    """The term at which most lines begin to repeat, if that is late; else nothing."""
    repeats = {key: (first, measure(line)) for key, (first, line) in lines.items()}
    starts = {key: first + found.start for key, (first, found) in repeats.items() if found}
    table = Table(names, {key: start for key, start in starts.items() if start > 2})
    if 2 * len(table) <= len(starts):
        return ""
    hits = {
        term.text: sum(map(eq, column, table.values))
        for column, term in TermEnumerator(table, leaves(names), POLYNOMIAL, 1_000).grow()
    }
    best = max(hits, key=hits.__getitem__)
    return best if 2 * hits[best] > len(table) else ""


def _gaps(evidence: Evidence, others: Sequence[str], lines: Lines, period: Term) -> list[str]:
    """The terms that most often equal a short distance between like values inside a period."""
    rarest = 0 if evidence.numeric else Counter(evidence.level(FIT).values()).most_common()[-1][0]
    distances: Rows = {}
    for key, (_, line) in lines.items():
        starts = [i for i, v in enumerate(line) if v == rarest and (i == 0 or line[i - 1] != v)]
        pairs = [*zip(starts, starts[1:]), *zip(starts, starts[2:])]
        distances[key] = Counter(after - before for before, after in pairs)
    table = Table(others, distances)
    periods = table.column(period.text) or []
    for counter, length in zip(table.values, periods):
        del counter[length]
    terms = [Term(str(constant), 1) for constant in range(2, 9)]
    terms += [term for _, term in TermEnumerator(table, leaves(others), POLYNOMIAL, 150).grow()]
    rated = []
    for text, cost in dict.fromkeys(terms):
        column = table.column(text) or [0]
        if min(column) > 0:
            score = sum(counter[gap] for counter, gap in zip(table.values, column))
            rated.append((score / (cost + 10), text))
    rated.sort(key=itemgetter(0), reverse=True)
    return [text for score, text in rated[:3] if score > rated[0][0] / 2]


def lookup(evidence: Evidence) -> Formula | None:
    """For a single name: the values up to the end of the first period, as a table."""
    (name,) = evidence.names
    for level in (FIT, TEST):
        first, line = lines_along({**evidence.level(FIT), **evidence.level(level)}, 0)[()]
        found = measure(line)
        if found is None:
            continue
        period, start, saltus = found
        start += first
        firsts = [start + (residue - start) % period for residue in range(period)]
        cycle = [line[each - first] for each in firsts]
        growth = ""
        if saltus:
            cycle = [value - each // period * saltus for value, each in zip(cycle, firsts)]
            growth = f" + {saltus} * ({name} // {period})"
        body = f"return {cycle}[{name} % {period}]{growth}"
        if period == 1:
            body = f"return {cycle[0]!r}" + f" + {saltus} * {name}" * (saltus != 0)
        if start > first:
            index = f"{name} - {first}" if first else name
            body = f"if {name} < {start}:\n    return {line[: start - first]}[{index}]\n{body}"
        formula = Formula(body, start - first + period + 6)
        if evidence.learning_from(level).survives(formula):
            return formula
    return None

"""Laws by cases: comparisons between features decide which small term is the value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import combinations, combinations_with_replacement
from operator import eq

from grundy.detail.law.guess.decisions import as_formula, decision_list
from grundy.detail.law.guess.evidence import Attempt, Evidence, Table
from grundy.detail.law.guess.formula import Formula
from grundy.detail.law.guess.literals import Literal, bits, comparisons, count, with_negations
from grundy.detail.law.guess.rules import Result
from grundy.detail.law.guess.term_enumerator import PLAIN, Term, TermEnumerator

_SIGNATURE = 48
_TERM_RESULTS = 24
_CONSTANT_RESULTS = 6


def by_cases(
    evidence: Evidence,
    features: Sequence[Term],
    operands: Sequence[Term],
    max_rules: int,
    rows: int = 1200,
    max_cost: int = 6,
) -> Attempt:
    """An attempt that compares `features`. Integer results are built from `operands`."""

    def attempt() -> Formula | None:
        table = evidence.table(rows)
        results = constant_results(table)
        if evidence.numeric:
            results += term_results(evidence.table(_SIGNATURE), table, operands)
        if not covers(results, table):
            return None
        literals = literals_of(table, features, max_cost)
        rules = decision_list(literals, results, everything(table), max_rules)
        return as_formula(rules) if rules else None

    return attempt


def everything(table: Table) -> int:
    return (1 << len(table)) - 1


def covers(results: Iterable[Result], table: Table) -> bool:
    rows = 0
    for result in results:
        rows |= result.rows
    return rows == everything(table)


def literals_of(
    table: Table, features: Iterable[Term], max_cost: int, extra: Iterable[Literal] = ()
) -> list[Literal]:
    columns: dict[tuple[int, ...], Term] = {}
    for feature in sorted(features, key=lambda feature: feature.cost):
        column = table.column(feature.text)
        if column and len(set(column)) > 1:
            columns.setdefault(tuple(column), feature)
    largest = 32 if len(table.names) == 1 else 6
    found = comparisons([(term, column) for column, term in columns.items()], largest, max_cost)
    return with_negations([*found, *extra], everything(table))


def constant_results(table: Table) -> list[Result]:
    values = sorted(set(table.values), key=lambda v: abs(v) if isinstance(v, int) else 0)
    return [
        Result(bits(each == value for each in table.values), repr(value), 1)
        for value in sorted(values[:_CONSTANT_RESULTS] if type(values[0]) is int else values)
    ]


def term_results(
    signature: Table, table: Table, operands: Sequence[Term], most: int = 3000
) -> list[Result]:
    """Small terms that are often right, and others that are right where those are not."""
    candidates = [
        Result(bits(map(eq, column, signature.values)), *term)
        for column, term in TermEnumerator(signature, operands, PLAIN, most).grow()
    ]
    results = []
    for _, text, cost in shortlist(candidates, everything(signature), _TERM_RESULTS):
        column = table.column(text)
        if column:
            results.append(Result(bits(map(eq, column, table.values)), text, cost))
    return results


def shortlist(candidates: Sequence[Result], open_rows: int, size: int) -> list[Result]:
    """The cheapest candidates, and those that a greedy cover of the rows would consider."""
    chosen = list(candidates[: size // 3])
    for _ in range(size // 4):
        worth = {each: count(each.rows & open_rows) / (each.cost + 8) for each in candidates}
        leaders = nlargest(3, worth, worth.__getitem__)
        if not leaders or leaders[0].rows & open_rows == 0:
            break
        chosen += leaders
        open_rows &= ~leaders[0].rows
    return list(dict.fromkeys(chosen))


def residues(terms: Iterable[Term], moduli: Iterable[int]) -> list[Term]:
    return [
        Term(f"({text} % {modulus})", cost + 1 + (modulus > 4))
        for modulus in moduli
        for text, cost in terms
    ]


def linear_features(terms: Sequence[Term]) -> list[Term]:
    """The terms, their parities and doubles, and the sums, distances and extremes of pairs."""
    features = [*terms, *residues(terms, (2,))]
    features += [Term(f"(2 * {text})", cost + 1) for text, cost in terms]
    for first, second in combinations(terms, 2):
        for template in ("({0} + {1})", "abs({0} - {1})", "max({0}, {1})", "min({0}, {1})"):
            features.append(Term(template.format(first.text, second.text), 2))
    return features


def residue_features(terms: Sequence[Term]) -> list[Term]:
    """Small residues of the terms and of their sums and differences, and quotients of pairs."""
    pairs = [
        Term(template.format(first.text, second.text), 2)
        for first, second in combinations(terms, 2)
        for template in ("({0} + {1})", "({0} - {1})", "min({0}, {1})", "max({0}, {1})")
    ]
    shifted = [Term(f"({text} - 1)", cost + 1) for text, cost in terms]
    moduli = range(2, 6) if pairs else range(2, 9)
    return [*terms, *residues(terms, moduli), *residues(pairs, (2, 3)), *residues(shifted, (4,))]


def symmetric_features(terms: Sequence[Term]) -> list[Term]:
    """What a list's folds would be, for three or more names."""
    texts = [term.text for term in terms]
    listed = ", ".join(texts)
    folds = [f"({' + '.join(texts)})", f"max({listed})", f"min({listed})", f"({' ^ '.join(texts)})"]
    plain = [Term(text, 1) for text in [*folds, f"sorted(({listed}))[1]"]]
    others = [Term(f"(2 * {folds[1]})", 2), Term(f"({folds[0]} - {folds[1]})", 2)]
    return [*plain, *others, *residues([*plain, others[1]], (2, 3, 4))]


def quadratic_features(terms: Sequence[Term]) -> list[Term]:
    """Products of two terms' extremes, distance and sum: enough for a ratio such as the golden."""
    first, second = terms[0].text, terms[-1].text
    low, high = f"min({first}, {second})", f"max({first}, {second})"
    factors = [low, high, f"({high} - {low})", f"({high} + {low})", f"(2 * {low})"]
    pairs = combinations_with_replacement(factors, 2)
    return [*terms, *(Term(f"({left} * {right})", 2) for left, right in pairs)]


def factor_features(terms: Sequence[Term]) -> list[Term]:
    counts = [Term(f"prime_factors({text})", cost + 1) for text, cost in terms]
    ones = [Term(f"bin({text}).count('1')", cost + 1) for text, cost in terms]
    return [*terms, *counts, *ones, *residues([*terms, *counts], (2,)), *residues(terms, (4,))]


def bit_features(terms: Sequence[Term]) -> list[Term]:
    lengths = [Term(f"{text}.bit_length()", cost + 1) for text, cost in terms]
    lowest = [Term(f"({text} & -{text})", cost + 1) for text, cost in terms]
    zeros = [Term(f"{text}.bit_length()", cost + 1) for text, cost in lowest]
    ones = [Term(f"bin({text}).count('1')", cost + 1) for text, cost in terms]
    successors = [Term(f"({text} & ({text} + 1))", cost + 2) for text, cost in terms]
    counts = [*lengths, *zeros, *ones]
    return [*terms, *residues([*terms, *counts], (2,)), *lowest, *counts, *successors]

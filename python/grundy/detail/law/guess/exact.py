"""Laws that are one term, or one test of a term: `n % (m + 1)`, `abs(x - y) > 1`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, compress, product, repeat
from operator import xor

from grundy.detail.law.guess.evidence import FIT, Evidence, Table
from grundy.detail.law.guess.formula import Formula
from grundy.detail.law.guess.literals import bits
from grundy.detail.law.guess.term_enumerator import Column, Grammar, Term, TermEnumerator

_SIGNATURE = 36
_SMALL_OPERANDS = 40
_LARGEST_CONSTANT = 12
_MAX_MISSES = 4


def one_term(
    evidence: Evidence, start: Sequence[Term], grammar: Grammar, most: int
) -> Formula | None:
    """The smallest term over `start` that survives, from about `most` and their combinations."""
    values = set(evidence.level(FIT).values())
    if len(values) == 1:
        constant = Formula(f"return {values.pop()!r}", 1)
        if evidence.survives(constant):
            return constant
    if any(isinstance(value, str) for value in values):
        return None
    for _ in range(3):
        table = evidence.table(_SIGNATURE)
        enumerator = TermEnumerator(table, start, grammar, most)
        matches = (
            _equal_terms(table, enumerator) if evidence.numeric else _true_tests(table, enumerator)
        )
        misses = 0
        for text, cost in matches:
            formula = Formula(f"return {text}", cost)
            if evidence.survives(formula):
                return formula
            misses += 1
            if misses == _MAX_MISSES:
                break
        if not misses:
            break
        # The right term may have been dropped for a look-alike; the next table tells them apart.
    return None


def parity(evidence: Evidence, features: Sequence[Term]) -> Formula | None:
    """A law that a sum of up to three features is odd, or even, as when the moves are counted."""
    table = evidence.table(200)
    if type(table.values[0]) is not bool:
        return None
    odd: dict[int, Term] = {}
    for term in sorted(features, key=lambda term: term.cost):
        column = table.column(term.text)
        if column:
            odd.setdefault(bits(value % 2 == 1 for value in column), term)
    targets = {1: bits(table.values), 0: bits(not value for value in table.values)}
    for size in (0, 1, 2):
        for chosen, (rest, target) in product(combinations(odd, size), targets.items()):
            last = odd.get(reduce(xor, chosen, target))
            if last:
                terms = [*(odd[rows] for rows in chosen), last]
                total = " + ".join(term.text for term in terms)
                formula = Formula(f"return ({total}) % 2 == {rest}", sum(t.cost + 1 for t in terms))
                if evidence.survives(formula):
                    return formula
    return None


def _equal_terms(table: Table, enumerator: TermEnumerator) -> Iterator[Term]:
    target = tuple(table.values)
    for column, term in enumerator.grow():
        if column == target:
            yield term
    yield from sorted(_combinations(target, enumerator), key=lambda term: term.cost)


def _combinations(target: Column, enumerator: TermEnumerator) -> Iterator[Term]:
    """One more operator on top of the enumerator. Testing one row first makes that cheap."""
    columns = list(enumerator.terms)
    row = target.index(max(target))
    sieve = [column[row] for column in columns]
    least = [min(column) for column in columns]

    def allowed(bound: int | None) -> tuple[list[Column], list[int]]:
        keep = [bound is None or low >= bound for low in least]
        return list(compress(columns, keep)), list(compress(sieve, keep))

    hits = target[row].__eq__
    for template, function, bound, _ in enumerator.grammar.unary:
        operands, firsts = allowed(bound)
        for column in compress(operands, map(hits, map(function, firsts))):
            if tuple(map(function, column)) == target:
                term = enumerator.terms[column]
                yield Term(template.format(term.text), term.cost + 1)
    for template, function, bound, commutative in enumerator.grammar.binary:
        operands, firsts = allowed(bound)
        pairs = []
        for small in operands[:_SMALL_OPERANDS]:
            results = map(function, sieve, repeat(small[row]))
            pairs += [(column, small) for column in compress(columns, map(hits, results))]
        for small in [] if commutative else columns[:_SMALL_OPERANDS]:
            results = map(function, repeat(small[row]), firsts)
            pairs += [(small, column) for column in compress(operands, map(hits, results))]
        for left, right in pairs:
            if all(map(int.__eq__, map(function, left, right), target)):
                first, second = enumerator.terms[left], enumerator.terms[right]
                yield Term(template.format(first.text, second.text), first.cost + second.cost + 1)


def _true_tests(table: Table, enumerator: TermEnumerator) -> Iterator[Term]:
    truths = table.values
    falsehoods = [not truth for truth in truths]
    if all(truths) or all(falsehoods):
        return
    for column, term in enumerator.grow():
        yes, no = set(compress(column, truths)), set(compress(column, falsehoods))
        if yes.isdisjoint(no):
            test = _separating_test(yes, no)
            if test:
                yield Term(f"{term.text} {test}", term.cost + 1)


def _separating_test(yes: set[int], no: set[int]) -> str | None:
    """A test with a small constant that the first set passes and the second fails."""
    if len(no) == 1 and abs(min(no)) <= _LARGEST_CONSTANT and not (max(no) < min(yes) > 1):
        return f"!= {min(no)}"
    if len(yes) == 1 and abs(min(yes)) <= _LARGEST_CONSTANT:
        return f"== {min(yes)}"
    if max(no) < min(yes) and abs(max(no)) <= _LARGEST_CONSTANT:
        return f"> {max(no)}"
    if max(yes) < min(no) and abs(max(yes)) <= _LARGEST_CONSTANT:
        return f"<= {max(yes)}"
    if len({value % 2 for value in yes}) == 1 and all((min(yes) - value) % 2 for value in no):
        return f"% 2 == {min(yes) % 2}"
    return None

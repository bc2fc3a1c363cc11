"""Enumerates terms bottom-up, the smallest first, keeping one for each column of values."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from math import gcd, isqrt
from typing import Callable, NamedTuple

from grundy.detail.law.guess.evidence import Table

Column = tuple[int, ...]
_LARGEST = 1 << 40


class Term(NamedTuple):
    """`text` is safe as an operand: it has its parentheses."""

    text: str
    cost: int


class Operator(NamedTuple):
    """`least` bounds the last operand from below, where the operator needs that."""

    template: str
    function: Callable[..., int]
    least: int | None = None
    commutative: bool = False


class Grammar(NamedTuple):
    unary: Sequence[Operator]
    binary: Sequence[Operator]
    constants: Sequence[int] = ()


_NEXT = Operator("({0} + 1)", (1).__add__)
_PREVIOUS = Operator("({0} - 1)", (-1).__add__)
_TWICE = Operator("(2 * {0})", (2).__mul__)
_HALF = Operator("({0} // 2)", (2).__rfloordiv__)
_PARITY = Operator("({0} % 2)", (2).__rmod__)
_PLUS = Operator("({0} + {1})", operator.add, commutative=True)
_MINUS = Operator("({0} - {1})", operator.sub)
_TIMES = Operator("({0} * {1})", operator.mul, commutative=True)
_OVER = Operator("({0} // {1})", operator.floordiv, 1)
_MODULO = Operator("({0} % {1})", operator.mod, 1)
_STEPS = (_NEXT, _PREVIOUS, _TWICE, _HALF)

_LOWEST_BIT = Operator("({0} & -{0})", lambda x: int(x & -x), 0)
_TRAILING_ONES = Operator(
    "(({0} ^ ({0} + 1)).bit_length() - 1)", lambda x: int.bit_length(x ^ x + 1) - 1, 0
)
_SQUARE = Operator("({0} ** 2)", (2).__rpow__)

POLYNOMIAL = Grammar(_STEPS, (_PLUS, _MINUS, _TIMES), (3, 4))
QUOTIENTS = Grammar((_NEXT, _PREVIOUS, _HALF), (_PLUS, _MINUS, _OVER), (3,))
#: For the branches of a law by cases, where a trick with min or max would hide a case.
PLAIN = Grammar(
    (*_STEPS, _PARITY, Operator("({0} % 3)", (3).__rmod__), Operator("(1 - {0})", (1).__sub__)),
    (_PLUS, _MINUS, _MODULO, _OVER, _TIMES),
)
ARITHMETIC = Grammar(
    (*_STEPS, _PARITY, Operator("abs({0})", abs)),
    (
        *(_PLUS, _MINUS, _MODULO, _OVER, _TIMES),
        Operator("min({0}, {1})", min, commutative=True),
        Operator("max({0}, {1})", max, commutative=True),
    ),
    (3, 4),
)
BITS = Grammar(
    (
        *(*_STEPS, _PARITY, _LOWEST_BIT, _TRAILING_ONES),
        Operator("{0}.bit_length()", int.bit_length, 0),
        Operator("bin({0}).count('1')", lambda x: bin(x).count("1"), 0),
    ),
    (
        Operator("({0} ^ {1})", operator.xor, commutative=True),
        Operator("({0} | {1})", operator.or_, commutative=True),
        Operator("({0} & {1})", operator.and_, commutative=True),
        *(_PLUS, _MINUS, _OVER),
    ),
)
ROOTS = Grammar((_TWICE, _SQUARE, Operator("isqrt({0})", isqrt, 0)), (_OVER, _PLUS, _MINUS))
DIVISORS = Grammar(
    (_NEXT, _PREVIOUS, _HALF),
    (Operator("gcd({0}, {1})", gcd, commutative=True), _OVER, _PLUS, _MINUS, _MODULO),
)


def leaves(names: Iterable[str]) -> list[Term]:
    return [Term(name, 1) for name in names]


class TermEnumerator:
    """Terms over `start` and their columns on `table`, until `most` have been tried."""

    def __init__(self, table: Table, start: Iterable[Term], grammar: Grammar, most: int) -> None:
        self.grammar = grammar
        self.terms: dict[Column, Term] = {}
        self._by_cost: dict[int, list[tuple[Column, str, int]]] = {}
        self._room = most
        self._start: list[tuple[Column, Term]] = []
        for term in [*start, *(Term(str(constant), 1) for constant in grammar.constants)]:
            column = table.column(term.text)
            if column:
                self._start.append((tuple(column), term))

    def grow(self) -> Iterator[tuple[Column, Term]]:
        """Adds and yields new terms."""
        for cost in range(1, 14):
            level = self._by_cost[cost] = []
            for column, template, operands in self._candidates(cost):
                self._room -= 1
                if self._room < 0:
                    return
                if column in self.terms:
                    continue
                least, greatest = min(column), max(column)
                if (operands and least == greatest) or greatest > _LARGEST or least < -_LARGEST:
                    continue
                term = Term(template.format(*operands) if operands else template, cost)
                self.terms[column] = term
                level.append((column, term.text, least))
                yield column, term

    def _candidates(self, cost: int) -> Iterator[tuple[Column, str, tuple[str, ...]]]:
        for column, term in self._start:
            if term.cost == cost:
                yield column, term.text, ()
        for template, function, bound, _ in self.grammar.unary:
            for column, text, least in self._by_cost.get(cost - 1, ()):
                if bound is None or least >= bound:
                    yield tuple(map(function, column)), template, (text,)
        for right_cost in range(1, cost - 1):
            left_cost = cost - 1 - right_cost
            for template, function, bound, commutative in self.grammar.binary:
                if commutative and left_cost < right_cost:
                    continue
                for index, (right, right_text, least) in enumerate(self._by_cost[right_cost]):
                    if bound is not None and least < bound:
                        continue
                    lefts = self._by_cost[left_cost]
                    if commutative and left_cost == right_cost:
                        lefts = lefts[: index + 1]
                    for left, text, _ in lefts:
                        yield tuple(map(function, left, right)), template, (text, right_text)

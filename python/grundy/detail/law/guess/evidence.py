"""Tables to fit a formula to, and larger ones that it must then survive."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, starmap
from operator import itemgetter
from typing import Any, Callable, Optional

from grundy.detail.law.guess.formula import Formula, scope
from grundy.detail.law.question import Span

Point = tuple[Any, ...]
Rows = dict[Point, Any]

FIT, TEST, LAST = 0, 1, 2  # the levels of rows, each farther out than the one before
_MAX_ROUNDS = 7
_ERRORS_PER_ROUND = 60
_FAILURES = (ArithmeticError, ValueError, IndexError, TypeError, RecursionError)
_SCOPE = scope()


def evaluator(names: Sequence[str], expression: str) -> Callable[..., Any]:
    function: Callable[..., Any] = eval(f"lambda {', '.join(names)}: {expression}", _SCOPE)
    return function


class Table:
    """The rows that a learner sees, as columns."""

    def __init__(self, names: Sequence[str], rows: Rows) -> None:
        self.names = tuple(names)
        self.points = list(rows)
        self.values = list(rows.values())

    def __len__(self) -> int:
        return len(self.points)

    def column(self, expression: str) -> list[Any] | None:
        """The expression at each point, or None if it fails at one."""
        try:
            return list(starmap(evaluator(self.names, expression), self.points))
        except _FAILURES:
            return None


#: One way to fit a formula. It is called again each time that a test has found errors.
Attempt = Callable[[], Optional[Formula]]


class Evidence:
    """The values of one claim over `spans`, of which those named in `parameters` set the rules.

    `level(i)` gives rows that no earlier level has. `complete()` says that the levels asked for
    so far hold the whole domain.
    """

    def __init__(
        self,
        spans: Sequence[Span],
        parameters: Iterable[str],
        level: Callable[[int], Rows],
        complete: Callable[[], bool],
        check_deadline: Callable[[], None],
    ) -> None:
        self.spans = tuple(spans)
        self.names = tuple(span.name for span in spans)
        self.parameters = tuple(name for name in self.names if name in set(parameters))
        self.complete = complete
        self.check_deadline = check_deadline
        self.least_tests = 16
        #: For a lone list: the values of one-item lists, in order, if the items are independent.
        self.item_values: Callable[[], Rows] = dict
        self._source = level
        self._levels: dict[int, Rows] = {}
        self._hard: Rows = {}  # rows that some formula got wrong
        self._order: list[Point] = []
        self._highest_seen = FIT

    def level(self, index: int) -> Rows:
        if index not in self._levels:
            self._levels[index] = self._source(index)
        return self._levels[index]

    def known(self) -> Rows:
        """Every row searched so far."""
        return {point: value for rows in self._levels.values() for point, value in rows.items()}

    @property
    def numeric(self) -> bool:
        """Whether the values are integers, rather than truths or outcomes."""
        return type(next(iter(self.level(FIT).values()))) is int

    def derived(self, spans: Sequence[Span], level: Callable[[int], Rows]) -> Evidence:
        return Evidence(spans, self.parameters, level, self.complete, self.check_deadline)

    def where(self, condition: str) -> Evidence:
        holds = evaluator(self.names, condition)
        return self.derived(
            self.spans, lambda i: {p: v for p, v in self.level(i).items() if holds(*p)}
        )

    def learning_from(self, index: int) -> Evidence:
        """Notes that a learner has read this level, so that tests must go beyond it."""
        self._highest_seen = max(self._highest_seen, index)
        return self

    def table(self, size: int) -> Table:
        """About `size` rows: the latest hard ones, then a spread in which rare values are common."""
        fit = self.level(FIT)
        if not self._order:
            self._order = _spread(fit)
        rows = dict(islice(reversed(self._hard.items()), size // 3))
        rows.update((point, fit[point]) for point in self._order[:size])
        return Table(self.names, rows)

    def survives(self, formula: Formula) -> bool:
        """Whether the formula is right on the fitted rows and on rows that nothing has learnt from.

        Its errors become hard rows, so the next table shows them; but never those of the last level.
        """
        self.check_deadline()
        function = formula.function(self.names)
        tested = 0
        for index in (FIT, TEST, LAST):
            rows = self.level(index)
            wrong = list(islice(_errors(function, rows), 40 * _ERRORS_PER_ROUND))
            if wrong:
                if index == LAST:
                    return False
                self._highest_seen = max(self._highest_seen, index)
                step = len(wrong) // _ERRORS_PER_ROUND + 1
                self._hard.update((point, rows[point]) for point in reversed(wrong[::step]))
                return False
            tested += len(rows) if index > FIT else 0
            if index > self._highest_seen and tested >= self.least_tests:
                return True
        return tested >= self.least_tests or self.complete()

    def refined(self, attempt: Attempt, formula: Formula | None) -> Formula | None:
        """Fits and tests by turns, starting from the attempt's first `formula`."""
        for _ in range(_MAX_ROUNDS):
            if formula is None or self.survives(formula):
                return formula
            before, formula = formula, attempt()
            if formula == before:
                break
        return None

    def best(self, attempts: Iterable[Attempt], neat: int = 8, tries: int = 3) -> Formula | None:
        """A formula that survives, from the attempts whose first fits are the cheapest.

        One that costs at most `neat` is tested at once, without waiting for the other attempts.
        """
        waiting = []
        for attempt in attempts:
            self.check_deadline()
            formula = attempt()
            if formula and formula.cost <= neat:
                formula = self.refined(attempt, formula)
                if formula and formula.cost <= neat:
                    return formula
            if formula:
                waiting.append((formula, attempt))
        waiting.sort(key=lambda pair: pair[0].cost)
        found: Formula | None = None
        for first, attempt in waiting[:tries]:
            if found and found.cost <= first.cost * 5 // 4:
                break
            formula = self.refined(attempt, first)
            if formula and (found is None or formula.cost < found.cost):
                found = formula
        return found


def _errors(function: Callable[..., Any], rows: Rows) -> Iterator[Point]:
    failures = 0
    for point, value in rows.items():
        try:
            if function(*point) != value:
                yield point
        except _FAILURES:
            yield point
            failures += 1
            if failures > _ERRORS_PER_ROUND:
                return


def _spread(rows: Rows) -> list[Point]:
    """The points in a fixed random order, such that any prefix has its share of each value."""
    generator = random.Random(1)
    by_value: dict[Any, list[Point]] = {}
    for point, value in rows.items():
        by_value.setdefault(value, []).append(point)
    keyed = []
    for points in by_value.values():
        generator.shuffle(points)
        weight = len(points) ** -0.3
        keyed += [((i + generator.random()) * weight, point) for i, point in enumerate(points)]
    keyed.sort(key=itemgetter(0))
    return [point for _, point in keyed]

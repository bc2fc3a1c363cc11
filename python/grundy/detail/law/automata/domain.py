"""A question's domain as conditions on natural numbers, and its small points."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from ..guarded import Unsupported
from ..question import Question, Span
from ..terms import Term, and_, const, function, maximum, minimum, subterms, var, variables
from .formulas import Translator
from .numeration import BINARY
from .region import extent

_MAX_VARIABLES = 8
_FEW_VALUES = 64


class Domain:
    """Raises Unsupported for negative numbers and for lists of no fixed length.

    values:     the question's names, with terms for the symbolic ones.
    variables:  the symbolic integers; a list `a` gives `a[0]`, `a[1]`, ...
    parameters: those variables that are parameters of the rules.
    arguments:  the other symbolic names, which a claim takes.
    condition:  the spans.
    open_ended: the spans without the upper ends that are unlikely to matter to the law.
    """

    def __init__(self, question: Question, translator: Translator) -> None:
        assert translator.numeration == BINARY
        self.values: dict[str, Any] = dict(question.fixed)
        self.parameters = tuple(n for n in question.names if n in question.rules.parameters)
        self.arguments = tuple(n for n in question.names if n not in self.parameters)
        self.variables: tuple[str, ...] = tuple(name for s in question.spans for name in _names(s))
        if len(self.variables) > _MAX_VARIABLES:
            raise Unsupported(f"automata read at most {_MAX_VARIABLES} numbers")
        self.condition = const(True)
        lows: list[Term] = []
        highs: list[tuple[str, Term, Term]] = []
        for span in question.spans:
            if span.low is None or (span.is_list and span.length is None):
                raise Unsupported(f"{span.name} is no natural number, nor a fixed number of them")
            low = self._end(span.low)
            if not translator.condition(and_(self.condition, low < 0)).is_empty():
                raise Unsupported(f"{span.name} can be negative")
            high = None if span.high is None else self._end(span.high)
            for item in self._add(span):
                lows.append(item >= low)
                if high is not None:
                    highs.append((item.name, item <= high, high))
            self.condition = and_(*lows, *(bound for _, bound, _ in highs))
        few = {name for name, _, high in highs if high.op == "int" and high.value <= _FEW_VALUES}
        if {*self.variables} <= {*few, *self.parameters}:
            few.clear()
        kept = (b for n, b, high in highs if n in few or n in self.parameters or variables(high))
        self.open_ended = and_(*lows, *kept)
        self._translator = translator

    def small_points(self, most: int) -> Iterator[dict[str, int]]:
        """Up to about `most` points near the least corner, the nearest first."""
        relation = self._translator.condition(self.condition)
        if relation.is_empty():
            return
        lows = [extent(relation, name)[0] for name in self.variables]
        side = max(round(most ** (1 / max(len(lows), 1))), 2)
        inside = function(self.condition, self.variables)
        for offsets in sorted(itertools.product(range(side), repeat=len(lows)), key=sum):
            point = [low + offset for low, offset in zip(lows, offsets)]
            if inside(*point):
                yield dict(zip(self.variables, point))

    def _add(self, span: Span) -> list[Term]:
        items = [var(name) for name in _names(span)]
        self.values[span.name] = tuple(items) if span.is_list else items[0]
        return items

    def _end(self, source: str) -> Term:
        try:
            return const(eval(source, {"min": minimum, "max": maximum}, self.values))
        except (TypeError, NameError, AttributeError):
            raise Unsupported(f"automata cannot express the bound {source}") from None


def is_small(condition: Term) -> bool:
    """False for a limit such as n <= 10**9, which a law is simpler without."""
    return all(abs(term.value) <= _FEW_VALUES for term in subterms(condition))


def _names(span: Span) -> list[str]:
    return [f"{span.name}[{i}]" for i in range(span.length or 0)] if span.is_list else [span.name]

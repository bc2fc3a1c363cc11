"""The law over a statement's ranges, and its use as a judge."""

from __future__ import annotations

import ast
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import xor
from typing import Any

from grundy.detail.contest.formats import Case
from grundy.detail.contest.host import Request
from grundy.detail.contest.statement import Statement
from grundy.detail.law.cache import Cache
from grundy.detail.law.evaluation import as_verdict, loaded
from grundy.detail.law.finding import find_law
from grundy.detail.law.law import Law
from grundy.detail.law.question import Question, Span
from grundy.detail.law.search import Verdict
from grundy.detail.rules import domain
from grundy.detail.rules.errors import BadInput, Unknown
from grundy.detail.rules.game import Game


class FoundLaw:
    """`of_parts` says that the claim gives the Grundy value of each part that `start` returns."""

    def __init__(self, statement: Statement, question: Question, law: Law, of_parts: bool) -> None:
        self.law = law
        self.of_parts = of_parts
        self._question = question
        self._rules = statement.rules
        self._first = statement.first
        self._names = loaded(law.claim.source, statement.game.namespace)

    def verdict(self, game: Game, values: Case) -> Verdict | None:
        """None where the law does not speak."""
        claim = self.law.claim
        self._names.update(game.parameters)
        function = self._names[claim.function]
        known = {**self._question.fixed, **values, "mover": self._first}
        try:
            if not self.of_parts:
                if not self._question.admits(values):
                    return None
                return as_verdict(claim.kind, function(*[known[n] for n in claim.arguments]))
            names = self._rules.position_names
            points = [{**known, **dict(zip(names, part))} for part in game.start(values)]
            fixed = self._question.fixed.items()
            if not all(
                self._question.admits(p) and all(p[n] == v for n, v in fixed) for p in points
            ):
                return None
            nimbers = (function(*[point[name] for name in claim.arguments]) for point in points)
            return as_verdict("grundy", reduce(xor, nimbers, 0))
        except (ArithmeticError, LookupError, RecursionError, ValueError):
            return None

    def losing_neighbours(self, game: Game, values: Case) -> Iterator[Case]:
        """The values after a winning move, where they can be written as a test."""
        if self.law.move_to is None or self._rules.uses_start(values):
            return
        try:
            move_to = loaded(self.law.move_to, game.namespace)["move_to"]
            parts = move_to(game.start(values)[0], int(self._first == "right"), 0)
        except (ArithmeticError, LookupError, RecursionError, ValueError):
            return
        if parts and len(parts) == 1:
            yield {n: v for n, v in zip(self._rules.position_names, parts[0]) if n in values}


def _end(end: domain.End | None, known: list[str]) -> str | None:
    """An end that depends on a mere length is dropped: a wider domain is as good."""
    if end is None or not end.names <= set(known):
        return None
    return ast.unparse(end.tree) if end.names else str(end.at({}))


def _question(statement: Statement) -> Question:
    spans, fixed = [], {}
    space = statement.space
    for name in statement.known:
        field: Any = statement.fields.get(name)
        item = field.item if isinstance(field, domain.ListOf) else field
        if isinstance(field, domain.Fixed):
            fixed[name] = field.value
        elif isinstance(item, domain.Span) and name not in statement.sampled:
            length = None
            if item is not field and space.sizes[name][0].end.names <= space.fixed.keys():
                length = space.sizes[name][0].end.at(space.fixed)
            low, high = (_end(end, statement.known) for end in (item.low, item.high))
            spans.append(Span(name, low, high, item is not field, length))
        else:
            raise Unknown("laws range over integers and lists of integers")
    if not spans:
        raise Unknown("nothing has a range")
    return Question(statement.rules, tuple(spans), fixed, statement.misere, statement.first)


def seek(statement: Statement, request: Request, needs_grundy: bool, seconds: float) -> FoundLaw:
    """A law, proved or not. Raises Unknown with the reason why there is none."""
    deadline = time.monotonic() + min(seconds, request.seconds_left() / 2)
    question = replace(_question(statement), outcome_only=not needs_grundy, deadline=deadline)
    cache = Cache(request.law_cache)
    for kept, law in cache.laws(question):
        same = (kept.spans, kept.fixed) == (question.spans, question.fixed)
        if same and (law.claim.kind == "grundy" or not needs_grundy):
            return FoundLaw(statement, question, law, of_parts=False)
    try:
        found = find_law(question, cache)
    except BadInput as error:
        raise Unknown(f"the search for a law failed: {error}") from None
    if found is None or (needs_grundy and found[1].claim.kind != "grundy"):
        raise Unknown("no law was found" + " in time" * (question.seconds_left() <= 0))
    return FoundLaw(statement, *found, of_parts=found[0] is not question)

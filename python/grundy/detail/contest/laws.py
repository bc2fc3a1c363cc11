"""The law over a statement's ranges, and its use as a judge."""

from __future__ import annotations

import ast
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import xor
from typing import TYPE_CHECKING, Any

from grundy.detail.contest.statement import Case, Statement
from grundy.detail.law import prove
from grundy.detail.law.cache import Cache
from grundy.detail.law.evaluation import as_verdict, loaded
from grundy.detail.law.finding import find_law
from grundy.detail.law.law import Claim, Law
from grundy.detail.law.parts import adds_by_xor, list_that_start_splits, rules_of_a_part
from grundy.detail.law.question import Question, Span
from grundy.detail.law.search import Verdict
from grundy.detail.rules import domain
from grundy.detail.rules.errors import BadInput, Unknown
from grundy.detail.rules.file import argument_names
from grundy.detail.rules.game import Game

if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position

_SILENCE = ArithmeticError, LookupError, RecursionError, ValueError  # a law has no value here


class FoundLaw:
    """`of_parts` says that the claim gives the Grundy value of each part that `start` returns."""

    def __init__(self, statement: Statement, question: Question, law: Law, of_parts: bool) -> None:
        self.law = law
        self.of_parts = of_parts
        self._question = question
        self._rules = statement.rules
        self._first = statement.first
        self._names = loaded(law.claim.source, statement.game.namespace)
        self._parameters = [name for name in question.names if name in self._rules.parameters]
        given = {**self._rules.parameters, **statement.game.parameters}
        self._advice = loaded(law.move_to, given) if law.move_to else None
        self.was_silent = False

    @property
    def source(self) -> str:
        claim = self.law.claim
        return claim.source.rstrip() or ast.unparse(self._rules.functions[claim.function])

    @property
    def needs_game(self) -> bool:
        return self.of_parts or not self.law.claim.source

    def verdict(self, game: Game | None, values: Case) -> Verdict | None:
        """For a test within the ranges. None where the law does not speak, as `was_silent` notes."""
        verdict = self._verdict(game, values)
        self.was_silent |= verdict is None
        return verdict

    def _verdict(self, game: Game | None, values: Case) -> Verdict | None:
        claim = self.law.claim
        for name in self._parameters:
            self._names[name] = values[name]
        function = (game.namespace if game and not claim.source else self._names)[claim.function]
        known = {**self._question.fixed, **values, "mover": self._first}
        try:
            if game is None or not self.of_parts:
                return as_verdict(claim.kind, function(*map(known.__getitem__, claim.arguments)))
            names = self._rules.position_names
            points = [{**known, **dict(zip(names, part))} for part in game.start(values)]
            fixed = self._question.fixed.items()
            if not all(
                self._question.admits(p) and all(p[n] == v for n, v in fixed) for p in points
            ):
                return None
            nimbers = (function(*[point[name] for name in claim.arguments]) for point in points)
            return as_verdict("grundy", reduce(xor, nimbers, 0))
        except _SILENCE:
            return None

    def winning_moves(self, values: Case, position: Position) -> Sequence[Position]:
        """The position after a winning move, if the law knows one that does not split."""
        if self._advice is None:
            return ()
        for name in self._parameters:
            self._advice[name] = values[name]
        try:
            parts = self._advice["move_to"](position, int(self._first == "right"), 0)
        except _SILENCE:
            return ()
        return [parts[0]] if parts and len(parts) == 1 else ()


def _end(end: domain.End | None, known: list[str]) -> str | None:
    """An end that depends on a mere length is dropped: a wider domain is as good."""
    if end is None or not end.names <= set(known):
        return None
    return ast.unparse(end.tree) if end.names else str(end.at({}))


def _rows_of_parts(statement: Statement) -> str | None:
    """The name of a table of integers, if the game is just the sum of its rows."""
    rules = statement.rules
    name = list_that_start_splits(rules) if "start" in rules.functions else None
    field = statement.format.fields.get(name or "")
    if field is None or name in statement.sampled or field.depth != 2 or field.is_text:
        return None
    width = field.sizes[1]
    fits = not width.names and width.at({}) == len(rules.position_names) > 1
    fits = fits and not rules.parameters.keys() & set(rules.position_names)
    return name if fits and adds_by_xor(statement.game) else None


def _question(statement: Statement) -> Question:
    """About the game; or about one part, if the input is a table of parts."""
    spans, fixed = [], {}
    rules, rows = statement.rules, _rows_of_parts(statement)
    for name in statement.known:
        field: Any = statement.fields.get(name)
        item = field.item if isinstance(field, domain.ListOf) else field
        if isinstance(field, domain.Fixed):
            fixed[name] = field.value
        elif isinstance(item, domain.ListOf) and name == rows:
            assert isinstance(item.item, domain.Span)
            low, high = (_end(end, statement.known) for end in (item.item.low, item.item.high))
            spans += [Span(each, low, high) for each in rules.position_names]
            rules = rules_of_a_part(rules)
        elif isinstance(item, domain.Span) and name not in statement.sampled:
            length = None
            if item is not field:
                size = statement.format.fields[name].sizes[0]
                length = size.at(statement.fixed) if size.names <= statement.fixed.keys() else None
            low, high = (_end(end, statement.known) for end in (item.low, item.high))
            spans.append(Span(name, low, high, item is not field, length))
        else:
            raise Unknown("laws range over integers and lists of integers")
    if not spans:
        raise Unknown("nothing has a range")
    return Question(rules, tuple(spans), fixed, statement.misere, statement.first)


def _own_claim(
    statement: Statement, question: Question, cache: str | None, note: Callable[[str], None]
) -> Law | None:
    """The file's own claim, if it has one and `grundy prove` does not refute it.

    A law of wins is read as "or else loses", so `claim_wins` must hold in that sense.
    """
    functions = statement.rules.functions
    kinds = ("grundy", "outcome", "wins", "score") if question.outcome_only else ("grundy",)
    kind = next((kind for kind in kinds if f"claim_{kind}" in functions), None)
    if kind is None or any(span.low is None for span in question.spans):
        return None
    words = [f"{name}={value!r}" for name, value in question.fixed.items()]
    words += [f"{span.name}={span}" for span in question.spans]
    settings = {"misere": question.misere, "first": question.first, "outcome_only": False}
    settings.update(seconds=question.seconds_left() / 2, cache=cache)
    # Lists of any length are settled only by induction, which rules out endless play.
    by_induction = any(span.is_list and span.length is None for span in question.spans)
    if kind == "wins" and (statement.rules.has_result or not by_induction):
        report = prove.without_draws(statement.name, words, settings)
    else:
        report = prove.begin(statement.name, words, settings, False)[0]
    if kind == "wins" and (report.get("claimed"), report.get("actual")) == ("loss", "draw"):
        note("claim_wins is not used: it cannot tell a draw from a loss, as claim_outcome can")
        return None
    if report["status"] == "refuted":
        note(f"the file's claim is not used: it fails at {report.get('counterexample')}")
        return None
    claim = Claim(kind, argument_names(functions[f"claim_{kind}"]), "")
    return Law(claim, report["status"], report.get("account", ""))


def seek(
    statement: Statement,
    needs_grundy: bool,
    seconds: float,
    folder: str | None,
    note: Callable[[str], None],
) -> FoundLaw:
    """A law, proved or not. Raises Unknown with the reason why there is none."""
    deadline = time.monotonic() + seconds
    question = _question(statement)
    of_rows = question.rules is not statement.rules
    needs_grundy |= of_rows
    question = replace(question, outcome_only=not needs_grundy, deadline=deadline)
    cache = Cache(folder)
    for kept, law in cache.laws(question):
        same = (kept.spans, kept.fixed) == (question.spans, question.fixed)
        if same and (law.claim.kind == "grundy" or not needs_grundy):
            return FoundLaw(statement, question, law, of_parts=of_rows)
    try:
        own = None if of_rows else _own_claim(statement, question, folder, note)
        found = None if own and own.proved else find_law(question, cache)
        if own and not (found and found[1].proved):
            found = question, own
    except BadInput as error:
        raise Unknown(f"the search for a law failed: {error}") from None
    if found is None or (needs_grundy and found[1].claim.kind != "grundy"):
        raise Unknown("no law was found" + " in time" * (question.seconds_left() <= 0))
    return FoundLaw(statement, *found, of_parts=of_rows or found[0] is not question)

"""One claim of a file: the attempts to refute it and to prove it, cheapest first."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from grundy.detail.rules.domain import Domain
from grundy.detail.rules.errors import BadInput, Unknown
from grundy.detail.rules.game import Game

from .. import automata, periodic, smt
from ..guess import whole_position
from ..law import Claim, Conjecture, Law
from ..parts import adds_by_xor, list_that_start_splits, rules_of_a_part, start_may_split
from ..question import OutOfTime, Question, Span
from ..tables import Tables, TooLarge
from .folds import item_claim
from .pasted import is_pasted, means_its_text
from .replay import Mismatch, Replay, about_positions, as_typed, spelled

# In moves examined by CPython.
_FIRST_SEARCH = 120_000
_SECOND_SEARCH = 400_000
_LAST_SEARCH = 4_000_000
_SEARCH_NEAR_A_SUSPECT = 8_000_000
_MAX_GUESSED_WHOLES = 2
_SUM = "The start is a sum, so its Grundy value is the xor of its parts' (Sprague-Grundy)."

_Decider = Callable[[Question, Tables, Claim], object]


def _bounds_others(items: Span, question: Question) -> bool:
    """Whether a range depends on this list, so that one item cannot stand for it."""
    ends = (end for span in question.spans for end in (span.low, span.high) if end)
    return any(items.name in compile(end, "<range>", "eval").co_names for end in ends)


class Case:
    """`blank` is the question without its ranges. `status` stays "checked" until more is known."""

    def __init__(
        self, blank: Question, domain: Domain, claim: Claim, others: list[Claim], tables: Tables
    ) -> None:
        self.claim = claim
        self.status = "checked"
        self.certificate: Mapping[str, str] = {}
        self._blank, self._domain, self._others, self._tables = blank, domain, others, tables
        self._replay = Replay(blank, domain, claim, tables)
        self._account = "Not proved: the time limit was reached."
        self._disproved = False  # by automata, though perhaps not yet replayed
        self._wants_certificate = False
        self._law: str | None = None
        self._mismatch: Mismatch | None = None
        self._suspects: list[Mapping[str, Any]] = []
        self._question: Question | None = None

    def decide(self, wants_certificate: bool) -> None:
        self._wants_certificate = wants_certificate
        try:
            self._decide()
        except OutOfTime:
            if self.status == "checked":
                self._account = "Not proved: the time limit was reached."

    def _decide(self) -> None:
        replay = self._replay
        if self._refuted(replay.smallest_first(_FIRST_SEARCH)):
            return
        if replay.covered_all and replay.example is None:
            raise BadInput(
                "the ranges hold no point that valid accepts"
                if "valid" in self._blank.rules.functions
                else "the ranges hold no point"
            )
        for law in self._attempts():
            if law.proved and self.status == "checked":
                self._proved(law)
                return
            if replay.covered_all or self.status == "refuted":
                break
        self._search(_SECOND_SEARCH)

    def finish(self) -> None:
        """The longest search, for a claim that nothing else has settled."""
        with suppress(OutOfTime):
            self._search(_LAST_SEARCH)
            if self.status == "checked":
                self._refuted(self._replay.along_lines(_LAST_SEARCH // 2))

    def _search(self, work: int) -> None:
        replay = self._replay
        if (
            self.status == "checked"
            and not self._refuted(replay.smallest_first(work))
            and replay.covered_all
        ):
            self.status = "proved"
            self._account = f"Proved by searching all {replay.compared:,} points of the ranges."

    def _proved(self, law: Law) -> None:
        self.status, self._account, self.certificate = "proved", law.account, law.certificate

    def _refuted(self, mismatch: Mismatch | None) -> bool:
        if mismatch is not None:
            self.status, self._mismatch = "refuted", mismatch
            self._account = "A search of the rules gives that value."
        return mismatch is not None

    def _attempts(self) -> Iterator[Law]:
        """Tries each method, and follows up the points at which one fails."""
        if self._blank.rules.start_sets_state:
            self._account = "Not proved: start changes the rules as it runs."
            return
        try:
            typed = Question.from_domain(self._blank.rules, self._domain)
        except Unknown as error:
            self._account = f"Not proved: {error}."
            return
        question = self._question = replace(self._blank, spans=typed.spans, fixed=typed.fixed)
        of_item = self._about_an_item(question)
        if of_item is None:
            yield from self._methods(question, self.claim)
            return
        for law in self._methods(*of_item):
            yield replace(law, account=f"{_SUM} For one part: {law.account}")

    def _methods(self, question: Question, claim: Claim) -> Iterator[Law]:
        tables, rules = Tables(question, like=self._tables), question.rules
        given = dict.fromkeys((*question.names, *question.fixed))
        deciders: list[_Decider] = [periodic.decide, automata.decide]
        if any(span.is_list for span in question.spans) or about_positions(question, claim, given):
            deciders = []
        # Induction is slow on the long tables of games that split, which a period settles at once.
        first = deciders[: rules.splits and not self._wants_certificate]
        yield from self._by_deciders(first, question, claim, tables)
        yield self._by_induction(question, Conjecture(claim))
        for other in self._others if claim is self.claim else ():
            yield smt.attempt(question, Conjecture(claim, other)).law
        yield from self._by_deciders(deciders[len(first) :], question, claim, tables)
        partial = rules.uses_start(given) or set(rules.position_names) - set(claim.arguments)
        if deciders and (rules.partizan or partial) and not self._disproved:
            if partial:
                self._account = (
                    "Not proved: an induction needs a law of every position that play reaches, and "
                    f"none was found. As it stands the claim will not serve: {self._account.partition(': ')[2]}"
                )
            wholes = whole_position(question, tables, claim.kind)
            with suppress(TooLarge, BadInput):  # the guesser may stray to positions outside play
                for whole, region in islice(wholes, _MAX_GUESSED_WHOLES):
                    yield self._by_induction(question, Conjecture(claim, whole, region))

    def _by_induction(self, question: Question, conjecture: Conjecture) -> Law:
        law, suspect = smt.attempt(question, conjecture, shrink=True)
        self._account = self._account if self._disproved else law.account
        self._follow_up(question, suspect)
        return law

    def _by_deciders(
        self, deciders: list[_Decider], question: Question, claim: Claim, tables: Tables
    ) -> Iterator[Law]:
        for decide in deciders:
            decision = None if self._disproved else decide(question, tables, claim)
            if isinstance(decision, dict):
                self._disproved = True
                where = spelled(decision)
                self._account = f"Not proved: it seems to fail at {where}, too far to search."
                self._follow_up(question, decision)
            yield decision if isinstance(decision, Law) else Law(claim, "checked", "")

    def _follow_up(self, question: Question, suspect: Mapping[str, Any] | None) -> None:
        if suspect is None:
            return
        if question is not self._question:
            items = list_that_start_splits(self._blank.rules)
            suspect = {**suspect, items or "": (suspect.get(question.rules.position_names[0], 0),)}
        self._suspects.append(suspect)
        self._refuted(self._replay.around(suspect, _SEARCH_NEAR_A_SUSPECT))

    def _about_an_item(self, question: Question) -> tuple[Question, Claim] | None:
        """The same question for one item, where `start` only splits a list into its items."""
        rules, example = question.rules, self._replay.example
        items = list_that_start_splits(rules) if "start" in rules.functions else None
        span = next((span for span in question.spans if span.name == items and span.is_list), None)
        if span is None or example is None or len(rules.position_names) != 1:
            return None
        (name,), game = rules.position_names, self._tables.search(example).game
        claim: Claim | None = self.claim
        if not about_positions(question, self.claim, example):
            function = rules.functions[self.claim.function]
            claim = (
                item_claim(function, span.name, game.namespace, name) if adds_by_xor(game) else None
            )
        if (
            claim is None
            or name in rules.parameters
            or _bounds_others(span, question)
            or not means_its_text(game, "start", self.claim.function)
        ):
            return None
        spans = tuple(Span(name, span.low, span.high) if s is span else s for s in question.spans)
        return replace(question, rules=rules_of_a_part(rules), spans=spans), claim

    @property
    def wants_law(self) -> bool:
        question = self._question
        in_time = question is not None and bool(question.spans) and question.seconds_left() > 0
        return in_time and self.status == "checked" and "mover" not in self.claim.arguments

    def use_law(self, law: Law) -> None:
        """Settles the claim by comparing it with a law that is proved over the same ranges."""
        question, example = self._question, self._replay.example
        if not self.wants_law or question is None or example is None:
            return
        game = self._tables.search(example).game
        if about_positions(question, self.claim, example):
            return
        rules = question.rules
        sums = start_may_split(rules) and rules.uses_start(example)
        if sums and law.claim.arguments != (list_that_start_splits(rules),):
            return  # the law may be that of one part
        if is_pasted(game, law.claim.source, self.claim.function):
            self._proved(law)
            return
        attempt = smt.deduce(*self._for_one_item(question, law.claim, game))
        if attempt.law.proved:
            self.status = "proved"
            self._account = f"Z3 verified that it follows from the law below. {law.account}"
            self._law = law.claim.source
            self.certificate = {**law.certificate, **attempt.law.certificate}
            return
        self._follow_up(question, attempt.suspect)
        for suspect in self._suspects if self.status == "checked" else ():
            mismatch = self._replay.against(law.claim, suspect)
            if mismatch is not None:
                self.status, self._mismatch = "refuted", mismatch
                self._account = f"That is too large to search, so the value is that of the law below. {law.account}"
                self._law = law.claim.source
                return

    def _for_one_item(
        self, question: Question, law: Claim, game: Game
    ) -> tuple[Question, Claim, Claim]:
        """Two xors over a list of any length agree if their items do."""
        lists = [span for span in question.spans if span.is_list]
        theirs = ast.parse(law.source).body[-1]
        alone = len(lists) == 1 and not _bounds_others(lists[0], question)
        if alone and law.kind == "grundy" and means_its_text(game, self.claim.function):
            assert isinstance(theirs, ast.FunctionDef)
            name, own = lists[0].name, question.rules.functions[self.claim.function]
            ours = item_claim(own, name, game.namespace, name, "[0]")
            known = item_claim(theirs, name, {}, name, "[0]")
            if ours is not None and known is not None:
                spans = tuple(replace(s, length=1) if s.is_list else s for s in question.spans)
                known = replace(known, source=f"{law.source}\n\n{known.source}")
                rules = copy.copy(question.rules)  # `valid` may reject every list of one item
                rules.functions = {k: node for k, node in rules.functions.items() if k != "valid"}
                return replace(question, rules=rules, spans=spans), ours, known
        return question, self.claim, law

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = {"claim": self.claim.function, "status": self.status}
        replay, mismatch = self._replay, self._mismatch
        if mismatch is not None:
            report.update(
                counterexample=as_typed(mismatch.point),
                claimed=mismatch.claimed,
                actual=mismatch.actual,
            )
            report.update({"part": mismatch.about} if mismatch.about else {})
        elif self.status == "checked":
            report.update(checked_up_to=replay.largest, checked_points=replay.compared)
        return {**report, "account": self._account, **({"law": self._law} if self._law else {})}

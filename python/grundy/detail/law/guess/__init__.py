"""Guesses laws from tables. Nothing here proves anything, and nothing reads the rules' text."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import replace

from grundy.detail.law.guess.evidence import FIT, LAST, Evidence
from grundy.detail.law.guess.formula import Formula, branches
from grundy.detail.law.guess.learners import formulas
from grundy.detail.law.guess.region import reached_region
from grundy.detail.law.guess.sampler import Sampler
from grundy.detail.law.guess.tidy import as_claim
from grundy.detail.law.law import Claim
from grundy.detail.law.question import Question, Span
from grundy.detail.law.tables import Tables

__all__ = ["Guesser", "whole_position"]


class Guesser:
    """Guesses claims for one question, keeping its tables between calls."""

    def __init__(self, tables: Tables) -> None:
        self.question = tables.question
        self.sampler = Sampler(tables)
        self._evidence: dict[str, Evidence] = {}

    def of_outcomes(self) -> Guesser:
        """The same tables, asked only who wins."""
        other = copy.copy(self)
        other.question = replace(self.question, outcome_only=True)
        return other

    def kinds(self) -> list[str]:
        """The kinds of claim that fit the game, the most telling first."""
        verdicts = self.sampler.level(FIT).values()
        if self.question.rules.scoring:
            return ["score"]
        if any(verdict.outcome == "draw" for verdict in verdicts):
            return ["outcome"]
        numbered = all(verdict.grundy is not None for verdict in verdicts)
        return ["grundy", "wins"] if numbered and not self.question.outcome_only else ["wins"]

    def formulas(self, kind: str, thorough: bool) -> Iterator[Formula]:
        if kind not in self._evidence:
            self._evidence[kind] = self.sampler.evidence(kind)
        return formulas(self._evidence[kind], thorough)

    def claim(self, kind: str, formula: Formula) -> Claim:
        return as_claim(formula, kind, self.question.names, self.question.rules.parameters)

    def claims(self, kind: str, thorough: bool) -> Iterator[Claim]:
        """Claims that held on rows far beyond those that they were fitted to."""
        return (self.claim(kind, formula) for formula in self.formulas(kind, thorough))

    def search_farthest(self) -> None:
        self.sampler.level(LAST)

    def whole_position(self, kind: str) -> Iterator[tuple[Claim, tuple[Span, ...]]]:
        """Claims over every argument of `moves`, each with the region where it was tested."""
        question, rules = self.question, self.question.rules
        region = reached_region(self.sampler)
        if region is None or any(name in rules.parameters for name in rules.position_names):
            return
        parameters = [span for span in question.spans if span.name in rules.parameters]
        # Where play starts is no longer the question, so a bound in terms of it is dropped.
        spans = (
            *(_without(span, rules.position_names + rules.start_names) for span in parameters),
            *region,
        )
        fixed = {name: value for name, value in question.fixed.items() if name in rules.parameters}
        guessers = [
            Guesser(
                Tables(
                    replace(question, spans=spans, fixed=fixed, first=first), self.sampler.tables
                )
            )
            for first in (("left", "right") if rules.partizan or rules.scoring else ("left",))
        ]
        names = guessers[0].question.names
        for thorough in (False, True):
            for found in zip(*(guesser.formulas(kind, thorough) for guesser in guessers)):
                if len(found) == 1:
                    yield as_claim(found[0], kind, names, rules.parameters), region
                elif not any(formula.recursive for formula in found):
                    both = branches([("mover == 'left'", found[0])], found[1])
                    yield as_claim(both, kind, (*names, "mover"), rules.parameters), region


def _without(span: Span, names: tuple[str, ...]) -> Span:
    def kept(end: str | None, otherwise: str | None) -> str | None:
        return otherwise if end and set(compile(end, "", "eval").co_names) & set(names) else end

    return replace(span, low=kept(span.low, "1"), high=kept(span.high, None))


def whole_position(
    question: Question, tables: Tables, kind: str = "wins"
) -> Iterator[tuple[Claim, tuple[Span, ...]]]:
    """Claims of `kind` over every argument of `moves`, on the positions that play can reach."""
    guesser = Guesser(Tables(question, like=tables))
    kinds = guesser.kinds()
    return guesser.whole_position(kind if kind in kinds else kinds[-1])

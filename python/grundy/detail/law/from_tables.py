"""Laws of rules that Python cannot read. It lists points, src/analysis/table_law.cpp searches them,
and a law is guessed from the rows. Nothing is proved."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from grundy.detail.law.evaluation import first_error
from grundy.detail.law.finding import LONGEST_BESIDES, typed_question
from grundy.detail.law.guess import Guesser
from grundy.detail.law.guess.evidence import FIT, LAST, Point, Rows
from grundy.detail.law.guess.sampler import Sampler
from grundy.detail.law.law import Claim
from grundy.detail.law.question import OutOfTime, Question
from grundy.detail.law.search import Verdict
from grundy.detail.law.tables import Tables
from grundy.detail.rules import catalog
from grundy.detail.rules.domain import Domain

# A name, and points from easy to hard. A later series of the same name goes on from it.
Series = tuple[str, list[Point]]
Row = tuple[Point, str, Any, Any]  # with the outcome, the Grundy value and the score

_WHY_NOT_PROVED = (
    "Not proved: the provers read Python, and these rules are C++, which grundy can only run. "
    "For a proof, write them in Python too."
)


class _Planner(Sampler):
    """Notes the points that a sampler would search if they all were cheap."""

    def __init__(self, question: Question) -> None:
        super().__init__(Tables(question))
        self._series: list[Series] = [("", [])]
        self.whole = self._series[0][1] if super()._search_everything({}) else None
        self.complete = False
        self._seen.clear()

    def series_of(self, level: int) -> list[Series]:
        self._series = []
        self.level(level)
        return self._series

    def _search_everything(self, rows: dict[Point, Verdict]) -> bool:
        return False

    def _search_boxes(self, rows: Any, offsets: Mapping[str, int], budget: Any) -> None:
        self._series.append((repr(offsets), []))
        super()._search_boxes(rows, offsets, budget)

    def _search_far(self, rows: Any, work: int) -> None:
        self._series.append((f"far {len(self._levels)}", []))
        super()._search_far(rows, work)

    def _search_lists(self, rows: Any, offsets: Mapping[str, int], budget: Any, level: int) -> None:
        self._series.append((f"{offsets} {level}", []))
        super()._search_lists(rows, offsets, budget, level)

    def _search(self, rows: dict[Point, Verdict], point: Point, limit: int) -> bool:
        self._seen.add(point)
        if () not in point:  # rules need not allow for an empty list
            self._series[-1][1].append(point)
        return True


class _GivenRows(Sampler):
    def __init__(self, question: Question, levels: list[list[Row]], complete: bool) -> None:
        super().__init__(Tables(question))
        self._levels = [{row[0]: Verdict(*row[1:]) for row in rows} for rows in levels]
        if complete:
            self._levels = [dict(self.searched()), {}, {}]
        self.complete = complete

    def _item_values(self) -> Rows:
        values = {items: verdict.grundy for (items,), verdict in self.searched() if len(items) == 1}
        return dict(sorted(values.items()))


def _question(name: str, words: list[str], settings: dict[str, Any]) -> tuple[Question, Domain]:
    rules = catalog.signature(name)
    domain = Domain(rules, words)
    return typed_question(rules, domain, settings), domain


def plan(name: str, words: list[str], settings: dict[str, Any]) -> dict[str, Any]:
    """The series of each level, and `whole`: all points of a small domain, or else None."""
    question, _ = _question(name, words, settings)
    planner = _Planner(question)
    return {
        "names": question.names,
        "fixed": question.fixed,
        "levels": [planner.series_of(level) for level in range(LAST + 1)],
        "whole": planner.whole,
    }


def _claims(guesser: Guesser) -> dict[str, Claim]:
    """By kind. The slow learners are tried only while nothing has been found."""
    found: dict[str, Claim] = {}
    kinds = guesser.kinds()
    attempts = [(kind, False) for kind in kinds] + [(kind, True) for kind in reversed(kinds)]
    with suppress(OutOfTime):
        for kind, thorough in attempts:
            claim = None if thorough and found else next(guesser.claims(kind, thorough), None)
            if claim and first_error(guesser.question, claim, guesser.sampler.searched()) is None:
                found[kind] = claim
    return found


def guess(
    name: str,
    words: list[str],
    settings: dict[str, Any],
    levels: list[list[Row]],
    complete: bool,
    splits: bool,
) -> dict[str, Any]:
    """The JSON of `grundy law`. `complete` says that the rows cover the domain."""
    question, domain = _question(name, words, settings)
    guesser = Guesser(Tables(question))
    guesser.sampler = sampler = _GivenRows(question, levels, complete)
    question.rules.scoring = any(row.score is not None for row in sampler.level(FIT).values())
    claims = _claims(guesser)
    if not claims:
        account = "No known shape of law fits the tables."
        if question.seconds_left() <= 0:
            account = "The time limit was reached."
        elif not sampler.level(FIT):
            account = "No point is both valid and small enough to search."
        return {"status": "none", "domain": domain.typed, "account": account}
    *others, first = claims.values()
    if splits and others:  # sums need the values
        others, first = [], others[0]
    report: dict[str, Any] = {"status": "checked", "python": first.source}
    if others and len(others[0].source) <= LONGEST_BESIDES:
        report["python_grundy"] = others[0].source
    columns = zip(question.spans, zip(*(point for point, _ in sampler.searched())))
    largest = {
        span.name: max(map(max, column)) if span.is_list else max(column)
        for span, column in columns
    }
    account = _WHY_NOT_PROVED
    if complete:
        account += f" The search covered all {len(sampler.level(FIT)):,} points."
    return {**report, "domain": domain.typed, "checked_up_to": largest, "account": account}

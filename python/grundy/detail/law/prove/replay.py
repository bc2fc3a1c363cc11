"""Compares a file's claim, as CPython runs it, with a search of the real rules."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from grundy.detail.rules.domain import Domain, Span
from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.game import Game
from grundy.detail.rules.positions import describe, plain
from grundy.detail.rules.time_slice import time_slice

from .. import evaluation
from ..evaluation import as_verdict, value_of
from ..law import Claim
from ..question import Question
from ..tables import Tables, TooLarge, Verdict
from .points import Point, Points, admits

if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position

PLAYERS = ("left", "right")
_POINT_WORK = 25  # in moves examined, as a search counts them
_SLOWEST_RATE = 400_000  # work per second
_MAX_SKIPPED = 3


class Mismatch(NamedTuple):
    """`about` is the part of the start that the claim was asked about, if not the whole."""

    point: Point
    claimed: Any
    actual: Any
    about: str = ""


def as_typed(point: Mapping[str, Any]) -> Point:
    """With lists for its tuples."""

    def thawed(value: Any) -> Any:
        return list(map(thawed, value)) if isinstance(value, tuple) else value

    return {name: thawed(value) for name, value in point.items()}


def spelled(point: Mapping[str, Any]) -> str:
    return describe(list(point), list(as_typed(point).values()))


class Replay:
    """`compared` counts the points that agreed, and `largest` holds their extent."""

    def __init__(self, question: Question, domain: Domain, claim: Claim, tables: Tables) -> None:
        self._question, self._domain, self._claim, self._tables = question, domain, claim, tables
        self._points = Points(domain)
        self._listing = iter(self._points)
        self._work_left = 0
        self._unanswered = 0
        self.example: Point | None = None
        self.compared = 0
        self.largest: dict[str, int] = {}

    @property
    def covered_all(self) -> bool:
        return self._points.finished and not self._unanswered

    def smallest_first(self, work: int) -> Mismatch | None:
        """Goes on through the domain for about that much more work."""
        self._work_left, mismatch, give_up = work, None, self._unanswered + _MAX_SKIPPED
        for point in self._listing:
            self._work_left -= _POINT_WORK
            self._unanswered += 1
            with suppress(TooLarge):
                self._question.check_deadline()
                mismatch = None if point is None else self._at(point, work)
                self._unanswered -= 1
            if mismatch or self._work_left <= 0 or self._unanswered == give_up:
                return mismatch
        return None

    def around(self, suspect: Mapping[str, Any], work: int) -> Mismatch | None:
        """A mismatch on a line of the domain through `suspect`, moved as low as it will go."""
        if self.example is None:
            return None
        point = {name: suspect.get(name, value) for name, value in self.example.items()}
        if any(type(value) is int and abs(value) > work for value in suspect.values()):
            work //= 20  # only a game of very long strides can be searched there
        self._work_left, best = work, None
        with time_slice(work / _SLOWEST_RATE), suppress(TooLarge):
            best = self._at(point, work) if admits(self._domain, point) else None
            self._work_left = min(self._work_left, work // 6) if best else self._work_left
            for _ in range(2):
                for name in reversed(self._domain.fields):
                    line = self._line(best.point if best else point, name, beyond=best is None)
                    best = next(filter(None, map(self._within_work, line)), best)
        return best

    def along_lines(self, work: int) -> Mismatch | None:
        """Raises one number at a time from the first point, as far as the work allows."""
        fields = self._domain.fields
        names = [
            n
            for n in fields
            if isinstance(fields[n], Span) and n not in self._question.rules.parameters
        ]
        for name in names if self.example is not None and len(fields) > 1 else ():
            self._work_left = work // len(names)
            assert self.example is not None
            try:
                far = {**self.example, name: self.example[name] + work}
                found = next(filter(None, map(self._within_work, self._line(far, name))), None)
            except TooLarge:
                continue
            if found:
                return found
        return None

    def against(self, law: Claim, suspect: Mapping[str, Any]) -> Mismatch | None:
        """Compares the claim at `suspect` with a proved law, in place of a search."""
        point = {name: suspect.get(name, value) for name, value in (self.example or {}).items()}
        if not admits(self._domain, point) or not (game := self._tables.search(point).game).valid(
            point
        ):
            return None
        known = {"mover": self._question.first, **self._known(game, point)}
        parameters = {**game.file.parameters, **game.parameters}
        verdict = as_verdict(law.kind, evaluation.claimed(law, parameters, known))
        actual, claimed = (
            value_of(self._claim.kind, verdict),
            self._claimed(game, point, None, self._tables.player),
        )
        return None if actual is None or actual == claimed else Mismatch(point, claimed, actual)

    def _known(self, game: Game, point: Point) -> dict[str, Any]:
        known = {name: game.namespace[name] for name in game.file.parameters}
        known.update(game.defaults("start" if game.file.uses_start(point) else game.move_names[0]))
        return {
            **known,
            **{
                name: value if type(value) is int else plain(value) for name, value in point.items()
            },
        }

    def _claimed(self, game: Game, point: Point, position: Position | None, player: int) -> Any:
        """What the claim says of the start at `point`, or of one `position`."""
        rules, claim = game.file, self._claim
        known = self._known(game, point)
        known.update(zip(rules.position_names, position or ()))
        known.setdefault("mover", PLAYERS[player])
        for name in claim.arguments:
            if name not in known and name not in game.defaults(claim.function):
                line = rules.functions[claim.function].lineno
                raise BadInput(
                    f"{rules.path}:{line}: {claim.function} takes '{name}', which has no value; it "
                    "may take the names of the position or of start, and mover"
                )
        value = game.call(claim.function, {n: known[n] for n in claim.arguments if n in known})
        return self._checked(value, point)

    def _checked(self, value: Any, point: Point) -> Any:
        kind = self._claim.kind
        if kind == "wins" and isinstance(value, int):
            return bool(value)
        if value in ("win", "loss", "draw") if kind == "outcome" else isinstance(value, int):
            return value
        wanted = {"wins": "True or False", "outcome": '"win", "loss" or "draw"'}.get(
            kind, "an integer"
        )
        rules = self._question.rules
        raise BadInput(
            f"{rules.path}:{rules.functions[self._claim.function].lineno}: {self._claim.function} "
            f"must return {wanted}, not {shortened(repr(value), 40)}\n  at {spelled(point)}"
        )

    def _line(self, point: Point, name: str, beyond: bool = False) -> Iterator[Point]:
        field = self._domain.fields[name]
        if isinstance(field, Span):
            base = {key: point[key] for key in self._domain.fields}
            for value in range(field.low.at(point), point[name] + (4 if beyond else 0)):
                self._work_left -= _POINT_WORK
                if self._work_left <= 0:
                    raise TooLarge
                if admits(self._domain, {**base, name: value}):
                    yield {**base, name: value}

    def _within_work(self, point: Point) -> Mismatch | None:
        self._question.check_deadline()
        return self._at(point, self._work_left)

    def _at(self, point: Point, limit: int) -> Mismatch | None:
        rules = self._question.rules
        # Where `start` changes the rules, the values found for another start do not carry over.
        search = (Tables(self._question) if rules.start_sets_state else self._tables).search(point)
        game, before, began = search.game, search.work, time.process_time()
        if not game.valid(point):
            return None
        self.example = self.example or point
        parts = game.start(point)
        subjects: list[tuple[Position | None, tuple[Position, ...]]] = (
            [(part, (part,)) for part in parts]
            if about_positions(self._question, self._claim, point)
            else [(None, parts)]
        )
        by_mover = "mover" in self._claim.arguments and "mover" not in rules.names
        try:
            for player in (0, 1) if by_mover else (self._tables.player,):
                for position, together in subjects:
                    actual = self._value(search.value_of_sum(together, player, limit), point)
                    claimed = self._claimed(game, point, position, player)
                    if claimed != actual:
                        about = describe(rules.position_names, position) if position else ""
                        where = {**point, "mover": PLAYERS[player]} if by_mover else point
                        return Mismatch(where, claimed, actual, about)
        finally:
            # Rules may loop for long between two moves, which a search does not count.
            slowness = int((time.process_time() - began) * _SLOWEST_RATE)
            self._work_left -= max(search.work - before, slowness)
        self.compared += 1
        for name, field in self._domain.fields.items():
            if isinstance(field, Span):
                self.largest[name] = max(point[name], self.largest.get(name, point[name]))
        return None

    def _value(self, verdict: Verdict, point: Point) -> Any:
        if self._claim.kind == "grundy" and verdict.grundy is None:
            raise BadInput(
                f"{self._question.rules.path}: play can repeat a position from {spelled(point)}, so "
                "there are no Grundy values; use claim_outcome"
            )
        return value_of(self._claim.kind, verdict)


def about_positions(question: Question, claim: Claim, names: Mapping[str, Any]) -> bool:
    """Whether the claim speaks of each position that `start` returns, not of what it takes."""
    rules = question.rules
    own = set(rules.position_names) - {*rules.start_names, *rules.parameters}
    return rules.uses_start(names) and not own.isdisjoint(claim.arguments)

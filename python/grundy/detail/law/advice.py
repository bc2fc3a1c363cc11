"""Moves under a law: from the proof where it names them, else by evaluating those the rules list."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from grundy.detail.law.evaluation import as_verdict, loaded
from grundy.detail.law.law import Law
from grundy.detail.law.plans import covers
from grundy.detail.law.question import Question
from grundy.detail.law.search import Verdict
from grundy.detail.rules.choices import loop_variables, moves_in_words
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import Game
from grundy.detail.rules.time_slice import time_slice

if TYPE_CHECKING:
    from grundy.detail.rules.choices import Move
    from grundy.detail.rules.positions import Position

_MAX_MOVES = 50_000
_MAX_CHECKED_MOVES = 1000
_SECONDS = 1.0
_WORTH = {"loss": -1, "draw": 0, "win": 1}
_NO_MOVE: Move = ((), True, 0, 0, {})


class Adviser:
    """Plays `game` by a law that was found for `question`."""

    def __init__(self, game: Game, question: Question, law: Law) -> None:
        self._game = game
        self._question = question
        self._law = law
        self._player = int(question.first == "right")
        self._parameters = {**game.file.parameters, **game.parameters}
        self._claim = law.whole if law.closed and law.whole else law.claim
        self._function = loaded(self._claim.source, self._parameters)[self._claim.function]

    def any_move(self, position: Position) -> Move | None:
        with time_slice(_SECONDS):
            return next(self._moves(position), None)
        return None

    def move_to(self, position: Position, target: Verdict) -> Move | None:
        """A move after which the mover has the `target`: a Grundy value, an outcome or a score."""
        parts = None
        if self._law.move_to:
            function = loaded(self._law.move_to, self._parameters)["move_to"]
            parts = function(position, self._player, target.grundy or 0)
        with time_slice(_SECONDS):
            for move in self._moves(position):
                if move[0] == parts if parts is not None else self._reaches(move, target):
                    return move
        file = self._game.file
        unnamed = parts is None or file.extra_turns or file.scoring
        return None if unnamed else (tuple(parts or ()), False, 0, 0, {})

    def all_moves_to(self, position: Position, target: Verdict) -> list[Move] | None:
        """None unless every move could be listed and evaluated."""
        with time_slice(5 * _SECONDS):
            moves = list(self._moves(position))
            evaluations = [self._reaches(move, target) for move in moves]
            if len(moves) < _MAX_MOVES and None not in evaluations:
                return [move for move, reaches in zip(moves, evaluations) if reaches]
        return None

    def contradicts(self, position: Position, verdict: Verdict) -> bool:
        """Whether the first moves show `verdict` to be wrong, going by the law after each."""
        with time_slice(_SECONDS):
            moves = list(islice(self._moves(position), _MAX_CHECKED_MOVES))
            evaluated = [(self._evaluate_after(move), move) for move in moves]
            known = [(after, move) for after, move in evaluated if after is not None]
            complete = len(known) == len(moves) < _MAX_CHECKED_MOVES
            if verdict.grundy is not None:
                values = {after.grundy for after, _ in known}
                smaller = sum(value is not None and value < verdict.grundy for value in values)
                return verdict.grundy in values or (complete and smaller != verdict.grundy)
            if not known:
                return False
            best = max(self._worth(after, move) for after, move in known)
            own = self._worth(verdict, _NO_MOVE)
            return best != own if complete else best > own
        return False

    def is_wrong_at(self, position: Position) -> bool:
        """Whether the law speaks of `position`, and the first moves contradict it."""
        verdict = None
        with time_slice(_SECONDS), suppress(BadInput):
            verdict = self._evaluate(position, self._player)
        return verdict is not None and self.contradicts(position, verdict)

    def _worth(self, after: Verdict, move: Move) -> int:
        """To the player who makes the move; more is better."""
        _, again, points = move[:3]
        if after.score is not None:
            return points + (-after.score if self._player else after.score)
        return _WORTH[str(after.outcome)] * (1 if again else -1)

    def _evaluate_after(self, move: Move) -> Verdict | None:
        return self._evaluate_sum(move[0], self._player if move[1] else 1 - self._player)

    def _moves(self, position: Position) -> Iterator[Move]:
        yields = loop_variables(self._game.file.tree)
        try:
            yield from islice(
                moves_in_words(self._game, position, self._player, yields), _MAX_MOVES
            )
        except BadInput as error:
            raise OverflowError from error  # such as a range too long for `len`

    def _reaches(self, move: Move, target: Verdict) -> bool | None:
        """None if the law does not speak of where the move leads."""
        after = self._evaluate_after(move)
        if after is None:
            return None
        if target.grundy is not None:
            return after.grundy == target.grundy
        return self._worth(after, move) == self._worth(target, _NO_MOVE)

    def _evaluate_sum(self, parts: Sequence[Position], mover: int) -> Verdict | None:
        verdicts = [self._evaluate(part, mover) for part in parts]
        if len(parts) == 1:
            return verdicts[0]
        total = 0
        for verdict in verdicts:
            if verdict is None or verdict.grundy is None:
                return None
            total ^= verdict.grundy
        return as_verdict("grundy", total) if self._claim.kind == "grundy" else None

    def _evaluate(self, position: Position, mover: int) -> Verdict | None:
        file, claim = self._game.file, self._claim
        values: dict[str, Any] = dict(zip(file.position_names, position))
        point = {**self._game.parameters, **values}
        if not self._law.closed and (
            file.uses_start(point)
            or not covers(self._question, point)
            or not self._game.valid(point)
        ):
            return None
        values["mover"] = ("left", "right")[mover]
        swapped = mover != self._player and "mover" not in claim.arguments
        sided = file.partizan or file.has_result or "score" in file.functions
        sided = sided or self._game.endless != "draw"
        if not values.keys() >= set(claim.arguments) or (
            swapped and sided and not self._law.closed
        ):
            return None
        value = self._function(*(values[name] for name in claim.arguments))
        return as_verdict(claim.kind, -value if swapped and claim.kind == "score" else value)

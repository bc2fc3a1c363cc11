"""A small exact solver for one setting of the parameters. It fills the tables that laws come from.

Its work is counted in moves, not seconds, so that the same question gets the same tables.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from grundy.detail.law.sums import SumSearch, TooLarge

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game
    from grundy.detail.rules.positions import Position

MOST_WORK = 3_000_000
_UNPACKING_COST = 4  # a move that must be unwrapped and frozen, against one that is looked up
_POSITION_COST = 6


class Verdict(NamedTuple):
    """`outcome` is for the player to move, and None in a scoring game."""

    outcome: str | None
    grundy: int | None = None
    score: int | None = None


class Option(NamedTuple):
    parts: tuple[Position, ...]
    again: bool
    gain: int


class _Cycle(Exception):
    """Play can return to a position, so there are no Grundy values."""


class Search:
    """Memoised values of the positions of `game`. `work` grows with every move examined."""

    def __init__(self, game: Game, check_deadline: Callable[[], None] = lambda: None) -> None:
        self.game = game
        self.work = 0
        file = game.file
        self.has_grundy = not (
            file.partizan or file.scoring or file.has_result or file.extra_turns or game.misere
        )
        self._check_deadline = check_deadline
        self._next_check = 0
        self._limit = 0
        # Keyed as `moves` yields: by the value itself where there is one argument.
        self._nimbers: dict[Any, int] = {}
        self._plain = not file.splits
        self._sums = SumSearch(game, self._options, self._spend)

    def options(self, position: Position, player: int = 0, limit: int = MOST_WORK) -> list[Option]:
        """The moves in CPython's order. Raises TooLarge if there are too many."""
        self._limit = self.work + limit
        return [Option(*option) for option in self._options(position, player)]

    def grundy(self, position: Position, limit: int = MOST_WORK) -> int | None:
        """The Grundy value, or None if the game has none. Raises TooLarge past `limit` work."""
        self._limit = self.work + limit
        return self._nimber_of_sum((position,))

    def value(self, position: Position, player: int = 0, limit: int = MOST_WORK) -> Verdict:
        return self.value_of_sum((position,), player, limit)

    def value_of_sum(
        self, parts: tuple[Position, ...], player: int = 0, limit: int = MOST_WORK
    ) -> Verdict:
        self._limit = self.work + limit
        nimber = self._nimber_of_sum(parts)
        if nimber is not None:
            return Verdict("win" if nimber else "loss", nimber)
        if self.game.file.scoring:
            return Verdict(None, None, self._sums.score(parts, player))
        return Verdict(self._sums.outcome(parts, player))

    def reached(self) -> Iterator[tuple[Position, int, Verdict]]:
        """Each single position solved so far, the player to move there, and its value."""
        for key, nimber in list(self._nimbers.items()):
            yield self._position(key), 0, Verdict("win" if nimber else "loss", nimber)
        for position, player, value in self._sums.reached():
            yield (
                position,
                player,
                (Verdict(value) if isinstance(value, str) else Verdict(None, None, value)),
            )

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self._limit:
            raise TooLarge
        if self.work > self._next_check:
            self._next_check = self.work + 20_000
            self._check_deadline()

    def _options(
        self, position: Position, player: int
    ) -> list[tuple[tuple[Position, ...], bool, int]]:
        options = []
        work, room = _POSITION_COST, self._limit - self.work
        for option in self.game.options(position, player):
            options.append(option)
            work += _UNPACKING_COST + len(option[0]) - 1
            if work > room:
                break
        self._spend(work)
        return options

    def _position(self, key: Any) -> Position:
        return (key,) if self.game.arity == 1 else tuple(key)

    def _key(self, position: Position) -> Any:
        return position[0] if self.game.arity == 1 else position

    def _nimber_of_sum(self, parts: tuple[Position, ...]) -> int | None:
        if not self.has_grundy:
            return None
        total = 0
        try:
            for part in parts:
                total ^= self._nimber(self._key(part))
        except _Cycle:
            self.has_grundy = False
            return None
        return total

    def _nimber(self, root: Any) -> int:
        nimbers = self._nimbers
        waiting: dict[Any, tuple[bool, list[Any]]] = {}  # exactly the positions on the path
        stack = [root]
        while stack:
            key = stack[-1]
            if key in nimbers:
                stack.pop()
                continue
            if key in waiting:
                plain, moves = waiting.pop(key)
            else:
                plain, moves = self._moves(self._position(key))
                targets = moves if plain else [part for parts in moves for part in parts]
                unknown = [target for target in targets if target not in nimbers]
                if unknown:
                    waiting[key] = plain, moves
                    if plain:
                        unknown = self._checked(key, unknown)
                    if any(target in waiting for target in unknown):
                        raise _Cycle
                    stack += unknown
                    continue
            seen = set(map(nimbers.__getitem__, moves) if plain else map(self._xor, moves))
            mex = 0
            while mex in seen:
                mex += 1
            nimbers[key] = mex
        return nimbers[root]

    def _xor(self, keys: list[Any]) -> int:
        total = 0
        for key in keys:
            total ^= self._nimbers[key]
        return total

    def _moves(self, position: Position) -> tuple[bool, list[Any]]:
        """(True, a key for each move) if the yields need no unpacking, else (False, their keys)."""
        if self._plain:
            moves = None
            try:
                moves = self.game.yields(position, 0)
                keys = list(islice(moves, max(self._limit - self.work, 0) + 1))
            except BaseException as error:
                self.game.fail_at(error, "moves", position, moves)
            try:
                hash(tuple(keys))
            except TypeError:
                self._plain = False  # lists or sets, which must be frozen as they are yielded
            else:
                self._spend(len(keys) + _POSITION_COST)
                return True, keys
        options = self._options(position, 0)
        if self.game.arity == 1:
            return False, [[part[0] for part in option[0]] for option in options]
        return False, [option[0] for option in options]

    def _checked(self, key: Any, targets: list[Any]) -> list[Any]:
        """`targets`, once each is known to be a position."""
        try:
            for target in targets:
                self.game.position(target)
        except Exception as error:
            self.game.fail_at(error, "moves", self._position(key))
        self._spend(len(targets))
        return targets

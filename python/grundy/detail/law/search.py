"""A small exact solver for one setting of the parameters. It fills the tables that laws come from.

Its work is counted in moves, not seconds, so that the same question gets the same tables.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse, islice
from typing import TYPE_CHECKING, Any, Callable, NamedTuple, Optional

from grundy.detail.law.sums import SumSearch, TooLarge

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game
    from grundy.detail.rules.positions import Position

    # The values of a position's moves so far, the keys that are yet unsolved, and the keys of each
    # move's parts, unless every move is one key.
    _Moves = tuple[set[Optional[int]], list[Any], Optional[list[Sequence[Any]]]]

MAX_WORK = 3_000_000
_UNPACKING_COST = 4  # a move that must be unwrapped and frozen, against one that is looked up
_POSITION_COST = 6


class Verdict(NamedTuple):
    """`outcome` is for the player to move, and None in a scoring game."""

    outcome: str | None
    grundy: int | None = None
    score: int | None = None


_WIN, _LOSS = Verdict("win"), Verdict("loss")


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
        self._wins: dict[Any, bool] = {}
        self._plain = not file.splits
        self._stops_early = self.has_grundy and self._plain
        self._sums = SumSearch(game, self._options, self._spend)

    def options(self, position: Position, player: int = 0, limit: int = MAX_WORK) -> list[Option]:
        """The moves in CPython's order. Raises TooLarge if there are too many."""
        self._limit = self.work + limit
        return [Option(*option) for option in self._options(position, player)]

    def grundy(self, position: Position, limit: int = MAX_WORK) -> int | None:
        """The Grundy value, or None if the game has none. Raises TooLarge past `limit` work."""
        self._limit = self.work + limit
        return self._nimber_of_sum((position,))

    def value(self, position: Position, player: int = 0, limit: int = MAX_WORK) -> Verdict:
        return self.value_of_sum((position,), player, limit)

    def value_of_sum(
        self, parts: tuple[Position, ...], player: int = 0, limit: int = MAX_WORK
    ) -> Verdict:
        self._limit = self.work + limit
        nimber = self._nimber_of_sum(parts)
        if nimber is not None:
            return Verdict("win" if nimber else "loss", nimber)
        if self.game.file.scoring:
            return Verdict(None, None, self._sums.score(parts, player))
        return Verdict(self._sums.outcome(parts, player))

    def outcome_of_sum(
        self, parts: tuple[Position, ...], player: int = 0, limit: int = MAX_WORK
    ) -> Verdict:
        """As `value_of_sum`, but it may stop at a winning move, and so have no Grundy value."""
        if self._stops_early and len(parts) == 1:
            self._limit = self.work + limit
            won = self._won(self._key(parts[0]))
            if won is not None:
                return _WIN if won else _LOSS
            self._stops_early = False
        return self.value_of_sum(parts, player, limit)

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
        waiting: dict[Any, _Moves] = {}  # exactly the positions on the path
        stack = [root]
        while stack:
            key = stack.pop()
            if key in nimbers:
                continue
            moves = waiting.pop(key, None)
            if moves is None:
                moves = self._moves(key)
                unknown = moves[1]
                if unknown:
                    waiting[key] = moves
                    if not waiting.keys().isdisjoint(unknown):
                        raise _Cycle
                    stack.append(key)
                    stack += unknown
                    continue
            seen, unknown, sums = moves
            seen.update(map(nimbers.get, unknown) if sums is None else map(self._xor, sums))
            mex = 0
            while mex in seen:
                mex += 1
            nimbers[key] = mex
        return nimbers[root]

    def _xor(self, keys: Sequence[Any]) -> int:
        total = 0
        for key in keys:
            total ^= self._nimbers[key]
        return total

    def _moves(self, key: Any) -> _Moves:
        nimbers = self._nimbers
        plain = self._plain and self._plain_moves(key, nimbers)
        if plain:
            keys, seen = plain
            unknown = list(filterfalse(nimbers.__contains__, keys)) if None in seen else []
            for target in unknown:
                self._check(key, target)
            self.work += len(unknown)
            return seen, unknown, None
        sums: list[Sequence[Any]] = [option[0] for option in self._options(self._position(key), 0)]
        if self.game.arity == 1:
            sums = [[part[0] for part in parts] for parts in sums]
        return set(), [part for parts in sums for part in parts if part not in nimbers], sums

    def _plain_moves(
        self, key: Any, values: Mapping[Any, int]
    ) -> tuple[list[Any], set[int | None]] | None:
        """What `moves` yields, and those keys' `values`. None if the yields need unpacking."""
        position = (key,) if self.game.arity == 1 else key
        room = self._limit - self.work
        moves = None
        try:
            moves = self.game.yields(position, 0)
            keys = list(islice(moves, room + 1 if room > 0 else 1))
        except BaseException as error:
            self.game.fail_at(error, "moves", position, moves)
        try:
            seen = set(map(values.get, keys))
        except TypeError:
            self._plain = False  # lists or sets, which must be frozen as they are yielded
            return None
        self._spend(len(keys) + _POSITION_COST)
        return keys, seen

    def _check(self, key: Any, target: Any) -> None:
        """Raises BadInput unless the move from `key` leads to a position."""
        try:
            self.game.position(target)
        except Exception as error:
            self.game.fail_at(error, "moves", self._position(key))

    def _won(self, key: Any) -> bool | None:
        """None if it meets a cycle, or moves that need unpacking."""
        wins = self._wins
        path: dict[Any, list[Any]] = {}  # from the root down, with the moves not yet ruled out
        while key not in wins:
            plain = self._plain_moves(key, wins)
            if plain is None:
                return None
            rest, seen = plain
            won = False in seen
            while True:
                while not won and rest and rest[-1] in wins:
                    won = not wins[rest.pop()]
                if rest and not won:
                    break
                wins[key] = won
                if not path:
                    return won
                key, rest = path.popitem()
                won = False
            path[key] = rest
            self._check(key, rest[-1])
            key = rest[-1]
            if key in path:
                return None
        return wins[key]

"""Probes: positions, each with what CPython makes of the rules there."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from itertools import islice
from time import process_time

from grundy.detail.check.dice import Dice
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import LEFT, RIGHT
from grundy.detail.rules.time_slice import time_slice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from grundy.detail.check.tracing import Trace
    from grundy.detail.rules.game import Game, Option
    from grundy.detail.rules.positions import Position

#: Only a safety net: the work is counted in steps, so that every run chooses the same positions.
SECONDS = 3.0
MAX_MOVES = 250_000
_WALK_SECONDS = 0.15  # for rules that are slow at each position
_FEW_MOVES = 2000


class Probe:
    """`options` are those of `player`, and none if there is a `result` or the rules raise."""

    def __init__(self, position: Position, player: int) -> None:
        self.position = self.canonical = position
        self.player = player
        self.reachable = False
        self.raises = False
        self.result: str | None = None
        self.score = 0
        self.options: list[Option] = []

    def following(self) -> list[tuple[Position, int]]:
        return [
            (part, self.player if again else 1 - self.player)
            for parts, again, _ in self.options
            for part in parts
        ]


class _Discard:
    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        pass


@contextmanager
def quietly() -> Iterator[None]:
    """Drops what the rules print, and stops them if they run away."""
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = _Discard()  # type: ignore[assignment]
    try:
        with time_slice(SECONDS):
            yield
    finally:
        sys.stdout, sys.stderr = streams


def is_a_limit(error: BaseException) -> bool:
    """Whether an error comes from the sizes that CPython can handle, and not from the rules."""
    limits = (RecursionError, OverflowError, MemoryError)
    return isinstance(error, limits) or isinstance(error.__context__, limits)


def observe(
    game: Game, position: Position, player: int, max_moves: int = MAX_MOVES, canonical: bool = True
) -> Probe | None:
    """None if there are too many moves. `canonical` says whether to ask for that too."""
    probe = Probe(position, player)
    try:
        probe.result = game.result(position)
        if probe.result is None:
            probe.options = list(islice(game.options(position, player), max_moves + 1))
            probe.score = 0 if probe.options else game.score(position)
        probe.canonical = game.canonical(position) if canonical else position
    except (BadInput, MemoryError) as error:
        if is_a_limit(error):
            return None
        probe.raises, probe.result, probe.options = True, None, []
    return probe if len(probe.options) <= max_moves else None


def traced_game(game: Game, trace: Trace) -> Game:
    from grundy.detail.check.tracing import traced

    copy: Game = object.__new__(type(game))
    vars(copy).update(vars(game))
    copy.namespace = traced(game.namespace, game.file.source, game.file.path, trace)
    return copy


def following(
    copy: Game, trace: Trace, position: Position, player: int
) -> list[tuple[Position, int]]:
    """Where the moves of a traced game lead. Raises TooCostly."""
    probe = observe(copy, position, player, trace.steps_left)
    trace.spend(trace.steps_left + 1 if probe is None else len(probe.options))
    return probe.following() if probe else []


class Probes:
    """Gathers the probes of one game, each position and player once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._moves_left = 0
        self._deadline = 0.0
        self.found: dict[tuple[Position, int], Probe] = {}

    def add_starts(self, starts: Sequence[Position], player: int, max_moves: int) -> None:
        """The parts of a first position, as far as they have `max_moves` moves in all."""
        ended = self._ended(starts) != []
        for start in starts[:64]:
            probe = (
                None
                if self._has_more(start, player, max_moves)
                else self._add(start, player, max_moves)
            )
            if probe is None:
                return
            probe.reachable = not ended or probe.result is not None
            max_moves -= len(probe.options)

    def add_below(self, start: Position, player: int) -> None:
        """For a start with too many moves: a position that random play soon reaches, with few."""
        dice = Dice()
        for _ in range(64):
            if not self._has_more(start, player, _FEW_MOVES):
                return self.add_starts([start], player, _FEW_MOVES)
            try:
                first = list(islice(self._game.options(start, player), _FEW_MOVES))
            except BadInput:
                return
            parts, again, _ = dice.choice(first)
            if not parts or self._ended(parts):
                return
            start, player = dice.choice(parts), player if again else 1 - player

    def add_reachable(self, max_moves: int) -> None:
        """Random lines of play from the starts, and then whatever else is nearest to them."""
        dice = Dice()
        starts = [probe for probe in self.found.values() if probe.reachable]
        self._moves_left = max_moves // 2
        self._deadline = process_time() + _WALK_SECONDS
        for turn in range(max_moves // 20 if starts else 0):
            probe: Probe | None = starts[turn % len(starts)]
            while probe and probe.options and self._moves_left > 0:
                after = self._after(probe, dice.choice(probe.options))
                probe = dice.choice(after) if after else None
        self._moves_left = max_moves // 2
        queue = [probe for probe in self.found.values() if probe.reachable]
        queued = set(queue)
        for nearest in queue:
            for option in nearest.options:
                if self._moves_left <= 0:
                    return
                fresh = [each for each in self._after(nearest, option) if each not in queued]
                queued.update(fresh)
                queue += fresh

    def add_around_branches(self, starts: Sequence[Position], steps: int) -> None:
        """Small and random positions, and those on both sides of each branch of the source.

        Play need not reach them, so the rules must keep no state.
        """
        from grundy.detail.check.numbers import notable_numbers
        from grundy.detail.check.points import PointSearch
        from grundy.detail.check.tracing import Trace

        game, trace = self._game, Trace()
        copy = traced_game(game, trace)
        sided = game.file.partizan
        players = (LEFT, RIGHT) if sided else (LEFT,)

        # As a bool, the player is not varied.
        def run(point: tuple[Position, bool]) -> list[tuple[Position, bool]]:
            after = following(copy, trace, point[0], int(point[1]))
            return [(position, sided and player == RIGHT) for position, player in after]

        def keep(point: tuple[Position, bool]) -> None:
            self._add(point[0], int(point[1]), MAX_MOVES)

        seeds = [(start, player == RIGHT) for start in starts[:4] for player in players]
        seeds += [(position, sided and player == RIGHT) for position, player in self.found][-2:]
        PointSearch(run, keep, trace, steps).search(  # type: ignore[arg-type]
            list(dict.fromkeys(seeds)), notable_numbers(game.namespace)
        )

    def _has_more(self, position: Position, player: int, moves: int) -> bool:
        """Counting moves is much quicker than listing them."""
        try:
            return any(True for _ in islice(self._game.yields(position, player), moves, None))
        except Exception:
            return False

    def _ended(self, parts: Sequence[Position]) -> list[Position]:
        """The parts that have a result, or at which `result` raises."""
        ended = []
        for part in parts if self._game.file.has_result else ():
            try:
                ended += [part] if self._game.result(part) else []
            except BadInput:
                ended.append(part)
        return ended

    def _after(self, probe: Probe, option: Option) -> list[Probe]:
        """The parts that a move leaves, unless the result of one has ended play in the others."""
        parts, again, _ = option
        player = probe.player if again else 1 - probe.player
        self._moves_left -= 1
        after = []
        for part in (self._ended(parts) or parts)[:4]:
            known = (part, player) in self.found
            in_time = process_time() < self._deadline
            reached = self._add(part, player, max(self._moves_left, 0)) if in_time else None
            if reached is None:
                self._moves_left = 0
                break
            self._moves_left -= 0 if known else 3 + len(reached.options)
            reached.reachable = True
            after.append(reached)
        return after

    def _add(self, position: Position, player: int, max_moves: int) -> Probe | None:
        probe = self.found.get((position, player))
        probe = probe or observe(self._game, position, player, max_moves)
        if probe is not None:
            self.found[position, player] = probe
            # Searches expand only the position that stands for this one.
            if (probe.canonical, player) not in self.found:
                if standing := observe(self._game, probe.canonical, player, max_moves):
                    self.found[probe.canonical, player] = standing
        return probe

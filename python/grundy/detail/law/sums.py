"""Outcomes and scores where Grundy values do not apply: search over the whole sum of parts."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Callable

from grundy.detail.rules.errors import BadInput, Unknown

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game, Option
    from grundy.detail.rules.positions import Position

State = tuple[tuple[int, ...], int]  # the numbers of the parts, sorted, and the player to move
_OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}
_PLAYERS = ("left", "right")


class TooLarge(Exception):
    """A search passed its limit of work."""


def _simplest_between(low: Fraction | None, high: Fraction | None) -> Fraction:
    """The number of least birthday in the open interval. None is no bound."""
    if (low is None or low < 0) and (high is None or high > 0):
        return Fraction(0)
    if low is None or low < 0:
        assert high is not None
        return -_simplest_between(-high, None if low is None else -low)
    scale = 1
    while True:
        above = Fraction(floor(low * scale) + 1, scale)
        if high is None or above < high:
            return above
        scale *= 2


class SumSearch:
    """`options` lists a part's moves, and `spend` accounts for work."""

    def __init__(
        self,
        game: Game,
        options: Callable[[Position, int], list[Option]],
        spend: Callable[[int], None],
    ) -> None:
        file = game.file
        self._game = game
        self._list_options = options
        self._spend = spend
        self._symmetric = not (file.partizan or file.has_result) and game.endless == "draw"
        self._may_be_numbers = file.partizan and not (
            file.has_result or file.extra_turns or game.misere
        )
        self._positions: list[Position] = []
        self._ids: dict[Position, int] = {}
        self._options: dict[tuple[int, int], list[tuple[tuple[int, ...], bool, int]]] = {}
        self._outcomes: dict[State, str] = {}
        self._scores: dict[State, int] = {}
        self._numbers: dict[int, Fraction] = {}

    def reached(self) -> Iterator[tuple[Position, int, str | int]]:
        values: list[tuple[State, str | int]] = [*self._outcomes.items(), *self._scores.items()]
        for (parts, player), value in values:
            if len(parts) == 1:
                yield self._positions[parts[0]], player, value

    def outcome(self, parts: tuple[Position, ...], player: int) -> str:
        """Retrograde analysis of what is new below this position."""
        ids = tuple(sorted(map(self._id, parts)))
        if self._may_be_numbers and (self._game.file.splits or len(parts) > 1):
            total = self._number_of_sum(ids)
            if total is not None:
                return "win" if (total < 0 if player else total > 0) else "loss"
        root = ids, 0 if self._symmetric else player
        if root not in self._outcomes:
            self._retrograde(root)
        return self._outcomes[root]

    def score(self, parts: tuple[Position, ...], player: int) -> int:
        """Left's points minus Right's, with best play."""
        root = tuple(sorted(map(self._id, parts))), player
        scores = self._scores
        waiting: dict[State, list[tuple[State, bool, int]]] = {}
        stack = [root]
        while stack:
            state = stack[-1]
            if state in scores:
                stack.pop()
                continue
            if state not in waiting:
                waiting[state] = self._successors(state, False)
                unknown = [after for after, _, _ in waiting[state] if after not in scores]
                if any(after in waiting for after in unknown):
                    raise Unknown("there is no method for a scoring game with cycles")
                stack += unknown
                continue
            sign = -1 if state[1] else 1
            totals = [gain + sign * scores[after] for after, _, gain in waiting.pop(state)]
            scores[state] = (
                sign * max(totals)
                if totals
                else sum(self._game.score(self._positions[part]) for part in state[0])
            )
        return scores[root]

    def _id(self, position: Position) -> int:
        number = self._ids.setdefault(position, len(self._positions))
        if number == len(self._positions):
            self._positions.append(position)
        return number

    def _options_of(self, part: int, player: int) -> list[tuple[tuple[int, ...], bool, int]]:
        key = part, player if self._game.file.partizan else 0
        if key not in self._options:
            self._options[key] = [
                (tuple(map(self._id, parts)), again, gain)
                for parts, again, gain in self._list_options(self._positions[part], player)
            ]
        return self._options[key]

    def _successors(self, state: State, symmetric: bool) -> list[tuple[State, bool, int]]:
        parts, player = state
        other = player if symmetric else 1 - player
        found = []
        for index, part in enumerate(parts):
            if index and parts[index - 1] == part:
                continue
            rest = parts[:index] + parts[index + 1 :]
            for after, again, gain in self._options_of(part, player):
                if rest or len(after) > 1:
                    after = tuple(sorted(rest + after))
                found.append(((after, player if again else other), again, gain))
        self._spend(4 + len(found) * (1 + len(parts)))
        return found

    def _declared(self, state: State) -> str | None:
        """The outcome that the rules' `result` gives, if it gives one."""
        if not self._game.file.has_result:
            return None
        results = {self._game.result(self._positions[part]) for part in state[0]}
        outcomes = {self._for_mover(result, state[1]) for result in results if result}
        if len(outcomes) > 1:
            raise BadInput(f"{self._game.file.path}: the results of two parts conflict")
        return outcomes.pop() if outcomes else None

    @staticmethod
    def _for_mover(result: str, player: int) -> str:
        if result in _PLAYERS:
            return "win" if result == _PLAYERS[player] else "loss"
        return result

    def _retrograde(self, root: State) -> None:
        known = self._outcomes
        decided: dict[State, str] = {}
        moves_left: dict[State, int] = {}
        parents: dict[State, list[tuple[State, bool]]] = {root: []}
        pending = [root]
        while pending:
            state = pending.pop()
            outcome = known.get(state) or self._declared(state)
            moves = [] if outcome else self._successors(state, self._symmetric)
            if not moves:
                decided[state] = outcome or ("win" if self._game.misere else "loss")
            moves_left[state] = len(moves)
            for after, again, _ in moves:
                if after not in parents:
                    parents[after] = []
                    pending.append(after)
                parents[after].append((state, again))
        # A player wins by force, or by force avoids a loss; endless play helps its winner only.
        # So each goal is one attractor, that of the player whom endless play does not satisfy.
        endless = self._game.endless
        if endless == "draw":
            final = self._propagate(decided, dict(moves_left), parents, None)
            known.update((state, final.get(state, "draw")) for state in parents)
            return
        runs = [self._propagate(decided, dict(moves_left), parents, side) for side in _PLAYERS]
        for state in parents:
            by_default = self._for_mover(endless, state[1])
            first, second = (run.get(state, by_default) for run in runs)
            known[state] = first if first == second else "draw"

    def _propagate(
        self,
        decided: dict[State, str],
        moves_left: dict[State, int],
        parents: dict[State, list[tuple[State, bool]]],
        draws_go_to: str | None,
    ) -> dict[State, str]:
        """The wins and losses that can be forced in finitely many moves."""
        final = {
            state: self._for_mover(draws_go_to, state[1])
            if draws_go_to and outcome == "draw"
            else outcome
            for state, outcome in decided.items()
        }
        pending = [state for state, outcome in final.items() if outcome != "draw"]
        while pending:
            state = pending.pop()
            for parent, again in parents[state]:
                if parent in final:
                    continue
                outcome = final[state] if again else _OPPOSITE[final[state]]
                moves_left[parent] -= 1
                if outcome == "win" or moves_left[parent] == 0:
                    final[parent] = outcome
                    pending.append(parent)
        return final

    def _number_of_sum(self, parts: tuple[int, ...]) -> Fraction | None:
        """The sum's value by the simplicity rule, if every position below it is a number."""
        numbers = self._numbers
        waiting = set()
        stack = list(parts)
        while stack:
            part = stack[-1]
            if part in numbers:
                stack.pop()
                continue
            sides = [[option[0] for option in self._options_of(part, side)] for side in (0, 1)]
            if part not in waiting:
                waiting.add(part)
                unknown = [p for side in sides for after in side for p in after if p not in numbers]
                if not waiting.isdisjoint(unknown):
                    break
                stack += unknown
                continue
            self._spend(8 * sum(map(len, sides)))
            left, right = ([sum(numbers[p] for p in after) for after in side] for side in sides)
            low = Fraction(max(left)) if left else None
            high = Fraction(min(right)) if right else None
            if low is not None and high is not None and low >= high:
                break
            numbers[part] = _simplest_between(low, high)
        if stack:
            self._may_be_numbers = False
            return None
        return sum((numbers[part] for part in parts), Fraction(0))

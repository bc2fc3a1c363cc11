"""What play from some small starts shows about a game, to choose how a submission searches it."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from grundy.detail.contest.statement import Case, Statement
from grundy.detail.rules.game import Game

if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position

_MAX_MOVES = 20_000  # from one start
_MAX_CELLS = 12_000_000


def _largest(value: Any) -> int:
    if isinstance(value, tuple):
        return max(map(_largest, value), default=0)
    return value if isinstance(value, int) else 0


class Survey:
    """Only a guide: a submission that was chosen badly is slow or crashes, and so fails its tests.

    cyclic:   play can come back to a position.
    sums:     a start or a move has other than one part.
    descends: the first argument of `moves` is a number that passes through most smaller values.
    tops:     how far each argument of `moves` goes at the limits, if all are natural numbers.
    """

    def __init__(self, statement: Statement, cases: Iterable[Case], limits: Case) -> None:
        self.cyclic = False
        rules = statement.rules
        self.sums = "split" in map(rules.wrapper_named_by, ast.walk(rules.tree)) or rules.splits
        self.descends = False
        self.tops: list[int] | None = None
        seen: list[tuple[Case, set[Position]]] = []
        rises = False
        for case in cases:
            game = statement.game_of(case)
            parts = game.start(statement.values(case))
            self.sums |= len(parts) != 1
            positions = self._explore(game, parts, statement.first == "right")
            seen.append((case, positions))
            if positions:
                highest = max(_largest(part[0]) for part in parts)
                rises |= max(_largest(position[0]) for position in positions) > 2 * highest + 8
        seen = [(case, positions) for case, positions in seen if positions]
        every = [position for _, positions in seen for position in positions]
        if not every or not all(type(position[0]) is int for position in every):
            return
        _, widest = max(seen, key=lambda pair: max(int(position[0]) for position in pair[1]))
        firsts = {position[0] for position in widest}
        self.descends = not rises and len(firsts) * 8 > max(firsts) - min(firsts)
        if all(isinstance(value, int) and value >= 0 for position in every for value in position):
            self.tops = [self._top(place, seen, limits) for place in range(len(every[0]))]

    @property
    def fits_a_table(self) -> bool:
        return self.tops is not None and math.prod(top + 1 for top in self.tops) <= _MAX_CELLS

    @staticmethod
    def _top(place: int, seen: list[tuple[Case, set[Position]]], limits: Case) -> int:
        """The least limit of an input that this argument never passed."""
        reached = [
            (case, max(position[place] for position in positions)) for case, positions in seen
        ]
        highest = int(max(top for _, top in reached))
        if highest <= 1:
            return 1
        above = [n for n in limits if all(top <= _largest(case[n]) for case, top in reached)]
        return max(
            highest,
            min((_largest(limits[n]) for n in above), default=2 * _largest(tuple(limits.values()))),
        )

    def _explore(self, game: Game, parts: tuple[Position, ...], first: bool) -> set[Position]:
        """A depth-first walk. In a sum either player may be the next to move in a part."""
        partizan = game.file.partizan
        on_path: dict[tuple[Position, int], bool] = {}
        stack = [((part, int(first and partizan)), False) for part in parts]
        moves = 0
        while stack and moves < _MAX_MOVES:
            node, leaving = stack.pop()
            if leaving or node in on_path:
                on_path[node] = on_path[node] and not leaving
                continue
            on_path[node] = True
            stack.append((node, True))
            for after, again, _ in () if game.result(node[0]) else game.options(*node):
                moves += 1
                for part in after:
                    child = part, node[1] if again or not partizan else 1 - node[1]
                    self.cyclic |= on_path.get(child, False)
                    stack.append((child, False))
                if moves >= _MAX_MOVES:
                    break
        return {position for position, _ in on_path}

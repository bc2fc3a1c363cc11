"""Finds moves under a periodic law, however many moves a position has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..automata.advice import Parts, parts_after
from ..automata.proof_context import Node, ProofContext
from ..automata.search import LOSS, WIN, Search
from ..guarded import Move, evaluate_position, form_of, substitute_position, values_of
from .pattern import Axis, Pattern, Point
from .reach import Reach


@dataclass(frozen=True)
class PeriodicAdviser:
    """Finds the move in a small position of the same phase, and adds the periods back to a part."""

    names: tuple[str, ...]
    grundy: bool
    reaches: Mapping[str, Reach]
    patterns: Mapping[Node, Pattern]
    moves: Mapping[Node, list[tuple[Move, list[Node]]]]

    @staticmethod
    def of(
        search: Search, reaches: Mapping[str, Reach], patterns: Mapping[Node, Pattern]
    ) -> PeriodicAdviser:
        context = search.context
        moves = {node: _with_targets(context, node) for node in context.nodes}
        return PeriodicAdviser(context.game.names, search.grundy, reaches, patterns, moves)

    def __call__(
        self, position: tuple[object, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        form = form_of(position, self.names)
        node = Node(form, player if Node(form, 1) in self.patterns else 0)
        if node not in self.patterns:
            return None
        known = values_of(position, self.names)
        axes = dict(zip(known, self.patterns[node].axes))
        small = dict(known)
        for name, reach in self.reaches.items():
            _, start, period = axes[name]
            small[name] = Axis(0, reach.settled_from(start, period), period).fold(known[name])
        best, best_worth = None, LOSS
        for move, targets in self.moves[node]:
            for point in move.scope.points(small):
                parts = parts_after(move, point)
                worth = LOSS if parts is None else self._evaluate(move, targets, point, value)
                if worth > best_worth:
                    best, best_worth = (move, point), worth
        if best is None:
            return None
        return self._lifted(*best, {name: known[name] - small[name] for name in known}, axes)

    def _evaluate(
        self, move: Move, targets: list[Node], point: Mapping[str, int], value: int
    ) -> int:
        """The mover's outcome; under Grundy values, WIN for a move to `value`."""
        values = [
            self.patterns[target].value(self._point(evaluate_position(part, point)))
            for part, target in zip(move.parts, targets)
        ]
        if not self.grundy:
            return values[0] if move.again else WIN - values[0]
        for index, part in enumerate(values):
            value ^= part * (move.copies[index].value % 2 if move.copies else 1)
        return LOSS if value else WIN

    def _lifted(
        self,
        move: Move,
        point: Mapping[str, int],
        gaps: Mapping[str, int],
        axes: Mapping[str, Axis],
    ) -> Parts | None:
        parts = [values_of(evaluate_position(part, point), self.names) for part in move.parts]
        for name, gap in gaps.items():
            if gap:
                next(part for part in parts if part[name] >= axes[name].start)[name] += gap
        lifted = tuple(
            substitute_position(form_of(part, self.names), values)
            for part, values in zip(move.parts, parts)
        )
        return parts_after(move._replace(parts=lifted), {})

    def _point(self, position: tuple[object, ...]) -> Point:
        return tuple(values_of(position, self.names).values())


def _with_targets(context: ProofContext, node: Node) -> list[tuple[Move, list[Node]]]:
    return [
        (move, [context.after(node, move, part) for part in move.parts])
        for move in context.moves(node)
    ]

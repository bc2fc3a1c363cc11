"""Reads moves off proved automata, however many moves a position has."""

from __future__ import annotations

import base64
import itertools
import pickle
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Callable, Optional

from ..guarded import Move, Unsupported, evaluate_position, form_of, values_of
from ..terms import evaluate
from .dfa import TooLarge
from .induction import GRADE, Induction
from .numeration import BINARY
from .proof_context import Node, ProofContext
from .relation import Relation

Parts = tuple[tuple[object, ...], ...]
Adviser = Callable[[tuple[object, ...], int, int, Mapping[str, Any]], Optional[Parts]]
"""From a position, its mover, a Grundy value and the parameters, to the parts after a move."""

_MAX_PARTS = 10_000


def as_source(adviser: Adviser, kind: str) -> str:
    """`move_to` for a Law with this kind of claim. A Law holds plain data, to be cached."""
    value = "value" if kind == "grundy" else "0"
    packed = base64.b64encode(zlib.compress(pickle.dumps(adviser, protocol=4))).decode()
    return (
        f"from {__name__} import unpacked\n"
        "def move_to(position, player, value):\n"
        f"    return unpacked({packed!r})(position, player, {value}, globals())\n"
    )


def unpacked(packed: str) -> Adviser:
    adviser: Adviser = pickle.loads(zlib.decompress(base64.b64decode(packed)))
    return adviser


def parts_tell_the_move(context: ProofContext) -> bool:
    """False if one position may lead to another both with `again` and without."""
    translator = context.translator(BINARY)

    def targets(node: Node, move: Move) -> Relation:
        relation = translator.condition(context.legal(node, move))
        for name, term in context.game.bind(move.parts[0]).items():
            relation &= translator.equals(f"#after {name}", term)
        return relation.exists(*(loop.name for loop in move.scope.loops))

    try:
        return all(
            (targets(node, first) & targets(node, second)).is_empty()
            for node in context.nodes
            for first, second in itertools.combinations(context.moves(node), 2)
            if first.again != second.again
            and len({form_of(move.parts[0], context.game.names) for move in (first, second)}) == 1
        )
    except (Unsupported, TooLarge):
        return False


def parts_after(move: Move, values: Mapping[str, int]) -> Parts | None:
    """The real parts at these values of the variables; None if they are too many to list."""
    counts = [evaluate(count, values) for count in move.copies] or [1] * len(move.parts)
    if sum(counts) > _MAX_PARTS:
        return None
    return tuple(
        evaluate_position(part, values)
        for part, count in zip(move.parts, counts)
        for _ in range(count)
    )


@dataclass(frozen=True)
class AutomaticAdviser:
    """For each node, its moves with their `Induction.choices`: wins before draws."""

    names: tuple[str, ...]
    parameters: tuple[str, ...]
    two_sided: bool
    coding: str
    choices: Mapping[Node, list[tuple[Move, Relation]]]

    @staticmethod
    def of(induction: Induction) -> AutomaticAdviser:
        context, coding = induction.context, induction.values.coding
        choices = {
            node: [
                (move, induction.choices(node, move, grade))
                for grade in ((0, 1) if coding == "outcome" else (0,))
                for move in context.moves(node)
            ]
            for node in context.nodes
        }
        game = context.game
        return AutomaticAdviser(game.names, game.parameters, context.two_sided, coding, choices)

    def __call__(
        self, position: tuple[object, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        known = {name: parameters[name] for name in self.parameters}
        known.update(values_of(position, self.names))
        if min(known.values(), default=0) < 0:
            return None
        if self.coding == "power":
            # No Grundy value here is far above the number of digits.
            if value > 2 * max(known.values(), default=0).bit_length() + 4096:
                return None
            value = 1 << value
        node = Node(form_of(position, self.names), player if self.two_sided else 0)
        for move, relation in self.choices.get(node, ()):
            chosen = relation.complete(
                known if self.coding == "outcome" else {**known, GRADE: value}
            )
            if chosen is not None:
                parts = parts_after(move, {**chosen, **known})
                if parts is not None:
                    return parts
        return None

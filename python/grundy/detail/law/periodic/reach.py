"""Establishes, from the guarded moves, the hypotheses of the periodicity theorem.

For each unbounded variable x there must be a step, a threshold and a reach such that:
1. the parts that a move leaves total at least x - reach in that variable;
2. if one of those parts has at least the threshold, then adding the step to both it and x turns
   moves into moves, and nothing else into one;
3. from the threshold on, adding the step to x does not change `result`.
Automata decide each of these for all numbers.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..automata.arithmetic import largest
from ..automata.formulas import VALUE
from ..automata.numeration import BINARY
from ..automata.proof_context import Node, ProofContext
from ..automata.relation import Relation, nothing
from ..guarded import Move, Position, Unsupported, form_of, integers
from ..terms import ZERO, Term, and_, subterms, var

_LARGEST_STEP = 2520
_LARGEST_CONSTANT = 1_000_000
_MAX_PARTS = 3


class Reach(NamedTuple):
    """The hypotheses for one variable; a move leaves at most `parts` parts."""

    step: int
    threshold: int
    reach: int
    parts: int

    def settled_from(self, start: int, period: int) -> int:
        """From here on x and x + period have options of the same values, if the values repeat.

        Among the parts left from x + period one is at least start + period, and among those left
        from x one is at least start. Changing that part by the period pairs the moves off.
        Requires start >= threshold, and a period that the step divides.
        """
        return self.parts * start + (self.parts - 1) * period + self.reach


def long_variables(context: ProofContext) -> list[str]:
    """The unbounded variables. Raises Unsupported unless every form has the same ones."""
    found = [
        [name for name, (_, high) in box.items() if high is None] for box in context.region.values()
    ]
    if context.game.parameters or not found[0] or any(names != found[0] for names in found):
        raise Unsupported("periods need fixed parameters and the same unbounded arguments")
    return found[0]


def establish(context: ProofContext) -> dict[str, Reach]:
    """Raises Unsupported or TooLarge if the hypotheses cannot be proved."""
    names = long_variables(context)
    moves = [(node, move) for node in context.nodes for move in context.moves(node)]
    parts = max([1, *(len(move.parts) for _, move in moves)])
    if parts > (_MAX_PARTS if len(names) == 1 else 1):
        raise Unsupported("a move leaves too many parts")
    if any(count.op != "int" for _, move in moves for count in move.copies):
        raise Unsupported("the number of parts varies")
    step = _step(context)
    reaches = {name: max([0, *(_reach(context, *pair, name) for pair in moves)]) for name in names}
    thresholds = {
        name: max(1, *(box[name][0] for box in context.region.values())) for name in names
    }
    for node in context.nodes:
        inside = context.inside(node.form)
        results = context.game.states[node.form].results.values()
        ends = [(context.translator(BINARY).condition(and_(inside, end)), 0) for end in results]
        for relation, count in (*ends, *_move_relations(context, node)):
            for name in names:
                threshold = _threshold(context, relation, count, name, step)
                thresholds[name] = max(thresholds[name], threshold)
    return {name: Reach(step, thresholds[name], reaches[name], parts) for name in names}


def _step(context: ProofContext) -> int:
    """A common multiple of the moduli in the rules."""
    terms = [context.ended(form) for form in context.region]
    for node in context.nodes:
        for move in context.moves(node):
            terms += [move.scope.condition, *integers(move.parts)]
    step = 1
    for term in subterms(*terms):
        if abs(term.value) > _LARGEST_CONSTANT:
            raise Unsupported("the rules' constants are too large for a table")
        if term.op in ("%", "&") and term.args[1].op == "int" and term.args[1].value:
            modulus = term.args[1].value
            step = math.lcm(step, modulus if term.op == "%" else 1 << modulus.bit_length())
    if step > _LARGEST_STEP:
        raise Unsupported("the rules' moduli are too large for a table")
    return step


def _reach(context: ProofContext, node: Node, move: Move, name: str) -> int:
    translator = context.translator(BINARY)
    left: Term = sum((context.game.bind(part)[name] for part in move.parts), ZERO)
    taken = translator.condition(context.legal(node, move)) & translator.equals(
        VALUE, var(name) - left
    )
    most = largest(taken.only(VALUE))
    if most is None:
        raise Unsupported(f"a move can lower {name} by any amount")
    return most


def _move_relations(context: ProofContext, node: Node) -> Iterator[tuple[Relation, int]]:
    """Relations between a position and the parts left from it, with the number of parts.

    Splits into the same forms are taken together and in every order, as rules often list a
    split only with its smaller part first.
    """
    splits: dict[tuple[Position, ...], Relation] = {}
    for move in context.moves(node):
        if len(move.parts) == 1 or (move.parts and move.copies):
            yield _relation(context, node, move, move.parts), len(move.parts)
        elif move.parts:
            for parts in itertools.permutations(move.parts):
                forms = tuple(form_of(part, context.game.names) for part in parts)
                relation = _relation(context, node, move, parts)
                splits[forms] = splits.get(forms, nothing(BINARY)) | relation
    yield from ((relation, len(forms)) for forms, relation in splits.items())


def _relation(context: ProofContext, node: Node, move: Move, parts: Sequence[Position]) -> Relation:
    translator = context.translator(BINARY)
    relation = translator.condition(context.legal(node, move))
    for index, part in enumerate(parts):
        for name, term in context.game.bind(part).items():
            relation &= translator.equals(_track(index, name), term)
    return relation.exists(*(loop.name for loop in move.scope.loops))


def _threshold(context: ProofContext, relation: Relation, parts: int, name: str, step: int) -> int:
    """The least threshold for hypothesis 2, or for 3 if there are no parts."""
    threshold = 0
    for track in [_track(index, name) for index in range(parts)] or [name]:
        shift = {name: var(name) + step, track: var(track) + step}
        differing = relation ^ context.translator(BINARY).at(relation, shift)
        last = largest(differing.only(track))
        if last is None:
            raise Unsupported(f"the rules do not look the same at all large {name}")
        threshold = max(threshold, last + 1)
    return threshold


def _track(part: int, name: str) -> str:
    return f"#part {part} {name}"

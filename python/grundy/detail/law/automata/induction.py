"""Checks automata against the defining recurrence of outcomes, or of Grundy values.

Play ends in a context, so the recurrence has one solution: automata that pass are the true values
of every position of the region.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..guarded import Move, Unsupported
from ..terms import FALSE, eq, var
from . import arithmetic
from .numeration import BINARY, Numeration
from .proof_context import Node, ProofContext
from .relation import Relation, nothing

GRADE = "#grade"
_LOWER = "#lower"


@dataclass(frozen=True)
class Values:
    """One relation for each node, over its variables and the track GRADE.

    coding "number":  GRADE is the Grundy value.
    coding "power":   GRADE is 2 ** the Grundy value, which suits values that count digits.
    coding "outcome": GRADE is 0 for a loss and 1 for a draw; wins have no tuple.
    """

    numeration: Numeration
    coding: str
    relations: Mapping[Node, Relation]

    @property
    def states(self) -> int:
        return sum(relation.states for relation in self.relations.values())


def graded(relation: Relation, grade: int) -> Relation:
    """The positions that have this GRADE."""
    return (relation & arithmetic.exactly(relation.numeration, GRADE, grade)).exists(GRADE)


class Induction:
    """The check of one guess. Its methods may raise Unsupported or TooLarge."""

    def __init__(self, context: ProofContext, values: Values) -> None:
        self.context = context
        self.values = values
        self._translator = context.translator(values.numeration)
        self._nothing = nothing(values.numeration)
        self._choices: dict[tuple[Node, Move, int], Relation] = {}

    def holds(self) -> bool:
        check = self._outcomes_hold if self.values.coding == "outcome" else self._mex_holds
        return all(check(node) for node in self.context.nodes)

    def choices(self, node: Node, move: Move, grade: int = 0) -> Relation:
        """Positions and values of the move's loop variables.

        Under Grundy values GRADE holds the value that they lead to. Under outcomes they are those
        that win (`grade` 0) or draw (`grade` 1).
        """
        if (node, move, grade) not in self._choices:
            legal = self._translator.condition(self.context.legal(node, move))
            outcomes = self.values.coding == "outcome"
            led = (
                self._outcome_after(node, move, grade) if outcomes else self._sum_after(node, move)
            )
            self._choices[node, move, grade] = legal & led
        return self._choices[node, move, grade]

    def _options(self, node: Node, grade: int = 0) -> Relation:
        found = self._nothing
        for move in self.context.moves(node):
            found |= self.choices(node, move, grade).only(GRADE, *self.context.variables(node.form))
        return found

    def _mex_holds(self, node: Node) -> bool:
        """Every position has a value, no option has it, and each lower one is an option's."""
        numeration = self.values.numeration
        inside = self._translator.condition(self.context.inside(node.form))
        own = self.values.relations[node] & inside
        lower = self._translator.condition(var(_LOWER) < var(GRADE))
        if self.values.coding == "power":
            lower &= arithmetic.place_value(numeration, _LOWER)
            if not (own - arithmetic.place_value(numeration, GRADE)).is_empty():
                return False
        if not (inside - own.exists(GRADE)).is_empty():
            return False
        options = self._options(node)
        if not (own & options).is_empty():
            return False
        return ((own & lower).exists(GRADE).rename({_LOWER: GRADE}) - options).is_empty()

    def _outcomes_hold(self, node: Node) -> bool:
        context, condition = self.context, self._translator.condition
        inside = condition(context.inside(node.form))
        wins = self._options(node) | condition(context.ends_in(node, "win"))
        if context.game.misere:
            stuck = inside - condition(context.ended(node.form))
            for move in context.moves(node):
                stuck -= condition(context.legal(node, move)).only(*context.variables(node.form))
            wins |= stuck
        draws = (self._options(node, 1) | condition(context.ends_in(node, "draw"))) - wins
        own = self.values.relations[node]
        wrong = (graded(own, 1) ^ draws) | (graded(own, 0) ^ (inside - wins - draws))
        return (wrong & inside).is_empty()

    def _outcome_after(self, node: Node, move: Move, grade: int) -> Relation:
        (part,) = move.parts
        relation = self.values.relations[self.context.after(node, move, part)]
        if move.again and grade == 0:
            good = ~(graded(relation, 0) | graded(relation, 1))
        else:
            good = graded(relation, grade)
        if good.is_empty():
            return self._nothing
        return self._translator.at(good, self.context.game.bind(part))

    def _sum_after(self, node: Node, move: Move) -> Relation:
        numeration, coding = self.values.numeration, self.values.coding
        zero = arithmetic.exactly(numeration, GRADE, int(coding == "power"))
        total = zero
        for index, part in enumerate(move.parts):
            even = eq(move.copies[index] % 2, 0) if move.copies else FALSE
            relation = self.values.relations[self.context.after(node, move, part)]
            value = self._translator.at(relation, self.context.game.bind(part))
            if even != FALSE:
                cancels = self._translator.condition(even)
                value = (value - cancels) | (zero & cancels)
            if index and (numeration, coding) != (BINARY, "number"):
                raise Unsupported("only automata in base 2 take the xor of Grundy values")
            total = _xor(total, value) if index else value
        return total


def _xor(left: Relation, right: Relation) -> Relation:
    bits = arithmetic.bitwise((0, 1, 1, 0), "#left", "#right", GRADE)
    bits = (bits & left.rename({GRADE: "#left"})).exists("#left")
    return (bits & right.rename({GRADE: "#right"})).exists("#right")

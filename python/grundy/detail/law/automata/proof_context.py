"""The positions on which a law is to be proved, with the moves between them.

Making an ProofContext proves what every law needs: the region holds the starts and is closed under moves,
the guarded moves are exactly the rules there, and all play ends.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..guarded import (
    GuardedGame,
    Loop,
    Move,
    Obligation,
    Position,
    Scope,
    Unsupported,
    form_of,
    integers,
    substitute_position,
)
from ..terms import ZERO, Term, and_, not_, or_, substitute, subterms, var
from . import powers
from .formulas import Translator
from .numeration import BINARY, Numeration
from .region import Arrival, box_condition, closed_region
from .termination import Step, falling_ranks


class Start(NamedTuple):
    """The first position, at each point of `condition`.

    Its variables are natural numbers; `parameters` is the part of `condition` about those alone.
    """

    position: Position
    condition: Term
    parameters: Term


class Node(NamedTuple):
    """A form of position, and who is to move: always 0 when that makes no difference."""

    form: Position
    player: int


class ProofContext:
    """Raises Unsupported, with the reason, if any of the above cannot be proved."""

    def __init__(self, game: GuardedGame, start: Start) -> None:
        if game.scoring:
            raise Unsupported("it is a scoring game")
        self.game = game
        self.start = start
        self.two_sided = game.partizan or any(
            "left" in state.results or "right" in state.results for state in game.states.values()
        )
        self.has_grundy_values = not (
            game.partizan
            or game.misere
            or any(state.results for state in game.states.values())
            or any(move.again for move in game.moves())
        )
        self.splits = any(len(move.parts) != 1 or move.copies for move in game.moves())
        if self.splits and not self.has_grundy_values:
            raise Unsupported("its sums have no Grundy values")
        self._translators: dict[Numeration, Translator] = {}
        binary = self.translator(BINARY)
        self._moves = {
            Node(form, player): [
                _counting_up(binary, move) for move in (state.right if player else state.left)
            ]
            for form, state in game.states.items()
            for player in self.players
        }
        arrivals: dict[Position, list[Arrival]] = {form: [] for form in game.states}
        for node, moves in self._moves.items():
            for move in moves:
                where = binary.condition(
                    and_(start.parameters, not_(self.ended(node.form)), move.scope.condition)
                )
                arrivals[node.form] += [Arrival(where, part) for part in move.parts]
        first = Arrival(binary.condition(start.condition), start.position)
        if first.where.is_empty():
            raise Unsupported("the domain is empty")
        self.region = closed_region(game, binary, first, arrivals)
        self.nodes = [node for node in self._moves if node.form in self.region]
        for node in self.nodes:
            self._moves[node] = [
                move
                for move in self._moves[node]
                if not binary.condition(self.legal(node, move)).is_empty()
            ]
        for form in self.region:
            require(binary, self.inside(form), game.states[form].obligations)
        self.ranks = falling_ranks(game, binary, list(self._steps()))

    @property
    def players(self) -> tuple[int, ...]:
        return (0, 1) if self.two_sided else (0,)

    def translator(self, numeration: Numeration) -> Translator:
        if numeration not in self._translators:
            self._translators[numeration] = Translator(numeration)
        return self._translators[numeration]

    def variables(self, form: Position) -> tuple[str, ...]:
        """The form's variables, then the symbolic parameters."""
        return self.game.states[form].variables + self.game.parameters

    def inside(self, form: Position) -> Term:
        return and_(self.start.parameters, box_condition(self.region[form]))

    def ended(self, form: Position) -> Term:
        return or_(*self.game.states[form].results.values())

    def ends_in(self, node: Node, outcome: str) -> Term:
        """Where `result` gives the mover this outcome."""
        answers = {
            "win": ("win", ("left", "right")[node.player]),
            "loss": ("loss", ("right", "left")[node.player]),
            "draw": ("draw",),
        }[outcome]
        results = self.game.states[node.form].results
        return or_(*(results[answer] for answer in answers if answer in results))

    def moves(self, node: Node) -> list[Move]:
        """The moves that can occur, with no loop variable ever negative."""
        return self._moves[node]

    def legal(self, node: Node, move: Move) -> Term:
        return and_(self.inside(node.form), not_(self.ended(node.form)), move.scope.condition)

    def after(self, node: Node, move: Move, part: Position) -> Node:
        player = node.player if move.again or not self.two_sided else 1 - node.player
        return Node(form_of(part, self.game.names), player)

    def first_node(self, first: str) -> Node:
        form = form_of(self.start.position, self.game.names)
        return Node(form, int(self.two_sided and first == "right"))

    def _steps(self) -> Iterator[Step]:
        for node in self.nodes:
            for move in self.moves(node):
                for part in move.parts:
                    yield Step(node.form, self.legal(node, move), part)


def require(translator: Translator, context: Term, obligations: Iterable[Obligation]) -> None:
    """Raises Unsupported unless the obligations hold wherever `context` does."""
    for obligation in obligations:
        scope, shifts = _natural_loops(translator, obligation.scope, [obligation.holds])
        broken = and_(context, scope.condition, not_(substitute(obligation.holds, shifts)))
        if not translator.condition(broken).is_empty():
            raise Unsupported(f"line {obligation.line}: {obligation.reason}")


def _counting_up(translator: Translator, move: Move) -> Move:
    scope, shifts = _natural_loops(translator, move.scope, list(integers(move.parts)))
    return move._replace(
        scope=scope,
        parts=tuple(substitute_position(part, shifts) for part in move.parts),
        copies=tuple(substitute(count, shifts) for count in move.copies),
    )


def _natural_loops(
    translator: Translator, scope: Scope, body: list[Term]
) -> tuple[Scope, dict[str, Term]]:
    """Counts from zero each loop that might start below it, since tracks hold natural numbers.

    A loop over exponents becomes one over the powers. Also gives the old loop variables in terms of the new.
    """
    shifts: dict[str, Term] = {}
    loops: list[Loop] = []
    exponents = powers.exponents([scope.condition, *body])
    for loop in scope.loops:
        low, high = substitute(loop.low, shifts), substitute(loop.high, shifts)
        outer = Scope(scope.guard, tuple(loops)).condition
        if not translator.condition(and_(low < 0, outer)).is_empty():
            shifts[loop.name] = low + var(loop.name)
            loops.append(Loop(loop.name, ZERO, high - low, substitute(loop.guard, shifts)))
        elif loop.name in exponents or any(term.op == "bit_length" for term in subterms(high)):
            shifts[loop.name] = powers.exponent_of(loop.name)
            loops.append(powers.over_powers(loop.name, low, high, substitute(loop.guard, shifts)))
        else:
            loops.append(Loop(loop.name, low, high, substitute(loop.guard, shifts)))
    return Scope(scope.guard, tuple(loops)), shifts

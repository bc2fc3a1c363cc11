"""What must be true of every move, and of some move, for a claimed value to be right."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..guarded import GuardedGame, Position, Unsupported
from ..lower import OUTCOMES, Formula
from ..terms import FALSE, ZERO, Term, and_, const, eq, if_, implies, ne, not_, or_, substitute, var
from .samples import Step

PLAYERS = ("left", "right")
TARGET = var("value'")  # a Grundy value to be reached; no name in the rules can have a prime


class Node(NamedTuple):
    """The positions of one form, with one player to move."""

    form: Position
    player: int


class Outcome(NamedTuple):
    """For the player to move. Where neither holds, the game is drawn."""

    win: Term
    loss: Term

    @property
    def draw(self) -> Term:
        return FALSE if self.win == not_(self.loss) else not_(or_(self.win, self.loss))

    def same_as(self, other: Outcome) -> Term:
        return and_(*(and_(implies(a, b), implies(b, a)) for a, b in zip(self, other)))


def has_value(term: Term, value: int) -> Term:
    """`term == value`, as a condition on the choices within `term`."""
    if term.op == "if":
        test, then, otherwise = term.args
        then, otherwise = has_value(then, value), has_value(otherwise, value)
        return and_(not_(test), otherwise) if then == FALSE else if_(test, then, otherwise)
    return eq(term, value)


def outcome_of(kind: str, term: Term) -> Outcome:
    """The outcome that a lowered claim states."""
    if kind == "outcome":
        return Outcome(*(has_value(term, OUTCOMES.index(name)) for name in ("win", "loss")))
    loss = has_value(term, 0)
    return Outcome(not_(loss), loss)


def implied(kind: str, term: Term, known_kind: str, known: Term) -> Term:
    """That a lowered claim is right, given the true value as a claim of another kind."""
    if kind == known_kind:
        return eq(term, known)
    if kind not in ("wins", "outcome") or known_kind == "score":
        raise Unsupported(f"claim_{kind} does not follow from claim_{known_kind}")
    claimed, actual = outcome_of(kind, term), outcome_of(known_kind, known)
    return eq(claimed.win, actual.win) if kind == "wins" else claimed.same_as(actual)


def nim_sum(values: list[Term], copies: tuple[Term, ...]) -> Term:
    if copies:
        values = [if_(eq(count % 2, 1), value, 0) for value, count in zip(values, copies)]
    odd = [value for value in dict.fromkeys(values) if values.count(value) % 2]
    total = odd[0] if odd else ZERO
    for value in odd[1:]:
        total ^= value
    return total


class Values:
    """`claimed` gives each node's value, over the parameters and its form's variables."""

    every_move = ""
    some_move = ""

    def __init__(self, game: GuardedGame, claimed: Mapping[Node, Term]) -> None:
        self.game, self.claimed = game, claimed
        self._players = 1 + max((node.player for node in claimed), default=0)

    def next_node(self, node: Node, step: Step, part: int = 0) -> Node:
        return Node(step.forms[part], (node.player + (not step.move.again)) % self._players)

    def allowed(self, node: Node, step: Step) -> Term:
        """What every move must satisfy."""
        raise NotImplementedError

    def needs_move(self, node: Node, has_move: Term) -> Term:
        """Where some move must achieve the value, if `has_move` exhibits any move at all."""
        raise NotImplementedError

    def achieves(self, node: Node, step: Step) -> Term:
        raise NotImplementedError

    def _require_single_parts(self) -> None:
        if any(len(move.parts) != 1 or move.copies for move in self.game.moves()):
            raise Unsupported("where moves split, induction needs a law of Grundy values")


class GrundyValues(Values):
    """The value is the least that no move leads to."""

    every_move = "no move keeps the Grundy value"
    some_move = "every smaller Grundy value can be reached"

    def after(self, node: Node, step: Step) -> Term:
        nodes = (self.next_node(node, step, part) for part in range(len(step.forms)))
        values = [substitute(self.claimed[n], binding) for n, binding in zip(nodes, step.bindings)]
        return nim_sum(values, step.move.copies)

    def allowed(self, node: Node, step: Step) -> Term:
        return ne(self.after(node, step), self.claimed[node])

    def needs_move(self, node: Node, has_move: Term) -> Term:
        return and_(const(0) <= TARGET, TARGET < self.claimed[node])

    def achieves(self, node: Node, step: Step) -> Term:
        return eq(self.after(node, step), TARGET)


class Outcomes(Values):
    """Wherever `result` ends the game, it overrides the claim."""

    every_move = "no move does better than the claimed outcome"
    some_move = "some move achieves the claimed outcome"

    def __init__(self, game: GuardedGame, claimed: Mapping[Node, Term], kind: str) -> None:
        super().__init__(game, claimed)
        self._require_single_parts()
        self.stated = {node: outcome_of(kind, term) for node, term in claimed.items()}
        self.at = {node: self._with_results(node) for node in claimed}

    def _with_results(self, node: Node) -> Outcome:
        results, stated = self.game.states[node.form].results, self.stated[node]
        playing = not_(or_(*results.values()))
        win = or_(*(results.get(name, FALSE) for name in ("win", PLAYERS[node.player])))
        loss = or_(*(results.get(name, FALSE) for name in ("loss", PLAYERS[1 - node.player])))
        return Outcome(or_(win, and_(playing, stated.win)), or_(loss, and_(playing, stated.loss)))

    def after(self, node: Node, step: Step) -> Outcome:
        """The outcome of making this move, for the player who makes it."""
        win, loss = (substitute(t, step.bindings[0]) for t in self.at[self.next_node(node, step)])
        return Outcome(win, loss) if step.move.again else Outcome(loss, win)

    def allowed(self, node: Node, step: Step) -> Term:
        here, after = self.at[node], self.after(node, step)
        return and_(implies(here.loss, after.loss), implies(here.draw, not_(after.win)))

    def needs_move(self, node: Node, has_move: Term) -> Term:
        here = self.at[node]
        return or_(not_(here.win), has_move) if self.game.misere else not_(here.loss)

    def achieves(self, node: Node, step: Step) -> Term:
        here, after = self.at[node], self.after(node, step)
        return and_(implies(here.win, after.win), implies(here.draw, not_(after.loss)))


class Scores(Values):
    """`claimed` is from the mover's side. `finals` are Left's scores when no move is left."""

    every_move = "no move scores more than is claimed"
    some_move = "some move achieves the claimed score"

    def __init__(
        self, game: GuardedGame, claimed: Mapping[Node, Term], finals: Mapping[Position, Formula]
    ) -> None:
        super().__init__(game, claimed)
        self._require_single_parts()
        self.finals = finals

    def after(self, node: Node, step: Step) -> Term:
        rest = substitute(self.claimed[self.next_node(node, step)], step.bindings[0])
        gain = ZERO if step.move.gain is None else step.move.gain
        return gain + rest if step.move.again else gain - rest

    def allowed(self, node: Node, step: Step) -> Term:
        return self.after(node, step) <= self.claimed[node]

    def needs_move(self, node: Node, has_move: Term) -> Term:
        final = self.finals[node.form].term
        return or_(ne(self.claimed[node], -final if node.player else final), has_move)

    def achieves(self, node: Node, step: Step) -> Term:
        return eq(self.after(node, step), self.claimed[node])

"""A game's guarded moves, recast so that a position is one vector of integers.

Where positions take several forms, such as `(n, None)` and `(n, last)`, the number of the form is
one more variable, and a variable that a form lacks is 0. So is the mover (0 for Left), where it
matters. A plan crosses to src/engine/dense/plan.cpp as plain values, and is cached there.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from grundy.detail.law import guarded
from grundy.detail.law.guarded import GuardedGame, Loop, Position, Scope, State, Unsupported
from grundy.detail.law.lower import lower
from grundy.detail.law.lower.module import reads_outside
from grundy.detail.law.terms import FALSE, TRUE, ZERO, Term, and_, const, eq, ne, not_, or_, var
from grundy.detail.rules import session

from .shapes import Move, is_line, rolled, tightened

FORM, MOVER = "#form", "#mover"
_MAX_AXES = 8
_MAX_FORMS = 16
_MAX_NODES = 20_000
_MAX_CONDITION_NODES = 1000  # g++ takes minutes over a lookup in a long table, spelt out
_MAX_MOVES = 200


class Plan(NamedTuple):
    """At a position the `faults` are tried first, then the `endings`, and last the `moves`."""

    variables: tuple[str, ...]
    parameters: tuple[str, ...]
    faults: tuple[Move, ...]  # with no parts: the rules raise wherever one of them is possible
    endings: tuple[Term, Term, Term]  # the conditions of a loss, a draw and a win for the mover
    moves: tuple[Move, ...]


def _guarded(scope: Scope, before: Term, after: Term = TRUE) -> Scope:
    """`scope` with one more condition before all others, and one after."""
    if not scope.loops:
        return Scope(and_(before, scope.guard, after))
    last = scope.loops[-1]
    loops = (*scope.loops[:-1], last._replace(guard=and_(last.guard, after)))
    return Scope(and_(before, scope.guard), loops)


class _Flattening:
    def __init__(self, game: GuardedGame) -> None:
        self.game = game
        self.forms = list(game.states)
        states = game.states.values()
        self.integers = tuple(dict.fromkeys(name for state in states for name in state.variables))
        named = any({"left", "right"} & state.results.keys() for state in states)
        self.sided = game.partizan or named
        self.variables = self.integers + (FORM,) * (len(self.forms) > 1) + (MOVER,) * self.sided

    def plan(self) -> Plan:
        states = self.game.states.values()
        return Plan(
            self.variables,
            self.game.parameters,
            tuple(tightened(fault) for state in states for fault in self._faults(state)),
            (self._ending("loss"), self._ending("draw"), self._ending("win")),
            tuple(
                map(tightened, rolled([move for state in states for move in self._moves(state)]))
            ),
        )

    def _has_form(self, state: State) -> Term:
        return eq(var(FORM), self.forms.index(state.form)) if FORM in self.variables else TRUE

    def _faults(self, state: State) -> Iterator[Move]:
        for name in self.integers:
            if name not in state.variables:
                yield Move(Scope(and_(self._has_form(state), ne(var(name), 0))))
        for obligation in state.obligations:
            yield Move(_guarded(obligation.scope, self._has_form(state), not_(obligation.holds)))

    def _ending(self, outcome: str) -> Term:
        cases = []
        for state in self.game.states.values():
            found = [state.results.get(outcome, FALSE)]
            for mover, side in enumerate(("left", "right") if outcome != "draw" else ()):
                moving = eq(var(MOVER), mover if outcome == "win" else 1 - mover)
                found.append(and_(moving, state.results.get(side, FALSE)))
            cases.append(and_(self._has_form(state), or_(*found)))
        return or_(*cases)

    def _moves(self, state: State) -> Iterator[Move]:
        sides: list[tuple[Term, tuple[guarded.Move, ...]]] = [(var(MOVER), state.left)]
        if self.game.partizan:
            sides = [(const(0), state.left), (const(1), state.right)]
        for mover, moves in sides:
            for move in moves:
                scope = _guarded(move.scope, and_(self._has_form(state), eq(var(MOVER), mover)))
                after = mover if move.again else 1 - mover
                parts = tuple(self._vector(part, after) for part in move.parts)
                yield Move(scope, parts, move.again)

    def _vector(self, position: Position, mover: Term) -> tuple[Term, ...]:
        form = const(self.forms.index(self.game.state_of(position).form))
        terms = {**self.game.bind(position), FORM: form, MOVER: mover}
        return tuple(terms.get(name, ZERO) for name in self.variables)


def _packed_term(term: Term) -> tuple[Any, ...]:
    if not term.args:
        return term.op, term.name if term.op == "var" else term.value
    return (term.op, *map(_packed_term, term.args))


def _unpacked_term(packed: tuple[Any, ...]) -> Term:
    op, *rest = packed
    if op in ("var", "int", "bool"):
        return var(rest[0]) if op == "var" else const(rest[0])
    return Term(op, tuple(map(_unpacked_term, rest)))


def _packed_move(move: Move) -> dict[str, Any]:
    return {
        "guard": _packed_term(move.scope.guard),
        "loops": [(loop.name, *map(_packed_term, loop[1:])) for loop in move.scope.loops],
        "parts": [list(map(_packed_term, part)) for part in move.parts],
        "again": move.again,
        "line": is_line(move),
    }


def _unpacked_move(packed: dict[str, Any]) -> Move:
    loops = tuple(Loop(name, *map(_unpacked_term, terms)) for name, *terms in packed["loops"])
    parts = tuple(tuple(map(_unpacked_term, part)) for part in packed["parts"])
    return Move(Scope(_unpacked_term(packed["guard"]), loops), parts, packed["again"])


def _packed_form(form: guarded.Argument, variables: tuple[str, ...]) -> Any:
    """The form with each variable replaced by its number."""
    if isinstance(form, tuple):
        return tuple(_packed_form(item, variables) for item in form)
    return variables.index(form.name) if isinstance(form, Term) else form


def unpacked(packed: dict[str, Any]) -> Plan:
    loss, draw, win = map(_unpacked_term, packed["endings"])
    return Plan(
        packed["variables"],
        packed["parameters"],
        tuple(map(_unpacked_move, packed["faults"])),
        (loss, draw, win),
        tuple(map(_unpacked_move, packed["moves"])),
    )


def make(
    handle: int, starts: list[tuple[object, ...]], symbolic: list[str]
) -> dict[str, Any] | str:
    """The plan of a game, for positions of the forms of `starts`, or why it has none."""
    game = session.game(handle)
    if game.file.start_sets_state:
        return "the moves depend on what start has done"
    if reads_outside(game.file.tree):  # a plan is cached by the text alone
        return "the rules read a file"
    try:
        flat = _Flattening(lower(game, starts, symbolic))
        if not flat.integers or len(flat.variables) > _MAX_AXES or len(flat.forms) > _MAX_FORMS:
            return "positions are not a few integers"
        plan = flat.plan()
        moves = plan.moves + plan.faults
        terms = [*plan.endings, *(term for move in moves for term in move.terms)]
        if len(moves) > _MAX_MOVES or sum(term.size for term in terms) > _MAX_NODES:
            return "the rules are too long"
        if any(term.is_condition and term.size > _MAX_CONDITION_NODES for term in terms):
            return "a condition is too long"
        return {
            "variables": plan.variables,
            "parameters": plan.parameters,
            "forms": [_packed_form(form, plan.variables) for form in flat.forms],
            "faults": list(map(_packed_move, plan.faults)),
            "endings": list(map(_packed_term, plan.endings)),
            "moves": list(map(_packed_move, plan.moves)),
        }
    except Unsupported as error:
        return str(error)
    except RecursionError:
        return "the rules nest too deeply"

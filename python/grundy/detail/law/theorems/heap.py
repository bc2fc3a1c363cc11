"""Games in which one number changes, and each move's options are an interval of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from grundy.detail.rules.game import Game

from ..automata.domain import Domain
from ..automata.expansion import as_sum, tidy
from ..checked import lower_start, lower_states
from ..guarded import Loop, Move, Obligation, Scope, Unsupported
from ..lower import Program
from ..terms import (
    Term,
    conjuncts,
    maximum,
    minimum,
    substitute,
    subterms,
    var,
    variables,
)

_NEVER_RAISING = ("var", "int", "+", "-", "*", "neg", "min", "max", "abs", "<", "<=", ">", ">=")


class Options(NamedTuple):
    """Where `guard` holds, the heap may become any of low..high."""

    guard: Term
    low: Term
    high: Term


class Heap(NamedTuple):
    """`name` is argument number `place`; the other arguments keep their first values."""

    name: str
    place: int
    options: tuple[Options, ...]
    obligations: tuple[Obligation, ...]

    def leaving(self, position: tuple[object, ...], left: int) -> tuple[tuple[object, ...], ...]:
        """The one part after a move to `left`."""
        return ((*position[: self.place], left, *position[self.place + 1 :]),)


def require_grundy_values(game: Game, domain: Domain) -> None:
    """Raises Unsupported unless play is impartial and normal, from a position given by name."""
    file = game.file
    if file.partizan or file.scoring or file.has_result or file.extra_turns or game.misere:
        raise Unsupported("the game has no Grundy values")
    if file.uses_start(domain.values) or set(domain.parameters) & set(file.position_names):
        raise Unsupported("the position is not given directly")


def one_heap(program: Program, domain: Domain) -> Heap:
    """Raises Unsupported unless the game is impartial, normal and of this shape."""
    require_grundy_values(program.game, domain)
    opening = lower_start(program, domain.values)
    if len(opening.cases) != 1:
        raise Unsupported("the start is not one position")
    (start,) = opening.cases[0].parts
    game = lower_states(program, [start], copies=False)
    state, *others = game.states.values()
    if others or any(len(move.parts) != 1 for move in state.moves):
        raise Unsupported("positions take several forms, or split")
    first = game.bind(start)
    moving = {
        name
        for move in state.moves
        for name, term in game.bind(move.parts[0]).items()
        if term != var(name)
    }
    name = min(moving, default="")
    if len(moving) != 1 or name not in game.names or first[name] != var(name):
        raise Unsupported("not exactly one number changes")
    options = (_options(move, game.bind(move.parts[0])[name]) for move in state.moves)
    obligations = (_substituted(obligation, first) for obligation in state.obligations)
    return Heap(
        name,
        game.names.index(name),
        tuple(Options(*(substitute(term, first) for term in each)) for each in options),
        (*program.obligations, *opening.obligations, *obligations),
    )


def never_raises(term: Term) -> bool:
    return all(
        part.op in _NEVER_RAISING or (part.op in ("//", "%") and part.args[1].value != 0)
        for part in subterms(term)
    )


def _options(move: Move, target: Term) -> Options:
    if not move.scope.loops:
        return Options(move.scope.guard, target, target)
    loop, *inner = move.scope.loops
    factor, rest = _solved_for(loop.name, target)
    if inner or abs(factor) != 1:
        raise Unsupported("the options are not an interval")
    low, high = _bounds(loop)
    ends = (rest + low, rest + high) if factor > 0 else (rest - high, rest - low)
    return Options(move.scope.guard, *map(tidy, ends))


def _bounds(loop: Loop) -> tuple[Term, Term]:
    """The loop's ends, drawn in by the inequalities of its guard."""
    low, high = loop.low, loop.high
    for test in conjuncts(loop.guard):
        if test.op not in ("<", "<=", ">", ">=") or not never_raises(test):
            raise Unsupported("the options are not an interval")
        left, right = test.args if test.op in ("<", "<=") else test.args[::-1]
        factor, rest = _solved_for(loop.name, left - right + int(test.op in ("<", ">")))
        if factor > 0:
            high = minimum(high, tidy(-rest) // factor)
        elif factor < 0:
            low = maximum(low, tidy(rest - factor - 1) // -factor)
        else:
            raise Unsupported("a guard inside the loop does not depend on it")
    return low, high


def _solved_for(name: str, term: Term) -> tuple[int, Term]:
    """(factor, rest) with term = factor * name + rest."""
    factor = as_sum(term)[0].get(var(name), 0)
    rest = tidy(term - factor * var(name))
    if name in variables(rest):
        raise Unsupported("the options are not an interval")
    return factor, rest


def _substituted(obligation: Obligation, values: Mapping[str, Term]) -> Obligation:
    scope = obligation.scope
    loops = tuple(
        Loop(loop.name, *(substitute(term, values) for term in loop[1:])) for loop in scope.loops
    )
    return obligation._replace(
        scope=Scope(substitute(scope.guard, values), loops),
        holds=substitute(obligation.holds, values),
    )

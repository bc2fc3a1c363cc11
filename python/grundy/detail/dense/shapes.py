"""Recognises the moves that have quicker ways than one by one, and brings others to their shape."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grundy.detail.law.guarded import Loop, Scope
from grundy.detail.law.terms import (
    TRUE,
    ZERO,
    Term,
    and_,
    conjuncts,
    const,
    maximum,
    minimum,
    substitute,
    var,
    variables,
)

# How much each variable grows with one step.
Direction = Mapping[str, int]

_STEEPEST = 1 << 20
_FEWEST_ROLLED = 8
_ENTRY = "#entry"


class Move(NamedTuple):
    """At each point of `scope`, a move to the sum of `parts`, each a term for every variable."""

    scope: Scope
    parts: tuple[tuple[Term, ...], ...] = ()
    again: bool = False

    @property
    def terms(self) -> Iterator[Term]:
        yield self.scope.guard
        for loop in self.scope.loops:
            yield from (loop.low, loop.high, loop.guard)
        for part in self.parts:
            yield from part


def slope(term: Term, direction: Direction) -> int | None:
    """How much `term` grows with each step, if that is plainly a constant."""
    if not term.args:
        return direction.get(term.name, 0) if term.op == "var" else 0
    slopes = [found for arg in term.args if (found := slope(arg, direction)) is not None]
    if len(slopes) < len(term.args):
        return None
    if not any(slopes):
        return 0
    factors = [arg.value for arg in term.args if arg.op == "int"]
    if term.op == "*" and factors:
        total = factors[0] * sum(slopes)
    elif term.op in ("+", "-", "neg"):
        total = sum(slopes[:-1]) + (slopes[-1] if term.op == "+" else -slopes[-1])
    else:
        return None
    return total if abs(total) <= _STEEPEST else None


def slopes(terms: tuple[Term, ...], direction: Direction) -> tuple[int, ...] | None:
    found = tuple(each for term in terms if (each := slope(term, direction)) is not None)
    return found if len(found) == len(terms) else None


def _at_most_zero(condition: Term) -> list[Term]:
    """Terms that are all at most 0 exactly if `condition` holds, or none."""
    if condition.op not in ("<", "<=", ">", ">=", "=="):
        return []
    a, b = condition.args
    ways = {"<": [a - b + 1], "<=": [a - b], ">": [b - a + 1], ">=": [b - a], "==": [a - b, b - a]}
    return ways[condition.op]


def _tightened_loop(loop: Loop) -> Loop:
    low, high = loop.low, loop.high
    kept: list[Term] = []
    for condition in conjuncts(loop.guard):
        terms = _at_most_zero(condition)
        rates = slopes(tuple(terms), {loop.name: 1})
        # A bound is computed even where an earlier condition would have kept it from raising.
        if not rates or not any(rates) or (kept and may_raise(condition)):
            kept.append(condition)
            continue
        for term, rate in zip(terms, rates):
            rest = substitute(term, {loop.name: 0})
            if rate > 0:
                high = minimum(high, -rest // rate)
            else:
                low = maximum(low, -(-rest // -rate))
    return Loop(loop.name, low, high, and_(*kept))


def may_raise(term: Term) -> bool:
    if term.op in ("//", "%", "**", "<<", ">>", "isqrt"):
        last = term.args[-1]
        if last.op != "int" or last.value <= 0:
            return True
    return any(map(may_raise, term.args))


def tightened(move: Move) -> Move:
    """`move` with the linear conditions on each loop's variable turned into its bounds."""
    loops = tuple(map(_tightened_loop, move.scope.loops))
    return move._replace(scope=Scope(move.scope.guard, loops))


def runs_of(move: Move) -> list[tuple[int, ...]] | None:
    """The step of each part, if all go in even steps throughout the innermost loop."""
    loops = move.scope.loops
    if not loops or loops[-1].guard != TRUE or move.again or not move.parts:
        return None
    steps = [step for part in move.parts if (step := slopes(part, {loops[-1].name: 1})) is not None]
    return steps if len(steps) == len(move.parts) else None


def is_line(move: Move) -> bool:
    """Whether its options are all the cells of one stretch of a line."""
    steps = runs_of(move)
    return steps is not None and len(move.scope.loops) == len(steps) == 1 and any(steps[0])


def keeps_offsets(move: Move, names: tuple[str, ...], direction: Direction) -> bool:
    """Whether a step of the position moves each option alike, and each condition one way only."""
    if len(move.scope.loops) != 1 or len(move.parts) != 1 or move.again:
        return False
    if slopes(move.parts[0], direction) != tuple(direction.get(name, 0) for name in names):
        return False
    conditions = conjuncts(and_(move.scope.guard, move.scope.loops[0].guard))
    if len(conditions) > 31 or any(map(may_raise, conditions[1:])):
        return False
    return all(
        slope(condition, direction) == 0
        or (condition.op in ("<", "<=", ">", ">=") and slopes(condition.args, direction))
        for condition in conditions
    )


def _outline(term: Term) -> object:
    """`term` without its numbers."""
    return "int" if term.op == "int" else (term.op, term.name, *map(_outline, term.args))


def _merged(terms: tuple[Term, ...]) -> Term:
    """The term that is `terms[entry]`; they share an outline. A "pick" indexes its other args."""
    first = terms[0]
    if all(term == first for term in terms):
        return first
    if not first.args:
        steps = {after.value - before.value for before, after in zip(terms, terms[1:])}
        if len(steps) == 1:
            return first + steps.pop() * var(_ENTRY)
        return Term("pick", (var(_ENTRY), *terms))
    return Term(first.op, tuple(map(_merged, zip(*(term.args for term in terms)))))


def _rolled_group(moves: list[Move]) -> Move:
    guard = _merged(tuple(move.scope.guard for move in moves))
    inner = [each for each in conjuncts(guard) if _ENTRY in variables(each)]
    outer = conjuncts(guard)[: conjuncts(guard).index(inner[0]) if inner else None]
    loop = Loop(_ENTRY, ZERO, const(len(moves) - 1), and_(*conjuncts(guard)[len(outer) :]))
    parts = tuple(tuple(map(_merged, zip(*each))) for each in zip(*(move.parts for move in moves)))
    return Move(Scope(and_(*outer), (loop,)), parts, moves[0].again)


def rolled(moves: list[Move]) -> tuple[Move, ...]:
    """`moves`, with each large group that differs only in its numbers made a loop over a table."""
    groups: dict[object, list[Move]] = {}
    for number, move in enumerate(moves):
        shape = (move.again, *map(_outline, move.terms))
        # Forms and movers stay apart, so that what a move does to them is a constant.
        labels = [c for c in conjuncts(move.scope.guard) if any("#" in n for n in variables(c))]
        groups.setdefault(number if move.scope.loops else (shape, *labels), []).append(move)
    return tuple(
        move
        for group in groups.values()
        for move in ([_rolled_group(group)] if len(group) >= _FEWEST_ROLLED else group)
    )

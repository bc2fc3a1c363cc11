"""Guarded moves: a game's rules as loops, conditions and terms, which is what proofs work on.

`execution.lower` makes them from a rules file. Wherever every obligation of a state holds, CPython
raises nothing at that position, and its result and its moves are exactly those given here (the
moves perhaps in another order, or repeated another number of times).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Union

from .terms import TRUE, Term, and_, evaluate, var

# One argument of `moves`: an integer term, a constant that is no integer, or a tuple of such.
Argument = Union[Term, None, bool, str, tuple["Argument", ...]]
# All the arguments of `moves`, even when there is only one.
Position = tuple[Argument, ...]


class Unsupported(Exception):
    """The rules use something that guarded moves cannot express; the message says what."""


class Loop(NamedTuple):
    """`name` takes each of low..high, both included; the body runs where `guard` holds."""

    name: str
    low: Term
    high: Term
    guard: Term = TRUE


class Scope(NamedTuple):
    """`if guard:` around `loops`, outermost first. Evaluated in that order, nothing raises."""

    guard: Term = TRUE
    loops: tuple[Loop, ...] = ()

    @property
    def condition(self) -> Term:
        """The guards and the ranges together, over the position and the loop variables."""
        inner = (and_(x.low <= var(x.name), var(x.name) <= x.high, x.guard) for x in self.loops)
        return and_(self.guard, *inner)

    def points(self, values: Mapping[str, int]) -> Iterator[Mapping[str, int]]:
        """`values` extended by each choice of the loop variables that passes the guards."""
        if not evaluate(self.guard, values):
            return
        if not self.loops:
            yield values
            return
        loop = self.loops[0]
        inner = Scope(loop.guard, self.loops[1:])
        for value in range(evaluate(loop.low, values), evaluate(loop.high, values) + 1):
            yield from inner.points({**values, loop.name: value})


class Move(NamedTuple):
    """At each point of `scope`, a move to the sum of `parts` (one part, unless a `split`)."""

    scope: Scope
    parts: tuple[Position, ...]
    line: int = 0
    split: bool = False  # written as `split(...)`, of however many parts
    again: bool = False
    gain: Term | None = None
    # `split(*[p] * k)` with a symbolic k: how often each part occurs (never negative). It is empty
    # when each occurs once, which is always so unless `lower` was asked for `copies`.
    copies: tuple[Term, ...] = ()


class Obligation(NamedTuple):
    """`holds` must be true at each point of `scope`; `reason` says what goes wrong otherwise."""

    scope: Scope
    holds: Term
    line: int
    reason: str


class State(NamedTuple):
    """The rules for all positions of one form, such as `(n, None)` or `(n, last)`.

    Each integer of the form is a variable, named after its argument (`heaps[1]` within a tuple).
    `results` maps answers of `result` to conditions that exclude each other. The moves apply
    where none of them holds; their guards do not repeat that. Impartial games have `left is right`.
    """

    form: Position
    left: tuple[Move, ...]
    right: tuple[Move, ...]
    results: Mapping[str, Term]
    obligations: tuple[Obligation, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of an impartial game."""
        assert self.left is self.right
        return self.left

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(term.name for term in integers(self.form))


class GuardedGame(NamedTuple):
    """A whole game. Terms are over a state's variables, loop variables and `parameters`."""

    names: tuple[str, ...]  # the arguments of `moves`
    parameters: tuple[str, ...]  # those left symbolic; the others were replaced by their values
    states: Mapping[Position, State]  # by form, starting ones first; every move leads to these
    partizan: bool = False
    misere: bool = False
    endless: str = "draw"
    scoring: bool = False  # `score` is not lowered

    def state_of(self, position: Position) -> State:
        return self.states[form_of(position, self.names)]

    def bind(self, position: Position) -> dict[str, Term]:
        """The substitution that takes the variables of its state to `position`."""
        return dict(zip(self.state_of(position).variables, integers(position)))

    def moves(self) -> Iterator[Move]:
        """Every move of every state and player."""
        for state in self.states.values():
            yield from state.left + (state.right if self.partizan else ())


def integers(argument: Argument) -> Iterator[Term]:
    """The terms within a position or an argument, from the left."""
    if isinstance(argument, Term):
        yield argument
    elif isinstance(argument, tuple):
        for item in argument:
            yield from integers(item)


def form_of(position: tuple[object, ...], names: tuple[str, ...]) -> Position:
    """The form of a symbolic or a real position: each integer gives way to its variable."""

    def form(value: object, name: str) -> Argument:
        if value is None or isinstance(value, (bool, str)):
            return value
        if isinstance(value, (Term, int)):
            return var(name)
        if isinstance(value, tuple):
            return tuple(form(item, f"{name}[{index}]") for index, item in enumerate(value))
        raise Unsupported(f"{name} holds a {type(value).__name__}")

    return tuple(map(form, position, names))


def values_of(position: tuple[object, ...], names: tuple[str, ...]) -> dict[str, int]:
    """The variables of its form, as a real position sets them."""
    values: dict[str, int] = {}
    for name, value in zip(names, position):
        if isinstance(value, tuple):
            values.update(values_of(value, tuple(f"{name}[{i}]" for i in range(len(value)))))
        elif isinstance(value, int) and not isinstance(value, bool):
            values[name] = value
    return values


def evaluate_position(position: Position, values: Mapping[str, int]) -> tuple[object, ...]:
    """The real position."""
    return tuple(
        evaluate(item, values)
        if isinstance(item, Term)
        else evaluate_position(item, values)
        if isinstance(item, tuple)
        else item
        for item in position
    )

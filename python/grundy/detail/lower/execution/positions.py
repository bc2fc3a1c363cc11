"""Reads what the rules yield as moves to positions, taking it apart where its form varies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..guarded import Argument, Move, Position, Unsupported, integers
from ..terms import FALSE, ONE, TRUE, Term, and_, maximum, not_, variables
from .path import scope_of
from .sequences import integer
from .values import ANY_ORDER, Choice, Entry, Items, Steps, Value, Wrapped, describe, symbolic_form

if TYPE_CHECKING:
    from grundy.detail.rules.file import RulesFile

_MAX_CASES = 512


def _cases(value: Value) -> list[tuple[Term, Value]]:
    """The cases of `value`, each free of choices, bool terms and optional items, and frozen."""
    if isinstance(value, Choice):
        return [(and_(when, w), case) for when, inner in value.cases for w, case in _cases(inner)]
    if isinstance(value, Term) and value.is_condition:
        return [pair for pair in ((value, True), (not_(value), False)) if pair[0] != FALSE]
    if value is None or isinstance(value, (Term, str)):
        return [(TRUE, value)]
    if isinstance(value, Wrapped) and value.kind == "split":
        found = _entry_cases(_entries(*value.contents), repeats=True)
        return [(when, Wrapped("split", *parts)) for when, parts in found]
    if isinstance(value, Wrapped):
        return [(when, Wrapped(value.kind, *inner)) for when, inner in _cases(value.contents)]
    return _entry_cases(_entries(value), repeats=False)


def _entries(value: Value) -> tuple[Entry, ...]:
    if isinstance(value, tuple):
        return tuple(((), item) for item in value)
    if isinstance(value, Items) and value.kind in ("list", "tuple"):
        return value.entries
    raise Unsupported(f"{describe(value)} in a position")


def _entry_cases(entries: tuple[Entry, ...], repeats: bool) -> list[tuple[Term, Value]]:
    found: list[tuple[Term, Value]] = [(TRUE, ())]
    for steps, item in entries:
        scope = scope_of(steps)
        if not repeats and (scope.loops or any(step is ANY_ORDER for step in steps)):
            raise Unsupported("a position of unbounded length, or in the order of a set")
        options = [(and_(scope.guard, when), (case,)) for when, case in _cases(item)]
        if scope.loops:
            loop = scope.loops[0]
            used = variables(*(t for when, case in options for t in (when, *integers(case))))
            if (
                len(scope.loops) > 1
                or loop.guard != TRUE
                or loop.name in used
                or any(step is ANY_ORDER for step in steps)
            ):
                raise Unsupported("a split into a varying number of different parts")
            count = maximum(loop.high if loop.low == ONE else loop.high - loop.low + 1, 0)
            options = [(when, (Wrapped("copies", count, *case),)) for when, case in options]
        options += [] if scope.guard == TRUE else [(not_(scope.guard), ())]  # type: ignore[list-item]
        found = [(and_(w, when), done + case) for w, done in found for when, case in options]
        if len(found) > _MAX_CASES:
            raise Unsupported("a position that takes too many forms")
    return found


def _argument(value: Value) -> Argument:
    if isinstance(value, Wrapped):
        raise Unsupported(f"{value.kind} inside a position")
    argument: Argument = tuple(map(_argument, value)) if isinstance(value, tuple) else value
    return argument


def _parts(value: Value, arity: int) -> Iterator[tuple[Position, Term]]:
    """Each part and how often it occurs."""
    if isinstance(value, Wrapped) and value.kind == "split":
        for part in value.contents:
            yield from _parts(part, arity)
    elif isinstance(value, Wrapped) and value.kind == "copies":
        yield _position(value.contents[1], arity), value.contents[0]
    else:
        yield _position(value, arity), ONE


def _position(value: Value, arity: int) -> Position:
    if arity > 1 and not (isinstance(value, tuple) and len(value) == arity):
        raise Unsupported(f"a move to something that is not {arity} values")
    return tuple(map(_argument, value if arity > 1 else (value,)))


def moves_to(file: RulesFile, steps: Steps, yielded: Value, line: int) -> Iterator[Move]:
    """The moves that yielding this value at the end of `steps` stands for."""
    for when, value in _cases(yielded):
        again, gains = False, []
        while isinstance(value, Wrapped) and value.kind in ("again", "gain"):
            if not (file.extra_turns if value.kind == "again" else file.scoring):
                raise Unsupported(f"{value.kind} under another name")
            if value.kind == "gain":
                gains.append(integer(symbolic_form(value.contents[0])))
            again, value = again or value.kind == "again", value.contents[-1]
        gain = sum(gains[1:], gains[0]) if gains else None
        found = list(_parts(value, len(file.position_names)))
        copies = tuple(count for _, count in found)
        scope = scope_of((*steps, when))
        if FALSE not in (scope.guard, *(loop.guard for loop in scope.loops)):
            parts, split = tuple(part for part, _ in found), isinstance(value, Wrapped)
            plain = all(count == ONE for count in copies)
            yield Move(scope, parts, line, split, again, gain, () if plain else copies)


def arguments_of(steps: Steps, values: list[Value]) -> Iterator[Move]:
    """The position whose arguments are `values`, as moves to each of its forms."""
    for when, position in _cases(tuple(values)):
        yield Move(scope_of((*steps, when)), (tuple(map(_argument, position)),))

"""Proves that all play ends, by a lexicographic rank of natural numbers.

Each part that a move leaves ranks below the position moved in, so sums end too (Dershowitz and
Manna's order on multisets).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..guarded import GuardedGame, Position, Unsupported, form_of
from ..terms import (
    COMPARISONS,
    ZERO,
    Term,
    as_int,
    eq,
    maximum,
    not_,
    substitute,
    subterms,
    var,
    variables,
)
from .dfa import TooLarge
from .formulas import Translator
from .relation import Relation

_MAX_CANDIDATES = 60


class Step(NamedTuple):
    """Where `condition` holds, a move from a position of `form` leaves `part`."""

    form: Position
    condition: Term
    part: Position


def falling_ranks(game: GuardedGame, translator: Translator, steps: Sequence[Step]) -> list[Term]:
    """Terms, most significant first. A variable that a form lacks counts as 0 there.

    Between two ranks, steps that can never recur among those left are set aside.
    Raises Unsupported if no such terms are found.
    """
    candidates = list(dict.fromkeys(_candidates(game, steps)))[:_MAX_CANDIDATES]
    left = [(step, translator.condition(step.condition)) for step in steps]
    ranks: list[Term] = []
    while left := _recurring(game, left):
        for rank in candidates:
            level = None if rank in ranks else _keeping_level(game, translator, left, rank)
            if level is not None:
                ranks.append(rank)
                left = level
                break
        else:
            raise Unsupported("no rank was found that falls on every move")
    return ranks


def _keeping_level(
    game: GuardedGame, translator: Translator, steps: list[tuple[Step, Relation]], rank: Term
) -> list[tuple[Step, Relation]] | None:
    """The steps, cut down to where `rank` stays level. None if it ever rises, or never falls."""
    level = []
    falls = False
    for step, where in steps:
        before, after = _rank_at(game, rank, step.form), _rank_at(game, rank, step.part)
        try:
            if not (where & translator.condition(after > before)).is_empty():
                return None
            same = translator.condition(eq(after, before))
        except (Unsupported, TooLarge):
            return None
        falls = falls or not (where - same).is_empty()
        level.append((step, where & same))
    return level if falls else None


def _rank_at(game: GuardedGame, rank: Term, position: Position) -> Term:
    absent = {name: ZERO for name in variables(rank) if name not in game.parameters}
    return substitute(rank, {**absent, **game.bind(position)})


def _recurring(
    game: GuardedGame, steps: list[tuple[Step, Relation]]
) -> list[tuple[Step, Relation]]:
    """The possible steps after which play can come back to the same form."""
    possible = [(step, where) for step, where in steps if not where.is_empty()]
    targets: dict[Position, set[Position]] = {}
    for step, _ in possible:
        targets.setdefault(step.form, set()).add(form_of(step.part, game.names))

    def reachable(form: Position) -> list[Position]:
        found = [form]
        for source in found:
            found += [target for target in targets.get(source, ()) if target not in found]
        return found

    reach = {form: reachable(form) for form in game.states}
    return [(s, where) for s, where in possible if s.form in reach[form_of(s.part, game.names)]]


def _candidates(game: GuardedGame, steps: Sequence[Step]) -> Iterator[Term]:
    """Terms that are never negative: sums of the variables, then distances to the guards."""
    names = list(dict.fromkeys(n for state in game.states.values() for n in state.variables))
    yield from map(var, names[:1])
    yield sum(map(var, names), ZERO)
    yield from map(var, reversed(names))
    known = {*names, *game.parameters}
    for term in subterms(*(step.condition for step in steps)):
        if term.op in COMPARISONS and known.issuperset(variables(term)):
            left, right = term.args
            if term.op in ("==", "!="):
                yield from (as_int(term), as_int(not_(term)))
            if term.op not in (">", ">="):
                yield maximum(right - left + 1, 0)
            if term.op not in ("<", "<="):
                yield maximum(left - right + 1, 0)
    for name in names:
        yield sum(map(var, names), var(name))

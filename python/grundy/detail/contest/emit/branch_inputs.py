"""Tests whose first moves lie on both sides of each branch of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from grundy.detail.check.numbers import notable_numbers
from grundy.detail.check.points import PointSearch
from grundy.detail.check.probes import following, quietly, traced_game
from grundy.detail.check.tracing import Trace
from grundy.detail.contest.choosing import size_of
from grundy.detail.contest.formats import Case
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.space import Scale, weight
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import LEFT, RIGHT, Game

_STEPS = 40_000
_MAX_SEED_ITEMS = 40
_MAX_LENGTH = 300
_MAX_TESTS = 120


def branch_inputs(problem: RulesProblem, seeds: Sequence[Case]) -> list[Case]:
    """Valid tests, smallest first, found by varying the numbers in `seeds`."""
    statement = problem.statement
    numbers = notable_numbers(statement.game.namespace)
    found = list(islice(_across_branches(problem, seeds, numbers), _MAX_TESTS))
    found += near_numbers(problem, seeds, numbers)
    distinct = {tuple(sorted(case.items())): case for case in found}
    return sorted(distinct.values(), key=lambda case: (weight(case), size_of(case)))


def near_numbers(
    problem: RulesProblem, seeds: Sequence[Case], numbers: Iterable[int]
) -> list[Case]:
    """Valid tests in which one number, or one length, is next to one of `numbers`."""
    space, rng = problem.space, Random(0)
    values = sorted({number + step for number in numbers for step in (-1, 0, 1)})
    corners = list(space.corners(dict.fromkeys(space.lists, ())))
    ends = {name: {space.ends(span, c) for c in corners} for name, span in space.numbers.items()}
    changes = [
        (name, value)
        for name in space.numbers
        for value in values
        if name not in problem.statement.sampled
        if any(low <= value <= high for low, high in ends[name])
        if name not in space.lengths or 0 <= value <= _MAX_LENGTH
    ]
    rng.shuffle(changes)
    cases: list[Case] = []
    for name, value in changes:
        case: Case | None = {**rng.choice(seeds), name: value}
        if case is not None and not space.admits(case) and problem.enumerable:
            case = space.build(space.picker(rng, Scale(8, 2)), {name: value})
        if case is not None and space.admits(case) and problem.valid(case):
            cases.append(case)
        if len(cases) >= _MAX_TESTS // 2:
            break
    return cases


def _across_branches(
    problem: RulesProblem, seeds: Sequence[Case], numbers: Sequence[int]
) -> Iterator[Case]:
    """A point holds the values of a test. Its parameters are only assigned, not loaded anew, which
    is good enough to steer by."""
    statement, space, trace = problem.statement, problem.space, Trace()
    rules = statement.rules
    seeds = [seed for seed in seeds if weight(seed) <= _MAX_SEED_ITEMS]
    if not seeds:
        return iter(())
    names = list(seeds[0])
    steady = {*statement.sampled, *space.lengths}
    game = Game(rules, problem.search(seeds[0]).game.parameters, statement.misere)
    copy = traced_game(game, trace)
    kept: list[Case] = []

    def case_at(point: tuple[Any, ...]) -> Case | None:
        case = dict(zip(names, point))
        is_like_a_seed = any(all(case.get(n) == seed.get(n) for n in steady) for seed in seeds)
        return case if is_like_a_seed and space.admits(case) else None

    def run(point: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        case = case_at(point)
        if case is not None:
            copy.namespace.update({name: case[name] for name in game.parameters if name in case})
            with suppress(BadInput):
                for part in copy.start(problem.values(case)):
                    for player in (LEFT, RIGHT) if rules.partizan else (LEFT,):
                        following(copy, trace, part, player)
        return []

    def keep(point: tuple[Any, ...]) -> None:
        case = case_at(point)
        if case is not None:
            kept.append(case)

    points = [tuple(seed[name] for name in names) for seed in seeds]
    with quietly():
        PointSearch(run, keep, trace, _STEPS).search(points, numbers)
    return filter(problem.valid, reversed(kept))  # those astride a branch are found last

"""Tests a law that grundy calls proved against the naive solver."""

from __future__ import annotations

import contextlib
from functools import reduce
from operator import xor

from respell.naive import Solver, TooLarge, mex

_MAX_MOVES = 60_000  # for each choice of the parameters


def check_law(case, law, free):
    """`free` are the parameters that the law ranges over. Tells whether the naive solver got past
    twice the largest input that grundy searched."""
    game, rng, past = case.game, case.rng, False
    searched = max((law.get("checked_up_to", {}).get(name, 0) for name in game.inputs), default=0)
    for largest in (3, 12, 150) if free else (0,):
        parameters = {**case.parameters, **{name: rng.randint(1, largest) for name in free}}
        claims = {**game.parameters, **parameters}
        exec(law["python"] + "\n" + law.get("python_grundy", ""), claims)
        if game.row and "heaps" not in law["domain"]:
            claims = _of_a_sum(claims["claim_grundy"])
        solver, size = Solver(game, parameters, _MAX_MOVES), 0
        with contextlib.suppress(TooLarge):
            while size <= max(4 * searched, 2000):
                _check_by_solving(solver, claims, case.random_inputs(size, size))
                _check_by_solving(solver, claims, case.random_inputs(0, size))
                past |= size > 2 * searched
                size += 1 + size // 40
        if game.inputs == game.names and game.right is None:
            _check_far_away(case, Solver(game, parameters, _MAX_MOVES), claims)
    return past


def _of_a_sum(of_a_part):
    return {"claim_grundy": lambda heaps: reduce(xor, map(of_a_part, heaps), 0)}


def _claimed(claims, kind, values):
    function = claims[f"claim_{kind}"]
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return function(*({**values, "mover": "left"}[name] for name in names))


def _claimed_outcome(claims, values):
    if "claim_outcome" in claims:
        return _claimed(claims, "outcome", values)
    return (
        "win"
        if _claimed(claims, "wins" if "claim_wins" in claims else "grundy", values)
        else "loss"
    )


def _check_by_solving(solver, claims, values):
    answer = solver.answer(values)
    where = f"a false law at {values}, {solver.parameters}: {answer}"
    assert _claimed_outcome(claims, values) == answer["outcome"], where
    if "claim_grundy" in claims:
        assert _claimed(claims, "grundy", values) == answer["grundy"], where


def _check_far_away(case, solver, claims):
    """Where nothing can solve the game, the law must still follow from its values at the options."""
    game = case.game
    if any(word in ("left", "right") for _, word in game.results):
        return
    centres = [*game.constants, 10**4, *(case.rng.randrange(10**e) for e in (6, 9, 18))]
    numbers = [centre + step for centre in sorted(centres) for step in range(-3, 12)]

    def values(position):
        return dict(zip(game.names, position))

    with contextlib.suppress(TooLarge):
        for number in numbers:
            position = (max(number, 0), case.rng.choice(numbers[:15] + [0, 1, 2]))[
                : len(game.names)
            ]
            options, where = solver.options(position), f"a false law near {position}"
            if "claim_grundy" in claims:
                nimbers = [[_claimed(claims, "grundy", values(p)) for p in o] for o in options]
                wanted = mex([reduce(xor, each) for each in nimbers])
                assert _claimed(claims, "grundy", values(position)) == wanted, where
            if not game.splits:
                after = {_claimed_outcome(claims, values(*option)) for option in options}
                wins = "loss" in after or (game.misere and not after)
                wanted = solver.result(position) or (
                    "win" if wins else "draw" if "draw" in after else "loss"
                )
                assert _claimed_outcome(claims, values(position)) == wanted, where

"""From a rules file to guarded moves, by symbolic execution.

The translation is exact or refused (`Unsupported`): whatever could raise becomes an obligation,
and whatever could make one call differ from the next is not accepted.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..guarded import GuardedGame, Unsupported
from ..terms import variables
from .calls import (
    OUTCOMES,
    Formula,
    Start,
    lower_claim,
    lower_end,
    lower_score,
    lower_start,
    lower_valid,
    start_arguments,
)
from .program import Program
from .states import lower_states

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game

__all__ = [
    "OUTCOMES",
    "Formula",
    "Program",
    "Start",
    "lower",
    "lower_claim",
    "lower_end",
    "lower_score",
    "lower_start",
    "lower_states",
    "lower_valid",
    "start_arguments",
]


def lower(
    game: Game,
    starts: Iterable[tuple[object, ...]] | None = None,
    symbolic: Iterable[str] = (),
    copies: bool = False,
) -> GuardedGame:
    """The guarded moves of `game`, with the parameters in `symbolic` left as variables.

    Only the forms of the positions in `starts` matter; by default every argument is an integer.
    A split into a varying number of equal parts is refused unless `copies`.
    """
    program = Program(game, symbolic)
    lowered = lower_states(program, starts or [(0,) * game.arity], copies)
    if not program.obligations:
        return lowered
    for name in {name for state in lowered.states.values() for name in state.variables}:
        if any(name in variables(o.holds, o.scope.condition) for o in program.obligations):
            raise Unsupported(f"{name} is both a parameter and a part of the position")
    states = {
        form: state._replace(obligations=(*program.obligations, *state.obligations))
        for form, state in lowered.states.items()
    }
    return lowered._replace(states=states)

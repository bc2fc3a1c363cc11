"""What src/rules/unchecked_lowering.cpp calls. It imports nothing that only proofs need.

A reply is a message of `encoding`, or else the text that says why there is none.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grundy.detail.rules import session

from .encoding import Writer
from .execution import lower
from .execution.module import reads_outside
from .guarded import Unsupported

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game

_MAX_DEPTH = 500  # the engines walk terms by recursion
_TOO_DEEP = "the rules nest too deeply"


def _reply(game: Game, starts: list[tuple[object, ...]] | None, symbolic: list[str]) -> object:
    writer = Writer()
    try:
        message: Any = writer.with_table(writer.game(lower(game, starts, symbolic)))
    except Unsupported as error:
        return str(error)
    except RecursionError:
        return _TOO_DEEP
    depths: list[int] = []
    for _, operands, _, _ in message[0]:
        depths.append(1 + max([depths[place] for place in operands], default=0))
    return message if max(depths, default=0) <= _MAX_DEPTH else _TOO_DEEP


def heap_moves(handle: int) -> object:
    return _reply(session.game(handle), None, [])


def array_moves(handle: int, starts: list[tuple[object, ...]], symbolic: list[str]) -> object:
    game = session.game(handle)
    if game.file.start_sets_state:
        return "the moves depend on what start has done"
    if reads_outside(game.file.tree):
        return "the rules read a file"
    return _reply(game, starts, symbolic)

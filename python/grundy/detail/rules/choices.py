"""Moves in the rules' own words: the line that yields each, and the loop variables there."""

from __future__ import annotations

import ast

from grundy.detail.rules.failures import generator_frames
from grundy.detail.rules.positions import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from grundy.detail.rules.game import Game
    from grundy.detail.rules.positions import Position

    # An option, then its line (0 if it was not yielded) and its loop variables.
    Move = tuple[tuple[Position, ...], bool, int, int, dict[str, Any]]


def _target_names(target: ast.expr) -> list[str]:
    names = [node for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [node.id for node in sorted(names, key=lambda n: (n.lineno, n.col_offset))]


def loop_variables(tree: ast.Module) -> dict[int, tuple[int, list[str]]]:
    """For each line of a `yield`: its first line, and the variables of the loops around it."""
    found: dict[int, tuple[int, list[str]]] = {}
    pending: list[tuple[ast.AST, list[str]]] = [(tree, [])]
    while pending:
        node, names = pending.pop()
        if isinstance(node, (ast.Yield, ast.YieldFrom)):
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                found[line] = node.lineno, names
        elif isinstance(node, ast.For):
            pending += [(child, names + _target_names(node.target)) for child in node.body]
            pending += [(child, names) for child in node.orelse]
        else:
            inner = [] if isinstance(node, ast.FunctionDef) else names
            pending += [(child, inner) for child in ast.iter_child_nodes(node)]
    return found


def moves_in_words(
    game: Game, position: Position, player: int, yields: dict[int, tuple[int, list[str]]]
) -> Iterator[Move]:
    """The moves from `position` in CPython's order. `yields` is the file's `loop_variables`."""
    moves = None
    try:
        moves = game.yields(position, player)
        for yielded in moves:
            line, choice = 0, {}
            for frame in generator_frames(moves):
                code = frame.f_code
                if code.co_filename == game.file.path and code.co_name != "<genexpr>":
                    line, names = yields.get(frame.f_lineno, (frame.f_lineno, []))
                    local = frame.f_locals if names else {}
                    choice = {
                        name: plain(local[name], game.instances) for name in names if name in local
                    }
            yield (*game.option(yielded), line, choice)
    except GeneratorExit:
        raise
    except BaseException as error:
        game.fail_at(error, game.move_names[player], position, moves)

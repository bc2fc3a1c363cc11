"""Loops over powers of two, recast as loops over all numbers with a guard that automata can test."""

from __future__ import annotations

import ast
import copy

from grundy.detail.rules.game import Game

from .parts import rewritten

_NOT_IN_A_BODY = (ast.Break, ast.Continue, ast.Return, ast.NamedExpr)
_PLAIN_BOUND = (ast.Name, ast.Constant, ast.BinOp, ast.operator, ast.Load)


def without_doubling_loops(game: Game) -> Game:
    """The same game, with each `p = 1; while p <= bound: ...; p *= 2` in its moves as a `for`.

    The factor may be any power of two.
    """
    file = game.file
    tree = copy.deepcopy(file.tree)
    nodes = list(ast.walk(tree))
    spelled = {getattr(node, field, None) for node in nodes for field in ("arg", "name", "asname")}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load}
    if "range" in {*spelled, *stored, *game.namespace} or file.opaque & {*game.move_names}:
        return game
    changed = False
    for name in set(game.move_names):
        function = tree.body[file.tree.body.index(file.functions[name])]
        for node in list(ast.walk(function)):
            body = getattr(node, "body", None)
            for index in range(1, len(body) if isinstance(body, list) else 0):
                assert isinstance(body, list)
                loop = _as_for(body[index - 1], body[index], function)
                if loop is not None:
                    body[index], changed = loop, True
    if not changed:
        return game
    return rewritten(game, ast.unparse(tree))


def _as_for(first: ast.stmt, loop: ast.stmt, function: ast.stmt) -> ast.For | None:
    if not isinstance(loop, ast.While) or loop.orelse or not isinstance(loop.test, ast.Compare):
        return None
    *body, last = loop.body
    power, bound = ast.unparse(loop.test.left), loop.test.comparators[0]
    end = {"LtE": " + 1", "Lt": ""}.get(" ".join(type(op).__name__ for op in loop.test.ops))
    shift = _shift(last, power)
    if not (body and shift and power.isidentifier()) or end is None:
        return None
    inside = [node for statement in body for node in ast.walk(statement)]
    assigned = {n.id for n in inside if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load}
    if (
        ast.unparse(first) != f"{power} = 1"
        or any(isinstance(node, _NOT_IN_A_BODY) for node in inside)
        or not all(isinstance(node, _PLAIN_BOUND) for node in ast.walk(bound))
        or any(_mentions(bound, name) for name in (power, *assigned))
        or power in assigned
        or _mentions(function, power) != _mentions(loop, power) + 1
    ):
        return None
    test = f"{power} & {power} - 1 == 0" + f" and {power}.bit_length() % {shift} == 1" * (shift > 1)
    text = f"for {power} in range(1, ({ast.unparse(bound)}){end}):\n if {test}: pass"
    (result,) = ast.parse(text).body
    assert isinstance(result, ast.For) and isinstance(result.body[0], ast.If)
    result.body[0].body = body
    return result


def _shift(statement: ast.stmt, power: str) -> int:
    """By how many binary places the statement moves `power` up; 0 if it does anything else."""
    text = ast.unparse(statement)
    for shift in range(1, 5):
        factor = 1 << shift
        ways = [f"*= {factor}", f"<<= {shift}", f"= {power} * {factor}", f"= {factor} * {power}"]
        if text in [f"{power} {way}" for way in ways + [f"+= {power}"] * (shift == 1)]:
            return shift
    return 0


def _mentions(node: ast.AST, name: str) -> int:
    return sum(isinstance(inner, ast.Name) and inner.id == name for inner in ast.walk(node))

"""Rounded roots such as `math.ceil(n ** 0.25)`, which guarded moves cannot express.

Each becomes a new parameter of the rules, about which a proof may use only that it never falls as
the heap grows. That is so up to 2**45: there the exact roots of neighbouring integers lie more
than ten rounding errors apart, far more than any C library's `pow` is off by.
"""

from __future__ import annotations

import ast
import builtins
import copy
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grundy.detail.rules.game import Game

from .guarded import Unsupported
from .parts import rewritten

_LEAST_EXPONENT = 0.1
_ROUNDINGS = (int, round, math.floor, math.ceil)


class Root(NamedTuple):
    """`exponent` is None for `math.sqrt`."""

    rounding: Callable[[float], int]
    exponent: float | None

    def __call__(self, number: int) -> int:
        return self.rounding(math.sqrt(number) if self.exponent is None else number**self.exponent)


Roots = dict[str, Root]


def without_roots(game: Game, heap: str) -> tuple[Game, Roots]:
    """The game with a parameter for each rounded root of `heap` in `moves`, and their meanings."""
    file = game.file
    if "moves" not in file.functions:
        raise Unsupported("the game is partizan")
    if "moves" in file.opaque:
        return game, {}
    tree = copy.deepcopy(file.tree)
    moves = tree.body[file.tree.body.index(file.functions["moves"])]
    assert isinstance(moves, ast.FunctionDef)
    local = {
        n.id for n in ast.walk(moves) if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load
    }
    others = {*local, *file.position_names, *(argument.arg for argument in moves.args.kwonlyargs)}
    known = {**vars(builtins), **game.namespace}
    replacer = _Replacer(heap, {name: known[name] for name in known if name not in others})
    moves.body = [replacer.visit(statement) for statement in moves.body]
    if not replacer.roots:
        return game, {}
    scopes = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.Import, ast.ImportFrom)
    inner = any(isinstance(node, scopes) for node in ast.walk(moves) if node is not moves)
    named = {node.id for node in ast.walk(file.tree) if isinstance(node, ast.Name)}
    if inner or heap in local or "moves" in named or named & replacer.roots.keys():
        raise Unsupported("a root's argument may not be the heap")
    source = ast.unparse(tree) + "".join(f"\n{name} = 0" for name in replacer.roots)
    return rewritten(game, source), replacer.roots


class _Replacer(ast.NodeTransformer):
    def __init__(self, heap: str, names: Mapping[str, Any]) -> None:
        self._heap = heap
        self._names = names
        self.roots: Roots = {}

    def visit_Call(self, node: ast.Call) -> ast.AST:
        rounding = self._meaning(node.func)
        rounds = (
            len(node.args) == 1 and not node.keywords and any(rounding is r for r in _ROUNDINGS)
        )
        root = self._root(rounding, node.args[0]) if rounds else None
        if root is None:
            return self.generic_visit(node)
        name = f"rounded_root_{len(self.roots)}"
        self.roots[name] = root
        return ast.Name(name, ast.Load())

    def _root(self, rounding: Callable[[float], int], node: ast.expr) -> Root | None:
        if isinstance(node, ast.Call) and self._meaning(node.func) is math.sqrt:
            is_heap = [getattr(argument, "id", None) for argument in node.args] == [self._heap]
            return Root(rounding, None) if is_heap and not node.keywords else None
        if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Pow):
            return None
        exponent = _number(node.right)
        if getattr(node.left, "id", None) != self._heap or not _LEAST_EXPONENT <= exponent < 1:
            return None
        return Root(rounding, exponent)

    def _meaning(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute) and self._meaning(node.value) is math:
            return getattr(math, node.attr, None)
        return self._names.get(node.id) if isinstance(node, ast.Name) else None


def _number(node: ast.expr) -> float:
    """The value of a literal, or of a quotient of two; 0 for anything else."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and _number(node.right):
        return _number(node.left) / _number(node.right)
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, (int, float)) else 0

"""Claims about a list of independent games, which need only be proved for one item."""

from __future__ import annotations

import ast
import functools
import operator
import types
from collections.abc import Mapping
from typing import Any

from ..law import Claim

Fold = tuple[str, ast.expr]  # the item's name, and its value


def _total(
    function: ast.FunctionDef, returned: ast.expr, names: Mapping[str, Any]
) -> ast.expr | None:
    """The Grundy value behind what a claim returns."""
    if function.name == "claim_grundy":
        return returned
    if function.name != "claim_wins":
        return None
    if isinstance(returned, ast.Compare) and len(returned.ops) == 1:
        positive = isinstance(returned.ops[0], (ast.NotEq, ast.Gt))
        return returned.left if positive and ast.unparse(returned.comparators[0]) == "0" else None
    if (
        isinstance(returned, ast.Call)
        and ast.unparse(returned.func) == "bool"
        and "bool" not in names
    ):
        return returned.args[0] if len(returned.args) == 1 else None
    return returned


def _loop(body: list[ast.stmt], total: ast.expr, items: str) -> Fold | None:
    """total = 0; for item in items: total ^= value"""
    if len(body) != 2 or not isinstance(total, ast.Name) or total.id == items:
        return None
    first, loop = body
    if ast.unparse(first) != f"{total.id} = 0" or not isinstance(loop, ast.For):
        return None
    (step, *rest), item = loop.body, loop.target
    if rest or loop.orelse or not isinstance(step, ast.AugAssign) or not isinstance(item, ast.Name):
        return None
    plain = ast.unparse(loop.iter) == items and ast.unparse(step.target) == total.id != item.id
    alone = all(getattr(node, "id", None) != total.id for node in ast.walk(step.value))
    return (item.id, step.value) if plain and alone and isinstance(step.op, ast.BitXor) else None


def _live(node: ast.expr, names: Mapping[str, Any]) -> object:
    if isinstance(node, ast.Attribute):
        module = _live(node.value, names)
        return getattr(module, node.attr, None) if isinstance(module, types.ModuleType) else None
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _reduction(total: ast.expr, items: str, names: Mapping[str, Any]) -> Fold | None:
    """reduce(xor, (value for item in items), 0)"""
    if not isinstance(total, ast.Call) or len(total.args) != 3 or total.keywords:
        return None
    combine, values, start = total.args
    if (
        _live(total.func, names) is not functools.reduce
        or _live(combine, names) is not operator.xor
    ):
        return None
    if ast.unparse(start) != "0":
        return None
    if ast.unparse(values) == items:
        return "item", ast.Name("item")
    if not isinstance(values, (ast.GeneratorExp, ast.ListComp)) or len(values.generators) != 1:
        return None
    clause = values.generators[0]
    plain = ast.unparse(clause.iter) == items and not clause.ifs
    return (clause.target.id, values.elt) if plain and isinstance(clause.target, ast.Name) else None


def item_claim(
    function: ast.FunctionDef, items: str, names: Mapping[str, Any], item: str, suffix: str = ""
) -> Claim | None:
    """`claim_grundy(item)`, if `function` takes just `items` and claims the xor of that over them.

    `names` are the live globals of `function`. With the `suffix` "[0]", `item` is a list of one.
    """
    *body, last = (
        function.body[1:] if ast.get_docstring(function) and function.body[1:] else function.body
    )
    if ast.unparse(function.args).partition(":")[0] != items or len(function.args.args) != 1:
        return None
    if function.decorator_list or not isinstance(last, ast.Return) or last.value is None:
        return None
    total = _total(function, last.value, names)
    fold = total and (_loop(body, total, items) if body else _reduction(total, items, names))
    if not fold:
        return None
    own, value = fold
    nodes = list(ast.walk(value))
    if any(isinstance(node, ast.NamedExpr) for node in nodes):
        return None
    if {getattr(node, "id", own) for node in nodes} - {own} & {
        items,
        "claim_grundy",
        "_item_value",
    }:
        return None
    source = f"def _item_value({own}):\n    return {ast.unparse(value)}\n\n\n"
    return Claim(
        "grundy",
        (item,),
        f"{source}def claim_grundy({item}):\n    return _item_value({item}{suffix})\n",
    )

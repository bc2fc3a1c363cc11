"""Lays out the text of a function: brackets where a reader wants them, and lines that fit."""

from __future__ import annotations

import ast
import textwrap
from typing import Callable

_WIDTH = 96
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_OPPOSITES: dict[type, type] = {
    **{ast.Eq: ast.NotEq, ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.In: ast.NotIn},
    **{ast.NotEq: ast.Eq, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.NotIn: ast.In},
}


class Rewriter(ast.NodeTransformer):
    """Replaces each node for which `change` gives another, the innermost first."""

    def __init__(self, change: Callable[[ast.AST], ast.AST | None]) -> None:
        self._change = change

    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        return self._change(node) or node


def negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in _OPPOSITES:
        return ast.Compare(test.left, [_OPPOSITES[type(test.ops[0])]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)


def written(function: ast.FunctionDef) -> str:
    tidied = Rewriter(_bracketed).visit(Rewriter(_plainer).visit(function))
    text = ast.unparse(ast.fix_missing_locations(tidied)).replace("'", '"')
    return "\n".join(map(_wrapped, text.split("\n")))


def _plainer(node: ast.AST) -> ast.AST | None:
    """`a != b` for `not a == b`, and `abs(x - y)` with its names in order."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("abs", "min", "max"):
        inner = node.args[0]
        if len(node.args) == 2:
            node.args.sort(key=lambda each: (isinstance(each, ast.Constant), ast.unparse(each)))
        elif isinstance(inner, ast.BinOp) and type(inner.op) is ast.Sub:
            if isinstance(inner.left, ast.Name) and isinstance(inner.right, ast.Name):
                inner.left, inner.right = sorted((inner.left, inner.right), key=ast.unparse)
    if isinstance(node, ast.UnaryOp) and type(node.op) is ast.Not:
        return negated(node.operand)
    return None


def _verbatim(node: ast.expr, brackets: bool) -> ast.expr:
    """A node that prints as `node` does alone, whatever it stands in."""
    return ast.Name(f"({ast.unparse(node)})" if brackets else ast.unparse(node), ast.Load())


def _bracketed(node: ast.AST) -> None:
    """Brackets mixed `and` and `or` and the operands of bit operations, but no lone generator."""
    if isinstance(node, ast.BoolOp):
        node.values = [_verbatim(v, isinstance(v, (ast.BoolOp, ast.IfExp))) for v in node.values]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, _BITWISE):
        node.left, node.right = (
            _verbatim(side, True) if isinstance(side, ast.BinOp) else side
            for side in (node.left, node.right)
        )
    elif isinstance(node, ast.Compare):
        if isinstance(node.left, ast.BinOp) and isinstance(node.left.op, _BITWISE):
            node.left = _verbatim(node.left, True)
    elif isinstance(node, ast.Call) and [type(each) for each in node.args] == [ast.GeneratorExp]:
        node.args = [ast.Name(ast.unparse(node.args[0])[1:-1], ast.Load())]


def _wrapped(line: str) -> str:
    """Breaks a long list of values, or a long condition at its outermost `or` or `and`."""
    if len(line) <= _WIDTH:
        return line
    margin = line[: len(line) - len(line.lstrip())]
    inner = margin + "    "
    keyword, _, rest = line.lstrip().partition(" ")
    if keyword == "return" and rest.startswith("["):
        values, _, after = rest[1:].partition("]")
        rows = textwrap.fill(values + ",", _WIDTH, initial_indent=inner, subsequent_indent=inner)
        return f"{margin}return [\n{rows}\n{margin}]{after}"
    colon = ":" if keyword in ("if", "while") else ""
    if not colon and keyword != "return":
        return line
    test = ast.parse(rest.removesuffix(":"), mode="eval").body
    if not isinstance(test, ast.BoolOp):
        return line
    pieces = [ast.get_source_segment(rest, value) for value in test.values]
    nested = [isinstance(value, (ast.BoolOp, ast.IfExp)) for value in test.values]
    joint = f"\n{inner}{'or' if isinstance(test.op, ast.Or) else 'and'} "
    body = joint.join(f"({piece})" if deep else f"{piece}" for piece, deep in zip(pieces, nested))
    return f"{margin}{keyword} (\n{inner}{body}\n{margin}){colon}"

"""Simplifies the sums and comparisons that enumeration leaves behind."""

from __future__ import annotations

import ast

Signed = list[tuple[int, ast.expr]]

_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_MIRRORED.update({ast.Eq: ast.Eq, ast.NotEq: ast.NotEq})


def simplified(node: ast.AST) -> ast.AST | None:
    """`k + 2` for `k + 1 + 1`, and `n % p >= a` for `a - n % p <= 0`. None if there is no change."""
    if _is_sum(node):
        assert isinstance(node, ast.expr)
        return _total(*_split(_summands(node, 1)))
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _MIRRORED:
        sides = node.left, node.comparators[0]
        if _is_share_of_a_rest(sides[0]) and ast.unparse(sides[1]) == "0":
            relation = {ast.Eq: ast.Lt, ast.NotEq: ast.GtE}.get(type(node.ops[0]))
            if relation and isinstance(sides[0], ast.BinOp):
                return _balanced(sides[0].left, relation, sides[0].right)
        if any(map(_is_sum, sides)):
            return _balanced(sides[0], type(node.ops[0]), sides[1])
    return None


def _is_share_of_a_rest(node: ast.expr) -> bool:
    """`n % p // q`, which is 0 just when the remainder is below `q`."""
    return (
        isinstance(node, ast.BinOp)
        and type(node.op) is ast.FloorDiv
        and isinstance(node.left, ast.BinOp)
        and type(node.left.op) is ast.Mod
    )


def _is_sum(node: ast.AST) -> bool:
    """Of integers: lists are joined with `+` too."""
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, (ast.Add, ast.Sub))
        and not isinstance(node.right, ast.List)
    )


def _summands(node: ast.expr, sign: int) -> Signed:
    if isinstance(node, ast.BinOp) and _is_sum(node):
        right_sign = sign if isinstance(node.op, ast.Add) else -sign
        return _summands(node.left, sign) + _summands(node.right, right_sign)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return _summands(node.operand, -sign)
    return [(sign, node)]


def _expanded(sign: int, node: ast.expr) -> Signed:
    """`2 * (k + 1)` as `2 * k` and `2`; anything else as it is."""
    if isinstance(node, ast.BinOp) and type(node.op) is ast.Mult:
        inner = _summands(node.right, sign)
        last = inner[-1][1]
        if isinstance(node.left, ast.Constant) and len(inner) == 2 and type(last) is ast.Constant:
            first = inner[0][0], ast.BinOp(node.left, ast.Mult(), inner[0][1])
            return [first, (inner[1][0], ast.Constant(node.left.value * last.value))]
    return [(sign, node)]


def _split(summands: Signed) -> tuple[Signed, int]:
    """The summands that are not constants, and the sum of those that are."""
    if any(isinstance(node, ast.Constant) for _, node in summands):
        summands = [pair for sign, node in summands for pair in _expanded(sign, node)]
    constant = sum(sign * node.value for sign, node in summands if isinstance(node, ast.Constant))
    return [pair for pair in summands if not isinstance(pair[1], ast.Constant)], constant


def _total(summands: Signed, constant: int) -> ast.expr:
    rest = list(summands)
    if constant or not rest:
        rest.append((-1 if constant < 0 else 1, ast.Constant(abs(constant))))
    sign, total = rest.pop(next((i for i, (sign, _) in enumerate(rest) if sign > 0), 0))
    if sign < 0:
        total = ast.UnaryOp(ast.USub(), total)
    for sign, node in rest:
        total = ast.BinOp(total, ast.Add() if sign > 0 else ast.Sub(), node)
    return total


def _balanced(left: ast.expr, relation: type, right: ast.expr) -> ast.expr:
    """Nothing subtracted but a constant, and the more involved side first."""
    summands, constant = _split(_summands(left, 1) + _summands(right, -1))
    first, second = ([(1, node) for sign, node in summands if sign == side] for side in (1, -1))
    if _weight(second) > _weight(first):
        first, second, constant, relation = second, first, -constant, _MIRRORED[relation]
    tighter: dict[tuple[type, int], type] = {
        (ast.LtE, 1): ast.Lt,
        (ast.Gt, 1): ast.GtE,
        (ast.GtE, -1): ast.Gt,
        (ast.Lt, -1): ast.LtE,
    }
    if (relation, constant) in tighter:
        relation, constant = tighter[relation, constant], 0
    return ast.Compare(_total(first, 0), [relation()], [_total(second, -constant)])


def _weight(summands: Signed) -> int:
    return max((len(ast.unparse(node)) for _, node in summands), default=0)

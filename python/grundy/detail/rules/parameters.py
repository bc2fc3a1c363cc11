"""Parameters: module-level names assigned a literal, which the command line may replace."""

from __future__ import annotations

import ast

from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.values import NotAValue, evaluate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

GIVEN = "__grundy_given__"


def _pairs(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.Name, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target, value
    elif isinstance(target, (ast.Tuple, ast.List)) and isinstance(value, (ast.Tuple, ast.List)):
        starred = any(isinstance(item, ast.Starred) for item in target.elts + value.elts)
        if len(target.elts) == len(value.elts) and not starred:
            for each_target, each_value in zip(target.elts, value.elts):
                yield from _pairs(each_target, each_value)


def literal_assignments(statement: ast.stmt) -> Iterator[tuple[str, Any]]:
    """The names to which a top-level statement gives a literal, or arithmetic such as 10**9."""
    if isinstance(statement, ast.Assign):
        pairs = [pair for target in statement.targets for pair in _pairs(target, statement.value)]
    elif isinstance(statement, ast.AnnAssign) and statement.value is not None:
        pairs = list(_pairs(statement.target, statement.value))
    else:
        return
    for name, node in pairs:
        if any(isinstance(child, ast.Div) for child in ast.walk(node)):
            continue  # a float in Python, unlike on the command line
        try:
            yield name.id, evaluate(node, {})
        except (NotAValue, BadInput):
            continue


def with_replaceable_parameters(tree: ast.Module) -> ast.Module:
    """A module in which `m = 2` is followed by `m = GIVEN("m", m)`. `tree` is unchanged."""
    body = []
    for statement in tree.body:
        body.append(statement)
        for name, _ in literal_assignments(statement):
            replacement = ast.parse(f"{name} = {GIVEN}({name!r}, {name})").body[0]
            body.append(ast.increment_lineno(replacement, statement.lineno - 1))
    return ast.Module(body=body, type_ignores=[])

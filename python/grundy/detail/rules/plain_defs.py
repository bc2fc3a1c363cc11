"""Respells `f = lambda ...` and `moves = f` as `def`s, which is all that the translators read.

The new text means the same to CPython, and every line keeps its number.
"""

from __future__ import annotations

import ast

from grundy.detail.rules.spelling import FUNCTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grundy.detail.rules.source import Source


def with_plain_defs(text: str, source: Source) -> str:
    """`source` is that of `text`."""
    lines = text.split("\n")
    for statement in source.body:
        if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
            continue
        name = getattr(statement.targets[0], "id", "")
        definition: str | None
        if isinstance(statement.value, ast.Lambda) and _is_settled(name, source):
            definition = _of_lambda(name, statement, statement.value, text)
        elif name in FUNCTIONS and _is_settled(name, source):
            definition = _of_alias(name, statement, source)
        else:
            continue
        if definition and _has_its_lines_to_itself(statement, source):
            first, last = statement.lineno, statement.end_lineno or statement.lineno
            padding = "\n" * (last - first - definition.count("\n"))
            lines[first - 1 : last] = (definition + padding).split("\n")
    return "\n".join(lines)


def _is_settled(name: str, source: Source) -> bool:
    return len(source.bindings.get(name, ())) == 1 and "*" not in source.bindings


def _has_its_lines_to_itself(statement: ast.stmt, source: Source) -> bool:
    others = (other for other in source.tree.body if other is not statement)
    return statement.col_offset == 0 and all(o.lineno != statement.end_lineno for o in others)


def _of_lambda(name: str, statement: ast.stmt, function: ast.Lambda, text: str) -> str:
    body = function.body
    value = ast.get_source_segment(text, body) or ""
    if body.end_lineno != statement.lineno or isinstance(
        body, (ast.Yield, ast.YieldFrom, ast.NamedExpr)
    ):
        value = "(" + "\n" * (body.lineno - statement.lineno) + value + ")"
    return f"def {name}({ast.unparse(function.args)}): return {value}"


def _of_alias(name: str, statement: ast.Assign, source: Source) -> str | None:
    other = getattr(statement.value, "id", "")
    function = source.bindings[other][0] if _is_settled(other, source) else None
    if not isinstance(function, ast.FunctionDef) or function.lineno > statement.lineno:
        return None
    takes = function.args
    names = [argument.arg for argument in takes.posonlyargs + takes.args]
    if function.decorator_list or takes.vararg or takes.kwarg or takes.kwonlyargs or other in names:
        return None
    if not all(isinstance(default, ast.Constant) for default in takes.defaults):
        return None
    owners = (node.value for node in source.nodes if isinstance(node, ast.Attribute))
    if any(getattr(owner, "id", None) in (name, other) for owner in owners):
        return None
    return f"def {name}({ast.unparse(takes)}): return {other}({', '.join(names)})"

"""The names that a function's arguments have, and that an expression ends in."""

from __future__ import annotations

import ast


def argument_names(function: ast.FunctionDef | ast.Lambda) -> tuple[str, ...]:
    """Those that may be given by place."""
    return tuple(argument.arg for argument in function.args.posonlyargs + function.args.args)


def default_nodes(function: ast.FunctionDef | ast.Lambda) -> dict[str, ast.expr]:
    """The default of each argument that has one, in the order of the text."""
    takes, names = function.args, argument_names(function)
    found = dict(zip(names[len(names) - len(takes.defaults) :], takes.defaults))
    found.update((a.arg, node) for a, node in zip(takes.kwonlyargs, takes.kw_defaults) if node)
    return found


def last_word(node: ast.AST | None) -> str:
    """The last word of `name` or `owner.name`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")

"""What the text of the rules changes, apart from its plain assignments."""

from __future__ import annotations

import ast
from collections.abc import Iterator


def module_patches(tree: ast.Module) -> Iterator[ast.expr]:
    """The places that change an imported module, as `math.gcd = ...` does."""
    nodes = list(ast.walk(tree))
    imports = (node for node in nodes if isinstance(node, ast.Import))
    modules = {alias.asname or alias.name for node in imports for alias in node.names}
    for node in nodes:
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            if getattr(node.value, "id", None) in (*modules, "__builtins__"):
                yield node
        elif isinstance(node, ast.Call) and getattr(node.func, "id", None) == "setattr":
            yield from (each for each in node.args[:1] if getattr(each, "id", None) in modules)


def volatile_names(tree: ast.Module) -> set[str]:
    """The variables that may change in the middle of an expression."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Nonlocal):
            names.update(node.names)
        elif isinstance(node, ast.NamedExpr):
            names.add(node.target.id)
    return names

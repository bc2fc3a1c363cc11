"""What a function's text says about its names."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache

from grundy.detail.compile.frames import FunctionNode

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that bind names or yield in the scope that `node` is in."""
    yield node
    if isinstance(node, _COMPREHENSIONS):
        yield from (each.target for each in ast.walk(node) if isinstance(each, ast.NamedExpr))
    elif not isinstance(node, (ast.FunctionDef, ast.Lambda, ast.ClassDef)):
        for child in ast.iter_child_nodes(node):
            yield from _own_nodes(child)


def _body_nodes(function: FunctionNode) -> list[ast.AST]:
    if isinstance(function, ast.Lambda):
        return list(_own_nodes(function.body))
    return [node for statement in function.body for node in _own_nodes(statement)]


def parameter_names(function: FunctionNode) -> list[str]:
    return [each.arg for each in function.args.posonlyargs + function.args.args]


def target_names(target: ast.AST) -> set[str]:
    return {
        node.id
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
    }


@cache
def local_names(function: FunctionNode) -> frozenset[str]:
    signature = ast.iter_child_nodes(function.args)
    names = {each.arg for each in signature if isinstance(each, ast.arg)}
    outer: set[str] = set()
    for node in _body_nodes(function):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif type(node).__name__ in ("MatchAs", "MatchStar"):
            names.add(getattr(node, "name", None) or "_")
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, (ast.Nonlocal, ast.Global)):
            outer.update(node.names)
    return frozenset(names - outer)


@cache
def is_generator(function: FunctionNode) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in _body_nodes(function))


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
            names |= target_names(node.target)
    return names

"""Rewrites a module into fewer constructs: imports are resolved, and functions as values go."""

from __future__ import annotations

import ast
import copy

from grundy.detail.contest.emit.cpp.types import Unsupported

_OPERATORS = {
    "operator.xor": "^",
    "operator.add": "+",
    "operator.mul": "*",
    "operator.or_": "|",
    "operator.and_": "&",
}


class _Filled(ast.NodeTransformer):
    def __init__(self, holes: dict[str, ast.expr]) -> None:
        self._holes = holes

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.deepcopy(self._holes[node.id]) if node.id in self._holes else node


def _filled(template: str, **holes: ast.expr) -> ast.expr:
    filled: ast.expr = _Filled(holes).visit(ast.parse(template, mode="eval").body)
    return filled


def _applied(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    if isinstance(function, ast.Lambda):
        names = [argument.arg for argument in function.args.args]
        body: ast.expr = _Filled(dict(zip(names, arguments))).visit(copy.deepcopy(function.body))
        return body
    if isinstance(function, ast.Name) and function.id in _OPERATORS:
        return _filled(f"A {_OPERATORS[function.id]} B", A=arguments[0], B=arguments[1])
    return ast.Call(function, list(arguments), [])


class Desugarer(ast.NodeTransformer):
    """An imported function becomes a Name such as "math.gcd". `taken` gains the names it makes."""

    def __init__(self, taken: set[str]) -> None:
        self._taken = taken
        self._imported: dict[str, str] = {}

    def visit_Import(self, node: ast.Import) -> None:
        self._imported.update({alias.asname or alias.name: alias.name for alias in node.names})

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name == "*":
                raise Unsupported(f"`from {node.module} import *`")
            self._imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"

    def visit_Name(self, node: ast.Name) -> ast.Name:
        if not isinstance(node.ctx, ast.Load):
            self._imported.pop(node.id, None)
        return ast.Name(self._imported.get(node.id, node.id), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self._imported:
            return ast.Name(f"{self._imported[node.value.id]}.{node.attr}", ast.Load())
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return ast.Pass()
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=0))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name, arguments = getattr(node.func, "id", ""), node.args
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if name in ("map", "filter") and len(arguments) == 2:
            item = self._variable("item")
            is_none = isinstance(arguments[0], ast.Constant)
            applied = item if is_none else _applied(arguments[0], item)
            template = "[F for {} in X]" if name == "map" else "[{0} for {0} in X if F]"
            return _filled(template.format(item.id), F=applied, X=arguments[1])
        if name == "functools.reduce" and len(arguments) in (2, 3):
            total, item = self._variable("total"), self._variable("item")
            node.args = [total, item, _applied(arguments[0], total, item), *arguments[1:]]
        if name in ("sorted", "min", "max") and "key" in keywords and len(arguments) == 1:
            item, place = self._variable("item"), self._variable("place")
            sign = "-" if name == "max" or "reverse" in keywords else ""
            keyed = f"[(F, {sign}{place.id}, {item.id}) for {place.id}, {item.id} in enumerate(X)]"
            node.args = [_filled(keyed, F=_applied(keywords["key"], item), X=arguments[0])]
            node.keywords = [keyword for keyword in node.keywords if keyword.arg != "key"]
            if "default" in keywords:
                raise Unsupported(f"{name} with both key and default")
            return _filled(
                f"[{item.id}[2] for {item.id} in X]" if name == "sorted" else "X[2]", X=node
            )
        return node

    def _variable(self, stem: str) -> ast.Name:
        name = next(n for n in (stem + str(i or "") for i in range(1000)) if n not in self._taken)
        self._taken.add(name)
        return ast.Name(name, ast.Load())

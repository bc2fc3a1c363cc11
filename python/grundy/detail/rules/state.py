"""Finds the functions of the rules that change an object which outlives their call.

It reads the text, so it may find too many. That costs only time.
"""

from __future__ import annotations

import ast

from grundy.detail.front.names import argument_names, default_nodes, last_word
from grundy.detail.front.scopes import (
    bound_names,
    local_variables,
    names_bound_by,
    own_nodes,
    scope_nodes,
)
from grundy.detail.rules.changes import CHANGING_METHODS, changed_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Union

    from grundy.detail.rules.source import Source

    Function = Union[ast.FunctionDef, ast.Lambda]

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
# Calls that give access to any global, and calls whose value is a part of what they are given.
_REFLECTION = ("globals", "type", "import_module", "__import__")
_ACCESSORS = "enumerate get getattr items iter next reversed setdefault values vars zip".split()


def changing_nodes(sources: Sequence[Source]) -> set[ast.AST]:
    """Those functions, and methods such as `table.append` that are kept to be called later."""
    nodes = [node for source in sources for node in source.nodes]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    kept: set[ast.AST] = {
        node
        for source in sources
        for statement in source.body
        if isinstance(statement, ast.Assign)
        for node in scope_nodes([statement])
        if isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS and node not in called
    }
    if not any(map(_may_change, nodes)):
        return kept
    sharing = _Sharing(sources, nodes, called)
    return kept | {function for function in sharing.shared if sharing.changes(function)}


def _may_change(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and last_word(node.func) == "exec":
        return True
    return isinstance(node, (ast.Global, ast.Nonlocal)) or _changed(node) is not None


def _changed(node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        collections = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
        grows = isinstance(node.value, collections) or (
            isinstance(node.value, ast.Call)
            and last_word(node.value.func) in ("list", "set", "range", "sorted")
        )
        return node.target if grows else None
    return changed_by(node)


class _Sharing:
    """`shared` has, for each function, the local names that may hold what outlives its call."""

    def __init__(
        self, sources: Sequence[Source], nodes: list[ast.AST], called: set[ast.expr]
    ) -> None:
        self._local = {name for source in sources for name in source.local}
        functions = [node for node in nodes if isinstance(node, _FUNCTIONS)]
        self.shared = {function: _shared_defaults(function) for function in functions}
        self._returning: set[str] = set()
        self._closures: set[Function] = set()
        self._named: dict[str, list[tuple[Function, int]]] = {}
        self._find_callees(nodes)
        for function in functions:
            for inner in _escaping_closures(function, called):
                self._closures.add(inner)
                self.shared[inner] |= bound_names(own_nodes(function)) - local_variables(inner)
        size = -1
        while size != (size := len(self._returning) + sum(map(len, self.shared.values()))):
            for function in functions:
                self._spread(function)

    def changes(self, function: Function) -> bool:
        for node in filter(_may_change, ast.walk(function)):
            changed = _changed(node)
            if changed is not None:
                if self._is_shared(changed, self.shared[function]):
                    return True
            elif not isinstance(node, ast.Nonlocal) or function in self._closures:
                return True
        return False

    def _find_callees(self, nodes: list[ast.AST]) -> None:
        """Notes each function under its names, with how many arguments a call leaves out."""
        for node in nodes:
            if isinstance(node, ast.FunctionDef):
                self._named.setdefault(node.name, []).append((node, 0))
            for method in node.body if isinstance(node, ast.ClassDef) else ():
                if not isinstance(method, ast.FunctionDef):
                    continue
                if "staticmethod" not in map(last_word, method.decorator_list):
                    self._named.setdefault(method.name, []).append((method, 1))
                    if method.name in ("__init__", "__post_init__"):
                        self._named.setdefault(getattr(node, "name", ""), []).append((method, 1))
                    else:
                        self.shared[method].update(argument_names(method)[:1])
        for node in nodes:
            if isinstance(node, ast.alias) and node.asname and node.name in self._named:
                self._named.setdefault(node.asname, []).extend(self._named[node.name])

    def _spread(self, function: Function) -> None:
        shared = self.shared[function]
        for node in ast.walk(function):
            if isinstance(node, ast.Call):
                for callee, skipped in self._named.get(last_word(node.func), ()):
                    given = [*zip(argument_names(callee)[skipped:], node.args)]
                    given += [(keyword.arg or "", keyword.value) for keyword in node.keywords]
                    self.shared[callee] |= {n for n, v in given if self._is_shared(v, shared)}
            elif isinstance(node, ast.Return) and self._is_shared(node.value, shared):
                self._returning.add(getattr(function, "name", ""))
            elif isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr, ast.For)):
                value = node.iter if isinstance(node, ast.For) else node.value
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                pairs = [pair for each in targets for pair in _paired(each, value)]
                if isinstance(node, ast.For) and isinstance(value, ast.Tuple):
                    pairs = [(node.target, item) for item in value.elts]
                for target, part in pairs:
                    if self._is_shared(part, shared):
                        shared |= names_bound_by(target)

    def _is_shared(self, value: ast.expr | None, shared: set[str]) -> bool:
        if isinstance(value, ast.Name):
            return value not in self._local or value.id in shared
        if isinstance(value, ast.Attribute):
            return value.attr == "__class__" or self._is_shared(value.value, shared)
        if isinstance(value, ast.Subscript):
            return not isinstance(value.slice, ast.Slice) and self._is_shared(value.value, shared)
        if isinstance(value, ast.IfExp):
            return self._is_shared(value.body, shared) or self._is_shared(value.orelse, shared)
        if not isinstance(value, ast.Call):
            return False
        word = last_word(value.func)
        owners = [value.func.value] if isinstance(value.func, ast.Attribute) else value.args
        if word in _ACCESSORS and any(self._is_shared(owner, shared) for owner in owners):
            return True
        cached = (getattr(callee, "decorator_list", ()) for callee, _ in self._named.get(word, ()))
        return word in _REFLECTION or word in self._returning or any(cached)


def _paired(target: ast.expr, value: ast.expr | None) -> list[tuple[ast.expr, ast.expr | None]]:
    if not isinstance(value, ast.Tuple):
        return [(target, value)]
    if isinstance(target, ast.Tuple) and len(target.elts) == len(value.elts):
        return list(zip(target.elts, value.elts))
    return [(target, item) for item in value.elts]


def _shared_defaults(function: Function) -> set[str]:
    defaults = default_nodes(function).items()
    return {name for name, default in defaults if not isinstance(default, ast.Constant)}


def _escaping_closures(function: Function, called: set[ast.expr]) -> list[Function]:
    """The functions inside `function`, if one of them may live on after it has returned."""
    nodes = list(ast.walk(function))[1:]
    inner = [node for node in nodes if isinstance(node, _FUNCTIONS)]
    keys = {node.value for node in nodes if isinstance(node, ast.keyword) and node.arg == "key"}
    mentioned = {n.id for n in nodes if isinstance(n, ast.Name) and n not in called | keys}
    escapes = any(isinstance(node, (ast.ClassDef, ast.Global)) for node in nodes) or any(
        each.name in mentioned if isinstance(each, ast.FunctionDef) else each not in keys
        for each in inner
    )
    return inner if escapes else []

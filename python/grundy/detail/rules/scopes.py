"""Which names in a rules file are the module's, and what a statement changes."""

from __future__ import annotations

import ast

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
CHANGING_METHODS = frozenset(
    "add append appendleft clear difference_update discard extend extendleft insert "
    "intersection_update pop popitem popleft remove reverse rotate setdefault sort subtract "
    "symmetric_difference_update update __delitem__ __iadd__ __setitem__ fill move_to_end put "
    "seed send".split()
)
_CHANGING_FUNCTIONS = frozenset(
    "delattr heapify heappop heappush heappushpop heapreplace insort insort_left insort_right next "
    "setattr setitem shuffle".split()
)


def own_nodes(scope: ast.AST) -> list[ast.AST]:
    """The nodes of `scope`: an inner scope is among them, but not what it contains."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)
    return nodes


def bound_names(nodes: list[ast.AST]) -> set[str]:
    bound: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound.add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, _DEFINITIONS):
            bound.add(node.name)
    return bound


def module_nodes(statement: ast.stmt) -> list[ast.AST]:
    """A top-level statement and its nodes, but not what its functions and classes contain."""
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        if not isinstance(node, _SCOPES + _DEFINITIONS):
            nodes += ast.iter_child_nodes(node)
    return nodes


def names_bound_by(statement: ast.stmt) -> set[str]:
    """The module's names that a top-level statement assigns or defines. Imports do not count."""
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    return bound_names(own_nodes(statement))


def local_names(tree: ast.Module) -> set[ast.Name]:
    """The occurrences of names that belong to a function or a comprehension."""
    found: set[ast.Name] = set()
    pending: list[tuple[ast.AST, set[str]]] = [(tree, set())]
    for scope, outer in pending:
        nodes = own_nodes(scope)
        local = set() if scope is tree else outer | bound_names(nodes)
        local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        found.update(node for node in nodes if isinstance(node, ast.Name) and node.id in local)
        pending += [(node, local) for node in nodes if isinstance(node, _SCOPES)]
    return found


def last_word(node: ast.AST | None) -> str:
    """The last word of `name` or `owner.name`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _root(node: ast.expr) -> ast.Name | None:
    """The `a` of `a[i].b`."""
    while isinstance(node, ast.Attribute) or (
        isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice)
    ):
        node = node.value
    return node if isinstance(node, ast.Name) else None


def changed_by(node: ast.AST) -> ast.expr | None:
    """What `node` changes in place, if anything."""
    if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
        return node.value
    if isinstance(node, ast.Call):
        if last_word(node.func) in _CHANGING_FUNCTIONS and node.args:
            return node.args[0]
        if isinstance(node.func, ast.Attribute) and node.func.attr in CHANGING_METHODS:
            return node.func.value
    return None


def names_changed_by(statement: ast.stmt) -> set[str]:
    """The module's names that a top-level statement binds, or changes in place."""
    nodes = [] if isinstance(statement, ast.FunctionDef) else own_nodes(statement)
    roots = (_root(changed) for changed in map(changed_by, nodes) if changed)
    return names_bound_by(statement) | {root.id for root in roots if root}

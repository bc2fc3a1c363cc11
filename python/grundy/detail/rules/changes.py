"""What a statement of a rules file may change in place."""

from __future__ import annotations

import ast

from grundy.detail.front.names import last_word
from grundy.detail.front.scopes import names_assigned_by, nodes_with_classes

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
    nodes = [] if isinstance(statement, ast.FunctionDef) else nodes_with_classes([statement])
    roots = (_root(changed) for changed in map(changed_by, nodes) if changed)
    return names_assigned_by(statement) | {root.id for root in roots if root}

"""Refuses a `@cache` that was filled while the file loaded, from a global that then changed.

CPython would answer some calls from the old value and others from the new, while compiled rules
and proofs see only the new.
"""

from __future__ import annotations

import ast

from grundy.detail.rules.changes import names_changed_by
from grundy.detail.rules.errors import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from grundy.detail.rules.source import Source


def _globals_reached(node: ast.AST, tree: ast.Module, local: set[ast.Name]) -> set[str]:
    """The module's names that `node` mentions, itself or through top-level functions."""
    reached: set[str] = set()
    pending = [node]
    for each in pending:
        names = {n.id for n in ast.walk(each) if isinstance(n, ast.Name) and n not in local}
        fresh = names - reached
        reached |= fresh
        pending += [f for f in tree.body if isinstance(f, ast.FunctionDef) and f.name in fresh]
    return reached


def refuse_stale_caches(source: Source, namespace: Mapping[str, Any]) -> None:
    tree = source.tree
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        info = getattr(namespace.get(function.name), "cache_info", None)
        if info is None or not info().currsize:
            continue
        local = source.local
        read = _globals_reached(function, tree, local)
        called = False
        for statement in tree.body:
            if not isinstance(statement, ast.FunctionDef):
                called = called or function.name in _globals_reached(statement, tree, local)
            changed = sorted(read & names_changed_by(statement)) if called else []
            if changed:
                raise BadInput(
                    f"{source.path}:{statement.lineno}: this changes '{changed[0]}' after the cache "
                    f"of {function.name} has read it. Set it before the first call, or remove "
                    "the cache"
                )

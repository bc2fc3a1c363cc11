"""Refuses an iterator that several positions would share, as only the first would see its items."""

from __future__ import annotations

import ast

from grundy.detail.front.scopes import own_nodes
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.hooks import is_cache
from grundy.detail.rules.source import Reach, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grundy.detail.rules.file import RulesFile

_LAZY = ("map", "filter", "zip", "enumerate", "reversed", "iter")


def refuse_shared_iterators(file: RulesFile, source: Source, namespace: dict[str, Any]) -> None:
    """`namespace` holds the globals of `source`, one of the file's, just after it has run."""
    for function in source.decorated:
        if _is_cached_generator(function):
            raise BadInput(
                f"{source.path}:{function.lineno}: the cache of {function.name} would hold "
                "an iterator that is empty the second time. Remove the cache: grundy keeps "
                "its own"
            )
    iterators = {
        name
        for name, value in namespace.items()
        if hasattr(type(value), "__next__") and not hasattr(value, "write")  # not a file
    }
    if not iterators or file.keeps_state:  # then the rules may be saving the items as they come
        return
    played = Reach(file.sources, file.functions, into_calls_at_load=False).nodes
    for scope in source.nodes:
        is_played = isinstance(scope, (ast.FunctionDef, ast.Lambda)) and scope in played
        for node in ast.walk(scope) if is_played else ():
            if isinstance(node, ast.Name) and node.id in iterators and node not in source.local:
                raise BadInput(
                    f"{source.path}:{node.lineno}: {node.id} is an iterator, which is empty after "
                    "its first use. Make it a list(...)"
                )


def _is_cached_generator(function: ast.FunctionDef) -> bool:
    is_cached = any(map(is_cache, function.decorator_list[-1:]))
    return is_cached and any(map(_gives_an_iterator, own_nodes(function)))


def _gives_an_iterator(node: ast.AST) -> bool:
    if not isinstance(node, ast.Return):
        return isinstance(node, (ast.Yield, ast.YieldFrom))
    if isinstance(node.value, ast.Call):
        return getattr(node.value.func, "id", None) in _LAZY
    return isinstance(node.value, ast.GeneratorExp)

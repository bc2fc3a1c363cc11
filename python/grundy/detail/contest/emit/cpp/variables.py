"""Where each variable of a Python function is declared in C++, and which ones are changed."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable

from grundy.detail.contest.emit.cpp.methods import MUTATORS
from grundy.detail.front.scopes import COMPREHENSIONS, names_in


def stores(nodes: Iterable[ast.AST]) -> Counter[str]:
    return Counter(n.id for node in nodes for n in names_in(node) if isinstance(n.ctx, ast.Store))


def changed_in_place(nodes: Iterable[ast.AST]) -> set[str]:
    found = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if (isinstance(node, ast.Attribute) and node.attr in MUTATORS) or (
            isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        ):
            root = node.value
            while isinstance(root, ast.Subscript):
                root = root.value
            found.add(getattr(root, "id", ""))
    return found


def _declarations(name: str, block: list[ast.stmt]) -> list[ast.Name] | None:
    """Assignments that can declare `name` and cover all its uses in `block`; None if none can."""
    found: list[ast.Name] = []
    for statement in block:
        uses = [use for use in names_in(statement) if use.id == name]
        if not uses:
            continue
        if isinstance(statement, ast.Assign):
            is_plain = len(uses) == 1 and isinstance(uses[0].ctx, ast.Store)
            return [*found, *uses] if is_plain else None
        inner = [getattr(statement, part, []) for part in ("body", "orelse")]
        inside = {use for part in inner for each in part for use in names_in(each)}
        outside = [use for use in uses if use not in inside]
        if (
            isinstance(statement, ast.For)
            and len(outside) == 1
            and outside[0] in set(names_in(statement.target))
        ):
            found += outside
            continue
        nested = [_declarations(name, part) for part in inner]
        if outside or None in nested:
            return None
        found += [use for part in nested for use in part or ()]
    return found


class Variables:
    """`declaring` are the targets that declare their variable; `hoisted` are declared at the top."""

    def __init__(self, body: list[ast.stmt], outer: Iterable[str]) -> None:
        self.stores = stores(body)
        self.changed = changed_in_place(body)
        self.has_lambdas = any(isinstance(n, COMPREHENSIONS) for s in body for n in ast.walk(s))
        self.declaring: set[ast.Name] = set()
        self.hoisted: list[str] = []
        for name in sorted(set(self.stores) - set(outer)):
            targets = _declarations(name, body)
            self.declaring.update(targets or ())
            self.hoisted += [name] * (targets is None)

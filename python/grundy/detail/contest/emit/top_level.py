"""Which of a module's top-level statements a submission needs."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence

from grundy.detail.contest.emit.cpp.variables import changed_in_place
from grundy.detail.front.scopes import (
    bound_name,
    declared_global,
    local_occurrences,
    names_bound_by,
)
from grundy.detail.rules.parameters import literal_assignments
from grundy.detail.rules.source import is_main_guard

_STATELESS_MODULES = frozenset(
    "__future__ collections dataclasses enum functools grundy itertools math string typing".split()
)
_READING_METHODS = frozenset(
    "bit_count bit_length copy count get index items join keys split strip values".split()
)
_WRITING_BUILTINS = frozenset(("delattr", "next", "setattr"))
# With one of these, any statement may read or change any name.
_REFLECTION = frozenset(("eval", "exec", "globals", "locals", "vars"))


def as_imported(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that run when the module is not the main program."""
    for node in body:
        if isinstance(node, ast.If) and is_main_guard(ast.If(node.test, node.body, [])):
            yield from as_imported(node.orelse)
        else:
            yield node


def loaded(node: ast.AST) -> set[str]:
    """The globals that a statement, or the function that it defines, reads."""
    nodes = list(ast.walk(node))
    updated = {each.target for each in nodes if isinstance(each, ast.AugAssign)}
    names = {each for each in nodes if isinstance(each, ast.Name)} - local_occurrences(node)
    return {name.id for name in names if isinstance(name.ctx, ast.Load) or name in updated}


def _is_immutable(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_immutable, value))
    return not isinstance(value, (list, set, dict))


class TopLevel:
    """A statement is needed if it binds a needed name, or may change what one holds.

    It can change only what it reaches: the names that it mentions, those that their definitions
    mention, and so on. Every doubt keeps the statement.
    """

    def __init__(self, body: Sequence[ast.stmt]) -> None:
        self._body = body
        self._loaded = {node: loaded(node) for node in body}
        self._binders: dict[str, list[ast.stmt]] = {}
        self._modules: dict[str, str] = {}
        for node in body:
            for name in names_bound_by(node):
                self._binders.setdefault(name, []).append(node)
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    module = getattr(node, "module", None) or alias.name
                    self._modules[bound_name(alias)] = module.partition(".")[0]
        inner = [each for node in body for each in ast.walk(node)]
        self._rebound = {name for node in body for name in declared_global(ast.walk(node))}
        self._with_attributes = {
            getattr(each.value, "id", "") for each in inner if isinstance(each, ast.Attribute)
        }
        self._changes = {node: self._changed_by(node) for node in body}

    def needed(self, roots: set[str]) -> tuple[list[ast.stmt], set[str]]:
        """The statements that the names `roots` depend on, in order, and the names they read."""
        names = set(roots)
        while True:
            state = self._state_of(names) | _REFLECTION
            kept = [
                node
                for node in self._body
                if names_bound_by(node) & names or self._changes[node] & state
            ]
            more = {name for node in kept for name in self._loaded[node]}
            if more & _REFLECTION:
                more |= self._binders.keys()
            if more <= names:
                return kept, names
            names |= more

    def may_change(self, kept: Sequence[ast.stmt]) -> set[str]:
        """The globals that these statements, or their functions, may change after binding them."""
        on_loading = {name for node in kept for name in self._changes[node]}
        return on_loading | changed_in_place(kept) | self._rebound

    def is_recursive(self, node: ast.stmt) -> bool:
        """Whether a statement defines a function that may call itself."""
        functions = [each for each in ast.walk(node) if isinstance(each, ast.FunctionDef)]
        return bool(names_bound_by(node) & self._reach(node)[1] and functions) or any(
            function.name in loaded(function) for function in functions
        )

    def _reach(self, node: ast.stmt) -> tuple[list[ast.stmt], set[str]]:
        nodes, names = [node], set[str]()
        for each in nodes:
            for name in (self._loaded[each] | declared_global(ast.walk(each))) - names:
                names.add(name)
                nodes += [binder for binder in self._binders.get(name, ()) if binder not in nodes]
        return nodes, names

    def _changed_by(self, node: ast.stmt) -> set[str]:
        """The state that running a statement may change."""
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            return set()
        if isinstance(node, ast.FunctionDef):
            run = [*node.decorator_list, *node.args.defaults]
            called = {name for part in run for name in loaded(part)} - self._modules.keys()
            if not any(isinstance(n, ast.FunctionDef) for c in called for n in self._of(c)):
                return set()
        nodes, names = self._reach(node)
        writes = names & (_WRITING_BUILTINS | _REFLECTION) or any(
            self._writes(each) for outer in nodes for each in ast.walk(outer)
        )
        return self._state_of(names) | (names & _REFLECTION) if writes else set()

    def _of(self, name: str) -> list[ast.stmt]:
        return self._binders.get(name, [])

    def _writes(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            module = self._modules.get(getattr(node.value, "id", ""))
            return node.attr not in _READING_METHODS and module not in _STATELESS_MODULES
        if isinstance(node, (ast.Attribute, ast.Subscript)):
            return not isinstance(node.ctx, ast.Load)
        if isinstance(node, ast.Name):
            return self._modules.get(node.id, "math") not in _STATELESS_MODULES
        if isinstance(node, ast.FunctionDef):
            return bool(node.decorator_list)
        return isinstance(node, (ast.Global, ast.Nonlocal, ast.AugAssign))

    def _state_of(self, names: Iterable[str]) -> set[str]:
        """Those that can change. All the names of an imported module share its state."""
        state = set()
        for name in names:
            if name in self._modules and len(self._of(name)) == 1:
                if self._modules[name] not in _STATELESS_MODULES:
                    state.add(f"import {self._modules[name]}")
            elif name in self._rebound or not all(self._is_fixed(name, n) for n in self._of(name)):
                state.add(name)
        return state

    def _is_fixed(self, name: str, binder: ast.stmt) -> bool:
        if isinstance(binder, ast.FunctionDef):
            plain = all(isinstance(default, ast.Constant) for default in binder.args.defaults)
            return plain and not binder.decorator_list and name not in self._with_attributes
        literals = dict(literal_assignments(binder))
        return name in literals and _is_immutable(literals[name])

"""A module's globals, as they are for every value of the symbolic parameters.

The module has really run once. Statements that do not depend on a symbolic parameter would do
the same again, so their live values serve. The others must be plain assignments, which
`Program` runs symbolically. That is right only if nothing changes what they read or bind later
on, which the checks here establish from the text, erring towards refusal.
"""

from __future__ import annotations

import ast
import builtins
import types
from collections.abc import Iterable, Mapping
from typing import Any

from grundy.detail.front.names import default_nodes
from grundy.detail.front.scopes import names_bound_by
from grundy.detail.rules.source import is_main_guard
from grundy.detail.rules.spelling import MOVE_FUNCTIONS

from ..guarded import Unsupported
from .values import Items, Table, Value, lift, within

_REFLECTION = frozenset(
    "globals locals vars exec eval setattr delattr getattr __import__ __builtins__ builtins "
    "__dict__ __globals__ __defaults__ __kwdefaults__ __code__ modules _getframe".split()
)
_MUTATORS = frozenset(
    "append extend insert remove pop clear sort reverse add discard update setdefault popitem "
    "difference_update intersection_update symmetric_difference_update heappush heappop heapify "
    "heapreplace heappushpop insort insort_left insort_right shuffle setitem delitem iadd imul "
    "iconcat ior iand ixor isub __setitem__ __delitem__ __iadd__".split()
)
_OUTSIDE = frozenset(("open", "input", "stdin", "__stdin__", "__file__"))
_PLAYING = (*MOVE_FUNCTIONS, "start", "result", "score", "valid")
_DISPLAYS = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
_COPIERS = ("list", "set", "frozenset", "sorted", "tuple")
# Modules whose functions keep no state and give the same results in every run.
_STEADY = frozenset(
    "__future__ bisect collections fractions functools grundy heapq itertools math operator "
    "string sys typing".split()
)


def _identifier(node: ast.AST) -> str | None:
    if isinstance(node, ast.alias):
        return node.name
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", None)


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _reads(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)


def _mutates(node: ast.AST) -> bool:
    if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
        return True
    return isinstance(node, ast.AugAssign) or _identifier(node) in _MUTATORS


def _run_at_once(statement: ast.stmt) -> list[ast.AST]:
    """The nodes of a top-level statement, less a function's body."""
    roots: list[ast.AST] = [statement]
    if isinstance(statement, ast.FunctionDef):
        roots = [*statement.decorator_list, *default_nodes(statement).values()]
    return [node for root in roots for node in ast.walk(root)]


def reads_outside(tree: ast.Module) -> bool:
    """Whether the same text may mean other rules in another run, through what it reads."""
    body = (statement for statement in tree.body if not is_main_guard(statement))
    return any(_identifier(node) in _OUTSIDE for each in body for node in ast.walk(each))


class Module:
    """`tree`, which has run in `namespace`. The `hooks` are functions that others may call.

    A module with an `outer` one ran in a copy of that one's namespace.
    """

    def __init__(
        self,
        tree: ast.Module,
        namespace: Mapping[str, Any],
        symbolic: Mapping[str, Value],
        hooks: Iterable[str],
        outer: Module | None = None,
    ) -> None:
        self.namespace = namespace
        self.outer = outer
        self._body = [statement for statement in tree.body if not is_main_guard(statement)]
        self._definitions: dict[str, list[ast.stmt]] = {}
        for statement in self._body:
            for name in names_bound_by(statement):
                self._definitions.setdefault(name, []).append(statement)
        self._check_text()
        self._hooks_mutate = any(map(_mutates, self._reach(ast.Name(name) for name in hooks)))
        # For each global or default argument that varies: its value, and the parameters it follows.
        self.symbolic: dict[str, Value] = dict(symbolic)
        self.defaults: dict[ast.expr, Value] = {}
        self.sources: dict[object, set[str]] = {name: {name} for name in symbolic}
        if outer is not None:
            for name in outer.symbolic.keys() - self._definitions.keys():
                self.symbolic[name], self.sources[name] = outer.symbolic[name], outer.sources[name]
        for name in symbolic:
            if len(self._definitions.get(name, ())) != 1:
                raise Unsupported(f"the parameter {name} is assigned more than once")
        self.varying = self._varying_statements() if self.symbolic else []
        self._lifted: dict[str, Value] = {}

    def binds(self, name: str) -> int:
        """How many top-level statements bind the name."""
        return len(self._definitions.get(name, ()))

    def live(self, name: str) -> Value:
        """The value of a global that no symbolic parameter affects."""
        if self.outer is not None and not self.binds(name):
            return self.outer.live(name)
        if name not in self._lifted:
            if name not in self.namespace and not hasattr(builtins, name):
                raise Unsupported(f"{name} is not defined")
            value = lift(self.namespace.get(name, getattr(builtins, name, None)))
            self._lifted[name] = self.steady(name, value)
        return self._lifted[name]

    def steady(self, name: str, value: Value) -> Value:
        """`value`, unless the rules could change it between two calls."""
        for part in within(value):
            if isinstance(part, Items) and part.kind == "iterator":
                raise Unsupported(f"{name} is an iterator, which is used up by reading it")
            if isinstance(part, (Items, Table)) and self._hooks_mutate and self._may_change(name):
                raise Unsupported(f"the rules may change {name} as they run")
        return value

    def definition(self, function: object) -> tuple[Module, ast.FunctionDef] | None:
        """Where a live function was defined, if by a top-level `def`."""
        if not isinstance(function, types.FunctionType):
            return None
        if function.__globals__ is not self.namespace:
            return self.outer.definition(function) if self.outer else None
        for node in self._definitions.get(function.__code__.co_name, ()):
            if isinstance(node, ast.FunctionDef):
                first = min(n.lineno for n in (node, *node.decorator_list))
                if first == function.__code__.co_firstlineno:
                    return self, node
        return None

    def _may_change(self, name: str) -> bool:
        """False for a flat container, made for this name, that is only ever looked at."""
        made, *others = self._definitions.get(name, [ast.Pass()])
        if others or not isinstance(made, ast.Assign) or len(made.targets) > 1:
            return True
        inner = list(within(lift(self.namespace.get(name))))[1:]
        if any(isinstance(part, (Items, Table)) for part in inner):
            return True
        if (
            not isinstance(made.value, _DISPLAYS)
            and self._builtin_called(made.value) not in _COPIERS
        ):
            return True
        nodes = [node for statement in self._body for node in ast.walk(statement)]
        looked_at = {seen for node in nodes for seen in self._only_looks_at(node)}
        uses = (node for node in nodes if isinstance(node, ast.Name) and node.id == name)
        return any(use not in looked_at and use is not made.targets[0] for use in uses)

    def _builtin_called(self, node: ast.AST) -> str | None:
        called = isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id
        return called if called and not self.binds(called) else None

    def _only_looks_at(self, node: ast.AST) -> list[ast.expr]:
        if isinstance(node, (ast.For, ast.comprehension)):
            return [node.iter]
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            return [node.value]
        if isinstance(node, ast.Attribute) and node.attr in ("items", "keys", "values", "get"):
            return [node.value]
        if isinstance(node, ast.Call) and self._builtin_called(node) in (
            *_COPIERS,
            "len",
            "min",
            "max",
        ):
            return node.args if len(node.args) == 1 else []
        return node.comparators if isinstance(node, ast.Compare) else []

    def _check_text(self) -> None:
        for node in (node for statement in self._body for node in ast.walk(statement)):
            if isinstance(node, ast.Global):
                raise Unsupported(f"line {node.lineno}: a global statement")
            if _identifier(node) in _REFLECTION:
                raise Unsupported(f"the rules use {_identifier(node)}")
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                raise Unsupported(f"line {node.lineno}: assigning to an attribute")
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                names = (
                    [node.module or ""]
                    if isinstance(node, ast.ImportFrom)
                    else [a.name for a in node.names]
                )
                for name in names:
                    if name.partition(".")[0] not in _STEADY and self._imported_use(node):
                        raise Unsupported(f"line {node.lineno}: the rules use the module {name}")

    def _imported_use(self, statement: ast.stmt) -> bool:
        """Whether an import serves anything but `sample`, `show` and the like."""
        names = names_bound_by(statement)
        playing = [ast.Name(name) for name in _PLAYING]
        nodes = self._reach([*playing, *(n for s in self._body for n in _run_at_once(s))])
        return "*" in names or bool(names & _names(nodes))

    def _reach(self, roots: Iterable[ast.AST]) -> list[ast.AST]:
        """`roots`, and the nodes of all the code that they could run."""
        nodes, seen = list(roots), set()
        for node in nodes:
            if isinstance(node, ast.Name) and node.id not in seen:
                seen.add(node.id)
                nodes += (n for s in self._definitions.get(node.id, ()) for n in ast.walk(s))
        return nodes

    def _varying_statements(self) -> list[ast.stmt]:
        varying: list[ast.stmt] = []
        for index, statement in enumerate(self._body):
            own = _run_at_once(statement)
            roots = [n.target for n in own if isinstance(n, ast.AugAssign)]
            read = _names(
                self._reach([*(ast.Name(n) for n in _names(roots)), *filter(_reads, own)])
            )
            sources = {source for name in read for source in self.sources.get(name, ())}
            if self.outer and any(
                callable(self.outer.namespace.get(n)) for n in read if not self.binds(n)
            ):
                sources |= {source for name in self.outer.sources.values() for source in name}
            if not sources:
                continue
            if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.Assert)):
                raise Unsupported(f"line {statement.lineno}: this depends on {min(sources)}")
            self._check_settled(
                statement, read | names_bound_by(statement), self._body[index + 1 :]
            )
            if isinstance(statement, ast.FunctionDef):
                self.sources.update(dict.fromkeys(default_nodes(statement).values(), sources))
            else:
                self.sources.update(dict.fromkeys(names_bound_by(statement), sources))
            varying.append(statement)
        return varying

    def _check_settled(self, statement: ast.stmt, names: set[str], later: list[ast.stmt]) -> None:
        for other in later:
            nodes = self._reach(_run_at_once(other))
            if names_bound_by(other) & (names | {"*"}) or any(map(_mutates, nodes)):
                raise Unsupported(
                    f"line {other.lineno} may change what line {statement.lineno} computes from "
                    "a parameter"
                )

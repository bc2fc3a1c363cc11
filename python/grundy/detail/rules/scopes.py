"""Which names in a rules file are the module's, and which functions change what they hold."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CHANGING_METHODS = frozenset(
    "add append appendleft clear difference_update discard extend extendleft insert "
    "intersection_update pop popitem popleft remove reverse rotate setdefault sort subtract "
    "symmetric_difference_update update".split()
)
_CHANGING_FUNCTIONS = frozenset(
    "heapify heappop heappush heappushpop heapreplace insort next setattr shuffle".split()
)


def own_nodes(scope: ast.AST) -> list[ast.AST]:
    """The nodes of `scope`: an inner scope is among them, but not what it contains."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)
    return nodes


def _bound_names(nodes: list[ast.AST]) -> set[str]:
    bound: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound.add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            bound.add(node.name)
    return bound


def names_bound_by(statement: ast.stmt) -> set[str]:
    """The module's names that a top-level statement assigns or defines. Imports do not count."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    return _bound_names(own_nodes(statement))


def local_names(tree: ast.Module) -> set[ast.Name]:
    """The occurrences of names that belong to a function or a comprehension."""
    found: set[ast.Name] = set()
    pending: list[tuple[ast.AST, set[str]]] = [(tree, set())]
    for scope, outer in pending:
        nodes = own_nodes(scope)
        local = set() if scope is tree else outer | _bound_names(nodes)
        local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        found.update(node for node in nodes if isinstance(node, ast.Name) and node.id in local)
        pending += [(node, local) for node in nodes if isinstance(node, _SCOPES)]
    return found


def last_word(node: ast.AST) -> str:
    """The last word of `name` or `owner.name`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _root(node: ast.expr) -> ast.Name | None:
    """The `a` of `a[i].b`."""
    while isinstance(node, ast.Attribute) or (
        isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice)
    ):
        node = node.value
    return node if isinstance(node, ast.Name) else None


def _changed_by(node: ast.AST) -> ast.expr | None:
    """What `node` changes in place, if anything."""
    if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
        return node.value
    if isinstance(node, ast.Call):
        if last_word(node.func) in _CHANGING_FUNCTIONS and node.args:
            return node.args[0]
        if isinstance(node.func, ast.Attribute) and node.func.attr in _CHANGING_METHODS:
            return node.func.value
    return None


def names_changed_by(statement: ast.stmt) -> set[str]:
    """The module's names that a top-level statement binds, or changes in place."""
    nodes = [] if isinstance(statement, ast.FunctionDef) else own_nodes(statement)
    roots = (_root(changed) for changed in map(_changed_by, nodes) if changed)
    return names_bound_by(statement) | {root.id for root in roots if root}


class Changes:
    """Finds the functions that change an object which outlives their call.

    It reads the text, so it may find too many. That costs only time.
    """

    def __init__(self, tree: ast.Module, nodes: list[ast.AST]) -> None:
        """`nodes` are all those of `tree`."""
        self._functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self.functions: set[str] = set()
        if any(isinstance(node, ast.Global) or _changed_by(node) for node in nodes):
            self._local = local_names(tree)
            self._calls = [node for node in nodes if isinstance(node, ast.Call)]
            self.functions = {each.name for each in self._functions if self._changes(each)}

    def reachable_from(self, name: str) -> bool:
        """Whether the function `name`, or one that it may call, is among `functions`."""
        reached = [name] if self.functions else []
        for caller in reached:
            for function in self._functions:
                if function.name == caller:
                    reached += {last_word(node) for node in ast.walk(function)}.difference(reached)
        return not self.functions.isdisjoint(reached)

    def _is_shared(self, value: ast.expr, aliases: set[str]) -> bool:
        root = _root(value)
        return root is not None and (root not in self._local or root.id in aliases)

    def _shared_arguments(self, function: ast.FunctionDef) -> Iterator[str]:
        names = [argument.arg for argument in function.args.posonlyargs + function.args.args]
        if names[:1] == ["self"] and function.name != "__init__":
            yield "self"
        for name, default in zip(names[::-1], function.args.defaults[::-1]):
            if not isinstance(default, ast.Constant):
                yield name
        for call in self._calls:
            if last_word(call.func) == function.name:
                given = [*zip(names, call.args), *((k.arg or "", k.value) for k in call.keywords)]
                yield from (name for name, value in given if self._is_shared(value, set()))

    def _changes(self, function: ast.FunctionDef) -> bool:
        nodes = list(ast.walk(function))
        aliases = set(self._shared_arguments(function))
        for node in nodes:
            if isinstance(node, ast.Assign) and self._is_shared(node.value, aliases):
                aliases.update(each.id for each in node.targets if isinstance(each, ast.Name))
            elif isinstance(node, ast.For) and self._is_shared(node.iter, aliases):
                aliases |= _bound_names(list(ast.walk(node.target)))
        return any(isinstance(node, ast.Global) for node in nodes) or any(
            self._is_shared(changed, aliases) for changed in filter(None, map(_changed_by, nodes))
        )

"""Python's scopes: which code runs in one, and which names it binds there."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)
# The nodes that bind the name in one of their fields. Python 3.9 has no patterns.
_BINDING_FIELDS = {
    "arg": "arg",
    "MatchMapping": "rest",
    **dict.fromkeys(
        "FunctionDef AsyncFunctionDef ClassDef ExceptHandler MatchAs MatchStar".split(), "name"
    ),
}


def _body(scope: ast.AST) -> list[ast.AST]:
    """The parts that run inside `scope`."""
    if isinstance(scope, COMPREHENSIONS):
        first = scope.generators[0]
        others = [part for part in ast.iter_child_nodes(scope) if part is not first]
        return [first.target, *first.ifs, *others]
    return [scope.body] if isinstance(scope, ast.Lambda) else list(getattr(scope, "body", ()))


def _arguments(scope: ast.AST) -> list[ast.arg]:
    parts = ast.iter_child_nodes(scope.args) if isinstance(scope, _FUNCTIONS) else ()
    return [part for part in parts if isinstance(part, ast.arg)]


def _head(scope: ast.AST) -> list[ast.AST]:
    """The parts that belong to the scope around it: decorators, defaults and the like."""
    if isinstance(scope, COMPREHENSIONS):
        own = local_variables(scope)
        names = (node for node in scope_nodes(_body(scope)) if isinstance(node, ast.Name))
        assigned = [n for n in names if isinstance(n.ctx, ast.Store) and n.id not in own]  # by :=
        return [scope.generators[0].iter, *assigned]
    inner = {*_body(scope), *_arguments(scope), getattr(scope, "args", None)}
    parts = list(ast.iter_child_nodes(scope))
    if isinstance(scope, _FUNCTIONS):
        parts += ast.iter_child_nodes(scope.args)
        parts += [each.annotation for each in _arguments(scope) if each.annotation]
    return [part for part in parts if part not in inner]


def scope_nodes(roots: Iterable[ast.AST]) -> list[ast.AST]:
    """`roots` and their nodes in the same scope. An inner scope is one, but its body is not."""
    nodes = list(roots)
    for node in nodes:
        nodes += _head(node) if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
    return nodes


def own_nodes(scope: ast.AST) -> list[ast.AST]:
    """The arguments and the nodes of a module, function, class or comprehension."""
    return [*_arguments(scope), *scope_nodes(_body(scope))]


def nodes_with_classes(roots: Iterable[ast.AST]) -> list[ast.AST]:
    """`scope_nodes`, and those of the classes among them, whose bodies run at once."""
    nodes = scope_nodes(roots)
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            nodes += own_nodes(node)
    return nodes


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes assign, delete, define or import."""
    bound: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                bound.add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(bound_name(node))
        elif (field := _BINDING_FIELDS.get(type(node).__name__)) and getattr(node, field):
            bound.add(getattr(node, field))
    return bound


def names_bound_by(*statements: ast.AST) -> set[str]:
    """Those of the scope that the statements are in; "*" for a star import."""
    return bound_names(scope_nodes(statements))


def names_assigned_by(statement: ast.AST) -> set[str]:
    """The same, but for imports."""
    return bound_names(node for node in scope_nodes([statement]) if not isinstance(node, ast.alias))


def declared_global(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def local_variables(scope: ast.AST) -> set[str]:
    """The names that belong to a function, class or comprehension."""
    if isinstance(scope, COMPREHENSIONS):
        return names_bound_by(*(clause.target for clause in scope.generators))
    nodes = own_nodes(scope)
    declarations = (node for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)))
    return bound_names(nodes).difference(*(node.names for node in declarations))


def local_occurrences(tree: ast.AST) -> set[ast.Name]:
    """In a module or a top-level statement, the names of functions' and comprehensions' variables.

    Those of a class are left out, since reading one may fall back on the module's.
    """
    found: set[ast.Name] = set()
    pending = [(scope_nodes([tree]), set[str]())]
    for nodes, local in pending:
        found.update(node for node in nodes if isinstance(node, ast.Name) and node.id in local)
        for scope in (node for node in nodes if isinstance(node, _SCOPES)):
            inner = own_nodes(scope)
            own = set() if isinstance(scope, ast.ClassDef) else local_variables(scope)
            pending.append((inner, local - declared_global(inner) | own))
    return found


def names_in(node: ast.AST) -> Iterator[ast.Name]:
    """Each occurrence of a name, in the order of the tree, but for comprehensions' variables."""
    if isinstance(node, ast.Name):
        yield node
    elif isinstance(node, COMPREHENSIONS):
        own = local_variables(node)
        yield from names_in(node.generators[0].iter)
        yield from (name for part in _body(node) for name in names_in(part) if name.id not in own)
    else:
        for child in ast.iter_child_nodes(node):
            yield from names_in(child)


def is_generator(function: ast.AST) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in own_nodes(function))

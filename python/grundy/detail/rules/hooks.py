"""Hooks: the functions of a rules file that grundy calls, however their names are bound.

Most are a plain top-level `def`, and the text tells all. For any other, the module is run once to
see what the name holds, and a made-up `def` with the same arguments stands for it.
"""

from __future__ import annotations

import ast

from grundy.detail.front.names import argument_names, last_word
from grundy.detail.front.scopes import declared_global, scope_nodes
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.parameters import literal_assignments
from grundy.detail.rules.source import Source, may_be_function
from grundy.detail.rules.spelling import FUNCTIONS, MOVE_FUNCTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from grundy.detail.rules.loading import LoadedModule

# A game without one of these is a game with one that does nothing, so a parameter may decide.
OPTIONAL = ("result", "valid", "canonical", "show")
_REFLECTION = frozenset("globals locals vars exec setattr __dict__ __globals__ modules".split())
# Libraries have functions of these names, such as `random.sample`.
_COMMON_NAMES = ("sample", "show")


def is_hook(name: str, module: LoadedModule) -> bool:
    value = module.namespace.get(name)
    if name in _COMMON_NAMES and getattr(value, "__name__", None) == name:
        own = ("__rules__", *(source.name for source in module.helpers))
        return callable(value) and getattr(value, "__module__", None) in own
    return callable(value)


def is_cache(decorator: ast.expr) -> bool:
    return last_word(getattr(decorator, "func", decorator)) in ("cache", "lru_cache")


class Hooks:
    """What the text of `source` says of its hooks, until `settle` has seen it run.

    functions: a `def` for each hook.
    unsettled: the names of which only a run can tell.
    opaque:    the hooks whose `def` is made up. It is not in the tree, has a decorator, and calls
               an undefined name, so that no translator can take it for the rules.
    optional:  the hooks that some values of the parameters may leave unbound.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self.functions: dict[str, ast.FunctionDef] = {}
        self.unsettled: list[str] = []
        self.opaque: set[str] = set()
        self.optional: set[str] = set()
        words = (last_word(node) for node in source.nodes if isinstance(node, ast.expr))
        starred = (n for n in source.imports if n.names[0].name == "*")
        any_name = not _REFLECTION.isdisjoint(words) or any(
            getattr(node, "module", None) not in ("grundy", "math", "itertools") for node in starred
        )
        for name in FUNCTIONS:
            written = self._only_def(name)
            if written:
                self.functions[name] = written
                is_plain = all(map(is_cache, written.decorator_list))
            else:
                statements = source.bindings.get(name, ())
                is_plain = all(name in dict(literal_assignments(each)) for each in statements)
            if any_name or not is_plain:
                self.unsettled.append(name)

    def settle(self, module: LoadedModule, has_parameters: bool) -> None:
        """`module` has run with the file's own parameters, perhaps only as far as an error."""
        from grundy.detail.rules.signatures import made_up_def

        for name in self.unsettled:
            statements = self._source.bindings.get(name, [])
            line = statements[-1].lineno if statements else 1
            varies = has_parameters and name in OPTIONAL and self._is_conditional(statements)
            written, candidate = self._only_def(name), self._candidate(name)
            if is_hook(name, module):
                live = module.namespace[name]
                function = made_up_def(name, live, line, candidate)
                if written and self._is_written_as(live, written, function):
                    continue
            elif written and module.error:
                continue
            elif candidate and (varies or module.error):
                function = made_up_def(name, None, line, candidate)
            else:
                self.functions.pop(name, None)
                continue
            self.functions[name] = function
            self.opaque.add(name)
            if varies:
                self.optional.add(name)

    def absent_from(self, module: LoadedModule) -> set[str]:
        """The optional hooks that this run left unbound. Refuses any other change of hooks."""
        absent = set()
        for name in self.unsettled:
            statements = self._source.bindings.get(name, [])
            where = f"{self._source.path}:{statements[-1].lineno if statements else 1}"
            present = is_hook(name, module)
            if not present and name in self.optional:
                absent.add(name)
            elif present != (name in self.functions):
                raise BadInput(
                    f"{where}: whether {name} is a function depends on the command line. Define it "
                    "always, and put the condition inside it"
                )
            elif name in self.opaque and name in (*MOVE_FUNCTIONS, "start"):
                from grundy.detail.rules.signatures import names_by_place

                names = names_by_place(module.namespace[name])
                if names not in (None, argument_names(self.functions[name])):
                    raise BadInput(
                        f"{where}: the arguments of {name} depend on the command line. Give it "
                        "the same names always"
                    )
        return absent

    def _only_def(self, name: str) -> ast.FunctionDef | None:
        statements = self._source.bindings.get(name, [])
        only = statements[0] if len(statements) == 1 else None
        if not isinstance(only, ast.FunctionDef) or only.name != name:
            return None
        return None if name in declared_global(self._source.nodes) else only

    @staticmethod
    def _is_written_as(live: Any, written: ast.FunctionDef, seen: ast.FunctionDef) -> bool:
        if written.decorator_list:
            return argument_names(written) == argument_names(seen)
        code = getattr(live, "__code__", None)
        return bool(code and (code.co_name, code.co_firstlineno) == (written.name, written.lineno))

    @staticmethod
    def _is_conditional(statements: list[ast.stmt]) -> bool:
        simple = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Delete)
        return not all(
            isinstance(statement, simple) or dict(literal_assignments(statement))
            for statement in statements
        )

    def _candidate(self, name: str) -> ast.arguments | None:
        """The arguments of a function that the text may bind to `name`."""
        source = self._source
        unknown = ast.arguments([], [], None, [], [], None, [])
        found = None
        for statement in source.bindings.get(name, ()):
            for node in scope_nodes([statement]):
                if isinstance(node, ast.FunctionDef) and node.name == name:
                    found = node.args
                elif isinstance(node, ast.alias) and (node.asname or node.name) == name:
                    found = found or (None if name in _COMMON_NAMES else unknown)
                elif isinstance(node, ast.Assign) and name in map(last_word, node.targets):
                    if may_be_function(node.value, source):
                        found = _arguments_within(node.value, source) or unknown
        return found


def _arguments_within(value: ast.expr, source: Source) -> ast.arguments | None:
    """Those of the first function that an expression names, unless it is a call."""
    for node in () if isinstance(value, ast.Call) else ast.walk(value):
        for each in (node, *source.bindings.get(getattr(node, "id", ""), ())):
            if isinstance(each, (ast.Lambda, ast.FunctionDef)):
                return each.args
    return None


def position_names(path: str, functions: Mapping[str, ast.FunctionDef]) -> tuple[str, ...]:
    """The arguments of the functions that give moves, of which there is at least one."""
    present = [functions[name] for name in MOVE_FUNCTIONS if name in functions]
    where = f"{path}:{present[-1].lineno}"
    if "moves" in functions and len(present) > 1:
        raise BadInput(f"{where}: define moves, or left_moves and right_moves, but not both")
    if "moves" not in functions and len(present) == 1:
        raise BadInput(f"{where}: a partizan game needs both left_moves and right_moves")
    for function in present:
        arguments = function.args
        if not argument_names(function) or arguments.vararg or None in arguments.kw_defaults:
            raise BadInput(
                f"{path}:{function.lineno}: the arguments of {function.name} are the "
                "position, so it needs one or more plain names"
            )
    names = argument_names(present[0])
    if len(argument_names(present[-1])) != len(names):
        raise BadInput(f"{where}: left_moves and right_moves must take the same arguments")
    return names

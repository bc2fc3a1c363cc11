"""What the text of a rules file says, before it runs."""

from __future__ import annotations

import ast

from grundy.detail.rules.errors import BadInput, did_you_mean
from grundy.detail.rules.parameters import literal_assignments, with_replaceable_parameters
from grundy.detail.rules.scopes import Changes, local_names, names_bound_by
from grundy.detail.rules.spelling import FUNCTIONS, MOVE_FUNCTIONS, SETTINGS, check_spelling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_WRAPPERS = ("split", "again", "gain")
_ITERATING = ("len", "enumerate", "zip", "reversed", "sorted", "list", "tuple", "set", "frozenset")


def argument_names(function: ast.FunctionDef) -> tuple[str, ...]:
    return tuple(argument.arg for argument in function.args.posonlyargs + function.args.args)


def _is_string(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _says_str(annotation: ast.expr | None) -> bool:
    return getattr(annotation, "id", getattr(annotation, "value", None)) == "str"


def _used_as_sequences(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, (ast.Subscript, ast.Starred)):
        return [node.value]
    if isinstance(node, (ast.For, ast.comprehension)):
        return [node.iter]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        if node.func.id in _ITERATING:
            return node.args if node.func.id == "zip" else node.args[:1]
        if node.func.id in ("map", "filter"):
            return node.args[1:]
    return []


class RulesFile:
    """A parsed rules file.

    path:           as shown in messages.
    tree:           the syntax tree, unchanged. Do not modify it.
    functions:      the top-level `def`s that mean something to grundy, by name.
    parameters:     names to their literals; `misere` and the other settings are among them.
    position_names: the arguments of `moves`.
    start_names:    the arguments of `start`.
    wrappers:       local names to "split", "again" or "gain", as imported from grundy.
    modules:        local names of the module `grundy`.
    splits:         whether a move may `split` (a split in `start` does not count).
    keeps_state:    whether a function changes the module's globals, or what they hold.
    start_sets_state: whether `start` does, so that a position's moves depend on its start.
    typed_as_digits: values given as plain digits, for which a type error asks for quotes.
    """

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        try:
            self.tree = ast.parse(source, path)
            self.code = compile(with_replaceable_parameters(self.tree), path, "exec", 0, True)
        except SyntaxError as error:
            raise BadInput(f"{path}:{error.lineno or 1}: SyntaxError: {error.msg}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise BadInput(f"{path}: Python cannot read this file: {error}") from None
        self.summary = ast.get_docstring(self.tree) or ""
        self.functions = {
            node.name: node
            for node in self.tree.body
            if isinstance(node, ast.FunctionDef) and node.name in FUNCTIONS
        }
        self.parameters: dict[str, Any] = {}
        for statement in self.tree.body:
            self.parameters.update(literal_assignments(statement))
        self.typed_as_digits: dict[str, Any] = {}
        self.wrappers: dict[str, str] = {}
        self.modules: set[str] = set()
        nodes = list(ast.walk(self.tree))
        self._find_imports(nodes)
        self._shadowed = self._find_shadowed(nodes)
        loaded = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        check_spelling(path, self.tree, loaded)
        self.partizan = "moves" not in self.functions
        self.position_names = self._find_position_names()
        start = self.functions.get("start")
        self.start_names = argument_names(start) if start else ()
        if start:
            self.start_names += tuple(argument.arg for argument in start.args.kwonlyargs)
        in_start = set(ast.walk(start)) if start and "start" not in loaded else set()
        called = {self.wrapper_named_by(node) for node in nodes if node not in in_start}
        self.splits = "split" in called
        self.extra_turns = "again" in called
        self.scoring = "gain" in called or "score" in self.functions
        self.has_result = "result" in self.functions
        changes = Changes(self.tree, nodes)
        self.keeps_state = bool(changes.functions)
        self.start_sets_state = start is not None and changes.reachable_from("start")
        if self.scoring and self.has_result:
            raise BadInput(
                f"{path}:{self.functions['result'].lineno}: a scoring game (one that calls gain or "
                "defines score) cannot have a result; end it by giving the player no move"
            )

    @property
    def names(self) -> tuple[str, ...]:
        """All that the command line may set, but for the settings."""
        parameters = (name for name in self.parameters if name not in SETTINGS)
        return tuple(dict.fromkeys((*self.start_names, *self.position_names, *parameters)))

    def wrapper_named_by(self, node: ast.AST) -> str | None:
        """Which of "split", "again" and "gain" a name or attribute stands for, if not shadowed."""
        if isinstance(node, ast.Name):
            return None if node in self._shadowed else self.wrappers.get(node.id)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in self.modules:
            return node.attr if node.attr in _WRAPPERS else None
        return None

    def check_name(self, name: str) -> None:
        if name not in self.names and name not in self.parameters:
            known = ", ".join(self.names) or "none"
            raise BadInput(
                f"{self.path} has no '{name}'. Known names: {known}."
                + did_you_mean(name, self.names)
            )

    def uses_start(self, given: Iterable[str]) -> bool:
        """Whether these command-line names go through `start`, or name the position itself."""
        if "start" not in self.functions:
            return False
        others = [name for name in given if name not in self.parameters]
        of_position = [name for name in others if name not in self.start_names]
        of_start = [name for name in others if name not in self.position_names]
        if of_position and of_start:
            raise BadInput(
                f"{self.path}: '{of_start[0]}' belongs to start and '{of_position[0]}' to the "
                "position; give the names of one or the other"
            )
        return not of_position

    def declared_as_string(self, name: str) -> bool:
        """Whether the rules annotate or default `name` as a string."""
        if isinstance(self.parameters.get(name), str):
            return True
        for node in self.tree.body:
            if isinstance(node, ast.AnnAssign) and getattr(node.target, "id", None) == name:
                return _says_str(node.annotation)
        for function in self._entry_functions():
            arguments = (function.args.posonlyargs + function.args.args)[::-1]
            defaults = function.args.defaults[::-1]
            for index, argument in enumerate(arguments):
                default = defaults[index] if index < len(defaults) else None
                if argument.arg == name and (_says_str(argument.annotation) or _is_string(default)):
                    return True
        return False

    def digits_are_text(self, name: str) -> bool:
        """Whether `name=110` is a string."""
        if self.declared_as_string(name):
            return True
        if isinstance(self.parameters.get(name), int):
            return False
        functions = [f for f in self._entry_functions() if name in argument_names(f)]
        if name in self.start_names:
            functions = [self.functions["start"]]
        return any(
            getattr(used, "id", None) == name
            for function in functions or self._entry_functions()
            for node in ast.walk(function)
            for used in _used_as_sequences(node)
        )

    def _entry_functions(self) -> list[ast.FunctionDef]:
        names = (*MOVE_FUNCTIONS, "start")
        return [self.functions[name] for name in names if name in self.functions]

    def _find_imports(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.Import):
                self.modules.update(a.asname or a.name for a in node.names if a.name == "grundy")
            elif isinstance(node, ast.ImportFrom) and node.module == "grundy":
                for alias in node.names:
                    if alias.name == "*":
                        self.wrappers.update(zip(_WRAPPERS, _WRAPPERS))
                    elif alias.name in _WRAPPERS:
                        self.wrappers[alias.asname or alias.name] = alias.name
                    else:
                        raise BadInput(
                            f"{self.path}:{node.lineno}: grundy has split, again and gain, but no "
                            f"'{alias.name}'.{did_you_mean(alias.name, _WRAPPERS)}"
                        )

    def _find_shadowed(self, nodes: list[ast.AST]) -> set[ast.Name]:
        """Names that are spelt like a wrapper, but that the rules have taken for their own."""
        if not self.wrappers:
            return set()
        taken: set[str] = set()
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom) and statement.module == "grundy":
                imported = {alias.asname or alias.name for alias in statement.names}
                taken.difference_update(_WRAPPERS if "*" in imported else imported)
            else:
                taken |= names_bound_by(statement)
        alike = {node for node in nodes if isinstance(node, ast.Name) and node.id in self.wrappers}
        return {node for node in alike if node.id in taken} | alike & local_names(self.tree)

    def _find_position_names(self) -> tuple[str, ...]:
        present = [self.functions[name] for name in MOVE_FUNCTIONS if name in self.functions]
        if not present:
            defs = [node.name for node in self.tree.body if isinstance(node, ast.FunctionDef)]
            close = [name for name in defs if did_you_mean(name, MOVE_FUNCTIONS)]
            hint = f" It has '{close[0]}'.{did_you_mean(close[0], MOVE_FUNCTIONS)}" if close else ""
            raise BadInput(
                f"{self.path} needs a top-level 'def moves(...)', or left_moves and right_moves."
                + hint
            )
        where = f"{self.path}:{present[-1].lineno}"
        if not self.partizan and len(present) > 1:
            raise BadInput(f"{where}: define moves, or left_moves and right_moves, but not both")
        if self.partizan and len(present) == 1:
            raise BadInput(f"{where}: a partizan game needs both left_moves and right_moves")
        names = argument_names(present[0])
        for function in present:
            arguments = function.args
            if not argument_names(function) or arguments.vararg or None in arguments.kw_defaults:
                raise BadInput(
                    f"{self.path}:{function.lineno}: the arguments of {function.name} are the "
                    "position, so it needs one or more plain names"
                )
        if len(argument_names(present[-1])) != len(names):
            raise BadInput(f"{where}: left_moves and right_moves must take the same arguments")
        return names

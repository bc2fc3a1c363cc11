"""A submission as Python, but for its `main`: the parts of the rules that it needs, and our own."""

from __future__ import annotations

import ast
import copy
import re
import textwrap
from collections.abc import Iterable, Sequence

from grundy.detail.contest.emit.cpp.variables import changed_in_place, names_in, stores
from grundy.detail.contest.statement import Statement
from grundy.detail.rules.errors import Unknown
from grundy.detail.rules.file import argument_names
from grundy.detail.rules.parameters import literal_assignments
from grundy.detail.rules.spelling import MOVE_FUNCTIONS

_NAME = re.compile(r"(?<![\w.\"])[A-Za-z_]\w*(?![\w\"])")
_OWN = frozenset(
    """answer setup options as_position as_move frozen position parts part move total smaller
    grundy wins rating best_score points_of plays result_of_sum outcome value Move""".split()
)
#: The functions that C++ needs no definition of, and that Python gets from python_runtime.
INTRINSICS = {"options": "options", "as_position": "position", "as_move": "move"}


def _loaded(node: ast.AST) -> set[str]:
    names = {name.id for name in names_in(node) if isinstance(name.ctx, ast.Load)}
    if isinstance(node, ast.FunctionDef):
        declared = {name for n in ast.walk(node) if isinstance(n, ast.Global) for name in n.names}
        defaults = {name for default in node.args.defaults for name in _loaded(default)}
        return names - set(argument_names(node)) - (set(stores([node])) - declared) | defaults
    return names


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    return {*stores([node]), *changed_in_place([node])}


class Draft:
    """`answer` names the function that returns one test's line; `setup`, if any, runs before it.

    arguments:  the names of the input that `answer` takes.
    parameters: those that are globals.
    moves:      the functions that list moves, and whether they give a "position" or a "move".
    table:      a memoised function of integers, and how far an array for it should reach.
    """

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        rules = statement.rules
        read = [name for name in statement.format.fields if name in statement.known]
        self.arguments = [name for name in read if name not in rules.parameters]
        self.parameters = [name for name in read if name in rules.parameters]
        self.moves: dict[str, str] = {}
        self.table: tuple[str, Sequence[int]] | None = None
        self.recursive = False
        self.imports: list[str] = []
        self.constants: list[str] = []
        self.functions: list[str] = []
        self.setup = ""
        self.sets_up_each_test = False
        self._theirs = {name for node in rules.tree.body for name in _defined(node)}
        self._theirs |= {*statement.format.fields, str(statement.format.count)}
        self.answer = self.own("answer")

    def own(self, text: str) -> str:
        """Our own Python, with any name that the user has taken changed."""
        return _NAME.sub(
            lambda name: name[0] + "_" * (name[0] in _OWN and name[0] in self._theirs), text
        )

    def given(self, names: Iterable[str], function: str | None) -> str:
        """Arguments for these names: from the input, the command line or the function's defaults."""
        statement = self.statement
        defaults: dict[str, ast.expr] = {}
        for each in ("right_moves", "left_moves") if function == "left_moves" else (function,):
            node = statement.rules.functions.get(each or "")
            if node is not None:
                defaults.update(zip(argument_names(node)[::-1], node.args.defaults[::-1]))
        texts = []
        for name in names:
            self._refuse_unread({name})
            if name in (*self.arguments, *statement.rules.parameters):
                texts.append(name)
            elif name in statement.space.fixed:
                texts.append(repr(statement.space.fixed[name]))
            else:
                texts.append(
                    repr(statement.first) if name == "mover" else ast.unparse(defaults[name])
                )
        return ", ".join(texts)

    def finish(self, source: str) -> None:
        """Takes our functions, `answer` among them, and adds all of the rules that they need."""
        rules = self.statement.rules
        ours = [(node, source) for node in ast.parse(source).body]
        replaced = {
            name for node, _ in ours if isinstance(node, ast.FunctionDef) for name in _defined(node)
        }
        theirs = [(node, rules.source) for node in rules.tree.body if not _defined(node) & replaced]
        needed = {self.answer, "*"}
        while True:
            kept = [pair for pair in theirs + ours if _defined(pair[0]) & needed]
            more = {name for node, _ in kept for name in _loaded(node)} - needed
            if not more:
                break
            needed |= more
        for name in sorted(needed & rules.opaque):
            where = f"{rules.path}:{rules.functions[name].lineno}"
            raise Unknown(f"{where}: emit needs {name} to be one top-level def or lambda")
        self._refuse_unread(needed & rules.parameters.keys())
        self.parameters = [name for name in self.parameters if name in needed]
        setup: list[str] = []
        counts = stores(node for node, _ in kept if not isinstance(node, ast.FunctionDef))
        changed = changed_in_place(node for node, _ in kept)
        inner = (each for node, _ in kept for each in ast.walk(node))
        changed.update(
            name for each in inner if isinstance(each, ast.Global) for name in each.names
        )
        for node, origin in kept:
            literals = dict(literal_assignments(node)) if origin is rules.source else {}
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self.imports.append(self._import(node, needed))
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                self.functions.append(self._function(node, origin))
            elif literals and set(literals) == _defined(node):
                for name in (n for n in literals if n in needed and n not in self.parameters):
                    value = self.statement.game.parameters.get(
                        name, self.statement.space.fixed.get(name, literals[name])
                    )
                    is_constant = counts[name] == 1 and name not in changed
                    (self.constants if is_constant else setup).append(f"{name} = {value!r}")
            else:
                if _defined(node) & set(self.parameters) and literals:
                    raise Unknown(
                        f"{rules.path}:{node.lineno}: give each parameter a line of its own"
                    )
                setup.append(ast.get_source_segment(origin, node) or "")
        varying = set(self.parameters) - set(self.statement.format.shared)
        self.sets_up_each_test = rules.start_sets_state or bool(varying)
        if self.sets_up_each_test:
            cached = [
                n.name for n, _ in kept if isinstance(n, ast.FunctionDef) and n.decorator_list
            ]
            if self.statement.format.count is not None:
                setup += [f"{name}.cache_clear()" for name in cached]
        if setup:
            self.setup = self.own("setup")
            assigned = sorted(set(stores(ast.parse("\n".join(setup)).body)))
            lines = [f"global {', '.join(assigned)}"] * bool(assigned) + setup
            self.functions.append(
                f"def {self.setup}():\n" + textwrap.indent("\n".join(lines), "    ")
            )

    def setup_call(self, in_test: bool) -> list[str]:
        """The call of `setup`, if it belongs inside each test, or else before them all."""
        return [f"{self.setup}()"] if self.setup and in_test == self.sets_up_each_test else []

    def source_for_cpp(self) -> str:
        aliases = ", ".join(f"{name} as {self.own(ours)}" for ours, name in INTRINSICS.items())
        return "\n".join(
            [f"from submission import {aliases}", *self.imports, *self.constants, *self.functions]
        )

    def _refuse_unread(self, names: set[str]) -> None:
        statement = self.statement
        for name in statement.known:
            if name in names and name not in (*statement.format.fields, *statement.space.fixed):
                raise Unknown(f"the rules use the length {name}, which the input lacks; use len()")

    @staticmethod
    def _import(node: ast.Import | ast.ImportFrom, needed: set[str]) -> str:
        node = copy.copy(node)
        if getattr(node, "module", None) == "grundy" and node.names[0].name == "*":
            node.names = [ast.alias(name) for name in ("split", "again", "gain")]
        node.names = [a for a in node.names if (a.asname or a.name).partition(".")[0] in needed]
        return ast.unparse(node) if node.names else ""

    @staticmethod
    def _function(node: ast.FunctionDef | ast.ClassDef, source: str) -> str:
        """As it was written; but a default that needs a parameter goes, as callers pass it."""
        if isinstance(node, ast.FunctionDef) and node.name in (*MOVE_FUNCTIONS, "start"):
            if any(_loaded(default) for default in node.args.defaults):
                node = copy.deepcopy(node)
                node.args.defaults = []
                return ast.unparse(node)
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return "\n".join(source.split("\n")[first - 1 : node.end_lineno])

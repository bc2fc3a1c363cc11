"""Finds what a name or a call stands for: the user's code, an intrinsic or the prelude."""

from __future__ import annotations

import ast
import builtins
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from grundy.detail.compile.combinatorics import Combinatorics
from grundy.detail.compile.frames import Choice, Closure, Foreign, FunctionNode, Method, Spread
from grundy.detail.compile.intrinsics import Intrinsics
from grundy.detail.compile.lowering import Keywords
from grundy.detail.compile.methods import FAMILIES, Methods
from grundy.detail.compile.shapes import type_of
from grundy.detail.compile.side_effects import volatile_names
from grundy.detail.compile.tree import NOTHING, Expr
from grundy.detail.compile.types import ANY, STR, Type, fset, holds, noun
from grundy.detail.rules.file import RulesFile

_VARARGS = 4  # the flag of a code object
_CLASSES = ("int", "str", "tuple", "list", "set", "frozenset", "dict")


@cache
def _prelude() -> dict[str, ast.FunctionDef]:
    functions = {}
    for name in ("functions", "iterators", "containers", "heaps", "strings"):
        path = os.path.join(os.path.dirname(__file__), "prelude", f"{name}.py")
        with open(path, encoding="utf-8") as file:
            body = ast.parse(file.read()).body
        functions.update({node.name: node for node in body if isinstance(node, ast.FunctionDef)})
    return functions


def _first_line(node: FunctionNode) -> int:
    decorators = node.decorator_list if isinstance(node, ast.FunctionDef) else []
    return decorators[0].lineno if decorators else node.lineno


class Dispatch(Combinatorics):
    """`names`: the shapes of the globals, from inputs.Inputs."""

    def __init__(self, file: RulesFile, names: Mapping[str, tuple[Any, ...]]) -> None:
        super().__init__()
        self.file = file
        self.names = names
        self.volatile = volatile_names(file.tree)
        self.constants: dict[str, Expr] = {}
        self._closures: dict[str, Closure] = {}
        for name, shape in names.items():
            if shape[0] not in ("function", "foreign", "unfit"):
                of = type_of(shape, self.progress)
                stem = "".join(c if c.isascii() and c != "." else "_" for c in name).strip("_")
                self.constants[name] = Expr(of, f"{stem}_c{len(self.constants)}", stable=True)

    def global_value(self, name: str) -> Expr:
        if self.frame.library:
            if name in _prelude():
                return self._library_function(name)
            return Foreign("math.gcd" if name == "gcd" else f"builtins.{name}")
        if name not in self.names:
            if not hasattr(builtins, name):
                self.refuse(f"the undefined name '{name}'")
            return Foreign(f"builtins.{name}")
        return self.module_value(name)

    def module_value(self, name: str) -> Expr:
        shape = self.names[name]
        if shape[0] == "foreign":
            return Foreign(shape[1])
        if shape[0] == "unfit":
            self.refuse(f"'{name}', which is or holds {shape[1]}")
        if shape[0] == "function":
            return self._user_function(name, *shape[1:])
        if holds(self.constants[name].type, "clash"):
            self.refuse(f"'{name}', which mixes lists, sets or dicts with other types")
        return NOTHING if shape[0] == "none" else self.constants[name]

    def _user_function(
        self, name: str, own_name: str, line: int, cached: bool, defaults: Sequence[str]
    ) -> Closure:
        if name not in self._closures:
            nodes = [
                node
                for node in ast.walk(self.file.tree)
                if isinstance(node, (ast.FunctionDef, ast.Lambda))
                and (getattr(node, "name", "<lambda>"), _first_line(node)) == (own_name, line)
            ]
            if len(nodes) != 1:
                self.refuse(f"'{name}', one of several lambdas on a line")
            values = {each: self.module_value(f"{name}.{each}") for each in defaults}
            self._closures[name] = Closure(nodes[0], None, values, library=False)
            self._closures[name].cached = cached
        return self._closures[name]

    def _library_function(self, name: str) -> Closure:
        function = self.closure(_prelude()[name])
        return Closure(function.node, None, function.defaults, library=True)

    def library(self, name: str, *arguments: Expr) -> Expr:
        return self._call_library(name, arguments, {})

    def _call_library(self, name: str, arguments: Sequence[Expr], keywords: Keywords) -> Expr:
        library, self.frame.library = self.frame.library, True  # for its default values
        try:
            function = self._library_function(name)
        finally:
            self.frame.library = library
        return self.call_closure(function, arguments, keywords)

    def call(self, function: Expr, arguments: Sequence[Expr], keywords: Keywords) -> Expr:
        if isinstance(function, Closure):
            return self.call_closure(function, arguments, keywords)
        if isinstance(function, Method):
            return self._call_method(function, arguments, keywords)
        if isinstance(function, Foreign):
            return self._call_foreign(function.name, arguments, keywords)
        if not isinstance(function, Choice):
            self.refuse(f"a call of {noun(function.type)}")
        result = self.result()
        self.each_choice(function, lambda f: self.put(result, self.call(f, arguments, keywords)))
        return self.get(result)

    def _call_foreign(self, name: str, arguments: Sequence[Expr], keywords: Keywords) -> Expr:
        module, _, rest = name.partition(".")
        shown = f"{rest if module == 'builtins' else name}()"
        traits = {
            "split": self.file.splits,
            "again": self.file.extra_turns,
            "gain": self.file.scoring,
        }
        if not Foreign(name).known or (module == "grundy" and not traits.get(rest)):
            self.refuse(shown)
        key = name.replace(".", "_")
        if key in vars(Intrinsics) or key in vars(Combinatorics):
            return self._call_intrinsic(getattr(self, key), shown, arguments, keywords)
        if key in _prelude():
            return self._call_library(key, arguments, keywords)
        owner, _, method = rest.partition(".")
        if module == "builtins" and owner in _CLASSES and method and arguments:
            receiver = self.present(arguments[0])
            if owner in FAMILIES.get(receiver.kind, ())[:1]:  # as in `map(str.upper, words)`
                return self._call_method(
                    Method(self.keep(receiver), method), arguments[1:], keywords
                )
        self.refuse(shown)

    def _call_method(self, method: Method, arguments: Sequence[Expr], keywords: Keywords) -> Expr:
        owner = self.present(method.owner)
        if owner.kind in ("any", "bag") and hasattr(frozenset, method.name):
            owner = self.expect(owner, fset(ANY))
        elif owner.kind == "bag":
            owner = self.container(owner)
        elif owner.kind == "any" and hasattr(str, method.name) != hasattr(tuple, method.name):
            owner = self.expect(owner, STR)
        elif owner.kind == "any":
            owner = self.container(owner)
        of: Type = owner.type
        flavour = of.shared.flavour if of.cell is not None else ""
        for family in FAMILIES.get(flavour if flavour in ("deque", "Counter") else of.kind, ()):
            key = f"{family}_{method.name}"
            if key in vars(Methods):
                shown = f".{method.name}()"
                return self._call_intrinsic(
                    getattr(self, key), shown, [owner, *arguments], keywords
                )
            if key in _prelude():
                return self._call_library(key, [owner, *arguments], keywords)
        self.refuse(f".{method.name}() of {noun(of)}")

    def _call_intrinsic(
        self, lower: Callable[..., Expr], shown: str, arguments: Sequence[Expr], keywords: Keywords
    ) -> Expr:
        code = lower.__code__
        most = code.co_argcount - 1
        least = most - len(lower.__defaults__ or ())
        if not code.co_flags & _VARARGS and any(isinstance(a, Spread) for a in arguments):
            if least != most:
                self.refuse(f"{shown} with *arguments of unknown number")
            arguments = self.fixed_arguments(arguments, most)
        free = max(
            code.co_posonlyargcount, len(arguments) + 1 if len(arguments) <= most else most + 1
        )
        named = code.co_varnames[free : code.co_argcount + code.co_kwonlyargcount]
        needed = code.co_varnames[len(arguments) + 1 : least + 1]
        surplus = len(arguments) > most and not code.co_flags & _VARARGS
        if surplus or not set(needed) <= keywords.keys() <= set(named):
            self.refuse(f"{shown} with these arguments")
        return lower(*arguments, **keywords)

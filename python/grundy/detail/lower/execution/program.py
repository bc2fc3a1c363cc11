"""Calls the functions of a rules file, or of a claim beside it, on symbolic values."""

from __future__ import annotations

import ast
import builtins
import functools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from grundy.detail.front.names import default_nodes

from ..guarded import Obligation, Unsupported
from ..terms import var
from .execute import Frame
from .expressions import Locals
from .module import Module
from .path import Path
from .sequences import kind_of
from .values import Value, lift, within

if TYPE_CHECKING:
    from grundy.detail.rules.game import Game

_DEEPEST_CALL = 40
_GENERATOR_FLAG = 0x20  # inspect.CO_GENERATOR; that module is slow to import
_CACHED = type(functools.lru_cache(None)(len))


class Run:
    """One symbolic evaluation. Terms are over `taken` and loop variables.

    The parameters named in `hidden` may not be read, as their names mean something else here.
    """

    def __init__(self, taken: Iterable[str], unroll: bool, hidden: Iterable[str] = ()) -> None:
        self.path = Path(taken)
        self.unroll = unroll
        self._hidden = set(hidden)
        self._depth = 0

    @contextmanager
    def located(self) -> Iterator[None]:
        """Adds the current line to refusals."""
        try:
            yield
        except RecursionError:
            raise Unsupported(f"line {self.path.line}: the rules nest too deeply") from None
        except Unsupported as error:
            raise Unsupported(f"line {self.path.line}: {error}") from None

    def global_value(self, module: Module, name: str) -> Value:
        if name not in module.sources:
            return module.live(name)
        self._check_visible(module, name)
        if name not in module.symbolic:
            raise Unsupported(f"{name} is read before it is assigned")
        return module.symbolic[name]

    def default(self, module: Module, function: Any, name: str) -> list[Value]:
        """[the default of that argument], or [] if it has none."""
        module, node, plain = self._definition(module, function)
        expression = default_nodes(node).get(name)
        if expression is None:
            return []
        if expression in module.sources:
            self._check_visible(module, expression)
            return [module.defaults[expression]]
        placed = plain.__code__.co_varnames[: plain.__code__.co_argcount]
        live = dict(
            zip(placed[::-1], (plain.__defaults__ or ())[::-1]), **plain.__kwdefaults__ or {}
        )
        return [module.steady("", lift(live[name]))]

    def call(self, module: Module, function: Any, given: list[Value], named: Locals) -> Value:
        module, node, plain = self._definition(module, function)
        names = _bind(node, given, named)
        for name in default_nodes(node).keys() - names.keys():
            (names[name],) = self.default(module, function, name)
        code, line = plain.__code__, self.path.line
        own = {*code.co_varnames, *code.co_cellvars}
        self._depth += 1
        if self._depth > _DEEPEST_CALL:
            raise Unsupported(f"{node.name} is recursive")
        frame = Frame(self, module, names, own, _rebound(node))
        value = frame.run(node.body, _is_generator(plain))
        if plain is not function and any(kind_of(part) == "iterator" for part in within(value)):
            raise Unsupported(f"{node.name} caches an iterator, which is used up by reading it")
        self._depth -= 1
        self.path.line = line
        return value

    def _check_visible(self, module: Module, key: object) -> None:
        for name in module.sources[key] & self._hidden:
            raise Unsupported(f"{name} is both a parameter and a part of the position")

    @staticmethod
    def _definition(module: Module, function: Any) -> tuple[Module, ast.FunctionDef, Any]:
        cached = type(function) is _CACHED
        plain = function.__wrapped__ if cached else function
        found = module.definition(plain)
        if found is None or found[1].args.kwarg or hasattr(plain, "__wrapped__"):
            raise Unsupported("a function that is not a plain top-level def")
        return (*found, plain)


def _is_cache(decorator: Value) -> bool:
    return decorator is functools.cache or decorator is functools.lru_cache


def _is_generator(function: Any) -> bool:
    return bool(function.__code__.co_flags & _GENERATOR_FLAG)


def _bind(function: ast.FunctionDef, given: list[Value], named: Locals) -> Locals:
    """The arguments of a call by name, but for those left to their defaults."""
    takes = function.args
    placed = [argument.arg for argument in takes.posonlyargs + takes.args]
    by_name = {
        *placed[max(len(given), len(takes.posonlyargs)) :],
        *(a.arg for a in takes.kwonlyargs),
    }
    names = {**dict(zip(placed, given)), **named}
    missing = {*placed, *by_name} - names.keys() - default_nodes(function).keys()
    if missing or named.keys() - by_name or (len(given) > len(placed) and not takes.vararg):
        raise Unsupported(f"these arguments of {function.name}")
    return {**names, takes.vararg.arg: tuple(given[len(placed) :])} if takes.vararg else names


@functools.lru_cache(256)
def _rebound(function: ast.FunctionDef) -> frozenset[str]:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return frozenset(name.id for name in names if not isinstance(name.ctx, ast.Load))


class Program:
    """The rules that `game` runs, with the parameters named in `symbolic` left as variables."""

    def __init__(self, game: Game, symbolic: Iterable[str] = ()) -> None:
        self.game = game
        self.parameters = tuple(symbolic)
        for name in self.parameters:
            if name not in game.file.parameters or type(game.namespace[name]) is not int:
                raise Unsupported(f"{name} is not an integer parameter")
        # What loading the file requires of the parameters.
        self.obligations: list[Obligation] = []
        variables = {name: var(name) for name in self.parameters}
        self.module = Module(game.file.tree, game.namespace, variables, game.file.functions)
        self._load(self.module)
        for name in {"misere", "endless", *game.file.functions} & self.module.sources.keys():
            raise Unsupported(f"{name} depends on a parameter")

    def beside(self, source: str) -> Module:
        """`source` as a module that can read the globals of the rules."""
        namespace, tree = dict(self.game.namespace), ast.parse(source)
        for name in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}:
            # Laws are also run on their own, with nothing but the values of the parameters.
            is_parameter = name in self.game.file.parameters
            if (is_parameter or hasattr(builtins, name)) and self.module.binds(name) > is_parameter:
                raise Unsupported(f"the rules give {name} another meaning")
        exec(compile(tree, "<claim>", "exec"), namespace)
        hooks = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
        module = Module(tree, namespace, {}, hooks, self.module)
        self._load(module)
        return module

    def _load(self, module: Module) -> None:
        run = Run(self.game.file.names, unroll=True)
        for statement in module.varying:
            run.path.line = statement.lineno
            frame = Frame(run, module, {}, set(), set())
            with run.located():
                if not isinstance(statement, ast.FunctionDef):
                    frame.run([statement], generator=False)
                elif not all(_is_cache(frame.value(node)) for node in statement.decorator_list):
                    raise Unsupported("a decorator that depends on a parameter")
                else:
                    for node in default_nodes(statement).values():
                        module.defaults[node] = module.steady("", frame.value(node))
                for name in list(frame.locals):
                    module.symbolic[name] = module.steady(name, frame.value(ast.Name(name)))
        self.obligations += run.path.obligations

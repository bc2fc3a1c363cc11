"""Calls of Python functions: inlined, or as a C++ lambda where they recurse."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence

from grundy.detail.compile.flow import Effect, Site
from grundy.detail.compile.frames import Body, Closure, Frame, FunctionNode, Spread, Stream
from grundy.detail.compile.lowering import Keywords
from grundy.detail.compile.order import ORDERED, escapes
from grundy.detail.compile.subscripts import Subscripts
from grundy.detail.compile.tree import NOTHING, Block, Expr, Record, empty
from grundy.detail.compile.types import (
    NEVER,
    NONE,
    STATIC,
    Cell,
    Type,
    cpp,
    is_immutable,
    parts,
    seq,
)
from grundy.detail.front.names import argument_names
from grundy.detail.front.scopes import is_generator, local_variables

Bound = Mapping[str, Expr]


class _Recursion:
    """A recursive function whose body is being translated."""

    def __init__(self, site: Site, name: str, arguments: Bound, sites: dict[str, Site]) -> None:
        self.site = site  # its result, and the assignments to outer variables that reach it
        self.name = name
        self.arguments = arguments
        self.sites = sites  # of the parameters that exist at run time
        self.entry: dict[tuple[Site, str], frozenset[Site]] = {}


class Functions(Subscripts):
    def __init__(self) -> None:
        self.recursive: set[FunctionNode] = set()
        self._outer_effects: dict[Site, list[Effect]] = {}
        super().__init__()

    def begin_pass(self) -> None:
        super().begin_pass()
        self._recursions: dict[Frame, _Recursion] = {}

    def call_closure(
        self, function: Closure, arguments: Sequence[Expr], keywords: Keywords
    ) -> Expr:
        bound = self.bind(function, arguments, keywords)
        caller = self.frame
        if function.cached:
            for value in bound.values():
                self.hashable(value)
        if not is_generator(function.node):
            made = self._invoke(function, bound, caller, None)
            return self._remembered(made) if function.cached else made
        if function.cached:
            self.refuse("a cached generator")
        held = {name: self.keep(value) for name, value in bound.items()}

        def run(body: Body) -> None:
            if function.node in self.recursive:
                self.eagerly(
                    lambda: self._invoke(function, held, caller, None),
                    lambda made: self.iterate(made, body),
                )
            else:
                self._invoke(function, held, caller, body)

        return self.iterator(held.values() if function.library else (), run)

    def _remembered(self, value: Expr) -> Expr:
        """The result of a cached function, which all its callers share."""
        if is_immutable(value.type):
            return value
        if value.kind not in ("list", "set") or not is_immutable(value.type.item):
            self.refuse("a cached function that returns such a mutable value")
        shared = (
            self.list_of(value)
            if value.kind == "list"
            else self.mutable("set", self.view(value), False)
        )
        shared.type.shared.learn("constant")
        return shared

    def fixed_arguments(self, arguments: Sequence[Expr], count: int) -> list[Expr]:
        """`arguments` with one Spread, if any, opened to make `count` in all."""
        for index, value in enumerate(arguments):
            if isinstance(value, Spread):
                opened = self.unpack(value.items, max(count - len(arguments) + 1, 0))
                return self.fixed_arguments(
                    [*arguments[:index], *opened, *arguments[index + 1 :]], 0
                )
        return list(arguments)

    def bind(self, function: Closure, arguments: Sequence[Expr], keywords: Keywords) -> Bound:
        signature, names = function.node.args, list(argument_names(function.node))
        if signature.kwarg:
            self.refuse("**keywords")
        if signature.vararg is None or any(isinstance(a, Spread) for a in arguments[: len(names)]):
            if any(isinstance(value, Spread) for value in arguments):
                if signature.vararg or function.defaults.keys() & set(names):
                    self.refuse("*arguments of unknown number, for a function that takes several")
                arguments = self.fixed_arguments(arguments, len(set(names) - keywords.keys()))
        bound = dict(zip(names, arguments))
        named = names[len(signature.posonlyargs) :] + [each.arg for each in signature.kwonlyargs]
        surplus = len(arguments) > len(names) and signature.vararg is None
        if surplus or any(name in bound or name not in named for name in keywords):
            self.refuse("a call with these arguments")
        bound = {**function.defaults, **bound, **keywords}
        if any(name not in bound for name in names + named):
            self.refuse("a call with too few arguments")
        if signature.vararg:
            bound[signature.vararg.arg] = self.spread(arguments[len(names) :])
        return bound

    def _invoke(
        self, function: Closure, bound: Bound, caller: Frame, on_yield: Body | None
    ) -> Expr:
        active: Frame | None = None if function.library else caller
        cached_between = False
        while active is not None:
            running = active.function
            if running and running.node is function.node and running.parent is function.parent:
                if cached_between and not function.cached:  # its memo would last for one call
                    self.refuse("recursion that enters a cached function through another")
                if active in self._recursions:
                    return self._call_again(self._recursions[active], bound)
                if function.node in self.recursive:
                    self.refuse("a recursive call from a generator that outlives its function")
                self.recursive.add(function.node)
                self.progress.learnt = True
                self.give_up()
            cached_between |= running is not None and running.cached
            active = active.caller
        if function.node in self.recursive:
            return self._define_recursive(function, bound, caller)
        result = self.result()
        with self.label("returned") as end:

            def on_return(value: Expr) -> None:
                self.put(result, value)
                self.jump(end, value.constant)

            frame = self.enter(function, bound, caller)
            self.run_body(frame, on_return, on_yield)
        made = self.get(result)
        if made.type != STATIC:
            self.close_frame(frame)
        return made

    def enter(self, function: Closure, bound: Bound, caller: Frame) -> Frame:
        frame = self.open_frame(local_variables(function.node), function.parent)
        frame.function, frame.caller, frame.library = function, caller, function.library
        with self.inside(frame):
            for name, value in bound.items():
                self.store(name, value if function.library else self.once(value))
        return frame

    def run_body(self, frame: Frame, on_return: Body, on_yield: Body | None) -> None:
        """Runs a function to its end. `on_return` must leave."""
        assert frame.function is not None
        node, line = frame.function.node, self.line
        frame.on_yield = on_yield
        frame.on_return = (lambda _: on_return(NOTHING)) if on_yield else on_return
        try:
            with self.inside(frame):
                if isinstance(node, ast.Lambda):
                    frame.on_return(self.evaluate(node.body))
                else:
                    self.execute(node.body)
                    on_return(NOTHING)
        finally:
            self.line = line

    def _define_recursive(self, function: Closure, bound: Bound, caller: Frame) -> Expr:
        sites = {name: self.site(name) for name, value in bound.items() if value.type != STATIC}
        recursion = _Recursion(self.site("recursion"), self.name("recur"), bound, sites)
        arguments = self._arguments(recursion, bound)
        parameters = {name: Expr(site.type, self.name("given")) for name, site in sites.items()}
        returned, declared = cpp(recursion.site.type), list(parameters.values())
        heading = ", ".join(f"{cpp(each.type)} {each}" for each in declared)
        body = Block(f"auto {recursion.name}_body = [&]({heading}) -> {returned}", ";")
        self.admit(recursion.site)
        recursion.entry = dict(self.reaching)
        begin, scope = len(self.effects), self.scope
        try:
            self.scope = body
            self.nested(body, lambda: self._recursive_body(function, recursion, parameters, caller))
        finally:
            self.scope = scope
        self._note_outer_effects(recursion, self.effects[begin:])

        whole, outer = Block(), self.block
        outer.statements.append(whole)
        try:
            self.block = whole
            types = ", ".join([returned, *(cpp(each.type) for each in declared)])
            self.do(f"Recursive<{types}> {recursion.name}")
            if function.cached:
                self.do(
                    f"auto {recursion.name}_memo = new_dict<{cpp(Record(declared).type)}, {returned}>()"
                )
            whole.statements.append(body)
            self.do(f"{recursion.name}.bind({recursion.name}_body)")
            return self._call_lambda(recursion, arguments)
        finally:
            self.block = outer

    def _recursive_body(
        self, function: Closure, recursion: _Recursion, parameters: Bound, caller: Frame
    ) -> None:
        memo = f"{recursion.name}_memo, {Record(list(parameters.values()))}"
        if function.cached:
            self.do(f"if (auto* known = lookup({memo})) return *known")
        self.do(f"descend({self.line})")
        frame = self.enter(function, {**recursion.arguments, **parameters}, caller)
        self._recursions[frame] = recursion
        found = None
        if is_generator(function.node):
            found = self.mutable("list", empty(seq(NEVER)), owned=True)

        def on_yield(value: Expr) -> None:
            assert found is not None
            self.effects.append(Effect("write", found.type.cell, "append"))
            self.do("push", found, self.admitted(found, value))

        def on_return(value: Expr) -> None:
            value = found or value
            if value.type == STATIC:
                self.refuse("a recursive function that returns a generator or a function")
            value = self.convert(value, self.widen(recursion.site, value.type))
            self.arrive(recursion.site, self.reaching, recursion.entry)
            self.do("{0} = {1}", returned, value)
            self.jump(end, value.constant)

        returned = self.declare(recursion.site.type)
        try:
            with self.label("returned") as end:
                self.run_body(frame, on_return, on_yield if found else None)
            if function.cached:
                self.do(f"store({memo}, {returned})")
            self.do("return ascend({0})", returned)
        finally:
            del self._recursions[frame]

    def _note_outer_effects(self, recursion: _Recursion, effects: Sequence[Effect]) -> None:
        """Keeps what a call does to things older than itself, for inner calls to repeat."""
        given = [part.cell for site in recursion.sites.values() for part in parts(site.type)]
        own = [
            e.target
            for e in effects
            if e.kind == "new" and e.target not in given and not escapes(e)
        ]
        outer = {
            (e.kind, id(e.target.root()) if isinstance(e.target, Cell) else e.target): e
            for e in effects
            if (e.kind in ("read", "write") and e.target not in own)
            or (e.kind in ("use", "assign") and e.target in recursion.entry)
        }
        known = self._outer_effects.get(recursion.site, [])
        self.progress.learnt |= len(outer) > len(known)
        self._outer_effects[recursion.site] = [
            effect._replace(how=ORDERED) if effect.kind in ("write", "assign") else effect
            for effect in outer.values()
        ]

    def _arguments(self, recursion: _Recursion, bound: Bound) -> list[Expr]:
        for name, value in bound.items():
            first = recursion.arguments[name]
            if STATIC in (value.type, first.type) and (
                value is not first or isinstance(value, Stream)
            ):
                self.refuse("a generator or a changing function, passed to a recursive function")
        return [
            self.keep(self.convert(bound[name], self.widen(site, bound[name].type)))
            for name, site in recursion.sites.items()
        ]

    def _call_again(self, recursion: _Recursion, bound: Bound) -> Expr:
        arguments = self._arguments(recursion, bound)
        self.arrive(recursion.site, self.reaching, recursion.entry)
        self.effects += self._outer_effects.get(recursion.site, [])
        return self._call_lambda(recursion, arguments)

    def _call_lambda(self, recursion: _Recursion, arguments: Sequence[Expr]) -> Expr:
        of: Type = recursion.site.type
        self.hazards += 1
        made = self.now(of, recursion.name, *arguments)
        self.admit(recursion.site)
        return NOTHING if of == NONE else made

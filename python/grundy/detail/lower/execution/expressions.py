"""Evaluates Python expressions on symbolic values."""

from __future__ import annotations

import ast
import functools
import operator
import types
from collections.abc import Set
from typing import Any, Protocol

import grundy

from ..guarded import Unsupported
from ..terms import FALSE, TRUE, Term, and_, not_, or_
from . import folds, long_lists, sequences
from .library import EAGER, call_library, call_method
from .long_lists import is_long
from .module import Module
from .operators import binary, compare, natively, truth, unary
from .path import Path
from .sequences import entries, plain_items, sequence
from .values import Entry, Items, Owned, Table, Unknown, Value, Wrapped, lift, within

Locals = dict[str, Value]
_LARGEST_TERM = 200_000


class Caller(Protocol):
    """What an expression needs from the run that it is part of."""

    path: Path
    unroll: bool  # whether loops over short constant ranges are unrolled

    def global_value(self, module: Module, name: str) -> Value: ...

    def call(self, module: Module, function: Any, given: list[Value], named: Locals) -> Value: ...


class Expressions:
    """`local_names` are all the function's variables; `rebound` are those that it assigns."""

    def __init__(
        self,
        caller: Caller,
        module: Module,
        names: Locals,
        local_names: Set[str],
        rebound: Set[str],
    ) -> None:
        self.path, self.unroll, self.locals = caller.path, caller.unroll, names
        self._caller, self._module = caller, module
        self._local_names, self._rebound = local_names, rebound

    def value(self, node: ast.expr, at_once: bool = False) -> Value:
        """`at_once` promises that the value is read before any local changes, and not kept."""
        self.path.spend()
        if isinstance(node, ast.Constant):
            return lift(node.value)
        if isinstance(node, ast.Name):
            return self._name(node.id, at_once)
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            return self._collect(type(node).__name__.lower(), self._spread(node.elts))
        if isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp)):
            return self._comprehension(node, at_once)
        if isinstance(node, ast.BinOp):
            operate = functools.partial(binary, self.path, type(node.op))
            return self.path.each(operate, self.value(node.left), self.value(node.right))
        if isinstance(node, ast.UnaryOp):
            if isinstance(node.op, ast.Not):
                return self.test(node)
            return self.path.each(functools.partial(unary, node.op), self.value(node.operand))
        if isinstance(node, ast.BoolOp):
            return self._first_decisive(isinstance(node.op, ast.Or), node.values)
        if isinstance(node, ast.Compare):
            return self._chain(self.value(node.left), node.ops, node.comparators)
        if isinstance(node, ast.IfExp):
            then, otherwise = (functools.partial(self.value, n) for n in (node.body, node.orelse))
            return self.path.either(self.test(node.test), then, otherwise)
        if isinstance(node, ast.Subscript):
            return self._subscript(node)
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.Attribute):
            return self._member(self.value(node.value), node.attr)
        if isinstance(node, ast.Dict):
            return self._dict(node)
        raise Unsupported(f"the expression {ast.unparse(node)[:60]}")

    def test(self, node: ast.expr) -> Term:
        """`bool(node)`."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return not_(self.test(node.operand))
        if not isinstance(node, ast.BoolOp):
            return self._truth(self.value(node, at_once=True))
        either, outer, tests = isinstance(node.op, ast.Or), self.path.steps, []
        for operand in node.values:
            tests.append(self.path.simplified(self.test(operand)))
            if tests[-1] == (TRUE if either else FALSE):
                break
            self.path.steps += (not_(tests[-1]) if either else tests[-1],)
        self.path.steps = outer
        return or_(*tests) if either else and_(*tests)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(value, Term) and value.size > _LARGEST_TERM:
            raise Unsupported("the rules are too large to unroll")
        if isinstance(target, ast.Name):
            self.locals[target.id] = value
        elif isinstance(target, (ast.Tuple, ast.List)):
            self._unpack(target.elts, value)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            name, index = target.value.id, target.slice
            if isinstance(index, ast.Slice) and not index.step and self.path.whole is not None:
                first, last = (end and self.value(end) for end in (index.lower, index.upper))
                new = entries(self.path, value)
                changed = long_lists.with_slice(self.path, self.private(name), first, last, new)
            else:
                place, items = self.value(index), self.private(name)
                lists = long_lists if is_long(self.path, items) else sequences
                changed = lists.with_item(self.path, items, place, self.escaping(value))
            self.locals[name] = Owned(changed)
        else:
            raise Unsupported(f"assigning to {ast.unparse(target)[:60]}")

    def private(self, name: str) -> Items:
        """A list that may be changed, as nothing else refers to it."""
        owned = self.locals.get(name)
        if not isinstance(owned, Owned) or owned.hidden:
            raise Unsupported(f"changing {name}, which is no private list")
        return owned.items

    def escaping(self, value: Value) -> Value:
        """`value`, to be stored in a sequence."""
        if any(isinstance(part, Items) and part.kind == "iterator" for part in within(value)):
            raise Unsupported("an iterator inside a sequence")
        return value

    def makes_new_list(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return any(self.value(node.func) is maker for maker in (list, sorted))
        if isinstance(node, ast.Call):
            return getattr(node.func, "attr", "") == "copy"
        if isinstance(node, ast.Subscript):
            return isinstance(node.slice, ast.Slice)
        return isinstance(node, (ast.List, ast.ListComp, ast.BinOp))

    def _truth(self, value: Value) -> Term:
        found: Term = self.path.each(functools.partial(truth, self.path), value)
        return found

    def _name(self, name: str, at_once: bool) -> Value:
        if name not in self.locals and name not in self._local_names:
            return self._caller.global_value(self._module, name)
        value = self.locals.get(name, Unknown("may not have been assigned"))
        if isinstance(value, Unknown):
            raise Unsupported(f"{name} {value.reason}")
        if not isinstance(value, Owned):
            return value
        if value.hidden:
            raise Unsupported(f"{name} is read in a loop that appends to it")
        if not at_once:
            self.locals[name] = value.items
        return value.items

    def _unpack(self, targets: list[ast.expr], value: Value) -> None:
        star = next((i for i, t in enumerate(targets) if isinstance(t, ast.Starred)), None)

        def parts(whole: Value) -> tuple[Value, ...]:
            items = plain_items(self.path, whole)
            if star is not None and len(items) >= len(targets) - 1:
                end = star + len(items) - len(targets) + 1
                items[star:end] = [Items.of("list", items[star:end])]
            if len(items) != len(targets):
                raise Unsupported("unpacking the wrong number of values")
            return tuple(items)

        for target, item in zip(targets, self.path.each(parts, value)):
            self.assign(target.value if isinstance(target, ast.Starred) else target, item)

    def _spread(self, nodes: list[ast.expr], at_once: bool = False) -> list[Entry]:
        found: list[Entry] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found += entries(self.path, self.value(node.value, at_once=True))
            else:
                found.append(((), self.value(node, at_once)))
        return found

    def _collect(self, kind: str, found: list[Entry]) -> Value:
        for _, item in found:
            self.escaping(item)
        if kind == "set":
            return sequences.set_of(self.path, found)
        return sequence(kind, found, self.path.depth)

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, at_once: bool
    ) -> Value:
        targets = [n for clause in node.generators for n in ast.walk(clause.target)]
        bound = [n.id for n in targets if isinstance(n, ast.Name) and n.id != "_"]
        own = {n.id for n in targets if isinstance(n, ast.Name)}
        if len(set(bound)) < len(bound) or any(isinstance(n, ast.Subscript) for n in targets):
            raise Unsupported("a comprehension that binds one name twice, or an item")
        if isinstance(node, ast.GeneratorExp) and not at_once:
            read = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} - own
            if read & self._rebound:
                raise Unsupported(f"a generator that may see {min(read & self._rebound)} change")
        outer, found = self.path.steps, []

        def visit(level: int, source: Value) -> None:
            clause, around = node.generators[level], self.path.steps
            for steps, item in entries(
                self.path, source, getattr(clause.target, "id", "i"), self.unroll
            ):
                self.path.steps = around + steps
                self.assign(clause.target, item)
                for condition in clause.ifs:
                    test = self.path.simplified(self.test(condition))
                    if test == FALSE:
                        break
                    self.path.steps += () if test == TRUE else (test,)
                else:
                    if level + 1 < len(node.generators):
                        visit(level + 1, self.value(node.generators[level + 1].iter))
                    else:
                        found.append((self.path.steps[len(outer) :], self.value(node.elt)))
            self.path.steps = around

        first = self.value(
            node.generators[0].iter, at_once or not isinstance(node, ast.GeneratorExp)
        )
        saved = {name: self.locals[name] for name in own if name in self.locals}
        self.locals.update(dict.fromkeys(own, Unknown("may not have been assigned")))
        visit(0, first)
        for name in own:
            del self.locals[name]
        self.locals.update(saved)
        kinds = {ast.ListComp: "list", ast.SetComp: "set", ast.GeneratorExp: "iterator"}
        return self._collect(kinds[type(node)], found)

    def _first_decisive(self, either: bool, nodes: list[ast.expr]) -> Value:
        first = self.value(nodes[0])
        if len(nodes) == 1:
            return first
        test = self._truth(first)
        decides = test if either else not_(test)
        if isinstance(first, Term) and first.is_condition:
            first = TRUE if either else FALSE
        return self.path.either(
            decides, lambda: first, lambda: self._first_decisive(either, nodes[1:])
        )

    def _chain(self, left: Value, ops: list[ast.cmpop], nodes: list[ast.expr]) -> Value:
        right = self.value(nodes[0], at_once=True)
        holds = self.path.each(functools.partial(compare, self.path, ops[0]), left, right)
        if len(ops) == 1:
            return holds
        return self.path.either(
            holds, lambda: self._chain(right, ops[1:], nodes[1:]), lambda: FALSE
        )

    def _subscript(self, node: ast.Subscript) -> Value:
        container, index = self.value(node.value, at_once=True), node.slice

        def taken(items: Value, *where: Value) -> Value:
            lists = long_lists if is_long(self.path, items) else sequences
            take = lists.sliced if isinstance(index, ast.Slice) else lists.item_at
            return take(self.path, items, *where)

        if not isinstance(index, ast.Slice):
            return self.path.each(taken, container, self.value(index))
        ends = [end and self.value(end) for end in (index.lower, index.upper, index.step)]
        return self.path.each(taken, container, *ends)

    def _dict(self, node: ast.Dict) -> Table:
        pairs: dict[Value, Value] = {}
        for key, item in zip(node.keys, node.values):
            if key is None:
                raise Unsupported("** in a dict")
            lifted = self.value(key)
            natively(hash, [lifted], "a dict whose keys vary")
            if any(sequences.equal(self.path, lifted, other) != FALSE for other in pairs):
                raise Unsupported("a dict with a repeated key")
            pairs[lifted] = self.escaping(self.value(item))
        return Table(pairs.items())

    def _member(self, owner: Value, name: str) -> Value:
        if not isinstance(owner, types.ModuleType) or not hasattr(owner, name):
            raise Unsupported(f"the attribute {name}")
        member = getattr(owner, name)
        if not callable(member) and owner.__name__ not in ("math", "string"):
            raise Unsupported(f"{owner.__name__}.{name}")
        return lift(member)

    def _call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, at_once=True)
            if not isinstance(owner, types.ModuleType) and not node.keywords:
                method = functools.partial(call_method, self.path, node.func.attr)
                return self.path.each(method, owner, *map(self.value, node.args))
            function = self._member(owner, node.func.attr)
        else:
            function = self.value(node.func)
        found = self._spread(node.args, at_once=any(function is eager for eager in EAGER))
        if function is grundy.split and not node.keywords:
            return Wrapped("split", self._collect("tuple", found))
        named = {keyword.arg or "**": self.value(keyword.value) for keyword in node.keywords}
        if "**" in named or any(steps for steps, _ in found):
            raise Unsupported("a call with a varying number of arguments")
        return self.path.each(
            lambda f: self._apply(f, [item for _, item in found], named), function
        )

    def _apply(self, function: Value, given: list[Value], named: Locals) -> Value:
        if function is functools.reduce and len(given) in (2, 3) and not named:
            if given[0] is operator.xor and is_long(self.path, given[1]):
                return folds.reduced(self.path, *given[1:])
            items = [*given[2:], *plain_items(self.path, given[1])]
            if items:
                return functools.reduce(lambda a, b: self._apply(given[0], [a, b], {}), items)
        if function is print and named.keys() <= {"sep", "end", "flush"}:
            return None
        if self._module.definition(getattr(function, "__wrapped__", function)):
            return self._caller.call(self._module, function, given, named)
        return call_library(self.path, function, given, named)

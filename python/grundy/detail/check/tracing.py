"""A copy of the rules' functions that notes how near each condition comes to its boundary.

The copy only guides the choice of positions, and shows that a call is cheap enough to make. What a
position's moves are is always asked of the rules as they were written.
"""

from __future__ import annotations

import ast
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from types import CodeType, FunctionType

from grundy.detail.rules.errors import Interrupted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any

_HOOK = "_grundy_"
_METHODS = {ast.In: "look_in", ast.NotIn: "look_in", ast.Eq: "equate", ast.NotEq: "equate"}
_MAX_EXPONENT = 4096
_CONTAINERS = (set, frozenset, dict, tuple, list)
_CACHED = type(lru_cache(None)(len))


class TooCostly(Interrupted):
    """A call ran out of steps. As an interruption, it passes through the rules."""


class Trace:
    """What one call has done. A site is a condition, a loop or a choice such as `min`.

    distances: for each site that compares integers, the differences that it has seen.
    outcomes:  pairs of any other site and a way that it went.
    """

    def __init__(self) -> None:
        self._held: dict[int, Any] = {}
        self._members: dict[int, tuple[object, list[int]]] = {}
        #: The sites that go another way at a difference of 0 than at any other.
        self.equalities: set[object] = set()
        self.begin(0)

    def begin(self, steps: int) -> None:
        """Starts afresh. After `steps` conditions and turns of loops, TooCostly is raised."""
        self.steps_left = steps
        self.distances: defaultdict[object, set[int]] = defaultdict(set)
        self.outcomes: set[tuple[object, int]] = set()

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooCostly

    def hold(self, site: int, value: Any) -> Any:
        self._held[site] = value
        return value

    def compare(self, site: int, right: Any) -> Any:
        """The right side of a comparison, which is also the left of the next in a chain."""
        self._held[site + 1] = right
        self._difference(site, self._held.get(site), right)
        self.spend(1)
        return right

    def equate(self, site: int, right: Any) -> Any:
        self.equalities.add(site)
        return self.compare(site, right)

    def look_in(self, site: int, container: Any) -> Any:
        self._held[site + 1] = container
        self._membership(site, self._held.get(site), container)
        return container

    def look_for(self, site: int, key: Any) -> Any:
        self._membership(site, key, self._held.get(site))
        return key

    def test(self, site: int, value: Any) -> Any:
        if type(value) is int:
            self.distances[site].add(value)
            self.equalities.add(site)
        elif value is None or isinstance(value, (bool, str, *_CONTAINERS)):
            self.outcomes.add((site, bool(value)))
        self.spend(1)
        return value

    def loop(self, site: int, items: Iterable[Any]) -> Iterator[Any]:
        turns = 0
        for item in items:
            turns += 1
            self.spend(1)
            yield item
        self.outcomes.add((site, min(turns, 2)))

    def whole_range(self, _site: int, numbers: Any) -> Any:
        """A range that may be read where no step is counted."""
        if isinstance(numbers, range):
            self.spend(max(0, (numbers.stop - numbers.start) // numbers.step))
        return numbers

    def exponent(self, _site: int, value: Any) -> Any:
        if type(value) is int and value > _MAX_EXPONENT:
            raise TooCostly
        return value

    def _difference(self, site: object, left: Any, right: Any) -> None:
        if type(left) is int and type(right) is int:
            self.distances[site].add(left - right)
        elif type(left) is tuple and type(right) is tuple and len(left) == len(right) <= 4:
            for index, pair in enumerate(zip(left, right)):
                self._difference((site, index), *pair)
                if type(pair[0]) is not int or pair[0] != pair[1]:
                    break
        elif type(left) is str and type(right) is str:
            self.outcomes.add((site, (left > right) - (left < right)))

    def _membership(self, site: int, key: Any, container: Any) -> None:
        self.spend(1)
        if type(key) is not int:
            return
        if isinstance(container, range):
            self.distances[site, "start"].add(key - container.start)
            self.distances[site, "stop"].add(key - container.stop)
        elif isinstance(container, _CONTAINERS):
            self.equalities.add(site)
            members = self._integers_in(container)
            place = bisect_left(members, key)
            if near := members[max(place - 1, 0) : place + 1]:
                self.distances[site].add(min((key - member for member in near), key=abs))

    def _integers_in(self, container: Any) -> list[int]:
        if id(container) in self._members:
            return self._members[id(container)][1]
        members = sorted(item for item in container if type(item) is int)
        if len(container) > 16:  # kept alive, so that its id stays its own
            self._members[id(container)] = container, members
        return members


class _Instrumenter(ast.NodeTransformer):
    """Passes the values that decide each branch through a method of `Trace`."""

    def __init__(self) -> None:
        self._sites = 0
        self._counted: set[ast.expr] = set()  # ranges that are looped over, or looked in

    def _site(self, count: int = 1) -> int:
        self._sites += count + 1
        return self._sites - count

    @staticmethod
    def _through(method: str, site: int, value: ast.expr) -> ast.expr:
        call = ast.Call(ast.Name(_HOOK + method, ast.Load()), [ast.Constant(site), value], [])
        for node in (call, call.func, call.args[0]):
            ast.copy_location(node, value)
        return call

    def _tested(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.BoolOp):
            return value
        return self._through("test", self._site(), value)

    def visit(self, node: Any) -> Any:
        if isinstance(node, (ast.For, ast.comprehension)):
            self._counted.add(node.iter)
        elif isinstance(node, ast.Compare):
            self._counted.update(node.comparators)
        self.generic_visit(node)
        if isinstance(node, (ast.If, ast.IfExp, ast.While, ast.Assert)):
            node.test = self._tested(node.test)
        elif isinstance(node, ast.BoolOp):
            node.values = list(map(self._tested, node.values))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self._tested(node.operand)
        elif isinstance(node, (ast.For, ast.comprehension)):
            node.iter = self._through("loop", self._site(), node.iter)
            if isinstance(node, ast.comprehension):
                node.ifs = list(map(self._tested, node.ifs))
        elif isinstance(node, ast.Compare):
            self._comparison(node)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Pow, ast.LShift)):
            node.right = self._through("exponent", 0, node.right)
        elif isinstance(node, ast.Call):
            return self._call(node)
        return node

    def _comparison(self, node: ast.Compare) -> None:
        site = self._site(len(node.ops))
        node.left = self._through("hold", site, node.left)
        for index, op in enumerate(node.ops):
            method = _METHODS.get(type(op), "compare")
            node.comparators[index] = self._through(method, site + index, node.comparators[index])

    def _call(self, node: ast.Call) -> ast.expr:
        name, arguments = getattr(node.func, "id", ""), node.args
        if not any(isinstance(argument, ast.Starred) for argument in arguments):
            if name in ("min", "max", "range") and len(arguments) >= 2:
                site = self._site()
                arguments[0] = self._through("hold", site, arguments[0])
                arguments[1] = self._through("compare", site, arguments[1])
            elif name in ("abs", "range") and len(arguments) == 1:
                arguments[0] = self._tested(arguments[0])
            elif isinstance(node.func, ast.Attribute) and node.func.attr == "get" and arguments:
                site = self._site()
                node.func.value = self._through("hold", site, node.func.value)
                arguments[0] = self._through("look_for", site, arguments[0])
        if name == "range" and node not in self._counted:
            return self._through("whole_range", 0, node)
        return node


def _identity(code: CodeType) -> tuple[object, ...]:
    return code.co_name, code.co_firstlineno, code.co_freevars, code.co_argcount


@lru_cache(32)
def _instrumented(source: str, path: str) -> dict[tuple[object, ...], CodeType]:
    pending = [compile(_Instrumenter().visit(ast.parse(source)), path, "exec", 0, True)]
    found = {}
    while pending:
        code = pending.pop()
        found[_identity(code)] = code
        pending += (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return found


def traced(namespace: Mapping[str, Any], source: str, path: str, trace: Trace) -> dict[str, Any]:
    """A copy of a module's globals, in which the functions of `source` report to `trace`.

    `source` must have been compiled under the name `path`. It is not run again.
    """
    codes = _instrumented(source, path)
    copy = dict(namespace)
    for method in "hold compare equate look_in look_for test loop whole_range exponent".split():
        copy[_HOOK + method] = getattr(trace, method)
    for name, value in namespace.items():
        plain = value.__wrapped__ if type(value) is _CACHED else value
        if not isinstance(plain, FunctionType) or plain.__code__.co_filename != path:
            continue
        if code := codes.get(_identity(plain.__code__)):
            function = FunctionType(code, copy, name, plain.__defaults__, plain.__closure__)
            function.__kwdefaults__ = plain.__kwdefaults__
            copy[name] = function if plain is value else lru_cache(None)(function)
    return copy

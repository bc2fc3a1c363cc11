"""Tables of a context's values, computed from its guarded moves with a bound on the work."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..guarded import Move
from ..terms import ONE, TRUE, Term, conjuncts, substitute, to_python, var
from .powers import is_power_of_two
from .proof_context import Node, ProofContext

LOSS, DRAW, WIN = 0, 1, 2
OUTCOMES = ("loss", "draw", "win")

Key = tuple[int, ...]
"""The index of a node in the context, then the values of its variables."""

_POSITION_COST = 6
_SUM_COST = 3


class OutOfWork(Exception):
    """The search has used up what it was allowed."""


class Search:
    """Grundy values if `grundy`, else LOSS, DRAW or WIN. The context has proved that play ends.

    `work` counts moves, roughly; `values` holds every position solved so far.
    """

    def __init__(self, context: ProofContext, grundy: bool, max_work: int) -> None:
        self.context = context
        self.grundy = grundy
        self.max_work = max_work
        self.work = 0
        self.values: dict[Key, int] = {}
        self._index = {node: index for index, node in enumerate(context.nodes)}
        self._expanders = [self._compile(node) for node in context.nodes]

    def key(self, node: Node, point: Iterable[int]) -> Key:
        return (self._index[node], *point)

    def expect(self, boxes: Iterable[Sequence[range]]) -> None:
        """Raises OutOfWork at once if the positions of `boxes` alone are too many."""
        sizes = (math.prod(max(axis.stop - axis.start, 0) for axis in box) for box in boxes)
        if sum(sizes) * _POSITION_COST > self.max_work:
            raise OutOfWork

    def value(self, key: Key) -> int:
        values = self.values
        stack = [key]
        while stack:
            top = stack.pop()
            if top in values:
                continue
            ended, plain, others = self._expanders[top[0]](*top[1:])
            self._spend(_POSITION_COST + _SUM_COST * len(others))
            try:
                values[top] = self._evaluate(plain, others) if ended is None else ended
            except KeyError:
                stack.append(top)
                stack += [
                    part for parts in (plain, *others) for part in parts if part not in values
                ]
        return values[key]

    def _evaluate(self, plain: list[Key], others: list[tuple[Key, ...]]) -> int:
        """`others` are sums under Grundy values, and extra turns under outcomes."""
        values = self.values
        seen = set(map(values.__getitem__, plain))
        if not self.grundy:
            best = {WIN - value for value in seen} | {values[part] for (part,) in others}
            return max(best, default=WIN if self.context.game.misere else LOSS)
        for parts in others:
            total = 0
            for part in parts:
                total ^= values[part]
            seen.add(total)
        mex = 0
        while mex in seen:
            mex += 1
        return mex

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self.max_work:
            raise OutOfWork

    def _span(self, low: int, high: int) -> range:
        self._spend(max(high - low + 1, 0))
        return range(low, high + 1)

    def _doublings(self, high: int) -> list[int]:
        return [1 << exponent for exponent in self._span(0, max(high, 0).bit_length() - 1)]

    def _compile(self, node: Node) -> Callable[..., tuple[int | None, list[Key], list[Any]]]:
        """A function from the variables to (result, plain options, other options)."""
        names = self.context.variables(node.form)
        slots = {name: var(f"v{index}") for index, name in enumerate(names)}
        lines = [f"def expand({', '.join(slot.name for slot in slots.values())}):"]
        for value, outcome in enumerate(OUTCOMES):
            test = to_python(substitute(self.context.ends_in(node, outcome), slots))
            lines.append(f" if {test}: return {value}, (), ()")
        lines.append(f" plain, others = [], []; spend({len(self.context.moves(node))})")
        for move in self.context.moves(node):
            lines += self._move_lines(node, move, slots)
        lines.append(" return None, plain, others")
        namespace: dict[str, Any] = {"span": self._span, "spend": self._spend, "isqrt": math.isqrt}
        namespace["doublings"] = self._doublings
        exec("\n".join(lines), namespace)
        expand: Callable[..., tuple[int | None, list[Key], list[Any]]] = namespace["expand"]
        return expand

    def _move_lines(self, node: Node, move: Move, variables: Mapping[str, Term]) -> list[str]:
        loops = move.scope.loops
        slots = {**variables, **{x.name: var(f"x{index}") for index, x in enumerate(loops)}}

        def text(term: Term) -> str:
            return to_python(substitute(term, slots))

        headers = [f"if {text(move.scope.guard)}:"]
        for loop in loops:
            doubles = loop.low == ONE and is_power_of_two(loop.name) in conjuncts(loop.guard)
            numbers = "doublings(" if doubles else f"span({text(loop.low)}, "
            headers.append(f"for {slots[loop.name]} in {numbers}{text(loop.high)}):")
            if loop.guard != TRUE:
                headers.append(f"if {text(loop.guard)}:")
        keys = []
        for part in move.parts:
            terms = (
                *self.context.game.bind(part).values(),
                *map(var, self.context.game.parameters),
            )
            index = self._index[self.context.after(node, move, part)]
            keys.append(f"({index}, {', '.join(map(text, terms))})")
        if move.copies:
            odd = (f"*[{key}] * ({text(count % 2)}), " for key, count in zip(keys, move.copies))
            headers.append(f"others.append(({''.join(odd)}))")
        elif len(keys) == 1 and not move.again:
            headers.append(f"plain.append({keys[0]})")
        else:
            headers.append(f"others.append(({''.join(key + ', ' for key in keys)}))")
        return [" " * depth + line for depth, line in enumerate(headers, 1)]

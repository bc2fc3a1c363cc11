"""Lets a loop over a set take all of its turns before it leaves.

CPython walks a set in another order, so it may raise, or never come back, on an item that native
code would skip by leaving early. Turns that commute change nothing once one of them leaves (see
order.py). So the loop can note how it is to leave, go through the other items, and leave then.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from grundy.detail.compile.flow import Dead, Flow
from grundy.detail.compile.tree import Block, Exit, Expr, Statement, boolean
from grundy.detail.compile.types import INT, NONE


class LateExits:
    """The exits of one loop. They wait only where `unordered` holds at run time."""

    def __init__(self, flow: Flow, unordered: Expr) -> None:
        self._flow = flow
        self._unordered = unordered
        self._exits: list[Exit] = []
        self._chosen: Expr | None = None  # the number of the exit to take, from 1

    def turn(self, run: Callable[[], object]) -> None:
        """Runs one turn. If it can fail, its exits only end the turn."""
        flow, ends = self._flow, True
        block, reaching = flow.block, dict(flow.reaching)
        first, begin, hazards = len(block.statements), len(flow.effects), flow.hazards
        try:
            run()
        except Dead:
            ends = False
        count = len(self._exits)
        if flow.hazards > hazards and self._unordered.constant is not False:
            own = {effect.target for effect in flow.effects[begin:] if effect.kind == "label"}
            end = flow.name("skipped")
            block.statements[first:] = self._delayed(block.statements[first:], own, end)
            if len(self._exits) > count:
                flow.do(f"{end}:")
        if not ends:
            flow.resume(reaching if len(self._exits) > count else None)

    def _delayed(
        self, statements: Sequence[Statement], own: set[object], end: str
    ) -> Iterator[Statement]:
        for statement in statements:
            if isinstance(statement, Block):
                statement.statements = list(self._delayed(statement.statements, own, end))
            elif isinstance(statement, Exit) and statement.label not in own:
                self._chosen = self._chosen or self._flow.declare(INT, "way")
                self._exits.append(statement)
                waiting = Block(f"if ({self._unordered})")
                waiting.statements.append(Expr(NONE, f"{self._chosen} = {len(self._exits)}"))
                waiting.statements.append(Expr(NONE, f"goto {end}"))
                yield waiting
            yield statement

    def finish(self, block: Block, first: int) -> None:
        """Completes the loop, whose statements are those of `block` from `first` on."""
        if self._chosen is not None:
            block.statements.insert(first, Expr(NONE, f"{self._chosen} = 0"))
        for number, statement in enumerate(self._exits, 1):
            leaving = Block(f"if ({self._chosen} == {number})")
            leaving.statements.append(statement)
            block.statements.append(leaving)


@contextmanager
def late_exits(flow: Flow, unordered: Expr | bool = True) -> Iterator[LateExits]:
    """Goes around a loop, which passes each of its turns to `turn`."""
    exits = LateExits(flow, unordered if isinstance(unordered, Expr) else boolean(unordered))
    block, first = flow.block, len(flow.block.statements)
    try:
        yield exits
    finally:
        exits.finish(block, first)

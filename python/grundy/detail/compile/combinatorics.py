"""The parts of itertools that take several iterables, or that may be given a set."""

from __future__ import annotations

from grundy.detail.compile.exits import late_exits
from grundy.detail.compile.frames import Body, Group, Spread, Stream
from grundy.detail.compile.intrinsics import Intrinsics
from grundy.detail.compile.order import Span, independent
from grundy.detail.compile.tree import NOTHING, Expr, Record, integer


class Combinatorics(Intrinsics):
    def itertools_chain(self, /, *sources: Expr) -> Expr:
        held = [self.keep(source) for source in sources]

        def run(body: Body) -> None:
            for source in held:
                if isinstance(source, Spread):
                    self.iterate(source.items, lambda inner: self.iterate(inner, body))
                else:
                    self.iterate(source, body)

        return Stream(run)

    def itertools_product(self, /, *sources: Expr, repeat: Expr | None = None) -> Expr:
        times = 1 if repeat is None else repeat.constant
        fixed = isinstance(times, int) and 0 <= times * len(sources) <= 4
        if not (isinstance(times, int) and fixed) or any(isinstance(s, Spread) for s in sources):
            pools = [s if isinstance(s, Spread) else self.ordered_items(s) for s in sources]
            return self.library("product_of", self.spread(pools), repeat or integer(1))
        held = [self.keep(self.tuple_of(s) if s.kind != "range" else s) for s in sources] * times

        def run(body: Body, chosen: list[Expr]) -> None:
            if len(chosen) == len(held):
                body(Record(chosen))
            else:
                self.iterate(held[len(chosen)], lambda item: run(body, [*chosen, self.keep(item)]))

        return Stream(lambda body: run(body, []))

    def _shuffled(self, source: Expr, each: bool) -> Stream:
        """`source` in an order that is not CPython's; with `each`, so are the tuples in it."""

        def run(body: Body) -> None:
            def visit(item: Expr) -> None:
                exits.turn(lambda: body(self.unordered(self.view(item)) if each else item))

            begin = len(self.effects)
            with late_exits(self) as exits:
                self.iterate(source, visit)
            self.set_loops.append(Span(begin, len(self.effects), self.line))

        return Stream(run)

    def itertools_combinations(self, iterable: Expr, r: Expr) -> Expr:
        pool, unordered = self.items(iterable)
        if r.constant == 2:
            found = self.library("pairs_of", pool)
        else:
            found = self.library("selections", pool, r, integer(1))
        return self._shuffled(found, each=True) if unordered else found

    def itertools_permutations(self, iterable: Expr, r: Expr = NOTHING) -> Expr:
        pool, unordered = self.items(iterable)
        found = self.library("arrangements", pool, self.size(pool) if r.kind == "none" else r)
        return self._shuffled(found, each=False) if unordered else found

    def itertools_groupby(self, iterable: Expr, key: Expr = NOTHING) -> Expr:
        """Requires a source that cannot change, as it is read to its end at once."""
        cell = iterable.type.cell
        if isinstance(iterable, Stream) or (cell is not None and "mutated" in cell.root().facts):
            self.refuse("groupby() of a generator or of a list that changes")
        runs = self.library("runs_of", iterable, key)

        def walk(body: Body) -> None:
            begin = len(self.effects)

            def visit(run: Expr) -> None:
                middle, (name, items) = len(self.effects), self.fields(run)
                try:
                    body(Group([name, self.once(self.builtins_iter(items))]))
                finally:
                    if not independent(self.effects[begin:middle], self.effects[middle:]):
                        self.refuse(
                            "groupby() with a key that shares changing values with its loop"
                        )

            self.iterate(runs, visit)

        return Stream(walk)

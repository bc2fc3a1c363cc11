"""The C++ text that solves a plan's positions in a given order.

An order is a matrix. Row i gives a cell's i-th coordinate from the plan's variables, and cells are
solved in lexicographic order. Every row but the first is plus or minus one variable, and in the
first the remaining variable has the coefficient 1 or -1.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

from grundy.detail.law.guarded import Loop
from grundy.detail.law.terms import FALSE, TRUE, ZERO, Term, and_, conjuncts, const, substitute, var

from .expressions import Writer
from .plan import Plan, unpacked
from .shapes import Move, is_line, keeps_offsets, runs_of, slope

Order = Sequence[Sequence[int]]

_RUNTIME = "job arithmetic arrays value_set window slab planes block pairs cell sweep".split()
_LOW, _HIGH = var("#low"), var("#high")
_COORDINATE_BOUND = 1 << 31  # as in runtime/job.hpp


def _runtime(name: str) -> str:
    path = os.path.join(os.path.dirname(__file__), "runtime", name + ".hpp")
    with open(path, encoding="utf-8") as file:
        return "".join(line for line in file if not line.startswith(("#include", "#pragma once")))


def _combination(coefficients: Sequence[int], terms: Sequence[Term]) -> Term:
    total = ZERO
    for coefficient, term in zip(coefficients, terms):
        if coefficient:
            total = total + coefficient * term if coefficient > 0 else total - -coefficient * term
    return total


def _inverse(order: Order) -> list[list[int]]:
    """For each variable, its coefficients over the coordinates."""
    size = len(order)
    plain = [[0, *(row[number] for row in order[1:])] for number in range(size)]
    (replaced,) = (number for number in range(size) if not any(plain[number]))
    others = [-sum(c * row[axis] for c, row in zip(order[0], plain)) for axis in range(1, size)]
    plain[replaced] = [order[0][replaced] * c for c in (1, *others)]
    return plain


def _block(head: str, body: Sequence[str], end: str = "}") -> list[str]:
    return [f"{head} {{".lstrip(), *("    " + line for line in body), end]


class _Emitter:
    def __init__(self, plan: Plan, order: Order) -> None:
        self.plan, self.order = plan, order
        self.writer = Writer()
        self.inverse = _inverse(order)
        self.inward = {name: row[-1] for name, row in zip(plan.variables, self.inverse)}
        self.lines = 0
        self.slabs: list[str] = []  # what is done once for each row
        self.loops: list[str] = []  # the text of each struct that sweep.hpp calls a Loop
        self.prologue = list(self._prologue())

    def source(self) -> str:
        opening = [*self.prologue, "bool& failed = cell.failed;"]
        visit = list(opening)
        for fault in self.plan.faults:
            visit += self._scoped(fault, fault.scope.loops, ["return cell.fail();"])
        for sign, condition in enumerate(self.plan.endings, -1):
            if condition != FALSE:
                visit.append(f"if ({self.writer.text(condition)}) return cell.end({sign});")
        for move in self.plan.moves:
            visit += self._move(move)
        share = [
            f"share_offsets<Loop{i}>(*this, cell, here, lanes);" for i in range(len(self.loops))
        ]
        rules = [
            f"Int parameters[{len(self.plan.parameters) + 1}];",
            *_block(
                "INLINE void visit(Cell& cell, const Point& here) const",
                ["const Rules& rules = *this;", *visit],
            ),
            *_block(
                "INLINE void begin_row(Cell& cell, const Point& here) const",
                ["const Rules& rules = *this;", *opening, *self.slabs],
            ),
            *_block(
                "INLINE void share(const Cell& cell, const Point& here, int lanes) const", share
            ),
        ]
        given = ", ".join(f"job->parameters[{i}]" for i in range(len(self.plan.parameters)))
        tables = [
            f"constexpr Int {name}[] = {{{', '.join(map(str, numbers))}}};"
            for numbers, name in self.writer.tables.items()
        ]
        entry = [f"return sweep(job, Rules{{{{{given}}}}}, begin, end);"]
        return "\n".join(
            [
                f"constexpr int axes = {len(self.order)}, line_count = {self.lines};",
                f"constexpr int offset_count = {len(self.loops)};",
                *map(_runtime, _RUNTIME),
                "namespace grundy::dense {",
                *tables,
                *self.loops,
                *_block("struct Rules", rules, "};"),
                *_block('extern "C" Int grundy_fill(Job* job, Int begin, Int end)', entry),
                "}  // namespace grundy::dense\n",
            ]
        )

    def _prologue(self) -> Iterator[str]:
        for name, row in zip(self.plan.variables, self.inverse):
            own = self.writer.declare(name, _COORDINATE_BOUND * sum(abs(c) for c in row))
            parts = [f"{c} * here[{axis}]".removeprefix("1 * ") for axis, c in enumerate(row) if c]
            yield f"const Int {own} = {' + '.join(parts)};"
        for number, name in enumerate(self.plan.parameters):
            own = self.writer.declare(name, _COORDINATE_BOUND)
            yield f"const Int {own} = rules.parameters[{number}];"

    def _point(self, part: Sequence[Term]) -> str:
        coordinates = (self.writer.text(_combination(row, part)) for row in self.order)
        return f"Point{{{{{', '.join(coordinates)}}}}}"

    def _if(self, condition: Term, body: list[str]) -> list[str]:
        return body if condition == TRUE else _block(f"if ({self.writer.text(condition)})", body)

    def _declare(self, move: Move) -> None:
        for loop in move.scope.loops:
            bound = max(self.writer.bounded(end)[1] for end in (loop.low, loop.high))
            self.writer.declare(loop.name, bound)

    def _scoped(self, move: Move, loops: tuple[Loop, ...], body: list[str]) -> list[str]:
        """`body` under the move's guard and `loops`."""
        self._declare(move)
        text = self.writer.text
        for loop in reversed(loops):
            own = text(var(loop.name))
            head = f"for (Int {own} = {text(loop.low)}, last = {text(loop.high)}; "
            head += f"{own} <= last && cell.continues({own}); ++{own})"
            body = _block(head, self._if(loop.guard, body))
        return self._if(move.scope.guard, body)

    def _move(self, move: Move) -> list[str]:
        self._declare(move)
        if (steps := runs_of(move)) is not None:
            return self._line(move, steps[0]) if is_line(move) else self._runs(move, steps)
        if keeps_offsets(move, self.plan.variables, self.inward):
            self.loops.append("\n".join(self._offsets(move)))
            call = f"cell.offsets<Loop{len(self.loops) - 1}>(rules, here);"
            return self._if(move.scope.guard, [call])
        method = "move_again" if move.again else "move"
        call = f"cell.{method}({', '.join(map(self._point, move.parts))});"
        return self._scoped(move, move.scope.loops, [call])

    def _at_once(self, move: Move, call: str) -> list[str]:
        """`call` in place of the innermost loop, where that is not empty."""
        loop, text = move.scope.loops[-1], self.writer.text
        ends = f"{text(_LOW)} = {text(loop.low)}, {text(_HIGH)} = {text(loop.high)}"
        body = _block(f"if (const Int {ends}; {text(_LOW <= _HIGH)})", [call])
        return self._scoped(move, move.scope.loops[:-1], body)

    def _run(self, move: Move, part: Sequence[Term], step: Sequence[int], forwards: bool) -> str:
        """The first point of a part, its last and their step, over the innermost loop."""
        name = move.scope.loops[-1].name
        for end in (_LOW, _HIGH):
            self.writer.declare(end.name, self.writer.bounded(var(name))[1])
        ends = (_LOW, _HIGH) if forwards else (_HIGH, _LOW)
        points = [[substitute(term, {name: end}) for term in part] for end in ends]
        return ", ".join(map(self._point, (*points, [const(c if forwards else -c) for c in step])))

    def _count(self) -> str:
        return f"{self.writer.text(_HIGH)} - {self.writer.text(_LOW)} + 1"

    def _runs(self, move: Move, steps: list[tuple[int, ...]]) -> list[str]:
        runs = [f"cell.run({self._run(move, *each, True)})" for each in zip(move.parts, steps)]
        method = "splits" if len(runs) == 2 else "along"
        return self._at_once(move, f"cell.{method}({self._count()}, {', '.join(runs)});")

    def _line(self, move: Move, step: Sequence[int]) -> list[str]:
        (part,), (loop,), number = move.parts, move.scope.loops, self.lines
        self.lines += 1
        by = [sum(c * d for c, d in zip(row, step)) for row in self.order]
        axis = next(axis for axis, c in enumerate(by) if c)
        run = self._run(move, part, step, by[axis] > 0)
        arguments = f"<{number}, {axis}>({self._count()}, {run});"
        alone = self._at_once(move, "cell.line_of" + arguments)
        *outer, inner = (_combination(row, part) for row in self.order)
        shared = (move.scope.guard, loop.low, loop.high, *outer)
        if by[-1] != 0 or any(slope(term, self.inward) != 0 for term in shared):
            return alone
        self.slabs += ["failed = false;", *self._at_once(move, "cell.slab_of" + arguments)]
        column = self.writer.text(substitute(inner, {loop.name: 0}))
        return [
            f"if (cell.has_slab({number})) cell.column({number}, {column});",
            *_block("else", alone),
        ]

    def _offsets(self, move: Move) -> list[str]:
        (loop,), text = move.scope.loops, self.writer.text
        conditions = conjuncts(and_(move.scope.guard, loop.guard))
        bits = [f"unsigned{{{text(c)}}} << {bit}" for bit, c in enumerate(conditions)]

        def member(head: str, turn: bool, value: str) -> list[str]:
            middle = f"Int {text(var(loop.name))}, " if turn else ""
            head = (
                f"static INLINE {head}(const Rules& rules, const Point& here, {middle}bool& failed)"
            )
            return ["template <class Rules>", *_block(head, [*self.prologue, f"return {value};"])]

        members = [
            f"static constexpr int number = {len(self.loops)};",
            f"static constexpr unsigned always = {(1 << len(conditions)) - 1};",
            *member("Range range", False, f"{{{text(loop.low)}, {text(loop.high)}}}"),
            *member("unsigned holds", True, " | ".join(bits) or "0"),
            *member("Point target", True, self._point(move.parts[0])),
        ]
        return _block(f"struct Loop{len(self.loops)}", members, "};")


def source(packed: dict[str, Any], order: Order) -> str:
    """All but the definitions that runtime/arrays.hpp asks of the command."""
    return _Emitter(unpacked(packed), order).source()

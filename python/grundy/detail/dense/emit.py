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
from .shapes import Move, is_line, keeps_offsets, runs_of

Order = Sequence[Sequence[int]]

_RUNTIME = ("job", "arithmetic", "arrays", "window", "block", "cell", "sweep")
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
        self.loops: list[str] = []  # the text of each struct that sweep.hpp calls a Loop
        self.prologue = list(self._prologue())

    def source(self) -> str:
        visit = [*self.prologue, "bool& failed = cell.failed;"]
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
            return self._scoped(move, move.scope.loops[:-1], self._runs(move, steps))
        if keeps_offsets(move, self.plan.variables, self.inward):
            self.loops.append("\n".join(self._offsets(move)))
            call = f"cell.offsets<Loop{len(self.loops) - 1}>(rules, here);"
            return self._if(move.scope.guard, [call])
        method = "move_again" if move.again else "move"
        call = f"cell.{method}({', '.join(map(self._point, move.parts))});"
        return self._scoped(move, move.scope.loops, [call])

    def _runs(self, move: Move, steps: list[tuple[int, ...]]) -> list[str]:
        """The innermost loop as one call, which checks only the ends of each part's run."""
        loop = move.scope.loops[-1]
        low, high = var("#low"), var("#high")
        for end in (low, high):
            self.writer.declare(end.name, self.writer.bounded(var(loop.name))[1])
        first, last = self.writer.text(low), self.writer.text(high)

        def run(part: Sequence[Term], step: Sequence[int], ends: tuple[Term, Term]) -> str:
            points = [[substitute(term, {loop.name: end}) for term in part] for end in ends]
            return ", ".join(map(self._point, (*points, [const(c) for c in step])))

        count = f"{last} - {first} + 1"
        if is_line(move):
            by = [sum(c * d for c, d in zip(row, steps[0])) for row in self.order]
            axis = next(axis for axis, c in enumerate(by) if c)
            step = [d if by[axis] > 0 else -d for d in steps[0]]
            cells = run(move.parts[0], step, (low, high) if by[axis] > 0 else (high, low))
            call = f"cell.line_of<{self.lines}, {axis}>({count}, {cells});"
            self.lines += 1
        else:
            runs = (f"cell.run({run(*each, (low, high))})" for each in zip(move.parts, steps))
            call = f"cell.along({count}, {', '.join(runs)});"
        ends = f"{first} = {self.writer.text(loop.low)}, {last} = {self.writer.text(loop.high)}"
        return _block(f"if (const Int {ends}; {first} <= {last})", [call])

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

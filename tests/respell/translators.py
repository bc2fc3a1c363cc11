"""Compares each reading of a rules file with the naive solver's moves, in this process."""

from __future__ import annotations

import contextlib
import ctypes
import io
import os
import re
import subprocess
from pathlib import Path

from compile.twin import GaveUp, Native

from grundy.detail.compile.translate import source_of
from grundy.detail.compile.tree import Refusal
from grundy.detail.dense import plan as plans
from grundy.detail.law.guarded import Unsupported, evaluate_position, form_of, values_of
from grundy.detail.law.heap.shape import recognise
from grundy.detail.law.lower import lower
from grundy.detail.law.terms import FUNCTIONS, evaluate
from grundy.detail.rules import session

_LARGEST_HEAP = 3000


class Reading:
    """A case whose files are in `folder`, opened as the command opens it.

    Each check tells whether its translator took the rules, and asserts that it read them rightly.
    """

    def __init__(self, case, folder):
        self.case, self.spelling = case, case.spelling
        self.handle = session.open_game(str(Path(folder) / case.rules), case.parameters, False)[0]
        self.game = session.game(self.handle)
        self.views = {position: case.view(position) for position in case.positions()}
        self.starts = list(map(self.spelling.arguments, self.views))
        self.parameters = case.solver.parameters

    def close(self):
        session.close_game(self.handle)

    def _options(self, options):
        return {tuple(sorted(map(self.spelling.position, parts))) for parts in options}

    def _compare(self, what, view_of):
        for position, view in self.views.items():
            found = view_of(self.spelling.arguments(position))
            assert found == view, f"{what} at {position}: {found}, not {view}"

    def cpython(self):
        def view_of(arguments):
            if result := self.game.result(arguments):
                return result, []
            sides = (self.game.options(arguments, player) for player in self.case.players)
            return None, [self._options(parts for parts, _, _ in side) for side in sides]

        self._compare("CPython", view_of)
        return True

    def guarded_moves(self):
        try:
            with _no_fault():
                lowered = lower(self.game, self.starts, self.parameters)
        except Unsupported:
            return False

        def view_of(arguments):
            state = lowered.states[form_of(arguments, lowered.names)]
            values = {**self.parameters, **values_of(arguments, lowered.names)}
            for each in state.obligations:
                assert all(evaluate(each.holds, p) for p in each.scope.points(values)), each.reason
            for result, when in state.results.items():
                if evaluate(when, values):
                    return result, []
            return None, [
                self._options(
                    [evaluate_position(part, point) for part in move.parts]
                    for move in (state.left, state.right)[player]
                    for point in move.scope.points(values)
                )
                for player in self.case.players
            ]

        self._compare("guarded moves", view_of)
        return True

    def heap_shape(self):
        game = self.case.game
        if len(game.names) > 1 or self.spelling.shape == "row" or game.right or game.results:
            return False
        with _no_fault():
            shape = recognise(self.game)
        if shape is None:
            return False
        for (heap,), (_, (options, *_)) in self.views.items():
            if heap <= _LARGEST_HEAP or not shape.sequences:
                try:
                    found = _shape_options(shape, heap)
                except Unsupported:
                    return False
                wanted = {tuple(size for (size,) in option if size) for option in options}
                assert found == wanted, f"heap shape at {heap}: {found}, not {wanted}"
        return True

    def array_plan(self):
        with _no_fault():
            packed = plans.make(self.handle, self.starts, list(self.parameters))
        if isinstance(packed, str):
            return False
        plan, forms, solver = plans.unpacked(packed), packed["forms"], self.case.solver
        names = self.game.file.position_names

        def position_of(cell):
            return _filled(forms[cell.get(plans.FORM, 0)], [cell[name] for name in plan.variables])

        for position, (result, sides) in self.views.items():
            arguments = self.spelling.arguments(position)
            cell = {**dict.fromkeys(plan.variables, 0), **values_of(arguments, names)}
            cells = ({**cell, plans.FORM: number} for number in range(len(forms)))
            cell = next(each for each in cells if repr(position_of(each)) == repr(arguments))
            for mover in range(1 + (plans.MOVER in plan.variables)):
                values = {**self.parameters, **cell, plans.MOVER: mover}
                assert not any(_points(f.scope, values) for f in plan.faults), "the plan raises"
                ends = [
                    w
                    for w, end in zip(("loss", "draw", "win"), plan.endings)
                    if _value(end, values)
                ]
                assert ends == [solver.final_outcome(position, mover)] * bool(result), position
                if not result:
                    options = [
                        [
                            {n: _value(t, point) for n, t in zip(plan.variables, part)}
                            for part in move.parts
                        ]
                        for move in plan.moves
                        for point in _points(move.scope, values)
                    ]
                    assert all(c.get(plans.MOVER, 1 - mover) != mover for o in options for c in o)
                    found = self._options(map(position_of, option) for option in options)
                    wanted = sides[mover % len(sides)]
                    assert found == wanted, f"array plan at {position}: {found}, not {wanted}"
        return True

    def generator_source(self):
        try:
            return source_of(self.game, self.starts)
        except Refusal:
            return None

    def generator(self, entry):
        """Checks the entry point that `compiled_together` made of `generator_source`."""
        twin = Native(entry, self.game, self.starts)

        def view_of(arguments):
            if self.views[self.spelling.position(arguments)][0]:
                return twin.native(arguments, 0)[0], []
            sides = [twin.native(arguments, player) for player in self.case.players]
            return sides[0][0], [self._options(parts for parts, _, _ in side[2]) for side in sides]

        try:
            self._compare("the compiled generator", view_of)
        except GaveUp as reason:
            assert str(reason) != "raises", "only the compiled generator raises"
            return False
        return True


def assert_no_fault(messages):
    """grundy's own check speaks of a fault when it catches a wrong translation."""
    assert not re.search(r"\bfault", messages), messages


@contextlib.contextmanager
def _no_fault():
    said = io.StringIO()
    try:
        with contextlib.redirect_stderr(said):
            yield
    finally:
        assert_no_fault(said.getvalue())


def _shape_options(shape, heap):
    def takes(runs, most):
        return [
            t
            for low, high in runs
            for t in range(low, min(most, most if high is None else high) + 1)
        ]

    listed = [sequence.up_to(heap) for sequence in shape.sequences]
    empties = any(low <= heap and (high is None or heap <= high) for low, high in shape.none)
    found = {()} if empties or any(heap in none for none, _ in listed) else set()
    ones = takes(shape.one, heap - 1) + [take for _, one in listed for take in one if take < heap]
    found |= {(heap - take,) for take in ones}
    for rest in (heap - take for take in takes(shape.two, heap - 2)):
        found |= {(cut, rest - cut) for cut in range(1, (rest - shape.unequal) // 2 + 1)}
    return found


def _filled(form, numbers):
    if isinstance(form, tuple):
        return tuple(_filled(item, numbers) for item in form)
    return numbers[form] if type(form) is int else form


def _value(term, values):
    """A plan's terms may also pick from a table."""
    op, args = term.op, term.args
    if not args:
        return evaluate(term, values)
    if op in ("pick", "if"):
        first = _value(args[0], values)
        return _value(args[1 + (first if op == "pick" else not first)], values)
    operands = (_value(arg, values) for arg in args)
    if op in ("and", "or", "not"):
        return all(operands) if op == "and" else any(operands) == (op == "or")
    return FUNCTIONS[op](*operands)


def _points(scope, values):
    points = [values] if _value(scope.guard, values) else []
    for name, low, high, guard in scope.loops:
        points = [
            {**p, name: i} for p in points for i in range(_value(low, p), _value(high, p) + 1)
        ]
        points = [point for point in points if _value(guard, point)]
    return points


def compiled_together(sources, path):
    """The entry point of each source's twin, from one library that has one copy of the runtime."""
    opening = "namespace grundy::native {"
    twin = (Path(__file__).parent.parent / "compile/twin.hpp").read_text()
    includes, _, twin = twin.replace("#pragma once", "").partition(opening)
    text = [sources[0].rpartition(opening)[0], includes]
    for number, source in enumerate(sources):
        own = f"namespace grundy::native::game{number} {{"
        body = own + source.rpartition(opening)[2] + own + twin
        text.append(body.replace("grundy_run", f"run{number}").replace("twin_run", f"twin{number}"))
    path.with_suffix(".cpp").write_text("\n".join(text))
    flags = "-std=c++17 -O0 -w -pipe -fPIC -shared -fvisibility=hidden".split()
    command = [*os.environ.get("CXX", "c++").split(), *flags, path.with_suffix(".cpp"), "-o", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:2000]
    library = ctypes.CDLL(str(path))
    return [getattr(library, f"twin{number}") for number in range(len(sources))]

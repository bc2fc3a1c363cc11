"""Compares each reading of a rules file with the naive solver's moves."""

from __future__ import annotations

import contextlib
import ctypes
import io
import os
import re
import subprocess
from pathlib import Path

from compile.twin import RUNTIME, GaveUp, Native
from respell.reader import read_heaps, read_plan

from grundy.detail.compile.translate import source_of
from grundy.detail.compile.tree import Refusal
from grundy.detail.lower.execution import lower
from grundy.detail.lower.guarded import Unsupported, evaluate_position, form_of, values_of
from grundy.detail.lower.terms import evaluate
from grundy.detail.rules import session


class Reading:
    """A case whose files are in `folder`, opened as the command opens it.

    Each check tells whether its translator took the rules, and asserts that it read them rightly.
    """

    def __init__(self, case, folder):
        self.case, self.spelling = case, case.spelling
        self.path = Path(folder) / case.rules
        self.handle = session.open_game(str(self.path), case.parameters, False)[0]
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
        shape = read_heaps(self.path, self.case.parameters, (heap for (heap,) in self.views))
        if shape is None:
            return False
        for heap, found in shape.options.items():
            _, (options, *_) = self.views[(heap,)]
            wanted = {tuple(size for (size,) in option if size) for option in options}
            assert found == wanted, f"heap shape at {heap}: {found}, not {wanted}"
        return shape.is_complete

    def array_plan(self):
        plan = read_plan(self.path, self.case.parameters, self.starts, self.parameters)
        if plan is None:
            return False
        for (position, (result, sides)), listings in zip(self.views.items(), plan):
            for mover, listing in enumerate(listings):
                assert listing, f"the plan raises at {position}"
                ending, options = listing
                assert ending == (result and self.case.solver.final_outcome(position, mover))
                if not result:
                    movers = {after for option in options for _, after in option}
                    assert movers <= {1 - mover if len(listings) == 2 else 0}
                    found = self._options([part for part, _ in option] for option in options)
                    wanted = sides[mover % len(sides)]
                    assert found == wanted, f"array plan at {position}: {found}, not {wanted}"
        return any(plan)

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
    flags = "-std=c++17 -O0 -w -pipe -fPIC -shared -fvisibility=hidden".split() + ["-I", RUNTIME]
    command = [*os.environ.get("CXX", "c++").split(), *flags, path.with_suffix(".cpp"), "-o", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[:2000]
    library = ctypes.CDLL(str(path))
    return [getattr(library, f"twin{number}") for number in range(len(sources))]

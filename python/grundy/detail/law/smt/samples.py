"""Positions and moves met in random play. They suggest what to prove, and prove nothing."""

from __future__ import annotations

import random
from collections.abc import Iterator

from ..guarded import GuardedGame, Move, Position, State, Unsupported, form_of, integers
from ..terms import Term, and_, not_, or_
from .setting import Setting
from .total import compiled

_WALKS = 400
_STEPS = 5
_LARGEST = 1 << 256

# The values of the parameters, then of a state's variables, then perhaps of further variables.
Sample = tuple[int, ...]


def playing(state: State) -> Term:
    return not_(or_(*state.results.values()))


class Step:
    """A move of `state`, compiled. `names` are the variables before its loops'."""

    def __init__(self, game: GuardedGame, state: State, move: Move, names: tuple[str, ...]) -> None:
        self.state, self.move, self.names = state, move, names
        self.condition = and_(playing(state), move.scope.condition)
        self.all_names = (*names, *(loop.name for loop in move.scope.loops))
        self.forms = [form_of(part, game.names) for part in move.parts]
        self.bindings = [game.bind(part) for part in move.parts]
        self.seen: list[Sample] = []
        self._guard = compiled(and_(playing(state), move.scope.guard), names)
        self._parts = [compiled(list(integers(part)), self.all_names) for part in move.parts]
        self._loops = [
            (
                compiled((loop.low, loop.high), self.all_names[:end]),
                compiled(loop.guard, self.all_names[: end + 1]),
            )
            for end, loop in enumerate(move.scope.loops, len(names))
        ]

    def pick(self, point: Sample, rng: random.Random) -> Sample | None:
        """`point` with random loop values that make a move, if luck finds some."""
        if not self._guard(*point):
            return None
        for ends, guard in self._loops:
            low, high = ends(*point)
            if low > high:
                return None
            tries = [
                rng.choice((low, high, rng.randint(low, high), rng.randint(low, high)))
                for _ in range(4)
            ]
            value = next((value for value in tries if guard(*point, value)), None)
            if value is None:
                return None
            point += (value,)
        return point

    def points(self, point: Sample, widest: int) -> Iterator[Sample]:
        """`point` with all further loop values. Raises OverflowError past `widest` of one loop."""
        level = len(point) - len(self.names)
        if not (self._loops[level - 1][1] if level else self._guard)(*point):
            return
        if level == len(self._loops):
            yield point
            return
        low, high = self._loops[level][0](*point)
        if high - low > widest:
            raise OverflowError
        for value in range(low, high + 1):
            yield from self.points((*point, value), widest)

    def targets(self, point: Sample) -> list[tuple[Position, Sample]]:
        parameters = point[: len(self.names) - len(self.state.variables)]
        return [(form, parameters + part(*point)) for form, part in zip(self.forms, self._parts)]


class Samples:
    """For each form: `names` of its samples' values, its `positions`, each player's `steps`."""

    def __init__(self, setting: Setting) -> None:
        game = setting.game
        self.rng = random.Random(1)
        self.names = {form: (*setting.parameters, *s.variables) for form, s in game.states.items()}
        self.positions: dict[Position, dict[Sample, None]] = {form: {} for form in game.states}
        self.steps: dict[Position, tuple[list[Step], list[Step]]] = {}
        for form, state in game.states.items():
            sides = (state.left, state.right) if game.partizan else (state.left,)
            steps = [[Step(game, state, move, self.names[form]) for move in side] for side in sides]
            self.steps[form] = (steps[0], steps[-1])
        self.starts: list[Sample] = []
        inside = compiled(setting.domain, setting.variables)
        parameters = [Term("var", name=name) for name in setting.parameters]
        openings = [
            (
                form_of(part, game.names),
                compiled((case.scope.guard, *parameters, *integers(part)), setting.variables),
            )
            for case in setting.start.cases
            for part in case.parts
        ]
        for _ in range(4 * _WALKS):
            point = tuple(setting.random_point(self.rng).values())
            if inside(*point):
                self.starts.append(point)
                for form, opening in openings:
                    applies, *first = opening(*point)
                    if applies:
                        self._walk(form, tuple(first))
            if len(self.starts) >= _WALKS:
                break
        if not self.starts:
            raise Unsupported("no point of the domain was found")

    def all_steps(self, form: Position | None = None) -> list[Step]:
        chosen = self.steps.values() if form is None else [self.steps[form]]
        return list(dict.fromkeys(step for left, right in chosen for step in left + right))

    def _walk(self, form: Position, point: Sample) -> None:
        for _ in range(_STEPS):
            self.positions[form][point] = None
            steps = self.all_steps(form)
            targets = []
            for step in self.rng.sample(steps, min(len(steps), 4)):
                move = step.pick(point, self.rng)
                if move is not None:
                    step.seen.append(move)
                    targets += step.targets(move)
            if not targets:
                return
            form, point = self.rng.choice(targets)
            if any(abs(value) > _LARGEST for value in point):
                return

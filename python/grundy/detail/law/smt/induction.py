"""The induction step: claimed values obey the rules' recurrence throughout the region."""

from __future__ import annotations

from ..terms import TRUE, Term, and_, const, or_, substitute, var, variables
from .obligations import NotProved, Obligations, spelled
from .progress import Progress
from .region import Region
from .samples import Sample, Samples, Step, playing
from .solver import size_of
from .total import compiled
from .values import TARGET, GrundyValues, Node, Values
from .witnesses import Uncovered, Witness, cover

_FIRST_SAMPLES = 160
_MAX_REPAIRS = 14
_NEIGHBOURS = 300
_LARGEST_WITH_NESTED_LOOPS = 100


def _primed(step: Step) -> Term:
    """That this move can be made, with loop variables of its own."""
    loops = step.move.scope.loops
    return substitute(step.condition, {loop.name: var(f"{loop.name}''") for loop in loops})


class Induction:
    """Without `progress`, the caller shows that all play ends."""

    def __init__(
        self,
        samples: Samples,
        region: Region,
        obligations: Obligations,
        values: Values,
        progress: Progress | None,
    ) -> None:
        self._samples, self._region, self._obligations = samples, region, obligations
        self._values, self._progress = values, progress

    def check_every_move(self, node: Node) -> None:
        values, inside = self._values, self._region[node.form]
        if isinstance(values, GrundyValues):
            natural = const(0) <= values.claimed[node]
            seen = self._samples.names[node.form], self._samples.positions[node.form]
            self._obligations.require(
                "natural", "no Grundy value is negative", inside, natural, *seen
            )
        for step in self._samples.steps[node.form][node.player]:
            premise, seen_moves = and_(inside, step.condition), (step.all_names, step.seen)
            self._obligations.require(
                "every-move", values.every_move, premise, values.allowed(node, step), *seen_moves
            )
            if self._progress is not None:
                goal = self._progress.of_every_move(node, step)
                self._obligations.require(
                    "progress", "the loser cannot delay for ever", premise, goal, *seen_moves
                )

    def check_some_move(self, node: Node) -> list[Witness]:
        """Returns moves of which one achieves the value, wherever one must."""
        values, steps = self._values, self._samples.steps[node.form][node.player]
        needs = values.needs_move(node, or_(*map(_primed, steps)))
        premise = and_(self._region[node.form], playing(values.game.states[node.form]), needs)
        own = self._samples.names[node.form]
        extra = [name for name in variables(premise) if name not in own]
        if isinstance(values, GrundyValues) and TARGET.name not in extra:
            extra.append(TARGET.name)
        names = (*own, *extra)
        moves = [Witness(step, self._good(node, step)) for step in steps]
        applies = compiled(premise, names)
        pool = [sample for sample in self._pool(node, extra) if applies(*sample)]
        nested = any(len(step.move.scope.loops) > 1 for step in steps)
        if nested:  # inner loops are run in full while the outer ones are chosen
            pool = [sample for sample in pool if size_of(sample) <= _LARGEST_WITH_NESTED_LOOPS]
        chosen, hints = pool[:: max(len(pool) // _FIRST_SAMPLES, 1)], [values.claimed[node]]
        for _ in range(_MAX_REPAIRS):
            try:
                witnesses = cover(moves, hints, names, chosen)
            except Uncovered as error:
                raise self._stuck(
                    premise, moves, dict(zip(names, error.sample)), len(own)
                ) from None
            goal = or_(*(witness.condition for witness in witnesses))
            works = compiled(goal, names)
            missed = [sample for sample in pool if not works(*sample)]
            if not missed:
                answer = self._obligations.attempt(premise, goal)
                if answer.proved:
                    self._obligations.record("some-move", values.some_move, answer)
                    return witnesses
                if answer.point is None:
                    break
                found = (
                    self._obligations.solver.shrink(premise, goal, answer.point)
                    if nested
                    else answer.point
                )
                point = tuple(found.get(name, 0) for name in names)
                near = [sample for sample in self._near(point) if applies(*sample)]
                pool += near
                missed = [point, *(sample for sample in near if not works(*sample))]
            chosen += missed[:40]
        raise NotProved(f"Z3 could not show that {values.some_move}")

    def _good(self, node: Node, step: Step) -> Term:
        progress = TRUE if self._progress is None else self._progress.of_chosen_move(node, step)
        return and_(self._values.achieves(node, step), progress)

    def _pool(self, node: Node, extra: list[str]) -> list[Sample]:
        """The sample positions, each with a Grundy value to reach or with one of its moves."""
        rng, names = self._samples.rng, self._samples.names[node.form]
        claimed = compiled(self._values.claimed[node], names)
        pool = []
        for position in self._samples.positions[node.form]:
            known = {}
            if TARGET.name in extra:
                last = max(claimed(*position) - 1, 0)
                known[TARGET.name] = rng.choice(
                    (0, last, rng.randint(0, last), rng.randint(0, last))
                )
            elif extra:
                for step in self._samples.steps[node.form][node.player]:
                    known.update(
                        zip(
                            (f"{name}''" for name in step.all_names), step.pick(position, rng) or ()
                        )
                    )
            pool.append((*position, *(known.get(name, 0) for name in extra)))
        return pool

    def _near(self, point: Sample) -> list[Sample]:
        rng = self._samples.rng
        moved = (
            tuple(
                value + rng.choice((0, 0, rng.randint(-2, 2), rng.randint(-9, 30)))
                for value in point
            )
            for _ in range(_NEIGHBOURS)
        )
        return list(dict.fromkeys(moved))

    def _stuck(
        self, premise: Term, moves: list[Witness], point: dict[str, int], own: int
    ) -> NotProved:
        """Tells a claim that is wrong at `point` from a move that we cannot express."""
        title, sample = self._values.some_move, tuple(point.values())
        goal = or_(*(move.condition for move in moves if not move.open_loops))
        try:
            for step, good, _ in moves:
                works = compiled(good, (*point, *step.all_names[own:]))
                if any(
                    works(*sample, *p[own:])
                    for p in step.points(
                        sample[:own], 3000 if len(step.all_names) < own + 2 else 100
                    )
                ):
                    return NotProved(f"no formula was found for the right move at {spelled(point)}")
        except OverflowError:
            return NotProved(f"no right move was found at {spelled(point)}", (premise, goal, point))
        return NotProved(f"the step '{title}' fails at {spelled(point)}", (premise, goal, point))

"""Where symbolic execution stands: the conditions and loops that lead there."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..guarded import Loop, Obligation, Scope, Unsupported
from ..terms import FALSE, TRUE, Term, and_, conjuncts, not_
from .facts import Facts
from .values import ANY_ORDER, Choice, Steps, Value, merge
from .whole import Whole

_MAX_WORK = 300_000


def scope_of(steps: Steps) -> Scope:
    guards: list[list[Term]] = [[]]
    loops = []
    for step in steps:
        if isinstance(step, Term):
            guards[-1].append(step)
        elif step is not ANY_ORDER:
            loops.append(step)
            guards.append([])
    outer, *inner = (and_(*guard) for guard in guards)
    return Scope(outer, tuple(loop._replace(guard=guard) for loop, guard in zip(loops, inner)))


class Path:
    """The current steps, and the obligations met so far. `taken` are the names of variables."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.steps: Steps = ()
        self.line = 0
        self.obligations: dict[Obligation, None] = {}
        self.whole: Whole | None = None  # if the run is about a list of unknown length
        self._taken = set(taken)
        self._work = 0

    @property
    def depth(self) -> int:
        return sum(isinstance(step, Loop) for step in self.steps)

    def spend(self) -> None:
        self._work += 1 + len(self.steps) // 16
        if self._work > _MAX_WORK:
            raise Unsupported("the rules are too large to unroll")

    def fresh(self, hint: str) -> str:
        name, number = hint, 1
        while name in self._taken:
            number += 1
            name = f"{hint}{number}"
        self._taken.add(name)
        return name

    def facts(self, steps: Steps | None = None) -> Facts:
        """What these steps, or else the current ones, say. Requires a `whole`."""
        assert self.whole is not None
        known = scope_of(self.steps if steps is None else steps).condition
        return Facts(self.whole.length >= 0, *conjuncts(known))

    def simplified(self, condition: Term) -> Term:
        """`condition`, less what the steps already say."""
        if condition.op == "bool":
            return condition
        if self.whole is not None:
            return self.facts().simplified(condition)
        known = {c for step in self.steps if isinstance(step, Term) for c in conjuncts(step)}
        parts = conjuncts(condition)
        if any(not_(part) in known for part in (condition, *parts)):
            return FALSE
        return and_(*(part for part in parts if part not in known))

    def require(self, condition: Term, reason: str) -> None:
        """Records that Python departs from our model here unless `condition` holds."""
        condition = self.simplified(condition)
        if condition != TRUE:
            self.obligations[Obligation(scope_of(self.steps), condition, self.line, reason)] = None

    def under(self, condition: Term, compute: Callable[[], Value]) -> Value:
        outer = self.steps
        self.steps += () if condition == TRUE else (condition,)
        value = compute()
        self.steps = outer
        return value

    def either(
        self, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        """`then() if condition else otherwise()`."""
        condition = self.simplified(condition)
        if condition.op == "bool":
            return then() if condition.value else otherwise()
        return merge(condition, self.under(condition, then), self.under(not_(condition), otherwise))

    def possible_cases(self, choice: Choice) -> list[tuple[Term, Value]]:
        """The cases that the steps do not rule out, with their conditions simplified."""
        cases = [(self.simplified(when), case) for when, case in choice.cases]
        return [(when, case) for when, case in cases if when != FALSE]

    def each(self, compute: Callable[..., Value], *values: Value) -> Value:
        """`compute(*values)`, case by case so that it never sees a `Choice`."""
        index = next((i for i, value in enumerate(values) if isinstance(value, Choice)), None)
        if index is None:
            return compute(*values)
        choice, outer, results = values[index], self.steps, []
        for when, case in self.possible_cases(choice) or [(FALSE, choice.cases[0][1])]:
            self.spend()
            self.steps = (*outer, when)
            results.append((when, self.each(compute, *values[:index], case, *values[index + 1 :])))
        self.steps = outer
        merged = results.pop()[1]
        for when, result in reversed(results):
            merged = merge(when, result, merged)
        return merged

"""Makes a failing input as small as it can be while it fails in the same way."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import Any

from grundy.detail.contest.formats import Case, Size
from grundy.detail.contest.problem import Test
from grundy.detail.contest.programs import Failure, Trial
from grundy.detail.contest.space import Space, item_of, origin, weight
from grundy.detail.rules.domain import Span, Word

_MAX_RUNS = 1000
_MAX_TIMEOUTS = 10
_ITEMS_ONE_BY_ONE = 200


class _Enough(Exception):
    """The runs or the time for shrinking are used up."""


class Shrinker:
    def __init__(self, trial: Trial, failure: Failure, seconds: float) -> None:
        self._trial = trial
        self._best = failure
        self._deadline = time.monotonic() + seconds
        self._runs = self._timeouts = 0
        self._tried: set[int] = set()

    def shrunk(self) -> Failure:
        first = self._best
        try:
            self._fewer_tests()
            while self._trial.problem.shrinkable and self._smaller_tests():
                pass
        except _Enough:
            pass
        if first.status != "timeout" or self._best is first:
            return self._best
        return self._trial.run(self._best.tests) or first  # it was shrunk under a shorter limit

    def _fails(self, tests: Sequence[Test]) -> bool:
        key = hash(repr(tests))
        if key in self._tried:
            return False
        self._tried.add(key)
        self._runs += 1
        if (
            self._runs > _MAX_RUNS
            or self._timeouts > _MAX_TIMEOUTS
            or time.monotonic() > self._deadline
        ):
            raise _Enough
        hurried = self._best.status == "timeout"
        failure = self._trial.run(tests, self._trial.seconds / 3 if hurried else None)
        self._timeouts += failure is not None and failure.status == "timeout"
        if failure is None or failure.status != self._best.status:
            return False
        self._best = failure
        return True

    def _fewer_tests(self) -> None:
        """A failure may need several tests, as when a program does not reset its tables."""
        tests, place = self._best.tests, self._best.place
        if len(tests) == 1 or self._fails([tests[place or 0]]):
            return
        if place is not None:
            self._fails(tests[: place + 1])
        chunk = len(self._best.tests) // 2
        while chunk:
            tests = self._best.tests
            fewer = (
                tests[:at] + tests[at + chunk :] for at in reversed(range(0, len(tests), chunk))
            )
            if any(map(self._fails, filter(None, fewer))):
                chunk = min(chunk, len(self._best.tests) // 2)
            else:
                chunk //= 2

    def _smaller_tests(self) -> bool:
        problem = self._trial.problem
        tests = self._best.tests
        for place, test in enumerate(tests[:8]):
            for case in smaller(problem.space, test.case):
                if time.monotonic() > self._deadline:
                    raise _Enough
                if len(tests) > 1 and any(case[n] != test.case[n] for n in problem.format.shared):
                    continue
                other = problem.solved(case)
                if other is not None and self._fails([*tests[:place], other, *tests[place + 1 :]]):
                    return True
        return False


def smaller(space: Space, case: Case) -> Iterator[Case]:
    """Simpler tests, boldest first. They may lie outside the ranges."""
    for name, field in space.numbers.items():
        if name in space.lengths:
            yield from _shorter(space, case, name, case[name] - space.ends(field, case)[0])
    for name, whole in space.lists.items():
        if isinstance(whole, Word) and name not in space.sizes:
            word = case[name]
            yield from (
                {**case, name: word[:i] + word[i + 1 :]} for i in range(len(word)) if word[1:]
            )
    places = space.places(case)
    halved = {name: _halved(case[name], item, space, case) for name, item in places}
    if any(case[name] != value for name, value in halved.items()):
        yield _clamped(space, {**case, **halved})
    for name, item in places:
        if isinstance(case[name], tuple) and halved[name] != case[name]:
            yield {**case, name: halved[name]}
        if weight(case[name]) <= _ITEMS_ONE_BY_ONE:
            for value in _lowered(case[name], item, space, case):
                yield _clamped(space, {**case, name: value})
    if weight(case) <= _ITEMS_ONE_BY_ONE:
        yield from _lowered_together(space, case)


def _halves(number: int) -> Iterator[int]:
    while number > 0:
        yield number
        number = 2 if number == 3 else number // 2


def _shorter(space: Space, case: Case, name: str, spare: int) -> Iterator[Case]:
    length = case[name]
    for cut in _halves(spare):
        for at in [length - cut, *range(0, length - cut, cut)][:32]:
            new = {**case, name: length - cut}
            for other, sizes in space.sizes.items():
                new[other] = _cut(case[other], sizes, new, at, length)
            yield _clamped(space, new)


def _cut(value: Any, sizes: Sequence[Size], new: Case, at: int, length: int) -> Any:
    """`value` without the items that stand for those from `at` on, in a list of `length`."""
    keep = max(sizes[0].end.at(new), 0)
    if keep < len(value):
        begin = at * (len(value) // length) if len(value) >= length else at + len(value) - length
        begin = min(max(begin, 0), keep)
        value = value[:begin] + value[begin + len(value) - keep :]
    if len(sizes) == 1 or not any(size.end.names for size in sizes[1:]):
        return value
    return tuple(_cut(item, sizes[1:], new, at, length) for item in value)


def _clamped(space: Space, case: Case) -> Case:
    for name, field in space.numbers.items():
        if name not in space.lengths:
            low, high = space.ends(field, case)
            case[name] = max(min(case[name], high), low)
    return case


def _halved(value: Any, item: Span | Word, space: Space, case: Case) -> Any:
    if isinstance(item, Word):
        return value
    least = origin(*space.ends(item, case))

    def half(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(half, part))
        return least + abs(part - least) // 2 * (1 if part > least else -1)

    return half(value)


def _lowered(value: Any, item: Span | Word, space: Space, case: Case) -> Iterator[Any]:
    if isinstance(value, tuple):
        for at, part in enumerate(value):
            for lower in _lowered(part, item, space, case):
                yield (*value[:at], lower, *value[at + 1 :])
    elif isinstance(item, Word):
        for at, letter in enumerate(value):
            for earlier in item.letters.partition(letter)[0][:3]:
                yield value[:at] + earlier + value[at + 1 :]
    else:
        least = origin(*space.ends(item, case))
        distance, sign = abs(value - least), 1 if value > least else -1
        steps = [distance - near for near in range(min(distance, 4))]
        steps += [*_halves(distance // 2), *range(2, min(distance, 12))]
        others = (abs(v) + more for v in case.values() if type(v) is int for more in (0, 1))
        steps += [step for m in others if 1 < m <= distance for step in (m * (distance // m), m)]
        for step in sorted(set(steps), reverse=True):
            yield value - sign * step


def _lowered_together(space: Space, case: Case) -> Iterator[Case]:
    """A loss often stays one only if several items of a list fall together."""
    for name, field in space.lists.items():
        item, value = item_of(field), case[name]
        if isinstance(item, Span) and value and type(value[0]) is int:
            lowered = [(min(value),) * len(value)]
            for bit in reversed(range(max(value).bit_length() if min(value) >= 0 else 0)):
                lowered.append(tuple(each & ~(1 << bit) for each in value))
                lowered.append(tuple(each - (1 << bit) for each in value))
            yield from (
                {**case, name: new}
                for new in lowered
                if new != value and min(new) >= min(0, *value)
            )
            for twin in sorted({each for each in value if value.count(each) > 1}):
                for lower in _lowered(twin, item, space, case):
                    yield {**case, name: tuple(lower if each == twin else each for each in value)}

"""Chooses tests: every small one, random ones with outcomes in balance, and the largest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from operator import itemgetter, xor
from random import Random
from typing import Any

from grundy.detail.contest.formats import Case
from grundy.detail.contest.problem import Effort, Problem, Test
from grundy.detail.contest.space import Scale, uniform, weight
from grundy.detail.rules.domain import Span, Word

_SCALE_WORK = 400_000  # what the tests of one scale may cost before larger ones are given up
_NEIGHBOURS = 24
# Turning outcomes may take this many tries in all, and a little more for each test, so that a long
# run is not slowed down by it. When few are left, a test gets only the likeliest try.
_FIRST_TRIES, _TRIES_PER_TEST = 20_000, 0.5
_MAX_REPEATS = 12  # in a row, after which a scale has nothing new to give
_MAX_MISSES = 400


def size_of(value: Any) -> int:
    """Orders tests of one weight: the sum of their numbers and letters."""
    if type(value) is int:
        return abs(value)
    if isinstance(value, str):
        return sum(map(ord, value))
    return sum(map(size_of, value.values() if isinstance(value, dict) else value)) if value else 0


class Chooser:
    """No test is given twice. `complete` says that every test within the constraints was given,
    `cut_short` that some were too large to answer, and `largest_rejected` that no valid one was
    found at the limits."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self.complete = False
        self.cut_short = False
        self.largest_rejected = False
        self._met_the_limits = False
        self.kinds: Counter[str | None] = Counter()
        self._problem = problem
        self._rng = Random(seed)
        self._key = itemgetter(*problem.format.fields)
        self._seen: set[object] = set()
        self._spent: dict[Scale, int] = {}
        self._closed: list[Scale] = []
        self._drawn: Counter[str | None] = Counter()
        self._repeats: Counter[Scale] = Counter()
        self._draws = self._failed_turns = 0
        self._spare_tries: float = _FIRST_TRIES

    @property
    def reached_the_limits(self) -> bool:
        return self.complete or (self._met_the_limits and not self.cut_short)

    def small(self, most: int, max_if_all: int) -> Iterator[Test]:
        """Tests in order of size: up to `most`, or all of them if that is at most `max_if_all`."""
        problem = self._problem
        reach = given = listed = 0
        longest = max_if_all
        whole = (
            problem.space.level(Scale(longest, longest), max_if_all) if problem.enumerable else None
        )
        if whole is not None and whole[1]:
            most = max_if_all
        else:
            whole = None
        while problem.enumerable:
            scale = Scale(reach, min(reach, longest))
            level = whole or problem.space.level(scale, max(2 * most, 2000))
            if level is None:  # too many: go on to larger numbers in shorter lists
                if not problem.space.lengths or scale.length == 0:
                    return
                longest = scale.length * 2 // 3
                continue
            cases = [case for case in level[0] if self._key(case) not in self._seen]
            if problem.space.lists:
                cases.sort(key=lambda case: (weight(case), size_of(case)))
            else:
                cases.sort(key=lambda case: sum([abs(int(case[n])) for n in problem.space.numbers]))
            for case in filter(problem.valid, cases):
                answer = problem.answer(case) if given < most else None
                if answer is None:
                    return
                given += 1
                yield self._taken(Test(case, answer))
            if level[1]:
                self.complete = True
                return
            if len(level[0]) == listed > 0 or reach > max_if_all:
                return
            listed = len(level[0])
            reach += 1 + reach // 2

    def random(self, large: bool = False) -> Iterator[Test]:
        """Ends when new tests are hard to come by. `large` favours the limits."""
        widest = self._problem.widest()
        if self._problem.by_formula:
            self._spent, self._closed = {}, []
        misses = dropped = 0
        while misses < _MAX_MISSES:
            self._draws += 1
            misses += 1
            scale = self._scale(widest, 64 if large else 2 + self._draws // 16, large)
            insists = dropped < 2 and self._is_thorough()
            for test in () if scale is None else self._at_scale(scale):
                misses = 0
                if insists and self._is_common(test):
                    dropped += 1
                    continue
                dropped = 0
                self._spare_tries += _TRIES_PER_TEST
                self._drawn[self._problem.kind(test.answer)] += 1
                yield self._taken(test)

    def corners(self) -> Iterator[Test]:
        """Tests at the ends of the ranges. Ends at the first that is out of reach."""
        problem = self._problem
        for corner in problem.space.corners() if problem.enumerable and not self.cut_short else ():
            case = problem.repaired(corner, self._rng) if not problem.valid(corner) else corner
            if self._key(case) in self._seen or not problem.valid(case):
                continue
            answer = problem.answer(case, Effort.FULL)
            if answer is None:
                self.cut_short = True
                return
            yield self._taken(Test(case, answer))

    def largest(self) -> Iterator[Test]:
        """Random tests with the longest lists and numbers near the limits, outcomes in balance."""
        problem, rng = self._problem, self._rng
        kinds: Counter[str | None] = Counter()

        def pick(name: str, low: int, high: int) -> int:
            if name in problem.space.lengths:
                return high - rng.randrange(min(misses // 4, high - low) + 1)
            if name in problem.space.numbers and rng.random() < 0.6:
                return high - rng.randrange((high - low) // 10 + 1)
            return uniform(rng, low, high)

        misses = 0
        while misses < 20 and not self.cut_short:
            misses += 1
            if problem.enumerable:
                case = problem.space.build(pick)
                case = case and problem.repaired(case, rng)
            else:
                case = problem.draw(rng, problem.widest())
            if case is None or not problem.valid(case):
                self.largest_rejected = not self._met_the_limits
                continue
            self._met_the_limits, self.largest_rejected = True, False
            if self._key(case) in self._seen:
                continue
            answer = problem.answer(case, Effort.FULL)
            if answer is None:
                self.cut_short = True
                return
            misses = 0
            test = Test(case, answer)
            if problem.kind(answer) is not None and 2 * kinds[problem.kind(answer)] > sum(
                kinds.values()
            ):
                test = self._turned(test) or test
            kinds[problem.kind(test.answer)] += 1
            yield self._taken(test)

    def _taken(self, test: Test) -> Test:
        self._seen.add(self._key(test.case))
        self.kinds[self._problem.kind(test.answer)] += 1
        return test

    def _scale(self, widest: Scale, max_bits: int, large: bool) -> Scale | None:
        """Each reach is a power of two, and every magnitude is about as likely; small ones more."""
        rng = self._rng
        small = not large and rng.random() < 0.5
        number = min(widest.number.bit_length(), max_bits, 5 if small else max_bits)
        if not large or rng.random() >= 0.7:
            number = uniform(rng, min(2, number), number)
        length = 0
        if widest.length > 1:
            length = min(widest.length.bit_length(), max_bits, 2 if small else max_bits)
            length = min(uniform(rng, 0, length), uniform(rng, 0, length + 2))
        scale = Scale(1 << number, 1 << length)
        for closed in self._closed:
            if scale.number >= closed.number and scale.length >= closed.length:
                return None
        return None if self._repeats[scale] > _MAX_REPEATS else scale

    def _at_scale(self, scale: Scale) -> list[Test]:
        """A random test, or one near it with the rarer outcome, or both if time is to be saved."""
        problem = self._problem
        before = problem.work
        case = problem.draw(self._rng, scale)
        if case is not None and self._key(case) in self._seen:
            self._repeats[scale] += 1
            return []
        if case is None or not problem.valid(case):
            return []
        self._repeats[scale] = 0
        answer = problem.answer(case)
        tests = [] if answer is None else [Test(case, answer)]
        if tests and self._spare_tries > 0 and self._is_common(tests[0]):
            other = self._turned(tests[0])
            if other is not None:
                tests = [other] if self._is_thorough() else [*tests, other]
        cost = (
            problem.work - before + (max(weight(case) - 100, 0) * 20 if problem.space.lists else 0)
        )
        if cost > 2000 or not tests:
            self._spent[scale] = self._spent.get(scale, 0) + cost
            if not tests or self._spent[scale] > _SCALE_WORK:
                self._closed.append(scale)
        return tests

    def _is_common(self, test: Test) -> bool:
        kind = self._problem.kind(test.answer)
        return kind is not None and 2 * self._drawn[kind] > sum(self._drawn.values())

    def _is_thorough(self) -> bool:
        """Whether there are tries to spare, and they have lately been of use."""
        return self._spare_tries > _NEIGHBOURS and self._failed_turns < 30

    def _turned(self, test: Test) -> Test | None:
        """A new test close to this one, with another outcome."""
        problem = self._problem
        if not problem.shrinkable:
            return None
        tries = _NEIGHBOURS if self._is_thorough() or self._failed_turns % 8 == 7 else 1
        tries = min(tries, 3 + 30_000 // weight(test.case))
        before = problem.work
        for case in islice(chain(problem.opposites(test.case), self._neighbours(test.case)), tries):
            self._spare_tries -= 1
            other = None if self._key(case) in self._seen else problem.solved(case)
            if other is not None and problem.kind(other.answer) != problem.kind(test.answer):
                self._failed_turns = 0
                return other
            if problem.work - before > _SCALE_WORK // 8:
                break
        self._failed_turns += 1
        return None

    def _neighbours(self, case: Case) -> Iterator[Case]:
        places = self._problem.space.places(case)
        while places:
            name, field = self._rng.choice(places)
            others = [v for n, v in case.items() if type(v) is int and n != name]
            yield {**case, name: self._changed(case[name], field, case, others)}

    def _changed(self, value: Any, field: Span | Word, case: Case, others: list[int]) -> Any:
        """One number or letter changed, to a value at which games often turn."""
        rng = self._rng
        if value in ((), ""):
            return value
        if isinstance(field, Word) or isinstance(value, tuple):
            at = rng.randrange(len(value))
            if isinstance(value, str):
                assert isinstance(field, Word)
                return value[:at] + rng.choice(field.letters) + value[at + 1 :]
            if type(value[at]) is int:
                step = rng.choice((1, 1, 2))
                balance = reduce(xor, value[at % step :: step], value[at])
                item = self._changed(value[at], field, case, [*others, rng.choice(value)])
                item = rng.choice((item, balance))
            else:
                item = self._changed(value[at], field, case, others)
            return (*value[:at], item, *value[at + 1 :])
        low, high = self._problem.space.ends(field, case)
        other = rng.choice(others) if others else rng.randint(2, 9)
        modulus = abs(other + rng.choice((0, 1, 1, rng.choice(others or [2])))) or 2
        guesses = (
            value + rng.randint(-4, 4),
            other,
            *[value - value % modulus + rng.randint(0, 1)] * 2,
        )
        guess = rng.choice(guesses)
        return guess if low <= guess <= high else rng.randint(low, max(low, min(high, abs(value))))

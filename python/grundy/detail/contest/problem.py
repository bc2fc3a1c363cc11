"""What `stress` and `tests` need to know of a problem, whether rules or a built-in judge define it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import IntEnum
from random import Random
from typing import Any, NamedTuple

from grundy.detail.contest.formats import Case, Format
from grundy.detail.contest.space import Scale, Space, weight

DEFAULT_BATCH = 1000
MAX_BATCH_ITEMS = 300_000  # judges bound the total size of an input, too


class Effort(IntEnum):
    """How hard to try for an answer."""

    BRIEF = 0  # a search of bounded work, or a law that is already known
    FULL = 1  # then look for a law, then run the fastest search for some seconds


class Test(NamedTuple):
    case: Case
    answer: str


class Mismatch(NamedTuple):
    """`place` is the index of the first test that was answered wrongly."""

    place: int
    detail: str = ""


class Problem(ABC):
    """`counts` bounds the number of tests in one input; `counts_stated` if the judge does so."""

    #: Whether a test stays sound when its lists are cut and its numbers lowered, given `valid`.
    shrinkable = True
    #: Whether the ranges describe the tests, so that the small ones can be listed.
    enumerable = True
    #: Whether large tests are as quick to answer as to write.
    by_formula = False
    #: The moves that its searches have examined.
    work = 0

    def __init__(self, form: Format, space: Space, counts: tuple[int, int] | None) -> None:
        self.format = form
        self.space = space
        if not isinstance(form.count, str):
            counts = form.count or 1, form.count or 1
        self.counts_stated = counts is not None
        self.counts = counts or (1, DEFAULT_BATCH)

    @abstractmethod
    def valid(self, case: Case) -> bool:
        """Whether a test within the ranges meets the problem's other constraints."""

    @abstractmethod
    def answer(self, case: Case, effort: Effort = Effort.BRIEF) -> str | None:
        """The judge's output for one test, without its last line break; None if out of reach."""

    def draw(self, rng: Random, scale: Scale) -> Case | None:
        """A random test within the ranges, which `valid` may yet reject."""
        case = self.space.build(self.space.picker(rng, scale))
        return case and self.repaired(case, rng)

    def repaired(self, case: Case, rng: Random) -> Case:
        """A test like this one, but more likely to be valid."""
        return case

    def widest(self) -> Scale:
        """A scale at which `draw` reaches every limit."""
        return self.space.widest()

    def assumed(self) -> dict[str, str]:
        """The ranges that the tests keep to, though nobody stated them."""
        return {}

    def kind(self, answer: str) -> str | None:
        """The outcome that an answer tells, by which tests are balanced; None for a score."""
        return answer

    def opposites(self, case: Case) -> Iterator[Case]:
        """Tests that are likely to have another outcome."""
        return iter(())

    def explain(self, case: Case) -> str:
        """Lines that show why the answer is right."""
        return ""

    def write(self, tests: Sequence[Test]) -> tuple[str, str]:
        """An input and its output. Too few tests for the judge are repeated."""
        tests = [*tests, *[tests[-1]] * (self.counts[0] - len(tests))]
        text = self.format.write([test.case for test in tests])
        return text, "".join([test.answer + "\n" for test in tests])

    def check(self, text: str, expected: str, got: str, exact: bool) -> Mismatch | None:
        """Compares a program's output for the input `text` with the judge's."""
        if got == expected or (exact and got + "\n" == expected):
            return None
        wanted = expected.splitlines()
        if exact:
            lines = got.split("\n")
            wrong = (i for i, line in enumerate(wanted) if lines[i : i + 1] != [line])
            return Mismatch(next(wrong, len(wanted) - 1))
        words = got.lstrip("\ufeff").casefold().split()
        at = 0
        for place, line in enumerate(wanted):
            own = line.casefold().split()
            if words[at : at + len(own)] != own:
                return Mismatch(place)
            at += len(own)
        return None if at == len(words) else Mismatch(len(wanted) - 1)

    def batches(self, tests: Sequence[Test], most: int) -> Iterator[list[Test]]:
        """The tests, in groups that one input can hold."""
        groups: dict[tuple[Any, ...], list[Test]] = {}
        for test in tests:
            groups.setdefault(tuple([test.case[n] for n in self.format.shared]), []).append(test)
        for group in groups.values():
            batch: list[Test] = []
            total = 0
            for test in group:
                size = weight(test.case) if self.space.sizes else 1
                if batch and (len(batch) >= most or total + size > MAX_BATCH_ITEMS):
                    yield batch
                    batch, total = [], 0
                batch.append(test)
                total += size
            yield batch

    def solved(self, case: Case | None, effort: Effort = Effort.BRIEF) -> Test | None:
        """The test, if it is within the constraints and its answer within reach."""
        if case is None or not self.space.admits(case) or not self.valid(case):
            return None
        answer = self.answer(case, effort)
        return None if answer is None else Test(case, answer)

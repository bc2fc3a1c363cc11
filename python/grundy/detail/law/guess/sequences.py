"""Laws told by a sequence of marks: the few numbers that lose, or those where the value changes.

The marks follow a linear recurrence (powers, Fibonacci numbers, geometric intervals), a quadratic
(squares, triangular numbers) or a Beatty sequence, which is evaluated in exact integers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt

from grundy.detail.law.guess.evidence import FIT, TEST, Evidence
from grundy.detail.law.guess.formula import Formula
from grundy.detail.law.guess.periods import lines_along

_SPARE_MARKS = 3  # a rule must predict this many marks beyond those that define it


def marked(evidence: Evidence) -> Formula | None:
    """For a single name."""
    (name,) = evidence.names
    for level in (FIT, TEST):
        first, line = lines_along({**evidence.level(FIT), **evidence.level(level)}, 0)[()]
        for formula in _formulas(name, first, line):
            if evidence.learning_from(level).survives(formula):
                return formula
    return None


def _formulas(name: str, first: int, line: Sequence[object]) -> Iterator[Formula]:
    counts = Counter(line).most_common()
    if len(counts) == 2:
        (usual, _), (rare, _) = counts
        marks = [first + index for index, value in enumerate(line) if value == rare]
        for prelude, test, cost in _memberships(name, marks):
            answer = {True: test, False: f"not ({test})"}.get(rare) if type(rare) is bool else None
            yield Formula(f"{prelude}return {answer or f'{rare!r} if {test} else {usual!r}'}", cost)
    changes = [i for i in range(1, len(line)) if line[i] != line[i - 1]]
    values = [line[0], *(line[index] for index in changes)]
    for period in (2, 3, 4):
        if values[period:] == values[:-period]:
            for prelude, cost in _recurrences(name, [first + index for index in changes]):
                passed = f"sum(mark <= {name} for mark in marks)"
                yield Formula(f"{prelude}return {values[:period]}[{passed} % {period}]", cost + 4)
            break


def _memberships(name: str, marks: list[int]) -> Iterator[tuple[str, str, int]]:
    """Statements, a test that `name` is a mark, and their cost."""
    for skipped in range(3):
        exceptions = "".join(f"{name} == {mark} or " for mark in marks[:skipped])
        for test in _quadratics(name, marks[skipped:]):
            yield "", exceptions + test, 10 + 3 * skipped
    for prelude, cost in _recurrences(name, marks):
        yield prelude, f"{name} in marks", cost
    positive = [mark for mark in marks if mark > 0]
    for slope in _slopes(positive, range(1, len(positive) + 1)):
        p, root, r = slope
        # The index is floor((name + 1) / slope), and 1 / slope = r (sqrt(root) - p) / (root - p p).
        scaled = f"{r} * ({name} + 1)" if r > 1 else f"({name} + 1)"
        surd, whole = f"isqrt({root} * ({scaled}) ** 2)", f"{p} * {scaled}"
        above = f"{surd} - {whole}" if p * p < root else f"{whole} - {surd} - 1"
        index = f"({above if p else surd}) // {abs(root - p * p)}"
        test = f"{name} == {_beatty(slope, 'index')}"
        yield f"index = {index}\n", test if 0 in marks else f"index > 0 and {test}", 20


def _quadratics(name: str, marks: list[int]) -> Iterator[str]:
    """Marks with constant second differences d are the n that make 8 d n + c a square."""
    gaps = [after - before for before, after in zip(marks, marks[1:])]
    bends = {after - before for before, after in zip(gaps, gaps[1:])}
    if len(gaps) > 1 + _SPARE_MARKS and len(bends) == 1 and min(bends) > 0:
        bend = bends.pop()
        factor, constant = 8 * bend, (2 * gaps[0] - bend) ** 2 - 8 * bend * marks[0]
        while factor % 4 == 0 and constant % 4 == 0:
            factor, constant = factor // 4, constant // 4
        term = (f"{factor} * " * (factor > 1)) + name + (f" + {constant}" * (constant != 0))
        guard = f"{name} >= {marks[0]} and " * (constant < 0)
        yield f"{guard}isqrt({term}) ** 2 == {term}"


def _recurrences(name: str, marks: list[int]) -> Iterator[tuple[str, int]]:
    """Statements that list the marks as far as `name`, by m[i] = c * m[i-p] + m[i-q] + d."""
    for order in range(1, min(len(marks) - _SPARE_MARKS - 1, 9)):
        for lag, other, factor in product(range(1, order + 1), range(order + 1), range(1, 33)):
            if factor == 1 and not other:
                continue
            rests = {
                marks[i] - factor * marks[i - lag] - (marks[i - other] if other else 0)
                for i in range(order, len(marks))
            }
            if len(rests) == 1:
                step = f"{factor} * " * (factor > 1) + f"marks[-{lag}]"
                step += f" + marks[-{other}]" * (other > 0)
                step += "".join(f" + {rest}" for rest in rests if rest)
                loop = f"while marks[-1] < {name}:\n    marks.append({step})\n"
                yield f"marks = {marks[:order]}\n{loop}", 12 + order
                return


def _slopes(values: Sequence[int], indices: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """(p, root, r) such that values[i] = floor(indices[i] * (p + sqrt(root)) / r), simplest first."""
    if len(values) < 6:
        return
    low = max(value / index for value, index in zip(values, indices))
    high = min((value + 1) / index for value, index in zip(values, indices))
    if low >= high:
        return
    found = [
        (p, root, r)
        for r, p in product(range(1, 7), range(-6, 7))
        if low * r > p
        for root in range(int((low * r - p) ** 2) + 1, int((high * r - p) ** 2) + 1)
        if isqrt(root) ** 2 != root
    ]
    yield from sorted(found, key=lambda slope: abs(slope[0]) + slope[1] + slope[2])[:6]


def _beatty(slope: tuple[int, int, int], index: str) -> str:
    p, root, r = slope
    whole = {0: "", 1: f"{index} + "}.get(p, f"{p} * {index} + ")
    return f"({whole}isqrt({root} * {index} ** 2))" + f" // {r}" * (r > 1)


def beatty_pairs(evidence: Evidence) -> Formula | None:
    """For two names, as in Wythoff's game: the k-th losing pair differs by k steps, and its
    smaller number is a Beatty sequence in k."""
    x, y = evidence.names
    rows = {**evidence.level(FIT), **evidence.level(TEST)}
    losing = sorted(
        (b - a, a) for (a, b), wins in rows.items() if wins is False and a < b and (b, b) in rows
    )
    if not losing:
        return None
    step = losing[0][0]
    if [gap for gap, _ in losing] != [step * (k + 1) for k in range(len(losing))]:
        return None
    for slope in _slopes([smaller for _, smaller in losing], range(1, len(losing) + 1)):
        index = f"abs({x} - {y})" + f" // {step}" * (step > 1)
        uneven = f"({x} - {y}) % {step} != 0 or " * (step > 1)
        body = f"index = {index}\nreturn {uneven}min({x}, {y}) != {_beatty(slope, 'index')}"
        if evidence.learning_from(TEST).survives(Formula(body, 16)):
            return Formula(body, 16)
    return None

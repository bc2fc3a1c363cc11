"""Tables that go on for ever by repeating."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[int, ...]


class Axis(NamedTuple):
    """Numbers from `low` that repeat with `period` from `start` on; with period 0 they end there."""

    low: int
    start: int
    period: int

    @property
    def numbers(self) -> range:
        """Those that stand for all the rest."""
        return range(self.low, self.start + self.period)

    def fold(self, number: int) -> int:
        if number < self.start or not self.period:
            return number
        return self.start + (number - self.start) % self.period


@dataclass(frozen=True)
class Pattern:
    """Each period adds `saltus`, which is 0 unless only one axis repeats."""

    axes: tuple[Axis, ...]
    cells: dict[Point, int]
    saltus: int = 0

    @staticmethod
    def of(axes: Sequence[Axis], value: Callable[[Point], int], saltus: int = 0) -> Pattern:
        points = itertools.product(*(axis.numbers for axis in axes))
        return Pattern(tuple(axes), {point: value(point) for point in points}, saltus)

    def value(self, point: Sequence[int]) -> int:
        """Raises KeyError outside the axes."""
        folded = tuple(map(Axis.fold, self.axes, point))
        if not self.saltus:
            return self.cells[folded]
        periods = (sum(point) - sum(folded)) // max(axis.period for axis in self.axes)
        return self.cells[folded] + self.saltus * periods

    def least(self) -> Pattern:
        """The same values, with the least period and then the least start on each axis."""
        pattern = self
        for index, axis in enumerate(self.axes):
            if axis.period:
                pattern = pattern._least_along(index)
        return pattern

    def _least_along(self, index: int) -> Pattern:
        low, start, longest = self.axes[index]

        def breaks(period: int) -> Iterator[int]:
            """The numbers on this axis from which `period` does not lead to the same value."""
            for point, value in self.cells.items():
                later = (*point[:index], point[index] + period, *point[index + 1 :])
                if (self.value(later) - value) * longest != self.saltus * period:
                    yield point[index]

        period = next(
            period
            for period in range(1, longest + 1)
            if longest % period == 0 and all(number < start for number in breaks(period))
        )
        axis = Axis(low, max(breaks(period), default=low - 1) + 1, period)
        axes = (*self.axes[:index], axis, *self.axes[index + 1 :])
        return Pattern.of(axes, self.value, self.saltus * period // longest)


def repeating_tails(rows: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """(start, period) for each period from 1: rows[i] = rows[i + period] from that least start.

    Linear time, by the Z algorithm on the rows backwards.
    """
    backwards, size = rows[::-1], len(rows)
    matched = [0] * size
    left = right = 0
    for period in range(1, size):
        length = min(right - period, matched[period - left]) if period < right else 0
        while period + length < size and backwards[length] == backwards[period + length]:
            length += 1
        matched[period] = length
        if period + length > right:
            left, right = period, period + length
        yield size - period - length, period

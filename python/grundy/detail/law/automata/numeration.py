"""Ways to write natural numbers as digits, most significant first.

A numeration also knows how to total a linear form digit by digit, which is all that the automata
for addition and comparison need.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

Total = tuple[int, int]
"""A running total: its value if no digit follows, and its value with the weights one place down."""


class Numeration(ABC):
    """Each number has one spelling, up to leading zeros."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The name to show to people."""

    @property
    @abstractmethod
    def radix(self) -> int:
        """The digits are 0 to radix - 1."""

    @abstractmethod
    def weights(self, length: int) -> list[int]:
        """The weights of the lowest `length` places, lowest first."""

    @abstractmethod
    def may_follow(self, previous: int, digit: int) -> bool:
        """Whether `digit` may stand just after `previous`."""

    @abstractmethod
    def extend(self, total: Total, digit: int) -> Total:
        """The total after one more place, whose digit may be any integer."""

    @abstractmethod
    def stays_above(self, total: Total, pull: int, bound: int) -> bool:
        """True only if `total` exceeds `bound` now and after any further places.

        `pull` is the sum of the magnitudes of the linear form's negative coefficients.
        """

    def count(self, length: int) -> int:
        """How many numbers have at most `length` digits."""
        return self.weights(length + 1)[-1]

    def length(self, number: int) -> int:
        """How many digits `number` has; 0 has none."""
        weights = self.weights(2 * number.bit_length() + 1)
        return sum(weight <= number for weight in weights)

    def digits(self, number: int, length: int) -> list[int]:
        """The spelling of `number`, padded to `length`. Requires 0 <= number < count(length)."""
        digits = []
        for weight in reversed(self.weights(length)):
            digit, number = divmod(number, weight)
            digits.append(digit)
        return digits

    def value(self, digits: Sequence[int]) -> int:
        """The number that `digits` spell."""
        return sum(d * w for d, w in zip(reversed(digits), self.weights(len(digits))))


@dataclass(frozen=True)
class Base(Numeration):
    """Ordinary positional notation."""

    base: int

    @property
    def name(self) -> str:
        return f"base {self.base}"

    @property
    def radix(self) -> int:
        return self.base

    def weights(self, length: int) -> list[int]:
        return [self.base**place for place in range(length)]

    def may_follow(self, previous: int, digit: int) -> bool:
        return True

    def extend(self, total: Total, digit: int) -> Total:
        return total[0] * self.base + digit, 0

    def stays_above(self, total: Total, pull: int, bound: int) -> bool:
        # After j more places the total is at least base**j * (total - pull) + pull.
        return total[0] >= pull and total[0] > bound


@dataclass(frozen=True)
class Zeckendorf(Numeration):
    """Sums of Fibonacci numbers 1, 2, 3, 5, ... of which no two are neighbours."""

    @property
    def name(self) -> str:
        return "Zeckendorf notation"

    @property
    def radix(self) -> int:
        return 2

    def weights(self, length: int) -> list[int]:
        weights = [1, 2]
        while len(weights) < length:
            weights.append(weights[-1] + weights[-2])
        return weights[:length]

    def may_follow(self, previous: int, digit: int) -> bool:
        return not (previous and digit)

    def extend(self, total: Total, digit: int) -> Total:
        value, lower = total
        return value + lower + digit, value + digit

    def stays_above(self, total: Total, pull: int, bound: int) -> bool:
        # j more places spell less than F(j+1) + F(j), so the total is then at least
        # F(j+1) * (value - pull) + F(j) * (lower - pull) + pull.
        value, lower = total
        return value >= pull and lower >= pull and value > bound


BINARY = Base(2)
ZECKENDORF = Zeckendorf()

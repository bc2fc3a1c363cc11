"""A guess while it is being made: the body of a function of every symbolic name."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Callable

#: What a body may call besides the builtins, with the text that a claim needs for it.
LIBRARY = {
    "isqrt": "from math import isqrt",
    "gcd": "from math import gcd",
    "prime_factors": (
        "def prime_factors(number):\n"
        "    count, prime = 0, 2\n"
        "    while prime * prime <= number:\n"
        "        while number % prime == 0:\n"
        "            number //= prime\n"
        "            count += 1\n"
        "        prime += 1\n"
        "    return count + (number > 1)"
    ),
    "uneven_columns": (
        "def uneven_columns(values, modulus):\n"
        "    count = 0\n"
        "    for bit in range(max(values, default=0).bit_length()):\n"
        "        count += sum((value >> bit) & 1 for value in values) % modulus != 0\n"
        "    return count"
    ),
    "xor_of": (
        "def xor_of(values):\n"
        "    total = 0\n"
        "    for value in values:\n"
        "        total ^= value\n"
        "    return total"
    ),
}
#: A body calls itself under this name, with every symbolic name in order.
SELF = "law_"
_MAX_CALLS = 800


class TooSlow(ArithmeticError):
    """A recurrence takes too many steps to be of use far beyond the tables."""


def scope() -> dict[str, Any]:
    """Fresh globals in which a body can run."""
    names: dict[str, Any] = {}
    exec("\n".join(LIBRARY.values()), names)
    return names


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


@dataclass(frozen=True)
class Formula:
    """`cost` measures how much a reader has to take in. `helpers` defines what `body` calls."""

    body: str
    cost: int
    helpers: str = ""

    @property
    def recursive(self) -> bool:
        return f"{SELF}(" in self.body

    def function(self, names: Sequence[str]) -> Callable[..., Any]:
        """The body as a function of `names`. A recurrence raises TooSlow past a count of steps."""
        found = scope()
        exec(f"{self.helpers}\ndef {SELF}({', '.join(names)}):\n{indented(self.body)}", found)
        plain: Callable[..., Any] = found[SELF]
        if not self.recursive:
            return plain
        known: dict[tuple[Any, ...], Any] = {}
        calls = 0

        def counted(*point: Any) -> Any:
            nonlocal calls
            if point not in known:
                calls += 1
                if calls > _MAX_CALLS:
                    raise TooSlow
                known[point] = plain(*point)
            return known[point]

        def outermost(*point: Any) -> Any:
            nonlocal calls
            calls = 0
            return counted(*point)

        found[SELF] = counted
        return outermost


def branches(cases: Sequence[tuple[str, Formula]], otherwise: Formula) -> Formula:
    """The formula of the first case whose condition holds."""
    blocks = [f"if {condition}:\n{indented(formula.body)}" for condition, formula in cases]
    cost = otherwise.cost + sum(formula.cost + 3 for _, formula in cases)
    return Formula("\n".join([*blocks, otherwise.body]), cost)

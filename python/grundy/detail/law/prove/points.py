"""The points of a typed domain, smallest first.

A point's size is the sum of how far each number lies above the low end of its range, plus the
lengths of its lists and words (in which a letter counts as its place in the alphabet given).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from grundy.detail.rules.domain import Domain, Fixed, Span, Word

if TYPE_CHECKING:
    from grundy.detail.rules.domain import Field

Point = dict[str, Any]


def _width(field: Field) -> float:
    """An upper bound on the sizes of its values."""
    if isinstance(field, Fixed):
        return 0
    if not isinstance(field, Span) or field.high is None or field.low.names or field.high.names:
        return float("inf")
    return max(field.high.at({}) - field.low.at({}), 0)


def admits(domain: Domain, point: Mapping[str, Any]) -> bool:
    def inside(field: Field, value: Any) -> bool:
        if isinstance(field, Fixed):
            return bool(value == field.value)
        if isinstance(field, Word):
            return isinstance(value, str) and set(value) <= set(field.letters)
        if isinstance(field, Span):
            if type(value) is not int or value < field.low.at(point):
                return False
            return field.high is None or value <= field.high.at(point)
        return isinstance(value, tuple) and all(inside(field.item, item) for item in value)

    return all(inside(field, point[name]) for name, field in domain.fields.items())


class Points:
    """`size` is that of the points being listed, and `finished` tells that there are no more."""

    def __init__(self, domain: Domain) -> None:
        self._fields = list(domain.fields.items())
        widths = [_width(field) for _, field in self._fields]
        self._room = [sum(widths[index:]) for index in range(len(widths) + 1)]
        self._larger_exists = False
        self.size = 0
        self.finished = False

    def __iter__(self) -> Iterator[Point | None]:
        """Gives None for each dead end, so that a caller can limit the effort."""
        while not self.finished:
            self._larger_exists = False
            yield from self._completions(0, self.size, {})
            self.finished = not self._larger_exists
            self.size += 1

    def _completions(self, index: int, size: int, chosen: Point) -> Iterator[Point | None]:
        if index == len(self._fields):
            yield chosen
            return
        name, field = self._fields[index]
        most: float = 0 if isinstance(field, Fixed) else float("inf")
        if isinstance(field, Span) and field.high is not None:
            most = field.high.at(chosen) - field.low.at(chosen)
        least = max(size - self._room[index + 1], 0)
        self._larger_exists |= most > size
        if least > most:
            yield None
            return
        for own in range(int(least), int(min(most, size)) + 1):
            for value in self._values(field, own, chosen):
                yield from self._completions(index + 1, size - own, {**chosen, name: value})

    def _values(self, field: Field, size: int, chosen: Point) -> Iterator[Any]:
        if isinstance(field, Fixed):
            yield field.value
        elif isinstance(field, Span):
            value = field.low.at(chosen) + size
            yield from (value,) if field.high is None or value <= field.high.at(chosen) else ()
        elif size == 0:
            yield "" if isinstance(field, Word) else ()
        else:
            for own in range(size):
                firsts = (
                    field.letters[own : own + 1]
                    if isinstance(field, Word)
                    else ((item,) for item in self._values(field.item, own, chosen))
                )
                for first in firsts:
                    yield from (
                        first + rest for rest in self._values(field, size - 1 - own, chosen)
                    )

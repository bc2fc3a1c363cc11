"""The objects that `split`, `again` and `gain` return."""

from __future__ import annotations


class Split:
    __slots__ = ("parts",)

    def __init__(self, parts: tuple[object, ...]) -> None:
        self.parts = parts


class Again:
    __slots__ = ("position",)

    def __init__(self, position: object) -> None:
        self.position = position


class Gain:
    __slots__ = ("points", "position")

    def __init__(self, points: object, position: object) -> None:
        self.points = points
        self.position = position

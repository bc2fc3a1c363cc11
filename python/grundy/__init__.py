"""What a rules file may import: `split`, `again` and `gain`."""

from __future__ import annotations

from grundy.detail import wrappers as _wrappers

__all__ = ["again", "gain", "split"]


def split(*parts: object) -> _wrappers.Split:
    """The position falls into independent parts; a move is then a move in one of them."""
    return _wrappers.Split(parts)


def again(position: object) -> _wrappers.Again:
    """The same player moves again, in any part."""
    return _wrappers.Again(position)


def gain(points: int, position: object) -> _wrappers.Gain:
    """The mover gains `points`. `position` may be an `again` or a `split`."""
    return _wrappers.Gain(points, position)

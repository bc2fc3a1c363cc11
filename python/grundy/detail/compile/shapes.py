"""The types of the values that come from CPython."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from grundy.detail.compile.types import NEVER, Cell, Progress, Type, bounded, join_all, rec


def type_of(shape: tuple[Any, ...], progress: Progress) -> Type:
    """The type of a shape from inputs.Inputs. Its containers are constant."""
    kind, *details = shape
    if kind == "rec":
        return bounded(rec(*(type_of(each, progress) for each in details)))
    if kind in ("seq", "fset"):
        return bounded(Type(kind, (common_type(details, progress),)))
    if kind not in ("list", "set", "dict"):
        return Type(kind)
    if kind == "dict":
        cell = Cell(progress, rec(NEVER, NEVER), details.pop(0))
    else:
        cell = Cell(progress)
    cell.widen(common_type(details, progress))
    cell.learn("constant")
    return Type(kind, (), cell)


def common_type(shapes: Iterable[tuple[Any, ...]], progress: Progress) -> Type:
    return join_all(type_of(shape, progress) for shape in shapes)

"""Positions: the values that they may hold, frozen, and written for people."""

from __future__ import annotations

from grundy.detail.rules.errors import shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from grundy.detail.rules.instances import Instances

    # The arguments of `moves`, frozen. A tuple even when there is one argument.
    Position = tuple[Any, ...]

MAX_NESTING = 100
_ATOMS = frozenset((int, bool, str, type(None)))
_TAGS = tuple(
    b"<%s> " % word for word in b"dataclass namedtuple enum array scalar list set".split()
)
_all_atoms = _ATOMS.issuperset


class NotAPosition(Exception):
    """A value that no position can hold."""


def is_tag(value: object) -> bool:
    """Whether a tuple that begins with this is a frozen instance; see instances.py."""
    return type(value) is bytes and value.startswith(_TAGS)


def freeze(value: Any, instances: Instances | None = None, depth: int = 0) -> Any:
    """`value` with its lists as tuples and its sets as frozensets. Raises NotAPosition."""
    kind = type(value)
    if kind in _ATOMS:
        return value
    if depth >= MAX_NESTING:
        raise NotAPosition(f"a position may nest at most {MAX_NESTING} deep")
    if kind is tuple or kind is list:
        if _all_atoms(map(type, value)) or (instances and is_tag(value[0])):
            return tuple(value)
        return tuple([freeze(item, instances, depth + 1) for item in value])
    if isinstance(value, (set, frozenset)):
        if _is_plain(value, depth):
            return frozenset(value)  # built anew, it might have another order
        return frozenset([freeze(item, instances, depth + 1) for item in value])
    instance = instances.freeze(value, depth) if instances else None
    if instance is not None:
        return instance
    if isinstance(value, (tuple, list)):
        return freeze(tuple(value), instances, depth)
    raise NotAPosition(_why_not(value))


def _is_plain(items: Any, depth: int) -> bool:
    """Whether `items` are frozen already. A named tuple is not."""
    return _all_atoms(map(type, items)) or all(
        type(item) in _ATOMS
        or (
            type(item) in (tuple, frozenset)
            and depth + 1 < MAX_NESTING
            and _is_plain(item, depth + 1)
        )
        for item in items
    )


def _why_not(value: object) -> str:
    kind = type(value).__name__
    if kind in ("Split", "Again", "Gain"):
        return f"{kind.lower()}(...) must wrap a whole position; it cannot stand inside one"
    advice = {
        "float": "; divide with // to stay in integers",
        "dict": "; use tuple(sorted(d.items())), or set() for an empty set",
        "generator": "; wrap it in tuple(...)",
        "range": "; wrap it in tuple(...)",
    }.get(kind, "")
    shown = "" if kind == "generator" else f" {shortened(repr(value), 40)}"
    return (
        "a position holds ints, bools, None, strings, tuples, frozensets, dataclasses, enums and "
        f"numpy values, not the {kind}{shown}{advice}"
    )


def plain(value: Any, instances: Instances | None = None) -> Any:
    """`value` frozen if it can be, a float as it is, and anything else as its `repr`."""
    try:
        return freeze(value, instances)
    except NotAPosition:
        return value if type(value) is float else repr(value)


def describe(names: Sequence[str], values: Sequence[object]) -> str:
    """Such as `n=11, wait=0`."""
    return ", ".join(f"{name}={shortened(repr(value))}" for name, value in zip(names, values))

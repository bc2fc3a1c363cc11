"""The numbers near which the rules may begin to behave differently."""

from __future__ import annotations

from types import CodeType, FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_MAX_ITEMS = 12


def notable_numbers(namespace: Mapping[str, Any]) -> list[int]:
    """The integers in a module's globals and in its functions' constants, in order.

    Of a large container of integers, only the least and the greatest count.
    """
    found: set[int] = set()
    pending = [(value, 0) for name, value in namespace.items() if not name.startswith("__")]
    while pending:
        value, depth = pending.pop()
        value = getattr(value, "__wrapped__", value) if callable(value) else value
        if type(value) is int:
            found.add(value)
        elif isinstance(value, FunctionType):
            pending.append((value.__code__, depth))
        elif isinstance(value, CodeType):
            pending += ((constant, depth) for constant in value.co_consts)
        elif isinstance(value, range):
            found.update((value.start, value.stop))
        elif isinstance(value, (tuple, list, set, frozenset, dict)) and depth < 2:
            if len(value) <= _MAX_ITEMS:
                pending += ((item, depth + 1) for item in value)
            elif {int}.issuperset(map(type, value)):
                found.update((min(value), max(value)))
    return sorted(found)

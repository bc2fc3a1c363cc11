"""Grundy values of one-item lists, far beyond a search, if the items are independent games.

Under that hypothesis an option is worth the xor of its items, so each new value needs only the
moves of one position. The law that is fitted to them is still tested on searched lists.
"""

from __future__ import annotations

from typing import Any

from grundy.detail.law.tables import Tables, TooLarge

_MAX_WORK = 500_000
_MAX_ITEMS = 300


def item_values(tables: Tables, values: dict[str, Any], name: str, first: int) -> list[int]:
    """The values of `[first]`, `[first + 1]`, ... as the list `name`, with the other `values`."""
    search = tables.search(values)
    end = search.work + _MAX_WORK
    known: dict[Any, int] = {}
    found: list[int] = []
    try:
        for item in range(first, first + _MAX_ITEMS):
            ((position,),) = tables.start({**values, name: (item,)})
            seen = set()
            for option in search.options((position,), limit=end - search.work):
                total = 0
                for each in (each for (items,) in option.parts for each in items):
                    if each < first and each not in known:
                        known[each] = search.grundy((type(position)([each]),)) or 0
                    total ^= known[each]
                seen.add(total)
            if tuple(position) != (item,):
                break
            known[item] = min(set(range(len(seen) + 1)) - seen)
            found.append(known[item])
    except (TooLarge, KeyError, TypeError, ValueError):
        pass  # out of work, or the positions are not plain lists of smaller items
    return found

"""itertools."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

Items = Iterator[Any]


def product_of(given: Any, repeat: int, /) -> Items:
    if repeat < 0:
        raise ValueError
    return choices_from([tuple(pool) for pool in given] * repeat)


def choices_from(pools: Any, /) -> Items:
    places = [0] * len(pools)
    more = all(pools)
    while more:
        yield tuple(pools[i][places[i]] for i in range(len(pools)))
        i = len(pools) - 1
        while i >= 0 and places[i] == len(pools[i]) - 1:
            places[i] = 0
            i -= 1
        more = i >= 0
        if more:
            places[i] += 1


def pairs_of(pool: Any, /) -> Items:
    for i in range(len(pool)):
        for j in range(i + 1, len(pool)):
            yield pool[i], pool[j]


def selections(pool: Any, size: int, gap: int, /) -> Items:
    """The items at each rising sequence of `size` places, at least `gap` apart."""
    if size < 0:
        raise ValueError
    places = [gap * i for i in range(size)]
    more = size == 0 or places[-1] < len(pool)
    while more:
        yield tuple(pool[place] for place in places)
        i = size - 1
        while i >= 0 and places[i] == len(pool) - 1 - gap * (size - 1 - i):
            i -= 1
        more = i >= 0
        if more:
            places[i] += 1
            for j in range(i + 1, size):
                places[j] = places[j - 1] + gap


def itertools_combinations_with_replacement(iterable: Any, r: int) -> Items:
    return selections(tuple(iterable), r, 0)


def arrangements(pool: Any, size: int, /) -> Items:
    if size < 0:
        raise ValueError
    places = list(range(len(pool)))
    more = size <= len(pool)
    while more:
        yield tuple(pool[place] for place in places[:size])
        # With the unused places falling, the next permutation of all changes the first `size`.
        places[size:] = places[size:][::-1]
        i = len(places) - 2
        while i >= 0 and places[i] > places[i + 1]:
            i -= 1
        more = i >= 0
        if more:
            j = len(places) - 1
            while places[j] < places[i]:
                j -= 1
            places[i], places[j] = places[j], places[i]
            places[i + 1 :] = places[i + 1 :][::-1]


def itertools_accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Items:
    started = initial is not None
    if initial is not None:
        total = initial
        yield total
    for item in iterable:
        total = item if not started else total + item if func is None else func(total, item)
        started = True
        yield total


def itertools_count(start: int = 0, step: int = 1) -> Items:
    while True:
        yield start
        start += step


def itertools_repeat(item: Any, /, times: Any = None) -> Items:
    same = item  # a generator that has a name is used up only once
    done = 0
    while times is None or done < times:
        yield same
        done += 1


def itertools_cycle(iterable: Any, /) -> Items:
    seen = []
    for item in iterable:
        yield item
        seen.append(item)
    while seen:
        yield from seen


def itertools_chain_from_iterable(sources: Any, /) -> Items:
    return (item for source in sources for item in source)


def itertools_compress(data: Any, selectors: Any) -> Items:
    return (item for item, wanted in zip(data, selectors) if wanted)


def itertools_filterfalse(test: Any, items: Any, /) -> Items:
    return (item for item in items if not (item if test is None else test(item)))


def itertools_starmap(function: Any, rows: Any, /) -> Items:
    return (function(*row) for row in rows)


def itertools_takewhile(test: Any, items: Any, /) -> Items:
    for item in items:
        if not test(item):
            return
        yield item


def itertools_dropwhile(test: Any, items: Any, /) -> Items:
    dropping = True
    for item in items:
        dropping = dropping and bool(test(item))
        if not dropping:
            yield item


def between(items: Any, start: int, stop: Any, step: int, /) -> Items:
    if stop is not None and stop <= start:
        if start:
            raise ValueError  # islice would still take `start` items
        return
    for index, item in enumerate(items):
        if index >= start and (index - start) % step == 0:
            yield item
        if index + 1 == stop:
            return


def itertools_islice(items: Any, end: Any, /, *more: Any) -> Items:
    start, stop = (end or 0, more[0]) if more else (0, end)
    step = (more[1] if more[1] is not None else 1) if more[1:] else 1
    if start < 0 or step < 1 or (stop is not None and stop < 0):
        raise ValueError
    return between(items, start, stop, step)


def itertools_pairwise(items: Any, /) -> Items:
    started = False
    for item in items:
        if started:
            yield last, item  # type: ignore[has-type]  # noqa: F821
        last, started = item, True  # noqa: F841


def itertools_zip_longest(a: Any, b: Any, /, *, fillvalue: Any = None) -> Items:
    if isinstance(a, dict) or isinstance(b, dict):
        raise NotImplementedError("zip_longest() of a dict")
    size_a, size_b = len(a), len(b)
    for i in range(max(size_a, size_b)):
        yield a[i] if i < size_a else fillvalue, b[i] if i < size_b else fillvalue
        if len(a) != size_a or len(b) != size_b:
            raise ValueError


def runs_of(iterable: Any, key: Any, /) -> Items:
    items = tuple(iterable)
    keys = tuple(item if key is None else key(item) for item in items)
    begin = 0
    for end in range(1, len(items) + 1):
        if end == len(items) or keys[end] != keys[begin]:
            yield keys[begin], items[begin:end]
            begin = end

"""heapq. A heap is a list that the rules can look at, so items must land where CPython's do."""

from __future__ import annotations

from typing import Any


def rise(heap: Any, top: int, place: int, /) -> None:
    while place > top and heap[place] < heap[(place - 1) // 2]:
        parent = (place - 1) // 2
        heap[place], heap[parent] = heap[parent], heap[place]
        place = parent


def settle(heap: Any, top: int, /) -> None:
    """Sinks the item at `top` to a leaf, past the lesser children, then lets it rise."""
    place = top
    while (child := 2 * place + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[place], heap[child] = heap[child], heap[place]
        place = child
    rise(heap, top, place)


def heapq_heappush(heap: Any, item: Any, /) -> None:
    heap.append(item)
    rise(heap, 0, len(heap) - 1)


def heapq_heappop(heap: Any, /) -> Any:
    heap[0], heap[-1] = heap[-1], heap[0]
    least = heap.pop()
    settle(heap, 0)
    return least


def heapq_heapify(heap: Any, /) -> None:
    for top in reversed(range(len(heap) // 2)):
        settle(heap, top)


def heapq_nsmallest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key)[: max(n, 0)]


def heapq_nlargest(n: int, iterable: Any, key: Any = None) -> Any:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]

"""Search by doubling, then halving."""

from __future__ import annotations

from collections.abc import Callable


def last_true(test: Callable[[int], bool], first: int, limit: int) -> int:
    """A number of first..limit that passes `test` and is the limit or precedes one that fails.

    `first` is taken to pass. Time: logarithmic in the distance gone.
    """
    stride = 1
    while first + stride <= limit and test(first + stride):
        first += stride
        stride *= 2
    while stride := stride // 2:
        if first + stride <= limit and test(first + stride):
            first += stride
    return first

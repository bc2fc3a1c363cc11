"""Take at most twice what was last taken; the last stone wins.

The first move takes any number of the n stones but not all. Source: Fibonacci Nim (HDU 2516).
"""


def moves(n, last=None):
    most = n - 1 if last is None else min(n, 2 * last)
    for take in range(1, most + 1):
        yield n - take, take

"""Nim in which a move may instead divide a heap in two.

Whoever takes the last stone wins. Source: Lasker's Nim (HDU 3032, Nim or not Nim?).
"""

from grundy import split

judge_input = "t; t*(count; heaps[count])"
judge_answers = "Alice/Bob"


def start(heaps):
    return split(*heaps)


def moves(n):
    yield from range(n)
    for smaller in range(1, n // 2 + 1):
        yield split(smaller, n - smaller)

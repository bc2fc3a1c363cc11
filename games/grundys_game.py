"""Divide a heap into two heaps of different sizes; the last to move wins.

Source: Grundy's game (CSES 2207); values in OEIS A002188.
"""

from grundy import split

judge_input = "t; t*(n)"
judge_answers = "first/second"


def moves(n):
    for smaller in range(1, (n + 1) // 2):
        yield split(smaller, n - smaller)

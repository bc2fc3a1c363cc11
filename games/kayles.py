"""Knock down one pin or two neighbours in a row of n; the last pin wins.

Source: Dudeney's Kayles; values in OEIS A002186.
"""

from grundy import split


def moves(n):
    for hit in (1, 2):
        for left in range(n - hit + 1):
            yield split(left, n - hit - left)

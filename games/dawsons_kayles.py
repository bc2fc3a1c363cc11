"""Knock down two neighbouring pins in a row of n; the last to move wins.

Source: Dawson's Kayles (Winning Ways), the octal game 0.07.
"""

from grundy import split


def moves(n):
    for left in range(n - 1):
        yield split(left, n - 2 - left)

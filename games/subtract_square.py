"""Take a square number of stones from a heap of n; the last stone wins.

Source: Subtract a Square (LeetCode 1510, Stone Game IV); values in OEIS A014586.
"""

from math import isqrt


def moves(n):
    for k in range(1, isqrt(n) + 1):
        yield n - k * k

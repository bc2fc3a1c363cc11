"""Subtract a multiple of the smaller number from the larger; reaching 0 wins.

Source: Cole and Davie's game of Euclid.
"""


def moves(a, b):
    if 0 < b <= a:
        for times in range(1, a // b + 1):
            yield a - times * b, b
    elif 0 < a < b:
        for times in range(1, b // a + 1):
            yield a, b - times * a

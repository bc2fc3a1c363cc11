"""Turn over up to three coins, the rightmost from heads to tails.

`heads` lists the places (from 0) that show heads. The last to move wins.
Source: Mock Turtles (Winning Ways; HDU 3537).
"""

from itertools import combinations


def start(heads):
    return frozenset(heads)


def moves(heads):
    for last in sorted(heads):
        for extra in range(3):
            for others in combinations(range(last), extra):
                yield heads ^ {last, *others}


def show(heads):
    return "".join("H" if place in heads else "T" for place in range(max(heads, default=0) + 1))

"""Move any number of balls one stair down; the last to move wins.

`balls` counts them on each stair, the lowest first. Source: Staircase Nim (CSES 1099, Stair Game).
"""

judge_input = "t; t*(n; balls[n])"
judge_answers = "first/second"


def moves(balls):
    for stair in range(1, len(balls)):
        for count in range(1, balls[stair] + 1):
            after = list(balls)
            after[stair] -= count
            after[stair - 1] += count
            yield after

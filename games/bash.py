"""Take 1 to m stones from a heap of n; the last stone wins.

Source: Bachet's game, known in contests as the Bash game (HDU 1846, Brave Game).
"""

m = 3

judge_input = "t; t*(n m)"
judge_answers = "first/second"


def moves(n):
    for take in range(1, min(m, n) + 1):
        yield n - take


def claim_wins(n):
    return n % (m + 1) != 0

"""Take the first or the last number of a list and add it to your score.

The score is the first player's lead. Source: CSES 1097, Removal Game.
"""

from grundy import gain

judge_input = "n; numbers[n]"


def moves(numbers):
    if numbers:
        yield gain(numbers[0], numbers[1:])
        yield gain(numbers[-1], numbers[:-1])


def judge_output(solved):
    return str(solved["totals"]["left"])

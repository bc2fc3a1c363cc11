"""Left cuts a piece of cake between two columns, Right between two rows.

A player with no cut left loses. Source: Cutcake (Winning Ways).
"""

from grundy import split


def left_moves(rows, cols):
    for c in range(1, cols):
        yield split((rows, c), (rows, cols - c))


def right_moves(rows, cols):
    for r in range(1, rows):
        yield split((r, cols), (rows - r, cols))


def show(rows, cols):
    return "\n".join(["#" * cols] * rows)

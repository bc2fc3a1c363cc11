"""Paint the vertices of a path; neighbours may not share a colour.

Left paints L and Right paints R on the dots of `path`. A player with no move loses.
Source: Vout's Col (On Numbers and Games).
"""


def paint(path, colour):
    for i, vertex in enumerate(path):
        if vertex == "." and colour not in path[max(i - 1, 0) : i + 2]:
            yield path[:i] + colour + path[i + 1 :]


def left_moves(path):
    return paint(path, "L")


def right_moves(path):
    return paint(path, "R")

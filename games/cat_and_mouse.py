"""Mouse runs for its hole on a graph, and Cat gives chase.

Mouse (Left, from vertex 1) and Cat (from 2) each step along an edge. Cat may not enter the hole,
vertex 0. Endless play is a draw. Source: LeetCode 913, Cat and Mouse.
"""

graph = [[1, 3], [0], [3], [0, 2]]


def left_moves(mouse=1, cat=2):
    for to in graph[mouse]:
        yield to, cat


def right_moves(mouse, cat):
    for to in graph[cat]:
        if to != 0:
            yield mouse, to


def result(mouse, cat):
    if mouse == 0:
        return "left"
    if mouse == cat:
        return "right"
    return None

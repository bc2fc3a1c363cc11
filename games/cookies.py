"""Walk down a tree and eat cookies on the way back; Right cuts edges.

Vertex v (the root is 0) holds count[v] cookies that take cost[v] each to eat, and its edge to
parent[v] takes length[v] each way. Left steps down or stops; Right may cut one edge below her.
The score is what she eats, quickest first, with walking and eating limited to `total`.
Source: Codeforces 1099F, Cookies.
"""

total = 26
count = [1, 5, 1, 7, 7]
cost = [1, 3, 2, 2, 2]
parent = [-1, 0, 0, 1, 1]
length = [0, 1, 1, 0, 0]

children = [[c for c in range(len(parent)) if parent[c] == v] for v in range(len(parent))]


def left_moves(v=0, cut=-1, stopped=False):
    yield v, -1, True
    for child in children[v]:
        if child != cut:
            yield child, -1, False


def right_moves(v, cut, stopped):
    if not stopped:
        for child in [-1] + children[v]:
            yield v, child, False


def score(v, cut, stopped):
    time, path = total, []
    while v >= 0:
        time -= 2 * length[v]
        path.append((cost[v], count[v]))
        v = parent[v]
    eaten = 0
    for each, available in sorted(path):
        bite = max(0, min(available, time // each))
        eaten += bite
        time -= bite * each
    return eaten

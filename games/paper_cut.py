"""Cut along a grid line of an n by m sheet, opening at least one new unit.

`cuts` lists the earlier cuts as (xb, yb, xe, ye). A player with no move loses. A position holds
one bit mask of whole units for each inner line: first x = 1 to n - 1, then y = 1 to m - 1.
Source: Codeforces 277C, Game.
"""


def blade(begin, end):
    return abs((1 << end) - (1 << begin))


def start(n, m, cuts=()):
    lines = [blade(0, m)] * (n - 1) + [blade(0, n)] * (m - 1)
    for xb, yb, xe, ye in cuts:
        if 0 < xb == xe < n:
            lines[xb - 1] &= ~blade(yb, ye)
        elif 0 < yb == ye < m:
            lines[n - 1 + yb - 1] &= ~blade(xb, xe)
        else:
            raise ValueError("a cut must follow an inner grid line")
    return lines


def moves(lines):
    for i, whole in enumerate(lines):
        for end in range(1, whole.bit_length() + 1):
            for begin in range(end):
                if whole & blade(begin, end):
                    yield lines[:i] + (whole & ~blade(begin, end),) + lines[i + 1 :]

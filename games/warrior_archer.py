"""Remove points until two are left; Left wants them close, Right far apart.

`x` lists the points. Left maximises the score, so it is minus the final distance.
Source: Codeforces 594A, Warrior and Archer.
"""

judge_input = "n; x[n]"


def moves(x):
    if len(x) > 2:
        for i in range(len(x)):
            yield x[:i] + x[i + 1 :]


def score(x):
    return -abs(x[0] - x[1])


def valid(x):
    return len(x) >= 2 and len(x) % 2 == 0 and len(set(x)) == len(x)


def judge_output(solved):
    return str(-solved["score"])

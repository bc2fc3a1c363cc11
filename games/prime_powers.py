"""Name a prime power and divide it out of every number that it divides.

It must divide at least one number of the list `a`. A player with no move loses.
Source: Codeforces 850C, Arpa and a game with Mojtaba.
"""

judge_input = "n; a[n]"
judge_answers = "Mojtaba/Arpa"


def prime_powers(x):
    p = 2
    while x > 1:
        if p * p > x:
            p = x
        power = 1
        while x % p == 0:
            x //= p
            power *= p
            yield power
        p += 1


def moves(a):
    for power in sorted({power for x in a for power in prime_powers(x)}):
        yield tuple(x // power if x % power == 0 else x for x in a)

"""Drink from a cup: Left a rational amount, Right an irrational one.

`cups` lists (litres, least drink, largest drink). A player with no move loses. Left is Yuri and
Right is Muri, who chooses who starts: Yuri must win both with and without `--first right`.

Amounts of one kind within the same litre play alike, so in a position a cup is
(whole litres, kind of amount, least drink, largest drink).
Source: Tokyo Tech Programming Contest 2019, problem N.
"""

WHOLE, RATIONAL, IRRATIONAL = range(3)


def start(cups):
    return tuple((w, WHOLE, low, high) for w, low, high in cups)


def drink(cups, kinds_after):
    for i, (w, kind, low, high) in enumerate(cups):
        for after in kinds_after[kind]:
            least = w - high + (after == WHOLE and kind != WHOLE)
            most = w - low - (after != WHOLE and kind == WHOLE)
            for rest in range(max(least, 0), most + 1):
                yield cups[:i] + ((rest, after, low, high),) + cups[i + 1 :]


def left_moves(cups):
    return drink(cups, [(WHOLE, RATIONAL), (WHOLE, RATIONAL), (IRRATIONAL,)])


def right_moves(cups):
    return drink(cups, [(IRRATIONAL,), (IRRATIONAL,), (WHOLE, RATIONAL, IRRATIONAL)])

"""Random games as data, which say nothing of how they are written in Python.

An expression is an int, a name, or (operator, operands...). None can raise. Positions are tuples of
natural numbers, and play always ends.
"""

from __future__ import annotations

import random
from typing import NamedTuple


class Span(NamedTuple):
    """low, low + step and so on, up to high."""

    name: str
    low: object
    high: object
    step: int = 1


class Listed(NamedTuple):
    name: str
    items: tuple


class Powers(NamedTuple):
    """1, base, base * base and so on, up to high."""

    name: str
    base: int
    high: object


class Move(NamedTuple):
    """If `when`, for each point of `loops` where `keep` holds, a move to the sum of `parts`."""

    parts: tuple
    when: object = None
    loops: tuple = ()
    keep: object = None


class Branch(NamedTuple):
    """The block of the first case whose condition holds. A block is a tuple of moves and branches."""

    cases: tuple
    otherwise: tuple = ()


class Game(NamedTuple):
    names: tuple  # of a position's numbers
    parameters: dict  # each is at least 1
    left: tuple
    right: tuple | None  # None if impartial
    results: tuple  # (condition, word); the first that holds counts
    misere: bool
    counter: str  # "count" or "flag" if the last name is one that starts at 0
    start: tuple | None  # (its names, the position in terms of them)
    row: bool  # a position is a list of heaps, and a move is one of `left` in one heap
    splits: bool
    long: bool  # a position may have about as many moves as its numbers are large
    constants: tuple  # large numbers near which the rules change

    @property
    def has_nimbers(self):
        return self.right is None and not self.misere and not self.results

    @property
    def inputs(self):
        """The names that the command line must give."""
        if self.row:
            return ("heaps",)
        return self.start[0] if self.start else self.names[: -1 if self.counter else None]


_SHORT_TAKES = ("fixed", "listed", "listed", "span", "span")
_ODD_TAKES = ("jump", "powers", "squares")
_LONG_TAKES = ("all", "half", "down to", "divisor")
_LARGE = (37, 64, 100, 255, 300, 999, 1000, 2500, 60005, 10**6, 10**9 + 7)


class _Maker:
    def __init__(self, rng):
        self.rng = rng
        self.family = rng.choices(("heap", "break", "pair", "counter", "row"), (9, 3, 4, 2, 2))[0]
        first, second = rng.choice((("n", "w"), ("a", "b"), ("x", "y"), ("stones", "last")))
        self.names = (first, second) if self.family in ("pair", "counter") else (first,)
        self.counter = rng.choice(("count", "flag")) if self.family == "counter" else ""
        self.take, self.cut = rng.choice((("take", "i"), ("k", "j"), ("t", "left"), ("i", "part")))
        self.simple = rng.random() < 0.5
        self.long = not self.simple and rng.random() < 0.4
        self.parameters, self.constants = {}, []

    def amount(self, low, high):
        if self.rng.random() > 0.2:
            return self.rng.randint(low, high)
        name = self.rng.choice(("m", "most"))
        self.parameters.setdefault(name, self.rng.randint(1, 5))
        return name

    def taking(self, heap):
        """(when, loops, keep, what is left of `heap`)."""
        rng, take = self.rng, self.take
        kinds = _SHORT_TAKES + _ODD_TAKES * (not self.simple) + _LONG_TAKES * 2 * self.long
        kind, less, fits = rng.choice(kinds), ("-", heap, take), ("<=", take, heap)
        if kind == "fixed":
            amount = self.amount(1, 5)
            return (">=", heap, amount), (), None, ("-", heap, amount)
        if kind == "listed":
            items = (*sorted(rng.sample(range(1, 8), rng.randint(1, 3))), self.amount(1, 9))
            if rng.random() < 0.05:
                items = tuple(rng.sample(range(1, 20), 10))
            return None, (Listed(take, items[rng.random() < 0.3 :]),), fits, less
        if kind == "span":
            low, high, step = rng.choice((1, 1, 1, 2)), self.amount(2, 6), rng.choice((1, 1, 1, 2))
            if rng.random() < 0.5:
                return None, (Span(take, low, ("min", high, heap), step),), None, less
            return None, (Span(take, low, high, step),), fits, less
        if kind == "jump":
            return (">", heap, 0), (), None, ("//", heap, rng.randint(2, 3))
        if kind == "powers":
            return None, (Powers(take, rng.randint(2, 4), heap),), None, less
        if kind == "squares":
            return None, (Span(take, 1, ("isqrt", heap)),), None, ("-", heap, ("*", take, take))
        if kind == "down to":
            return None, (Span(take, ("//", heap, rng.randint(2, 3)), ("-", heap, 1)),), None, take
        high = ("//", heap, 2) if kind == "half" else heap
        keep = ("==", ("%", heap, take), 0) if kind == "divisor" else None
        return None, (Span(take, 1, high, rng.choice((1, 1, 1, 2, 3))),), keep, less

    def breaking(self):
        rng, (heap,), cut = self.rng, self.names, self.cut
        take, least = rng.choice((0, 1, 1, 2, 2, 3)), rng.randint(0, 1)
        rest, least = ("-", heap, take) if take else heap, least if take else 1
        high = rng.choice((("-", rest, least), ("//", rest, 2)))
        other = ("-", rest, cut)
        keep = ("!=", cut, other) if rng.random() < 0.15 else None
        return Move(((cut,), (other,)), None, (Span(cut, least, high),), keep)

    def move(self):
        rng, names = self.rng, self.names
        if self.family == "break" and rng.random() < 0.5:
            return self.breaking()
        place = rng.randrange(2) if self.family == "pair" else 0
        heap, position = names[place], list(names)
        when, loops, keep, position[place] = self.taking(heap)
        if self.family == "pair" and rng.random() < 0.35:
            other = names[1 - place]
            if place == 0 and not self.long and rng.random() < 0.3:
                position[1] = ("+", other, 1)
            else:
                position[1 - place] = ("-", other, ("-", heap, position[place]))
                enough = (">=", position[1 - place], 0)
                keep = enough if keep is None else ("and", keep, enough)
        if self.counter:
            counter = names[1]
            changes = [0, 1, counter, ("-", 1, counter)]
            if self.counter == "count":
                changes[-1:] = [2, ("max", ("-", counter, 1), 0), ("%", position[0], 3)]
            position[1] = rng.choice(changes)
        return Move((tuple(position),), when, loops, keep)

    def condition(self):
        rng = self.rng
        name, kind = rng.choice(self.names), rng.random()
        if self.counter and name == self.names[1]:
            return (rng.choice(("==", "!=")), name, rng.randint(0, 1))
        if kind < 0.25:
            modulus = rng.randint(2, 4)
            return (rng.choice(("==", "!=")), ("%", name, modulus), rng.randrange(modulus))
        if kind < 0.5:
            roomy = self.family == "heap" and not self.long
            self.constants.append(rng.choice(_LARGE if roomy else _LARGE[:2]))
            return (rng.choice((">", ">=", "<", "==")), name, self.constants[-1])
        if kind < 0.6:
            return (rng.choice(("and", "or")), self.condition(), self.condition())
        if kind < 0.75 and self.family == "pair":
            return (rng.choice(("<", "==", ">=")), *self.names)
        return (rng.choice(("<", "<=", "==", "==", ">", "!=")), name, self.amount(0, 6))

    def block(self, depth=0):
        rng = self.rng
        count = rng.choice((1, 1, 2) if self.simple or depth else (1, 2, 3))
        moves = [self.move() for _ in range(count + (self.family == "pair" and not depth))]
        if depth < 2 - self.simple and rng.random() < 0.5 / (1 + 2 * depth):
            blocks = [self.block(depth + 1) if rng.random() < 0.75 else () for _ in range(2)]
            cases = tuple((self.condition(), block) for block in blocks[: rng.randint(1, 2)])
            if rng.random() < 0.6:
                return (Branch(cases, tuple(moves)),)
            moves.insert(rng.randint(0, len(moves)), Branch(cases))
        return tuple(moves)

    def start(self):
        rng = self.rng
        first = rng.choice(
            ("size", ("+", "size", 1), ("*", 2, "size"), ("max", ("-", "size", 2), 0))
        )
        second = 0 if self.counter else rng.choice((("//", "size", 2), 3, ("%", "size", 4)))
        return ("size",), (first, second)[: len(self.names)]

    def game(self):
        rng, family = self.rng, self.family
        left = self.block()
        right = self.block() if rng.random() < 0.12 else None
        results = ()
        if family in ("heap", "pair", "counter") and rng.random() < 0.18:
            words = ("win", "win", "loss", "loss", "draw", "left", "right")
            ends = [("==", self.names[0], rng.randint(0, 3)), self.condition()]
            results = tuple((end, rng.choice(words)) for end in ends[: rng.randint(1, 2)])
        start = self.start() if family != "row" and rng.random() < 0.12 else None
        splits = family == "break" and any(
            len(move.parts) > 1 for move in moves_of(left + (right or ()))
        )
        return Game(
            self.names,
            self.parameters,
            left,
            right,
            results,
            rng.random() < 0.12,
            self.counter,
            start,
            family == "row",
            splits,
            self.long or splits,
            tuple(self.constants),
        )


def moves_of(block):
    for item in block:
        if isinstance(item, Move):
            yield item
        else:
            for inner in (*(inner for _, inner in item.cases), item.otherwise):
                yield from moves_of(inner)


def random_game(seed):
    return _Maker(random.Random(f"game {seed}")).game()

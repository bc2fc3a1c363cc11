"""Solves a game of games.py by the definitions. It uses neither grundy nor any spelling."""

from __future__ import annotations

import math
import operator

from respell.games import Listed, Move, Span

_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
    "min": min,
    "max": max,
}
LEFT, RIGHT = 0, 1


class TooLarge(Exception):
    """The solver has listed as many moves as it was allowed."""


def value(expression, values):
    if type(expression) is int:
        return expression
    if type(expression) is str:
        return values[expression]
    if expression[0] == "isqrt":
        return math.isqrt(value(expression[1], values))
    name, a, b = expression
    return _OPERATORS[name](value(a, values), value(b, values))


def _numbers(loop, values):
    if isinstance(loop, Span):
        return range(value(loop.low, values), value(loop.high, values) + 1, loop.step)
    if isinstance(loop, Listed):
        return [value(item, values) for item in loop.items]
    high = value(loop.high, values)
    return [loop.base**power for power in range(high.bit_length()) if loop.base**power <= high]


def mex(numbers):
    return min(set(range(len(numbers) + 1)) - set(numbers))


class Solver:
    """One game with given parameters. A state is (a sorted tuple of positions, the mover)."""

    def __init__(self, game, parameters, max_moves=math.inf):
        self.game = game
        self.parameters = {**game.parameters, **parameters}
        self.moves_left = max_moves
        self._nimbers, self._endings = {}, {}

    def start(self, values):
        """The first position, for the command line's values."""
        game = self.game
        if game.row:
            return tuple(values["heaps"])
        if game.start:
            return tuple(value(number, values) for number in game.start[1])
        return tuple(values[name] for name in game.inputs) + (0,) * bool(game.counter)

    def result(self, position):
        values = {**self.parameters, **dict(zip(self.game.names, position))}
        return next((word for end, word in self.game.results if value(end, values)), None)

    def options(self, position, player=LEFT):
        """The set of options, each a sorted tuple of positions."""
        if not self.game.row:
            return self.heap_options(position, player)
        return {
            (position[:place] + left + position[place + 1 :],)
            for place, heap in enumerate(position)
            for (left,) in self.heap_options((heap,), player)
        }

    def heap_options(self, position, player=LEFT):
        """Like `options`, but in a row of heaps it takes a single heap."""
        game, found = self.game, set()
        block = game.right if player == RIGHT and game.right is not None else game.left
        self._collect(block, {**self.parameters, **dict(zip(game.names, position))}, found)
        return found

    def _collect(self, block, values, found):
        for item in block:
            if not isinstance(item, Move):
                chosen = (inner for when, inner in item.cases if value(when, values))
                self._collect(next(chosen, item.otherwise), values, found)
            elif item.when is None or value(item.when, values):
                self._collect_move(item, item.loops, values, found)

    def _collect_move(self, move, loops, values, found):
        if loops:
            for number in _numbers(loops[0], values):
                values[loops[0].name] = number
                self._collect_move(move, loops[1:], values, found)
            return
        self.moves_left -= 1
        if self.moves_left < 0:
            raise TooLarge
        if move.keep is None or value(move.keep, values):
            found.add(tuple(sorted(tuple([value(x, values) for x in p]) for p in move.parts)))

    @staticmethod
    def _solved(root, known, successors, combine):
        """Depth first, on a stack of its own."""
        stack, waiting = [root], {}
        while stack:
            node = stack[-1]
            if node in known:
                stack.pop()
            elif node in waiting:
                known[node] = combine(node, waiting.pop(node)[0])
            else:
                waiting[node] = successors(node)
                stack += waiting[node][1]
        return known[root]

    def nimber(self, *parts):
        """Requires `game.has_nimbers`."""

        def successors(position):
            options = self.options(position)
            return options, [part for option in options for part in option]

        def combine(_, options):
            return mex([self._known_nimber(option) for option in options])

        for part in parts:
            self._solved(part, self._nimbers, successors, combine)
        return self._known_nimber(parts)

    def _known_nimber(self, parts):
        total = 0
        for part in parts:
            total ^= self._nimbers[part]
        return total

    def final_outcome(self, position, player):
        """The outcome for the mover if a result ends the game here."""
        word = self.result(position)
        if word in ("left", "right"):
            return "win" if (word == "left") == (player == LEFT) else "loss"
        return word

    def ending(self, parts, player=LEFT):
        """(the outcome for the mover, the moves until the end), with no theory of sums."""

        def successors(state):
            parts, mover = state
            if self.game.results and self.result(*parts):
                return (), ()
            found = []
            for place, part in enumerate(parts):
                for option in self.options(part, mover):
                    after = (*parts[:place], *option, *parts[place + 1 :])
                    if self.game.splits:  # an empty heap has no moves
                        after = tuple(sorted(each for each in after if each != (0,)))
                    found.append((after, 1 - mover))
            return found, found

        def combine(state, states):
            if self.game.results and (outcome := self.final_outcome(*state[0], state[1])):
                return outcome, 0
            if not states:
                return "win" if self.game.misere else "loss", 0
            endings = [self._endings[each] for each in states]
            if lost := [length for outcome, length in endings if outcome == "loss"]:
                return "win", 1 + min(lost)
            if any(outcome == "draw" for outcome, _ in endings):
                return "draw", None
            return "loss", 1 + max(length for _, length in endings)

        return self._solved((tuple(parts), player), self._endings, successors, combine)

    def outcome(self, parts, player=LEFT):
        if self.game.has_nimbers:
            return "win" if self.nimber(*parts) else "loss"
        return self.ending(parts, player)[0]

    def answer(self, values):
        """What `solve --json` must say of `outcome` and `grundy`."""
        first = self.start(values)
        found = {"outcome": self.outcome([first])}
        return {**found, "grundy": self.nimber(first)} if self.game.has_nimbers else found

"""From a seed to a rules file, a question about it, and its naive solver.

    case = Case(seed)
    case.write(folder)              # case.files maps names to text; case.rules is the GAME
    case.words                      # ["n=17", "m=3"], which are case.values
    case.solver.answer(case.values) # {"outcome": "win", "grundy": 1}

Each game has SPELLINGS seeds in a row.
"""

from __future__ import annotations

import random
from pathlib import Path

from respell.games import random_game
from respell.naive import Solver
from respell.spelling import Spelling

SPELLINGS = 4
_LARGEST_SOLVED_CONSTANT = 2500


def words_of(values):
    return [f"{name}={value}".replace(" ", "") for name, value in values.items()]


class Case:
    """`size` is the largest input that the naive solver is sure to solve quickly."""

    def __init__(self, seed):
        game = self.game = random_game(seed // SPELLINGS)
        rng = self.rng = random.Random(f"case {seed}")
        self.seed, self.spelling = seed, Spelling(game, seed)
        self.files, self.rules = self.spelling.files, self.spelling.rules
        self.parameters = {
            name: rng.randint(1, 6) for name in game.parameters if rng.random() < 0.7
        }
        self.solver = Solver(game, self.parameters)
        if game.splits and not game.has_nimbers:
            self.size = 5 if game.start else 10
        elif game.row or (len(game.names) > 1 and not game.counter):
            self.size = 6 if game.row else 9
        else:
            near = [each for each in game.constants if each <= _LARGEST_SOLVED_CONSTANT]
            self.size = max(near, default=12) + 12
        self.values = {**self.random_inputs(self.size // 2, self.size), **self.parameters}
        if len(game.inputs) == 1 and not game.row:
            self.values[game.inputs[0]] = self.size - rng.randint(0, min(8, self.size))
        self.words = words_of(self.values)

    def random_inputs(self, low, high):
        if self.game.row:
            return {"heaps": [self.rng.randint(0, high) for _ in range(self.rng.randint(1, 3))]}
        return {name: self.rng.randint(low, high) for name in self.game.inputs}

    def write(self, folder):
        for name, text in self.files.items():
            (Path(folder) / name).write_text(text)

    def positions(self):
        """Where to compare moves: small positions, and those around each large constant."""
        game, rng = self.game, self.rng
        near = [each + step for each in game.constants for step in (-1, 0, 1)]
        numbers = [*range(9), *near, rng.randint(9, 40 if game.long else 5000)]
        if self.spelling.shape == "row":
            return [(number, *rng.sample(range(8), 2)) for number in numbers]
        if game.counter:
            return [
                (number, rng.randint(0, 1 + (game.counter == "count"))) for number in numbers * 2
            ]
        if len(game.names) == 1:
            return [(number,) for number in numbers]
        pairs = [(number, rng.choice(numbers)) for number in numbers]
        return pairs + [pair[::-1] for pair in pairs] + [(3, 3)]

    def view(self, position):
        """(the result, each player's options unless there is a result), by the naive solver."""
        result, solver = self.solver.result(position), self.solver
        options = solver.heap_options if self.spelling.shape == "heap" else solver.options
        return result, [] if result else [options(position, player) for player in self.players]

    @property
    def players(self):
        return (0,) if self.game.right is None else (0, 1)

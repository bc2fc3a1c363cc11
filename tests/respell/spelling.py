"""Writes a game of games.py as a rules file, in one of the many ways that people would."""

from __future__ import annotations

import ast
import random

from respell.blocks import Blocks, indented
from respell.phrases import Phrases


class Spelling:
    """`files` maps file names to their text; `rules` is the one to give grundy.

    shape: how a position is held. "arguments"; one "tuple" or "list"; a "row" of heaps; or, for a
           row that `start` splits, one "heap".
    zero:  what stands for a counter of 0: 0, None or False.
    """

    def __init__(self, game, seed):
        rng = self.rng = random.Random(f"spelling {seed}")
        self.game, self.rules, module = game, f"game_{seed}.py", f"helpers_{seed}"
        fancy, uses_module = rng.random() < 0.2, rng.random() < 0.08
        phrases = self.phrases = Phrases(rng, game.parameters, fancy, uses_module and module)
        self.shape = "arguments"
        if game.row:
            self.shape = "heap" if game.has_nimbers and rng.random() < 0.5 else "row"
        elif len(game.names) > 1 and rng.random() < 0.3:
            self.shape = rng.choice(("tuple", "list"))
        self.zero = (
            rng.choice((0, False if game.counter == "flag" else None)) if game.counter else 0
        )

        sides = {"left_moves": game.left, "right_moves": game.right}
        self._hooks = []
        lines = []
        for name, block in ({"moves": game.left} if game.right is None else sides).items():
            lines += self._moves(name, block)
        lines += self._result() + self._start()
        settings = [f"{name} = {value}" for name, value in game.parameters.items()]
        if len(settings) == 2 and rng.random() < 0.5:
            settings = [f"{', '.join(game.parameters)} = {tuple(game.parameters.values())}"]
        misere = ["misere = True"] * game.misere
        lines = [*phrases.imports, *settings, *misere, *phrases.definitions, *lines]
        files = {self.rules: lines}
        if phrases.module_lines:
            files[f"{module}.py"] = ["from math import isqrt", *phrases.module_lines]
        if uses_module and not game.parameters and rng.random() < 0.6:
            files[f"rules_{seed}.py"] = lines
            files[self.rules] = [f"from rules_{seed} import {', '.join(self._hooks)}", *misere]
        self.files = {
            n: ast.unparse(ast.parse("\n".join(text))) + "\n" for n, text in files.items()
        }

    def arguments(self, position):
        """The arguments of `moves` at a position of the naive solver."""
        if self.game.counter and self.zero is False:
            position = (position[0], bool(position[1]))
        elif self.game.counter:
            position = (position[0], position[1] or self.zero)
        return position if self.shape in ("arguments", "heap") else (position,)

    def position(self, arguments):
        """The inverse of `arguments`."""
        numbers = arguments if self.shape in ("arguments", "heap") else arguments[0]
        return tuple(int(number or 0) for number in numbers)

    def _write(self, position):
        texts = [self.phrases.number(number) for number in position]
        if self.game.counter and self.zero is None:
            texts[1] = "None" if position[1] == 0 else f"({texts[1]} or None)"
        elif self.game.counter and self.zero is False:
            flag = position[1]
            texts[1] = str(bool(flag)) if flag in (0, 1) else self.phrases.number(("!=", flag, 0))
        if len(texts) == 1:
            return texts[0]
        return f"[{', '.join(texts)}]" if self.shape == "list" else f"({', '.join(texts)})"

    def _opening(self, defaults):
        """The arguments of a function of positions, and the lines that name its numbers."""
        game = self.game
        names, lines = list(game.names), []
        if game.counter and self.zero is None:
            names[1] = "previous"
            others = ("0 if previous is None else previous",)
            lines = [f"{game.names[1]} = {self.phrases.pick('previous or 0', *others)}"]
        if self.shape in ("tuple", "list"):
            by_index = [f"{name} = state[{place}]" for place, name in enumerate(names)]
            return "state", self.phrases.pick([f"{', '.join(names)} = state"], by_index) + lines
        return ", ".join(names) + (f"={self.zero}" if game.counter and defaults else ""), lines

    def _hook(self, name, arguments, lines):
        self._hooks.append(name)
        way = self.rng.random()
        if way < 0.25 and len(lines) == 1 and lines[0].startswith("return "):
            return [f"{name} = lambda {arguments}: ({lines[0][len('return ') :]})"]
        if 0.25 <= way < 0.29:
            return [f"def my_{name}({arguments}):", *indented(lines), f"{name} = my_{name}"]
        lines = [f"def {name}({arguments}):", *indented(lines)]
        return ["if __name__ != '__main__':", *indented(lines)] if 0.29 <= way < 0.33 else lines

    def _moves(self, name, block):
        game, phrases = self.game, self.phrases
        blocks = Blocks(phrases, game.names, self._write, self.shape != "list" and not game.splits)
        if self.shape != "row":
            arguments, lines = self._opening(defaults=True)
            return self._hook(name, arguments, lines + blocks.body(block, top=True))
        (heap,), smaller = game.names, blocks.iterable(block)
        rows = (
            "heaps[:place] + (rest,) + heaps[place + 1 :]",
            "(*heaps[:place], rest, *heaps[place + 1 :])",
            "[rest if at == place else old for at, old in enumerate(heaps)]",
        )
        if phrases.chance(0.25):
            clauses = f"for place, {heap} in enumerate(heaps) for rest in {smaller}"
            return self._hook(name, "heaps", [f"return [{self.rng.choice(rows)} {clauses}]"])
        copied = [
            "row = list(heaps)",
            "row[place] = rest",
            phrases.pick("yield row", "yield tuple(row)"),
        ]
        inner = [
            f"for rest in {smaller}:",
            *indented(self.rng.choice((copied, [f"yield {self.rng.choice(rows)}"]))),
        ]
        if phrases.chance(0.5):
            lines = [f"for place, {heap} in enumerate(heaps):", *indented(inner)]
        else:
            lines = [
                "for place in range(len(heaps)):",
                *indented([f"{heap} = heaps[place]", *inner]),
            ]
        return self._hook(name, "heaps", lines)

    def _result(self):
        if not self.game.results:
            return []
        arguments, lines = self._opening(defaults=False)
        cases = [(self.phrases.test(end), repr(word)) for end, word in self.game.results]
        way = self.rng.randrange(3)
        if way == 0:
            lines.append(f"return {''.join(f'{word} if {test} else ' for test, word in cases)}None")
        elif way == 1:
            for test, word in cases:
                lines += [f"if {test}:", f"    return {word}"]
        else:
            lines.append("ending = None")
            for test, word in reversed(cases):
                lines += [f"if {test}:", f"    ending = {word}"]
            lines.append("return ending")
        return self._hook("result", arguments, lines)

    def _start(self):
        game = self.game
        if self.shape == "heap":
            self.phrases.imports["from grundy import split"] = None
            return self._hook("start", "heaps", ["return split(*heaps)"])
        if game.start:
            first = game.start[1]
        elif self.shape in ("tuple", "list"):
            first = game.inputs + (0,) * bool(game.counter)
        else:
            return []
        return self._hook("start", ", ".join(game.inputs), [f"return {self._write(first)}"])

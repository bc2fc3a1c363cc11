"""Runs one rules file in CPython and as native code, a position at a time."""

import ctypes
import os
import subprocess
import textwrap
from collections import Counter
from pathlib import Path

from grundy.detail.compile.inputs import Inputs
from grundy.detail.compile.translate import source_of
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import RESULTS, Game

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"
LOAD, LEFT, RIGHT, RESULT, SCORE, PACK, UNPACK = range(2, 9)
WHY = ("raises", "overflow", "recursion", "unsupported", "misfit", "memory")
LONG, HEADER, WORD = 1 << 62, 1 << 63, (1 << 64) - 1


class GaveUp(Exception):
    pass


def game_of(source):
    return Game(RulesFile("rules.py", textwrap.dedent(source).lstrip("\n")), {})


def signed(word):
    return word - (word >> 63 << 64)


def encode(value):
    if value is None:
        return [0]
    if isinstance(value, int):
        return [1 if isinstance(value, bool) else 2, value]
    if isinstance(value, str):
        return [5, len(value), *map(ord, value)]
    words = [word for item in value for word in encode(item)]
    return [6 if isinstance(value, tuple) else 7, len(value), *words]


def decode(words):
    tag = next(words)
    if tag == 0:
        return None
    word = next(words)
    if tag < 5:
        return signed(word)
    if tag == 5:
        return "".join(chr(next(words)) for _ in range(word))
    return (tuple if tag == 6 else frozenset)([decode(words) for _ in range(word)])


class Native:
    """Rules that were compiled with twin.hpp, by its entry point."""

    def __init__(self, entry, game, starts):
        self.entry = entry
        self.entry.restype = ctypes.c_longlong
        self.run(LOAD, Inputs(game, starts).words)

    def run(self, task, words):
        given = (ctypes.c_ulonglong * (len(words) + 1))(*(word & WORD for word in words))
        output = ctypes.POINTER(ctypes.c_ulonglong)()
        returned = self.entry(task, given, ctypes.byref(output))
        if returned < 0:
            raise GaveUp(WHY[-1 - returned])
        return returned, output[1 : 1 + output[0]]

    def take_key(self, words):
        first = next(words)
        return [first] if first < LONG else [next(words) for _ in range(first - LONG)]

    def take_position(self, words):
        return decode(iter(self.run(UNPACK, self.take_key(words))[1]))

    def native(self, position, player):
        key = self.take_key(iter(self.run(PACK, encode(position))[1]))
        result = RESULTS[self.run(RESULT, key)[0]]
        score = signed(self.run(SCORE, key)[1][0])
        written = self.run(LEFT + player, key)[1]
        words, options = iter(written), []
        for word in words:
            if word < HEADER:
                options.append(((self.take_position(_after(word, words)),), False, 0))
            else:
                points = signed(next(words))
                parts = tuple(self.take_position(words) for _ in range(word & 0xFFFFFFFF))
                options.append((parts, bool(word >> 32 & 1), points))
        return result, score, Counter(options)


class Twin(Native):
    def __init__(self, source, starts, folder):
        self.game = game_of(source)
        text = source_of(self.game, starts) + Path(__file__).with_name("twin.hpp").read_text()
        path = Path(folder) / f"twin{len(os.listdir(folder))}"
        path.with_suffix(".cpp").write_text(text)
        compiler = os.environ.get("CXX", "c++").split()
        flags = os.environ.get("GRUNDY_TWIN_FLAGS", "-O0").split()
        done = subprocess.run(
            [*compiler, "-std=c++17", *flags, "-w", "-fPIC", "-shared", "-fvisibility=hidden"]
            + ["-I", RUNTIME, path.with_suffix(".cpp"), "-o", path.with_suffix(".so")],
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr[:3000]
        super().__init__(ctypes.CDLL(str(path.with_suffix(".so"))).twin_run, self.game, starts)

    def python(self, position, player):
        canonical = self.game.canonical
        position = canonical(position)
        options = Counter(
            (tuple(map(canonical, parts)), again, points)
            for parts, again, points in self.game.options(position, player)
        )
        return self.game.result(position), self.game.score(position), options

    def compare(self, position, player=0):
        """Checks one position. Gives "same", "error" if both fail, or why native code gave up."""
        try:
            expected = self.python(position, player)
        except BadInput as error:
            expected = error
        try:
            got = self.native(position, player)
        except GaveUp as reason:
            if isinstance(expected, BadInput):
                return "error"
            assert str(reason) != "raises", f"{position}: only native code raises"
            return str(reason)
        assert got == expected, position
        return "same"


def _after(word, words):
    yield word
    for following in words:  # noqa: UP028  (closing this must not close `words`)
        yield following

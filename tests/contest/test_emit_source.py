"""What `emit` takes from a rules file: its top-level statements and its names."""

import ast
import re
import subprocess
from functools import cache

import pytest
from contest.emitted import runner

from grundy.detail.contest.emit.cpp import library
from grundy.detail.contest.emit.top_level import TopLevel, as_imported

LANGUAGES = pytest.mark.parametrize("language", ["cpp", "python"])


@LANGUAGES
def test_a_top_level_call_is_kept(grundy, language):
    rules = grundy.rules(
        """
        banned = set()

        def ban(low, high):
            banned.update(range(low, high + 1))

        ban(30000, 30100)
        print("loaded", len(banned))

        def moves(n):
            for to in (n // 2, sum(map(int, str(n)))):
                if to < n and to not in banned:
                    yield to

        if __name__ == "__main__":
            banned.clear()
        """
    )
    source = grundy.text("emit", rules, "n=1..1e6", "--method", "search", "--language", language)
    assert runner(grundy, source, language)("60005") == ["second"]


@pytest.mark.parametrize(
    "source",
    [
        "t = []\nalias = t\nalias.append(1)",
        "t = []\ndef fill(items):\n    items.append(1)\n    return 0\nunused = fill(t)",
        "t = 0\ndef bump():\n    global t\n    t += 1\nfor _ in range(3):\n    bump()",
        "t = 0\ndef one():\n    global t\n    t = 1\nassert one() is None",
        "t = []\ndef rule(f):\n    t.append(f())\n@rule\ndef halve():\n    return 2",
        "t = [1, 2]\ndel t[0]",
        "t = [3]\nfrom heapq import heappush\nheappush(t, 1)",
        "from random import seed, random\nseed(1)\nt = random()",
        "def f():\n    return f.top\nf.top = 3\nt = f()",
        "t = 1\nglobals()['t'] = 2",
        "t = []\nall_of = []\nall_of.append(t)\nall_of[0].append(4)",
        "if True:\n    def f():\n        return 1\nt = f()",
        "t = [1]\nalias = t\nalias += [2]",
        "t = []\nclass C:\n    t.append(1)",
        "t = [1]\nif __name__ == '__main__':\n    t.append(2)\nelse:\n    t.append(3)",
    ],
)
def test_the_kept_statements_give_what_the_module_gives(source):
    whole, part = {"__name__": "rules"}, {"__name__": "__main__"}
    exec(source, whole)
    kept, _ = TopLevel(list(as_imported(ast.parse(source).body))).needed({"t"})
    exec(ast.unparse(ast.Module(kept, [])), part)
    assert part["t"] == whole["t"]


def test_statements_that_cannot_matter_are_left_out():
    source = "m = 3\nsieve = [0] * m\nfor i in range(m):\n    sieve[i] = m\nprint(m)\nt = m"
    kept, _ = TopLevel(ast.parse(source).body).needed({"t"})
    assert list(map(ast.unparse, kept)) == ["m = 3", "t = m"]


@LANGUAGES
def test_the_users_names_clash_with_none(grundy, language):
    rules = grundy.rules(
        """
        from math import gcd

        len = max = 2
        EDOM = stack = ratings = sys = main = j0 = 1
        total = total_ = 0

        def move(static_cast):
            options = [x for x in static_cast if x >= total + total_]
            return options

        def ffs(gcd):
            return gcd * EDOM * stack * ratings * sys * main * j0

        def settle(int):
            return gcd(int, int)

        def moves(reversed):
            return move([reversed - ffs(1), reversed - settle(len), reversed - max])
        """
    )
    words = ("reversed=0..20", "len=1..3", "t=1..9", "--input", "t; t*(reversed len)")
    source = grundy.text("emit", rules, *words, "--method", "search", "--language", language)

    @cache
    def wins(n, step):
        return any(not wins(n - take, step) for take in (1, 2, step) if take <= n)

    tests = [(n, step) for n in range(21) for step in (1, 2, 3)]
    text = " ".join(f"{n} {step}" for n, step in tests)
    expected = ["first" if wins(*test) else "second" for test in tests]
    assert runner(grundy, source, language)(f"{len(tests)} {text}") == expected


def test_every_macro_of_the_headers_is_reserved():
    headers = "".join(f"#include <{header}>\n" for header in library._HEADERS)
    command = ["g++", "-std=gnu++17", "-dM", "-E", "-xc++", "-"]
    macros = re.findall(
        r"#define (\w+)", subprocess.check_output(command, input=headers, text=True)
    )
    assert len(macros) > 500
    assert [name for name in macros if name[0] != "_" and not library.reserves(name)] == []

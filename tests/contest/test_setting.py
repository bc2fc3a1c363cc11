"""`grundy tests`."""

from functools import reduce
from operator import xor

import pytest

NIM = ("tests", "nim", "t=1..30", "n=1..4", "heaps=[1..9]", "--count", 6, "--out")


def files_of(folder):
    return {path.name: path.read_text() for path in sorted(folder.iterdir())}


def nim_tests(text):
    return [[int(word) for word in line.split()] for line in text.splitlines()[2::2]]


def test_the_files_are_right_balanced_and_reach_the_limits(grundy):
    grundy.text(*NIM, "data")
    files = files_of(grundy.folder / "data")
    assert list(files) == [f"0{n}.{ending}" for n in range(1, 7) for ending in ("in", "out")]
    every = []
    for number in range(1, 7):
        tests = nim_tests(files[f"0{number}.in"])
        assert 1 <= len(tests) == int(files[f"0{number}.in"].split()[0]) <= 30
        assert files[f"0{number}.out"].split() == [
            "first" if reduce(xor, heaps) else "second" for heaps in tests
        ]
        every += tests
    assert all(1 <= len(heaps) <= 4 and 1 <= min(heaps) <= max(heaps) <= 9 for heaps in every)
    assert [1] in every and [9] * 4 in every
    assert 0.3 < sum(reduce(xor, heaps) == 0 for heaps in every) / len(every) < 0.7


def test_the_seed_decides_the_files(grundy):
    for folder, seed in (("a", 5), ("b", 5), ("c", 6)):
        grundy.text(*NIM, folder, "--seed", seed)
    a, b, c = (files_of(grundy.folder / name) for name in "abc")
    assert a == b != c


def test_nothing_is_overwritten_unasked(grundy):
    data = grundy.folder / "data"
    data.mkdir()
    (data / "07.out").write_text("mine")
    (data / "notes.txt").write_text("mine")
    assert "--force" in grundy.error(*NIM, "data")
    assert files_of(data) == {"07.out": "mine", "notes.txt": "mine"}
    grundy.text(*NIM, "data", "--force")
    assert "07.out" not in files_of(data) and files_of(data)["notes.txt"] == "mine"
    assert "cannot write to" in grundy.error(*NIM, "data/notes.txt")


def test_kill_adds_the_least_failure_or_admits_a_survivor(grundy):
    words = ("tests", "bash", "n=1..50", "m=3", "--count", 2, "--out")
    wrong = """awk 'NR > 1 { print $1 % 4 || $1 == 44 ? "first" : "second" }'"""
    assert grundy.json(*words, "a", "--kill", wrong)["killed_by"] == {wrong: "03"}
    assert files_of(grundy.folder / "a")["03.in"] == "1\n44 3\n"
    assert "SURVIVES" in grundy.text(*words, "b", "--kill", wrong.replace("44", "43"), status=1)


def within(values, low, high):
    return all(low <= value <= high for value in values)


def cuts_are_legal(n, m, k, *ends):
    cuts = [ends[i : i + 4] for i in range(0, len(ends), 4)]
    upright = [0 < a == c < n and b != d and within((b, d), 0, m) for a, b, c, d in cuts]
    level = [0 < b == d < m and a != c and within((a, c), 0, n) for a, b, c, d in cuts]
    return len(cuts) == k and all(map(max, upright, level))


LIMITS = {
    "bash-plus": lambda t, op, *rest: len(rest) == 3 * t and op < 2 and within(rest, 1, 10**18),
    "uri-futatsu": lambda n, *w: within(w, 1, 10**9) and all(map(int.__lt__, w[1::3], w[2::3])),
    "prime-powers": lambda n, *a: len(a) == n <= 100 and within(a, 1, 10**9),
    "flip-duel": lambda n, k, _: 1 <= k <= n <= 10**5,
    "warrior-archer": lambda n, *x: len(set(x)) == n and n % 2 == 0 and within(x, 0, 10**9),
    "cookies": lambda n, _, *rest: (
        within(rest[: 2 * n], 1, 10**6)
        and all(1 <= parent < child for child, parent in enumerate(rest[2 * n :: 2], 2))
    ),
    "paper-cut": cuts_are_legal,
}


@pytest.mark.parametrize("problem", LIMITS)
def test_a_founding_problem_stays_within_its_limits(grundy, problem):
    grundy.text("tests", "--problem", problem, "--count", 6, "--batch", 20, "--out", "data")
    files = files_of(grundy.folder / "data")
    assert len(files) == 12
    for name in (name for name in files if name.endswith(".in")):
        words = files[name].split()
        assert LIMITS[problem](
            *map(int, words[:2]), *(words[2:] if problem == "flip-duel" else map(int, words[2:]))
        )
        assert grundy.text("judge", problem, f"data/{name}") == files[name.replace(".in", ".out")]


DRAWN_ENDINGS = {
    "result": """
        def moves(n): return [n - t for t in (1, 2) if t <= n]
        def result(n): return "draw" if n == 1 else None
    """,
    "cycle": """
        def moves(n): return [1] if n == 1 else [n - t for t in (1, 2) if t <= n]
    """,
}


@pytest.mark.parametrize(("ending", "high"), [("result", "1e18"), ("cycle", 40)])
def test_not_to_win_is_not_to_lose(grundy, ending, high):
    rules = grundy.rules(DRAWN_ENDINGS[ending] + "\n        def claim_wins(n): return n == 2")
    done = grundy.run("tests", rules, f"n=1..{high}", "--method=law", "--count=6", "--out=data")
    assert "cannot tell a draw from a loss" in done.stderr and done.returncode == 0, done.stderr
    files = files_of(grundy.folder / "data")
    for number in range(1, 7):
        wanted = "first\n" if files[f"0{number}.in"] == "2\n" else "draw\n"
        assert files[f"0{number}.out"] == wanted

"""The run-time checks: planted faults are caught, reported and worked around."""

import json

import pytest
from check.plant import FAULT, TRANSLATORS, planted, planted_for_solving, trial

# Take 1 or 2; but from a multiple of 30011, take 3 as well.
RARE = """
    def moves(n):
        for take in range(1, 3):
            if take <= n:
                yield n - take
        if n > 0 and n % 30011 == 0:
            yield n - 3
"""
PLAIN = RARE.partition("        if n > 0")[0]
EARLY_RETURN = """
    def moves(n):
        if n == 0:
            return []
        return range(n // 2, n)
"""


def rare_values(count):
    values = []
    for n in range(count):
        takes = (1, 2, 3) if n % 30011 == 0 else (1, 2)
        values.append(min({0, 1, 2, 3} - {values[n - take] for take in takes if take <= n}))
    return values


def misreading(grundy, translator, *words, status=0):
    """Runs a command on RARE, of which `translator` misses the last branch."""
    grundy.rules(RARE)
    grundy.rules(PLAIN, "misread.py")
    environment = planted_for_solving(grundy.program, translator, grundy.folder, words[2:])
    done = grundy.run(*words, env=environment)
    assert done.returncode == status, done.stderr
    assert FAULT in done.stderr
    return done.stdout


@pytest.mark.parametrize("translator", TRANSLATORS[:4])
def test_a_lost_branch_is_found_and_another_engine_answers(grundy, translator):
    said = misreading(
        grundy, translator, "solve", "rules.py", "n=210077", "--json", "--method=search"
    )
    assert json.loads(said)["grundy"] == rare_values(210078)[-1] != 210077 % 3


def test_a_table_falls_back_too(grundy):
    said = misreading(grundy, "heap shape", "table", "rules.py", "n=0..30020", "--format=bfile")
    assert [int(line.split()[1]) for line in said.splitlines()] == rare_values(30021)


def test_the_native_engine_refuses_instead(grundy):
    misreading(grundy, "array plan", "solve", "rules.py", "n=5", "--engine=native", status=3)


@pytest.mark.parametrize("translator", ["heap shape", "guarded moves"])
def test_nothing_is_proved_from_a_misreading(grundy, translator):
    words = ["rules.py", "n=0..", "--json", "--time-limit=4"]
    grundy.rules(PLAIN, "misread.py")
    grundy.rules(RARE + "\n    def claim_grundy(n):\n        return n % 3\n")
    environment = {
        **planted(translator, "misread.py"),
        "GRUNDY_CACHE": str(grundy.folder / "cache"),
    }
    done = grundy.run("law" if translator == "heap shape" else "prove", *words, env=environment)
    assert FAULT in done.stderr
    found = json.loads(done.stdout)
    assert found["status"] != "proved" or "30011" in found["python"]


def test_a_wrong_plan_in_the_cache_never_answers(grundy):
    words = ["solve", "rules.py", "n=210077", "--json", "--method=search"]
    misreading(grundy, "array plan", *words)
    done = grundy.run(*words, env={"GRUNDY_CACHE": str(grundy.folder / "cache"), "PLANTED": ""})
    assert json.loads(done.stdout)["grundy"] == rare_values(210078)[-1]


@pytest.mark.parametrize("translator", TRANSLATORS)
def test_random_faults_are_caught(grundy, translator):
    trials = (trial(grundy.program, seed, translator) for seed in range(200))
    caught, _ = next(filter(None, trials))
    assert caught


def test_branches_with_different_iterables(grundy):
    rules = grundy.rules(EARLY_RETURN)
    losses = {0}
    while max(losses) < 200_000:
        losses.add(2 * max(losses) + 2)
    assert grundy.json("solve", rules, "n=100001", "--outcome-only")["outcome"] == "win"
    assert grundy.json("solve", rules, "n=65534", "--outcome-only")["outcome"] == "loss"
    names = {}
    exec(json.loads(grundy.run("law", rules, "n=0..", "--json").stdout)["python"], names)
    wins = names.get("claim_wins") or names["claim_grundy"]
    assert {n for n in range(70_000) if not wins(n)} == {n for n in losses if n < 70_000}


UNLIKE_HEAPS = """
    def moves(a, b):
        if a:
            yield a - 1, b
        for t in (1, 2):
            if t <= b:
                yield a, b - t

    def canonical(a, b):
        return tuple(sorted((a, b)))
"""


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "a=2", "b=0"],
        ["solve", "a=2", "b=0", "--outcome-only"],
        ["solve", "a=7", "b=9"],
        ["solve", "a=7", "b=9", "--engine=native"],
        ["table", "a=0..3", "b=0..3"],
        ["value", "a=7", "b=9"],
    ],
)
def test_a_wrong_canonical_is_refused(grundy, words):
    message = grundy.error(words[0], grundy.rules(UNLIKE_HEAPS), *words[1:])
    assert "rules.py:8: canonical joins positions that differ" in message


def test_canonical_must_keep_a_partizan_value(grundy):
    source = """
        def left_moves(a, b):
            return [(a - 1, b)] * (a > 0)

        def right_moves(a, b):
            return [(a, b - 1)] * (b > 0)

        def canonical(a, b):
            return {}
    """
    right = grundy.rules(source.format("a - min(a, b), b - min(a, b)"), "right.py")
    assert grundy.json("value", right, "a=5", "b=2")["canonical"] == "3"
    wrong = grundy.rules(source.format("sorted((a, b))"))
    assert "canonical joins" in grundy.error("value", wrong, "a=5", "b=2")


def test_a_draw_by_moves_in_place_gets_a_note(grundy):
    done = grundy.run(
        "solve", grundy.rules("def moves(n):\n    return [t for t in (1, 2, 3) if t <= n]"), "n=5"
    )
    assert "draw" in done.stdout and "to itself" in done.stderr
    assert grundy.run("solve", "tic_tac_toe").stderr == ""


def test_a_canonical_that_keeps_values_costs_only_the_remoteness(grundy):
    source = "def moves(n):\n    return [n - t for t in (1, 3, 4) if t <= n]\n"
    plain = grundy.json("solve", grundy.rules(source, "plain.py"), "n=25")
    reduced = grundy.json(
        "solve", grundy.rules(source + "def canonical(n):\n    return n % 7"), "n=25"
    )
    assert reduced["grundy"] == plain["grundy"] == 2
    assert "remoteness" in plain and "remoteness" not in reduced


def test_a_start_with_very_many_moves_still_compiles(grundy):
    rules = grundy.rules(
        """
        def moves(s):
            return [s[:i] + s[j:] for j in range(len(s) + 1) for i in range(j)]
        """
    )
    assert grundy.json("solve", rules, "s=" + "a" * 205, "--engine=native")["grundy"] == 205

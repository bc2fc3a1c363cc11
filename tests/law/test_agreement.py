"""Rules that a law could misread: it must agree with a search, or else not answer."""

import json

import pytest

from grundy.detail.lower.parts import list_that_start_splits
from grundy.detail.rules.file import RulesFile

START_FILLS_A_LIST = """
from grundy import split
takes = [1]

def start(heaps, more):
    takes.extend(more)
    return split(*heaps)

def moves(n):
    return [n - take for take in takes if take <= n]
"""
PART_NAMED_AS_A_PARAMETER = """
from grundy import split
n = 6
MOST = n // 2

def start(a):
    return split((a, 0))

def moves(n, b):
    yield from ((n - take, b) for take in range(1, min(MOST, n) + 1))
    if b > 0:
        yield n, b - 1
"""
LIST_OR_SET = """
def moves(a):
    for i, heap in enumerate(a):
        for take in range(1, heap + 1):
            after = list(a)
            after[i] -= take
            yield after
"""
ENDLESS_PLAY_FAVOURS_RIGHT = """
endless = "right"

def moves(n):
    return [n - 1, n] if n else []
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (START_FILLS_A_LIST, ["heaps=[102,4]", "more=[2]"]),
        (PART_NAMED_AS_A_PARAMETER, ["a=32", "n=6"]),
        (LIST_OR_SET, ["a={10,3}"]),
    ],
    ids=["state", "names", "set"],
)
def test_a_law_agrees_with_a_search_or_does_not_answer(grundy, source, words):
    asked = ("solve", grundy.rules(source), *words)
    done = grundy.run(*asked, "--json", "--method=law", "--time-limit=1")
    assert done.returncode in (0, 3) and "fault in grundy" not in done.stderr, done.stderr
    if done.returncode == 0:
        assert json.loads(done.stdout)["grundy"] == grundy.json(*asked, "--method=search")["grundy"]


def test_no_law_is_found_from_tables_that_ignore_what_start_sets(grundy):
    rules = grundy.rules(START_FILLS_A_LIST)
    report = grundy.json("law", rules, "heaps=[0..20]", "more=[2]", status=3)
    assert report["status"] == "none" and "globals" in report["account"]


def test_moves_are_not_rated_as_if_endless_play_favoured_nobody(grundy):
    rules = grundy.rules(ENDLESS_PLAY_FAVOURS_RIGHT)
    assert grundy.json("law", rules, "n=0..30", "--first=right")["status"] == "proved"
    asked = ("solve", rules, "n=9", "--first=right", "--all-moves")
    by_law, by_search = (grundy.json(*asked, f"--method={how}") for how in ("law", "search"))
    assert by_law["outcome"] == by_search["outcome"] == "win"
    assert by_law.get("moves", by_search["moves"]) == by_search["moves"]


@pytest.mark.parametrize(("line", "warns"), [("m += 1", True), ("", False)])
def test_a_law_says_if_it_would_mean_something_else_in_the_file(grundy, line, warns):
    rules = grundy.rules(f"m = 3\n{line}\ndef moves(n): return range(max(n - m, 0), n)\n")
    report = grundy.json("law", rules, "n=0..30", "m=1..6")
    assert ("give m another meaning" in report["account"]) == warns


def test_a_start_that_is_redefined_is_not_read_from_its_text():
    source = (
        "from grundy import split\ndef start(heaps): return split(*heaps)\ndef moves(n): pass\n"
    )
    assert list_that_start_splits(RulesFile("rules.py", source)) == "heaps"
    assert list_that_start_splits(RulesFile("rules.py", source + "start = sum\n")) is None


def test_parts_that_differ_in_a_tuple_do_not_share_a_law_of_the_first(grundy):
    rules = grundy.rules("""
        from grundy import split

        def start(a):
            return split((a, (2, 3)), (a, (5, 9)))

        def moves(n, by):
            return [(n // divisor, by) for divisor in by if n]
        """)
    done = grundy.run("solve", rules, "a=100000", "--json", "--method=law", "--time-limit=1")
    assert done.returncode in (0, 3) and "fault in grundy" not in done.stderr, done.stderr
    searched = grundy.json("solve", rules, "a=100000", "--method=search")["grundy"]
    assert done.returncode == 3 or json.loads(done.stdout)["grundy"] == searched


TAKE_FROM_A_PART = """
from grundy import split

def start(heaps):
    return split(*heaps)

def moves(n):
    return range(max(n - MOST, 0), n)
"""
TAKE_FROM_AN_ITEM = """
def moves(heaps):
    for i, heap in enumerate(heaps):
        for left in range(max(heap - MOST, 0), heap):
            yield heaps[:i] + (left,) + heaps[i + 1:]
"""


@pytest.mark.parametrize(
    ("source", "name"),
    [(TAKE_FROM_A_PART, "part_value"), (TAKE_FROM_AN_ITEM, "total")],
    ids=["parts", "items"],
)
def test_the_law_of_a_sum_hides_no_parameter(grundy, source, name):
    rules = grundy.rules(f"MOST = 3\n{source}".replace("MOST", name))
    report = grundy.json("law", rules, f"{name}=1..", "heaps=[0..]")
    names = {name: 9}
    exec(report.get("python_grundy", report["python"]), names)
    assert names["claim_grundy"]([1003, 25]) == 3 ^ 5


def test_a_table_over_two_names_is_printed_with_its_saltus(grundy):
    rules = grundy.rules("""
        from grundy import split

        def moves(n, colour):
            yield from ((left, colour) for left in range(n))
            yield from (split((a, colour), (n - a, colour)) for a in range(1, n))
        """)
    names = {}
    exec(grundy.json("law", rules, "n=0..", "colour=0..1")["python"], names)
    assert [names["claim_grundy"](4000 + n, 1) for n in range(1, 5)] == [4001, 4002, 4004, 4003]


def test_a_z3_that_prints_without_end_proves_nothing(grundy, games, tmp_path):
    flood = tmp_path / "z3"
    flood.write_text("#!/bin/sh\nexec yes unsat\n")
    flood.chmod(0o755)
    own = {"GRUNDY_Z3": str(flood)}
    report = grundy.json("law", games / "bash.py", "n=0..", "m=1..", status=3, env=own)
    assert report["status"] == "checked" and "makes no sense" in report["account"]


@pytest.mark.parametrize(
    ("takes", "pieces", "larger"),
    [
        ("x // 2, x", "x - 1 - y, y", 1),
        ("x // 2, x", "y, x - 1 - y", 0),
        ("(x + 1) // 2", "y, x - 1 - y", 1),
    ],
)
def test_a_best_move_keeps_the_pieces_in_the_order_of_the_rules(grundy, takes, pieces, larger):
    rules = grundy.rules(f"""
        def moves(a):
            for i, x in enumerate(a):
                for y in range({takes}):
                    yield a[:i] + ({pieces}) + a[i + 1:]
        """)
    for x in (11, 1001, 10**9 + 1, 10**30 + 1):
        after = grundy.json("solve", rules, f"a=[{x}]", "--method=law")["best"]["parts"][0][0]
        assert len(after) == 2 and sum(after) == x - 1 and after[larger] == max(after)


ONLY_THE_JUDGE_HAS_M = """
judge_input = "m n"

def moves(n):
    return [n - take for take in (1, 2) if take <= n] + [0] * (n == 99)

def claim_wins(n):
    return n % 3 != 0
"""


@pytest.mark.parametrize("ranges", ["m=1..5 n=0..100-m", "m=1..5 n=100-m..200", "m=1..99 n=0..m"])
def test_a_name_of_the_format_does_not_narrow_the_domain(grundy, ranges):
    report = grundy.json("prove", grundy.rules(ONLY_THE_JUDGE_HAS_M), *ranges.split(), status=1)
    assert report["counterexample"] == {"n": 99}


@pytest.mark.parametrize("ranges", ["m=1..5 n=m..m+9", "m=1..5 n=0..100//m"])
def test_a_name_of_the_format_does_not_widen_the_domain(grundy, ranges):
    rules = grundy.rules(ONLY_THE_JUDGE_HAS_M)
    assert "give m a value" in grundy.error("prove", rules, *ranges.split())


def test_parts_may_be_bounded_by_their_number(grundy):
    rules = grundy.rules('judge_input = "count; heaps[count]"\nMOST = 3\n' + TAKE_FROM_A_PART)
    names = {}
    exec(grundy.json("law", rules, "count=1..", "heaps=[count..]")["python"], names)
    assert names["claim_grundy"]([1003, 25]) == 3 ^ 1


def test_a_score_past_64_bits_is_not_overlooked(grundy):
    rules = grundy.rules("""
        from grundy import gain

        def moves(n):
            return [gain(10**30 if n == 50 else 1, n - 1)] if n else []
        """)
    assert grundy.json("law", rules, "n=0..50", status=3)["status"] == "none"

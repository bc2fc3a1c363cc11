"""Arrays against the general search in CPython, at every point of a table."""

import json
import os

import pytest
from dense.random_games import random_game

SEEDS = range(*map(int, os.environ.get("GRUNDY_DENSE_SEEDS", "0 7").split()))


def answers(grundy, command, *words, env=None):
    """The keys that no engine may change, row by row, and what the run said of arrays."""
    environment = {"GRUNDY_TRACE": "1", **(env or {})}
    done = grundy.run(command, *words, "--json", "--method", "search", env=environment)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    rows = found.get("rows", [found])
    for row in rows:
        row.pop("positions", None)
        row.pop("engine", None)
    return rows, done.stderr


def check(grundy, source, *words, command="table", env=None):
    """Arrays alone must give CPython's answers. Returns the trace."""
    rules = grundy.rules(source)
    expected, _ = answers(grundy, command, rules, *words, "--engine", "python")
    rows, trace = answers(grundy, command, rules, *words, "--engine", "native", env=env)
    assert "filling an array" in trace and "no array" not in trace, trace
    assert len(rows) == len(expected) > 0
    for row, wanted in zip(rows, expected):
        assert row == wanted
    return trace


@pytest.mark.parametrize("seed", SEEDS)
def test_random_games(grundy, seed):
    source, words = random_game(seed)
    print(source)
    check(grundy, source, *words)


HEAD = "from math import gcd, isqrt\nfrom grundy import split\n"
SQUARES = """
def moves(n):
    for take in [3, 70, 71, 140, 9, 200, 33, 34, 12]:
        if take <= n:
            yield n - take
    for root in range(1, isqrt(n) + 1):
        yield n - root * root
    for take in range(2, min(n, 90), 7):
        yield n - take
"""
SLABS = """
m = 10
def moves(n, wait):
    for take in range(1, min(m, n) + 1):
        yield n - take, max(wait - 1, 0)
    for left in range(n // 2):
        yield left, wait // 2 * (wait % 3 == 0)
    if n > 0 and wait == 0:
        yield n, 9
"""
PAIRS = """
def moves(n, joined):
    for left in range(n - 2):
        yield split((left, 0), (n - 3 - left, 0))
    for left in range(n - 7):
        yield split((left + 2, 0), (n - 6 - left, 0))
def result(n, joined):
    if n == 2:
        return "loss"
"""


@pytest.mark.parametrize("compiler", ["c++", "c++ -DGRUNDY_PORTABLE"])
@pytest.mark.parametrize(
    "source, words",
    [(SQUARES, ["n=0..400"]), (SLABS, ["n=0..50", "wait=0..9"]), (PAIRS, ["n=0..150", "joined=0"])],
    ids=["offsets", "slabs", "splits"],
)
def test_vector_and_portable_paths(grundy, source, words, compiler):
    check(grundy, HEAD + source, *words, env={"CXX": compiler})


def test_offsets_with_values_past_a_byte(grundy):
    # The second argument keeps the game from the kernels for one heap.
    source = """
    def moves(n, side=0):
        for turn in range(1, n + 1):
            if turn * turn != 49:
                yield n - turn, side
    """
    rules = grundy.rules(source)
    expected, _ = answers(grundy, "solve", rules, "n=600", "--engine", "python")
    rows, trace = answers(grundy, "solve", rules, "n=600", "--engine", "native")
    assert "filling an array" in trace and "no array" not in trace
    assert rows == expected and rows[0]["grundy"] > 256


def test_values_past_two_bytes(grundy, games):
    # Taking at most half of 2n leaves the values 0 to n - 1.
    rules = games / "take_at_most_half.py"
    rows, trace = answers(grundy, "solve", rules, "n=140000", "--engine", "native")
    assert rows[0]["grundy"] == 70000
    assert "filling an array" in trace and "no array" not in trace


@pytest.mark.parametrize(
    "game, words, box",
    [
        ("at_take_two_give_one", ["x=0..20", "y=0..20"], "x+y="),
        ("cf_token_in_circle", ["d=20", "k=1", "x=0..14", "y=0..14"], "x=20..0"),
        ("fibonacci_nim", ["n=1..60"], "#form"),
    ],
)
def test_other_orders_and_forms(grundy, games, game, words, box):
    assert box in check(grundy, (games / f"{game}.py").read_text(), *words)


def test_python_arithmetic(grundy):
    source = """
    def moves(n):
        if n > -60:
            yield n - 1
            yield n - 2 - n // -7 % 3
            yield n - 1 - abs(n % -5) - (n >> 2 & 1) - (-n ** 3 % 4)
            yield n - 1 - gcd(n, 6) - (n * 2 ** 50 // 3 ** 30 ^ n << 3 | 1) % 3
            yield n - 1 - (n - 9).bit_length() % 3 - isqrt(n * n + 5) % 2
    """
    check(grundy, HEAD + source.replace("\n    ", "\n"), "n=-70..60")


FAULTY = """
def moves(n):
    if n >= 2:
        yield n - 2
    if n >= 4:
        yield n - 4 + 0 * (1 // (n - 501))
    if n == 601:
        yield n - 2 ** (n - 500) % 7
"""


def test_cells_that_play_never_reaches_may_fail(grundy):
    check(grundy, FAULTY, "n=1000", command="solve")


def test_an_error_that_play_reaches_gives_no_answer(grundy):
    words = [grundy.rules(FAULTY), "n=3001", "--engine", "native"]
    message = grundy.error("solve", *words, status=3, env={"GRUNDY_TRACE": "1"})
    assert "no array after all: the rules raise" in message


def test_a_box_grows_to_hold_a_move_that_the_survey_missed(grundy):
    source = """
    def moves(n, side=0):
        if n > 0:
            yield n - 1, side
        if n == 777:
            yield n - 1, 5
        if n > 1 and side:
            yield n - 2, side
    """
    assert check(grundy, source, "n=2000", command="solve").count("filling an array") > 1


def test_a_cycle_that_the_survey_missed_is_left_to_the_general_search(grundy):
    source = """
    def moves(n):
        if n > 0:
            yield n - 1
        if n == 777:
            yield n + 2
    """
    rules = grundy.rules(source)
    rows, trace = answers(grundy, "solve", rules, "n=2000", "--engine", "native")
    assert "no array after all" in trace
    assert rows == answers(grundy, "solve", rules, "n=2000", "--engine", "python")[0]


def test_a_sliding_array_agrees_with_a_whole_one(grundy, games):
    words = ["m=10", "k=9", "--engine", "native"]
    sliding = [games / "bash_plus.py", *words, "n=1234567", "--threads"]
    one, _ = answers(grundy, "solve", *sliding, 1)
    two, trace = answers(grundy, "solve", *sliding, 2)
    assert "two threads" in trace and "no array" not in trace
    assert one == two
    # Two parts are given a whole array, and an empty heap adds nothing.
    start = "from grundy import split\ndef start(size):\n    return split((size, 0), (0, 0))\n"
    rules = grundy.rules((games / "bash_plus.py").read_text() + start)
    whole, _ = answers(grundy, "solve", rules, *words, "size=1234567")
    assert one[0]["grundy"] == whole[0]["grundy"]
    assert one[0]["best"]["parts"][0] == whole[0]["best"]["parts"][0]


@pytest.mark.parametrize(
    "source, start",
    [
        ("def moves(n):\n    return [n // 2, n // 3] if n else []", "n=100000000"),
        ("def moves(n):\n    return [n * k for k in range(2, 10) if n < 10 ** 6]", "n=1"),
        (
            "def moves(n, m=9000):\n    return [(n - 1, m)] if n else [(0, m - 1)] if m else []",
            "n=9000",
        ),
    ],
)
def test_sparse_games_get_no_array(grundy, source, start):
    _, trace = answers(grundy, "solve", grundy.rules(source), start, "--engine", "native")
    assert "too few positions" in trace and "filling" not in trace


def test_the_time_limit_stops_the_loop(grundy, games):
    words = [games / "bash_plus.py", "n=150000000", "m=10", "k=9", "--method", "search"]
    assert "time limit" in grundy.error("solve", *words, "--time-limit", "0.5", status=3)


@pytest.mark.parametrize(
    "extra", ["", "    if a == 650 and b == 100:\n        yield 3, 600\n"], ids=["plain", "forward"]
)
def test_two_threads_agree_with_one(grundy, games, extra):
    rules = grundy.rules((games / "wythoff.py").read_text() + extra)
    words = [rules, "a=700", "b=690", "--engine", "native", "--threads"]
    one, _ = answers(grundy, "solve", *words, 1)
    two, trace = answers(grundy, "solve", *words, 2)
    assert "two threads" in trace and "no array" not in trace
    assert trace.count("filling an array") == (2 if extra else 1)
    assert one == two


def test_the_survey_does_not_leap_away_with_a_side_variable(grundy):
    source = """
    def moves(n, turn=0):
        if n > 0:
            yield n - 1, 1 - turn
    """
    assert "n=0..3000, turn=0..1" in check(grundy, source, "n=3000", command="solve")


def test_a_cached_loop_follows_its_parameters(grundy):
    source = """
    m = 2
    more = m + 1
    extra = [5, 7]
    def moves(n, side=0):
        for take in [*range(1, more), *extra]:
            if take <= n:
                yield n - take, side
    """
    for words in (["m=3"], ["m=9"], ["m=9", "extra=[11,30]"]):
        check(grundy, source, "n=200", *words, command="solve")


def test_a_cached_plan_does_not_outlive_the_data_that_the_rules_read(grundy):
    rules = grundy.rules("""
        TAKES = [int(word) for word in open("takes.txt").read().split()]
        def moves(a, b):
            for take in TAKES:
                if take <= a:
                    yield a - take, b
                if take <= b:
                    yield a, b - take
    """)
    for takes in ("1 2", "1 3 4"):
        (grundy.folder / "takes.txt").write_text(takes)
        native, python = (
            answers(grundy, "solve", rules, "a=30", "b=20", "--engine", engine)[0]
            for engine in ("native", "python")
        )
        assert native == python


def test_a_lookup_in_a_long_table_is_left_to_the_general_search(grundy):
    rules = grundy.rules(
        """
        PRIME = [n > 1 and all(n % d for d in range(2, n)) for n in range(1001)]
        def moves(n):
            return (n - p for p in range(n + 1) if PRIME[p])
        """
    )
    native = grundy.json("solve", rules, "n=300", "--engine=native", "--method=search")
    assert native["grundy"] == grundy.json("solve", "subtract:primes", "n=300")["grundy"]

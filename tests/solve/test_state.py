"""Rules that keep state in their module, or use grundy's names for their own ends."""

import pytest

from grundy.detail.rules.file import RulesFile

LIMIT_FROM_START = """
    def start(n, k):
        global most
        most = k
        return n
    def moves(x):
        return range(max(x - most, 0), x)
"""


def test_a_table_that_is_filled_on_first_use_is_never_left_half_filled(grundy):
    rules = grundy.rules("""
        import time
        takes = []
        def moves(n):
            if not takes:
                takes.append(1)
                time.sleep(0.05)
                takes.append(2)
            return [n - take for take in takes if take <= n]
    """)
    assert grundy.json("solve", rules, "n=5")["grundy"] == 5 % 3


def test_each_start_keeps_the_globals_that_it_set(grundy):
    rules = grundy.rules(LIMIT_FROM_START)
    rows = grundy.json("table", rules, "k=1..3", "n=4..5", "--engine=python")["rows"]
    assert [row["grundy"] for row in rows] == [n % (k + 1) for k in (1, 2, 3) for n in (4, 5)]
    got = grundy.json("solve", rules, "n=5", "k=1", "+", "n=5", "k=2", "--engine=python")
    assert got["grundy"] == 1 ^ 2


@pytest.mark.parametrize(
    ("helper", "body", "expected"),
    [
        ("", "T[n] = 1", True),
        ("", "T[:] = [n]", True),
        ("", "T[0].append(n)", True),
        ("", "row = T[0]; row.append(n)", True),
        ("", "for row in T: row.clear()", True),
        ("", "heapq.heappush(T, n)", True),
        ("def fill(): T.add(1)", "fill()", True),
        ("def fill(table): table.add(1)", "fill(T)", True),
        ("def fill(table=[]): table.append(1)", "fill()", True),
        ("class C:\n  def put(self): self.x = 1", "T.put()", True),
        ("def fill(): T.add(1)", "pass", False),
        ("def fill(table): table.add(1)", "own = set(); fill(own)", False),
        ("", "T = [0]; T[0] = n", False),
        ("", "row = T[:]; row.append(n)", False),
        ("", "row = list(T); row.sort()", False),
    ],
)
def test_which_starts_set_state(helper, body, expected):
    source = f"T = []\n{helper}\ndef moves(n): pass\ndef start(n):\n    {body}"
    assert RulesFile("rules.py", source).start_sets_state is expected


@pytest.mark.parametrize(
    "source",
    [
        "def moves(n): return [n - gain for gain in (1, 2) if gain <= n]",
        "def moves(n, again=0): return [(x, again) for x in range(max(n - 2, 0), n)]",
        "gain = 2\ndef moves(n): return range(max(n - gain, 0), n)",
        "def split(n): return range(max(n - 2, 0), n)\ndef moves(n): return split(n)",
    ],
)
def test_the_rules_may_take_a_wrappers_name_for_their_own(grundy, source):
    got = grundy.json("solve", grundy.rules("from grundy import *\n" + source), "n=5")
    assert (got["grundy"], got["remoteness"]) == (2, 3)


@pytest.mark.parametrize(
    "source",
    [
        "import random\ndef moves(n): return random.sample(range(n), n // 2)",
        "seen = set()\ndef moves(n):\n  new = set(range(n)) - seen\n  seen.update(new)\n  return new",
        "turn = 0\ndef moves(n):\n  global turn\n  turn = 1 - turn\n  return range(n - turn)",
    ],
)
def test_moves_that_change_between_calls_are_refused(grundy, source):
    assert "two different answers" in grundy.error("solve", grundy.rules(source), "n=40")


def test_moves_may_come_in_a_random_order(grundy):
    rules = grundy.rules("import random\ndef moves(n): return random.sample(range(n), n)")
    assert grundy.json("solve", rules, "n=40")["grundy"] == 40

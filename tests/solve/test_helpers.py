"""What rules take from outside their own text: helper modules, data files and standard input."""

import os

import pytest

GAME = """
    from limit import set_limit, takes
    def start(n, k):
        set_limit(k)
        return n
    def moves(left):
        return [left - t for t in takes() if t <= left]
"""
TAKES = "\ndef takes(): return range(1, {} + 1)"
STATES = {
    "global": "K = 1\ndef set_limit(k):\n    global K\n    K = k" + TAKES.format("K"),
    "class": "class C:\n    K = 1\n    @classmethod\n    def put(cls, k): cls.K = k\nset_limit = C.put"
    + TAKES.format("C.K"),
    "function": "def set_limit(k): takes.K = k" + TAKES.format("takes.K"),
    "default": "def box(kept=[1]): return kept\ndef set_limit(k): box()[0] = k"
    + TAKES.format("box()[0]"),
    "closure": "def make():\n    K = 1\n    def put(k):\n        nonlocal K\n        K = k\n"
    "    return put, lambda: range(1, K + 1)\nset_limit, takes = make()",
    "closed list": "def make():\n    K = [1]\n    return lambda k: K.append(k), lambda: range(1, K[-1] + 1)\n"
    "set_limit, takes = make()",
    "bound method": "K = [1]\nset_limit = K.append" + TAKES.format("K[-1]"),
    "globals": "def set_limit(k): globals()['K'] = k" + TAKES.format("K"),
    "passed on": "K = [1]\ndef a(x, k): x[0] = k\ndef b(y, k): a(y, k)\ndef set_limit(k): b(K, k)"
    + TAKES.format("K[0]"),
}


def values(grundy, *words):
    return [row["grundy"] for row in grundy.json("table", *words)["rows"]]


@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize("kind", STATES)
def test_state_that_start_sets_is_seen(grundy, kind, inline):
    grundy.rules(STATES[kind], "limit.py")
    rules = grundy.rules(GAME)
    if inline:
        text = (grundy.folder / rules).read_text()
        grundy.rules(STATES[kind] + "\n" + text.partition("\n")[2])
    assert values(grundy, rules, "k=1..3", "n=5..6") == [1, 0, 2, 0, 1, 2]


def test_each_summand_has_its_own_helpers_even_if_they_are_imported_late(grundy):
    grundy.rules(STATES["global"], "limit.py")
    rules = grundy.rules("""
        k = 1
        import limit
        limit.set_limit(k)
        def moves(n):
            from limit import takes
            return [n - t for t in takes() if t <= n]
    """)
    assert grundy.json("solve", rules, "n=5", "k=1", "+", "n=5", "k=2")["grundy"] == 1 ^ 2


@pytest.mark.parametrize("sizes", ["n=0..20", "n=0.."])
def test_the_law_of_rules_whose_start_sets_state(grundy, sizes):
    grundy.rules(STATES["global"], "limit.py")
    law = grundy.json(
        "law", grundy.rules(GAME), "k=1..3", sizes, status=0 if sizes == "n=0..20" else 3
    )
    assert law["status"] == ("proved" if sizes == "n=0..20" else "checked")
    claims = {}
    exec(law["python"], claims)
    points = [(n, k) for n in range(21) for k in (1, 2, 3)]
    assert all(bool(claims["claim_wins"](n=n, k=k)) == (n % (k + 1) != 0) for n, k in points)


@pytest.mark.parametrize(
    ("path", "imports"),
    [
        ("kept.py", "from kept import TAKES"),
        ("package/kept.py", "from package.kept import TAKES"),
        ("lib/kept.py", "import sys\nsys.path.insert(0, 'lib')\nfrom kept import TAKES"),
        ("kept.py", "import importlib\nTAKES = importlib.import_module('kept').TAKES"),
    ],
)
def test_a_helper_carries_nothing_from_one_setting_to_the_next(grundy, path, imports):
    (grundy.folder / path).parent.mkdir(exist_ok=True)
    grundy.rules("TAKES = []", path)
    rules = grundy.rules(
        f"k = 5\n{imports}\nTAKES.append(k)\ndef moves(n): return [n - t for t in TAKES if t <= n]"
    )
    assert values(grundy, rules, "k=1..3", "n=7") == [7 // k % 2 for k in (1, 2, 3)]
    assert not list(grundy.folder.rglob("__pycache__"))


@pytest.mark.parametrize("way", ["--engine=python", "--engine=native", "--method=law"])
@pytest.mark.parametrize(
    "reads", ["from limit import K", "K = int(open('limit.py').read().split()[-1])"]
)
def test_no_cache_outlives_a_change_to_a_helper_or_a_data_file(grundy, reads, way):
    rules = grundy.rules(f"{reads}\ndef moves(n): return range(max(n - K, 0), n)")
    for most in (2, 3):
        helper = grundy.folder / grundy.rules(f"K = {most}", "limit.py")
        os.utime(helper, (10**9, 10**9))
        words = ["n=1001", way, *(["--trust-guess"] if "law" in way else [])]
        got = grundy.json("solve", rules, *words, env={"PYTHONDONTWRITEBYTECODE": ""})
        assert got["grundy"] == 1001 % (most + 1)
    assert not list(grundy.folder.rglob("__pycache__"))


@pytest.mark.parametrize(
    ("name", "helper", "expected"),
    [
        ("limit", "def takes(): return 1 // 0", "limit.py:1: ZeroDivisionError"),
        ("limit", "T = map(int, '12')\ndef takes(): return T", "limit.py:2: T is an iterator"),
        ("queue", "def takes(): return [1]", "Rename yours"),
    ],
)
def test_mistakes_in_a_helper(grundy, name, helper, expected):
    grundy.rules(helper, name + ".py")
    rules = grundy.rules(
        f"from {name} import takes\ndef moves(n): return [n - t for t in takes() if t <= n]"
    )
    assert expected in grundy.error("solve", rules, "n=3")


@pytest.mark.parametrize(
    "reading",
    [
        "sys.stdin.read()",
        "sys.stdin.buffer.readline()",
        "list(sys.stdin)",
        "input()",
        "open(0).read()",
        "open('/dev/stdin').read()",
        "os.read(0, os.fstat(0).st_size)",
        "list(fileinput.input())",
    ],
)
@pytest.mark.parametrize(
    "place",
    [
        "pass\ndata = {}\ndef moves(n): pass",
        "def moves(n):\n    {}",
        "try:\n    {}\nexcept: pass\ndef moves(n): pass",
    ],
)
def test_rules_that_read_standard_input_are_refused(grundy, reading, place):
    rules = grundy.rules("import fileinput, os, sys\n" + place.format(reading))
    message = grundy.error("solve", rules, "n=5", input="3\n1 3 4\n")
    assert "rules.py:3" in message and "standard input" in message and "parameter" in message


def test_a_law_of_rules_that_read_standard_input_is_refused(grundy):
    rules = grundy.rules("import sys\nT = sys.stdin.read().split()\ndef moves(n): return T")
    assert "standard input" in grundy.error("law", rules, "n=0..")


def test_a_main_block_may_read_standard_input(grundy):
    rules = grundy.rules("""
        import sys
        input = sys.stdin.readline
        def moves(n): return range(n)
        def main(): print(moves(int(input())))
        if __name__ == "__main__": main()
    """)
    assert grundy.json("solve", rules, "n=5")["grundy"] == 5

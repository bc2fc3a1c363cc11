"""A hook counts however its name is bound."""

import json

import pytest

TAKE = "def moves(n):\n    return [n - t for t in (1, 2) if t <= n]\n"
ENDS = "def ends(n, at=0):\n    return 'win' if n == at else None\n"
DEF_RESULT = "def result(n): return 'win' if n == 0 else None"
# Whoever faces 0 wins, so the losses are 1, 4, 7, ...
MISERE_OUTCOMES = ["loss" if n % 3 == 1 else "win" for n in range(8)]
NORMAL_OUTCOMES = ["loss" if n % 3 == 0 else "win" for n in range(8)]

RESULTS = {
    "lambda": "result = lambda n: 'win' if n == 0 else None",
    "long lambda": "result = (\n  lambda n:\n  'win'\n  if n == 0 else None\n)",
    "shared line": "x = 1; result = lambda n: 'win' if n == 0 else None",
    "annotated": "result: object = lambda n: 'win' if n == 0 else None",
    "alias": ENDS + "result = ends",
    "import": "from helper import result",
    "import as": "from helper import ends as result",
    "star": "from helper import *",
    "attribute": "import helper\nresult = helper.ends",
    "if": "if True:\n    " + DEF_RESULT,
    "try": "try:\n    import missing\nexcept ImportError:\n    " + DEF_RESULT,
    "decorated": "def logged(f):\n    return lambda *a: f(*a)\n@logged\n" + DEF_RESULT,
    "changed by its decorator": ENDS + "@(lambda f: ends)\ndef result(n): return None",
    "partial": ENDS + "import functools\nresult = functools.partial(ends, at=0)",
    "object": ENDS + "class C:\n    def __call__(self, n): return ends(n)\nresult = C()",
    "method": "result = {0: 'win'}.get",
    "rebound": ENDS + "def result(n): return None\nresult = ends",
    "redefined": "def result(n): return None\n" + DEF_RESULT,
    "globals": ENDS + "globals()['result'] = ends",
    "global": ENDS + "def install():\n    global result\n    result = ends\ninstall()",
    "misere from a helper": "from helper import on as misere",
    "misere under if": "if True:\n    misere = True",
}


def outcomes(grundy, *words):
    return [row["outcome"] for row in grundy.json("table", *words)["rows"]]


@pytest.mark.parametrize("spelling", RESULTS)
def test_a_result_counts_however_it_is_bound(grundy, spelling):
    grundy.rules(f"on = True\n{ENDS}{DEF_RESULT}", "helper.py")
    rules = grundy.rules(TAKE + RESULTS[spelling])
    assert outcomes(grundy, rules, "n=0..7") == MISERE_OUTCOMES


@pytest.mark.parametrize("spelling", ["lambda", "alias", "import", "if", "rebound", "partial"])
def test_a_law_is_that_of_the_function_that_is_bound(grundy, spelling):
    grundy.rules(DEF_RESULT, "helper.py")
    law = json.loads(
        grundy.run("law", grundy.rules(TAKE + RESULTS[spelling]), "n=0..", "--json").stdout
    )
    assert law["status"] == "proved" or spelling not in ("lambda", "alias")
    claims = {}
    exec(law["python"], claims)
    wins = claims.get("claim_wins") or (lambda n: claims["claim_outcome"](n) == "win")
    assert [bool(wins(n)) for n in range(30)] == [n % 3 != 1 for n in range(30)]


def test_lambdas_and_aliases_compile(grundy):
    rules = grundy.rules(f"""{ENDS}result = ends
left_moves = lambda n: [n - t for t in (1, 2) if t <= n]
right_moves = lambda n: (n - t for t in (1, 2) if t <= n)""")
    assert outcomes(grundy, rules, "n=0..7", "--engine=native") == MISERE_OUTCOMES


@pytest.mark.parametrize(
    "source",
    [
        DEF_RESULT + "\ndel result",
        DEF_RESULT + "\nresult = None",
        "if False:\n    " + DEF_RESULT,
        "result = [x for x in range(3)]\nstart = 5\nscore = 0",
        "import time\nstart = time.time()\nfor valid in (0, 1): pass",
        "from random import sample",
        "if __name__ == '__main__':\n    result = moves(int(input()))",
    ],
)
def test_a_name_that_holds_no_function_is_no_hook(grundy, source):
    rows = grundy.json("table", grundy.rules(TAKE + source), "n=0..7")["rows"]
    assert [row["grundy"] for row in rows] == [n % 3 for n in range(8)]


@pytest.mark.parametrize("default", [0, 1])
@pytest.mark.parametrize(
    "source", ["if on:\n    " + DEF_RESULT, ENDS + "result = ends if on else None"]
)
def test_a_parameter_may_decide_whether_there_is_a_result(grundy, source, default):
    rules = grundy.rules(f"on = {default}\n{TAKE}{source}")
    assert outcomes(grundy, rules, "on=0..1", "n=0..7") == NORMAL_OUTCOMES + MISERE_OUTCOMES


def test_every_hook_may_come_from_a_helper(grundy):
    grundy.rules(
        """
        from grundy import gain
        def start(size, extra=1): return size + extra, 0
        def moves(a, b):
            if a: yield gain(2, (a - 1, b))
            if b: yield gain(2, (a, b - 1))
        def score(a, b): return 10
        def valid(size): return size != 1
        def canonical(a, b): return sorted((a, b))
        def show(a, b): return "|" * (a + b)
        def claim_score(size): return 12 - size % 2 * 2
        def judge_output(solved): return f"={solved['score']}"
        def sample(rng, size): return {"size": 2}
        judge_input = "size"
        """,
        "helper.py",
    )
    rules = grundy.rules(
        "from helper import start, moves, score, valid, canonical, show, claim_score\n"
        "from helper import judge_output, sample, judge_input"
    )
    rows = grundy.json("table", rules, "size=0..3")["rows"]
    assert [(row["args"]["size"], row["score"]) for row in rows] == [(0, 12), (2, 12), (3, 10)]
    assert "|||" in grundy.text("play", rules, "size=2", input="quit\n")
    assert grundy.json("prove", rules, "size=0..5")["status"] != "refuted"
    grundy.text("tests", rules, "--out", "set")
    texts = {path.read_text() for path in (grundy.folder / "set").rglob("*") if path.is_file()}
    assert {"2\n", "=12\n"} <= texts


def test_moves_may_be_a_partial_or_have_a_wrapper_that_hides_its_arguments(grundy):
    rules = grundy.rules("""
        from functools import partial
        def listed(f):
            def wrapper(*arguments): return list(f(*arguments))
            return wrapper
        def take(most, s): return [s[t:] for t in range(1, most + 1) if t <= len(s)]
        left_moves = partial(take, 2)
        @listed
        def right_moves(s="1"): yield from take(2, s)
    """)
    assert [grundy.json("solve", rules, s)["outcome"] for s in ("s=110", "s=1101")] == [
        "loss",
        "win",
    ]
    assert grundy.json("solve", rules)["outcome"] == "win"


@pytest.mark.parametrize(
    ("helper", "source"),
    [
        (
            "from grundy import split as two",
            "from helper import two\ndef cut(a, b): return two(a, b)",
        ),
        ("import grundy\ndef cut(a, b): return grundy.split(a, b)", "from helper import cut"),
        ("from grundy import *\ndef unused(): gain(1, 1)", "import helper\ncut = helper.split"),
        ("", "import grundy\ncut = grundy.split"),
    ],
)
def test_split_may_come_through_a_helper_or_an_alias(grundy, helper, source):
    grundy.rules(helper, "helper.py")
    kayles = "def moves(n): return [cut(a, n - t - a) for t in (1, 2) for a in range(n - t + 1)]"
    assert grundy.json("solve", grundy.rules(f"{source}\n{kayles}"), "n=11")["grundy"] == 6


@pytest.mark.parametrize(
    ("source", "words", "expected"),
    [
        ("reslut = lambda n: 'win'", "", "Did you mean 'result'"),
        (ENDS + "reslut = ends", "", "Did you mean 'result'"),
        ("if True:\n    def reslut(n): pass", "", "Did you mean 'result'"),
        ("    " + DEF_RESULT, "", "rules.py:3: nothing uses this 'result'"),
        ("def misere(): return True", "", "must be a value"),
        ("on = 0\nif on:\n    def score(n): return 1", "on=1", "whether score is a function"),
        ("del moves", "", "def moves"),
    ],
)
def test_what_would_be_ignored_is_refused(grundy, source, words, expected):
    assert expected in grundy.error("solve", grundy.rules(TAKE + source), "n=3", *words.split())


def test_emit_translates_a_lambda(grundy):
    program = grundy.text(
        "emit",
        grundy.rules(TAKE + RESULTS["lambda"]),
        "n=0..20",
        "--language=python",
        "--method=search",
    )
    assert "def result(n)" in program

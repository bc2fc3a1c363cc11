"""`grundy prove`, from the command line."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

BASH = "def claim_wins(n): return n % (m + 1) != 0"
BASH_PLUS = """
def claim_wins(n):
    r = n % ((m + 1) * (k // 2) + 1)
    return k == 1 or not (r == 0 or r > 1 and r % (m + 1) == 1)
"""


@pytest.fixture
def claiming(grundy, games):
    return lambda game, claim: grundy.rules(
        (games / f"{game}.py").read_text() + "\n" + claim + "\n"
    )


def test_a_proof_is_told_in_words(grundy, claiming):
    text = " ".join(grundy.text("prove", claiming("bash", BASH), "n=0..", "m=1..").split())
    assert text.startswith("Proved: claim_wins holds for all n=0.. m=1..")
    assert "take = n % (m + 1)" in text and "every move lowers n" in text


def test_a_claim_about_the_start_alone(grundy, claiming):
    judged = grundy.json("prove", claiming("bash_plus", BASH_PLUS), "n=1..", "m=1..", "k=1..")
    assert judged["status"] == "proved"


@pytest.mark.parametrize(
    ("game", "claim", "ranges", "smallest"),
    [
        ("bash", "def claim_wins(n): return n % 2 != 0", "n=0.. m=1..", {"n": 2, "m": 2}),
        ("cf_one_two_k", "def claim_wins(n): return n % 3 != 0", "n=0.. k=999", {"n": 999, "k": 999}),
        ("cf_one_two_k", "def claim_wins(n): return n % 3 != 0", "n=0.. k=30000", {"n": 30000, "k": 30000}),
        ("bash", BASH + " or (n, m) == (7070, 100)", "n=0.. m=1..", {"n": 7070, "m": 100}),
        ("subtract_square", "def claim_wins(n): return n % 5 not in (0, 2)", "n=0..", {"n": 25}),
        ("nim", "def claim_wins(heaps): return sum(heaps) % 2 == 1", "heaps=[1..]", {"heaps": [2]}),
        ("cf_fixed_bites", "def claim_wins(v, mover): return v % 3 > 0", "v=0..", {"v": 1, "mover": "right"}),
        ("lasker_nim", "def claim_grundy(n): return n", "heaps=[1..]", {"heaps": [3]}),
    ],
)  # fmt: skip
def test_the_smallest_counterexample(grundy, claiming, game, claim, ranges, smallest):
    judged = grundy.json("prove", claiming(game, claim), *ranges.split(), status=1)
    assert (judged["status"], judged["counterexample"]) == ("refuted", smallest)
    assert judged["claimed"] != judged["actual"]


def test_a_counterexample_past_any_search_rests_on_a_proved_law(grundy, claiming):
    rules = claiming("bash", BASH + " or n == 10**18 and m == 9")
    judged = grundy.json("prove", rules, "n=0..", "m=1..", status=1)
    assert judged["counterexample"] == {"n": 10**18, "m": 9}
    assert "n % (m + 1)" in judged["law"]


def test_words_are_searched(grundy):
    rules = grundy.rules("""
        def moves(s):
            return [s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i] != s[i + 1]]
        def claim_wins(s):
            return "01" in s or "10" in s
    """)
    assert grundy.json("prove", rules, "s=chars:01", status=1)["counterexample"] == {"s": "0011"}


def test_a_finite_domain_is_proved_by_search(grundy, claiming):
    rules = claiming("subtract_square", "def claim_wins(n): return n % 5 not in (0, 2)")
    assert grundy.json("prove", rules, "n=0..24")["status"] == "proved"
    assert grundy.json("prove", rules, "n=0..25", status=1)["counterexample"] == {"n": 25}


def test_no_proof_is_status_3(grundy):
    rules = grundy.rules("def moves(n): yield n + 1\ndef claim_wins(n): return n % 2 == 1")
    done = grundy.run("prove", rules, "n=0..", "--time-limit=1")
    assert done.returncode == 3 and "Proved" not in done.stdout


@pytest.mark.parametrize(
    ("game", "ranges"),
    [
        ("at_take_between_l_and_r", "L=1.. R=L.. piles=[1..]"),
        ("wythoff", "a=0.. b=0.."),
        ("kayles", "n=0.."),
    ],
)
def test_what_law_prints_can_be_pasted_and_proved(grundy, claiming, game, ranges):
    law = grundy.text("law", claiming(game, ""), *ranges.split())
    assert grundy.json("prove", claiming(game, law), *ranges.split())["status"] == "proved"


@pytest.mark.parametrize(("value", "status"), [("x % (L + R) // L", 0), ("x % (L + R) // R", 1)])
def test_a_xor_over_independent_heaps(grundy, claiming, value, status):
    claim = "from functools import reduce\nfrom operator import xor\n"
    claim += f"def claim_wins(piles): return reduce(xor, ({value} for x in piles), 0) != 0"
    rules = claiming("at_take_between_l_and_r", claim)
    grundy.text("prove", rules, "L=1..", "R=L..", "piles=[0..]", status=status)


def test_a_claim_covers_the_lengths_of_the_format(grundy):
    rules = grundy.rules("""
        judge_input = "n; heaps[2*n]"
        def moves(heaps):
            for i, heap in enumerate(heaps):
                for left in range(heap):
                    yield heaps[:i] + (left,) + heaps[i + 1:]
        def claim_wins(heaps):
            return len(heaps) % 2 == 1 or any(heap != 1 for heap in heaps)
    """)
    assert grundy.json("prove", rules, "heaps=[1..]", status=1)["counterexample"] == {
        "heaps": [2, 2]
    }
    xor = "def claim_grundy(heaps):\n x = 0\n for heap in heaps: x ^= heap\n return x"
    source = (grundy.folder / rules).read_text().partition("def claim_wins")[0] + xor
    judged = grundy.json("prove", grundy.rules(source), "heaps=[1..]")
    assert judged["status"] == "proved" and "judge_input" in judged["account"]


def test_a_list_whose_length_the_format_fixes_is_proved_by_induction(grundy):
    rules = grundy.rules("""
        judge_input = "a[2]"
        def moves(a):
            return [(x, a[1]) for x in range(a[0])] + [(a[0], x) for x in range(a[1])]
        def claim_wins(a):
            return a[0] != a[1]
    """)
    assert grundy.json("prove", rules, "a=[0..]")["account"].startswith("Proved by induction")


def test_each_start_that_changes_the_rules_is_searched_afresh(grundy):
    rules = grundy.rules("""
        K = 1
        def start(size, most):
            global K
            K = most
            return size
        def moves(n):
            return range(max(n - K, 0), n)
        def claim_wins(size):
            return size % 2 == 1
    """)
    judged = grundy.json("prove", rules, "size=0..8", "most=1..3", status=1)
    assert judged["counterexample"] == {"size": 2, "most": 2}


def test_the_worst_of_several_claims_decides(grundy, claiming):
    rules = claiming("bash", BASH + "\ndef claim_grundy(n): return min(n % (m + 1), 5)")
    judged = grundy.json("prove", rules, "n=0..", "m=1..", status=1)
    assert judged["counterexample"] == {"n": 6, "m": 6}
    assert [claim["status"] for claim in judged["claims"]] == ["refuted", "proved"]


@pytest.mark.parametrize(
    ("claim", "words", "cause"),
    [
        ("", "n=0..", "nothing to prove"),
        (BASH, "m=1..", "needs n="),
        (BASH, "n=5..4", "no point"),
        ("def claim_wins(x): return True", "n=0..", "takes 'x'"),
        ("def claim_wins(n): return 'win'", "n=0..", "True or False"),
        ("def claim_outcome(n): return 1", "n=0..", '"win", "loss" or "draw"'),
        ("def claim_wins(n): return 1 // n", "n=0..", "ZeroDivisionError"),
        ("def claim_grundy(n): return 0", "n=0.. --misere", "Grundy values"),
        ("def claim_score(n): return 0", "n=0..", "no scoring game"),
        (BASH, "n=0.. --certificate=rules.py/folder", "cannot create"),
    ],
)
def test_bad_input(grundy, claiming, claim, words, cause):
    assert cause in grundy.error("prove", claiming("bash", claim), *words.split())


@pytest.mark.skipif(shutil.which("cvc5") is None, reason="needs cvc5")
def test_a_second_solver_accepts_the_certificate(grundy, claiming):
    rules = claiming("cf_one_two_k", "def claim_wins(n):\n r = n % (k + 1)\n"
                     " return n % 3 > 0 if k % 3 else r == k or r % 3 > 0")  # fmt: skip
    grundy.text("prove", rules, "n=0..", "k=3..", "--certificate", "proof")
    files = sorted((grundy.folder / "proof").iterdir())
    steps = {file.stem.partition("-")[2] for file in files}
    assert steps >= {"closed", "ends", "every-move", "some-move"}
    for file in files:
        assert subprocess.run(["cvc5", file], capture_output=True, text=True).stdout == "unsat\n"


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL, "--time-limit=3"])
def test_no_solver_outlives_the_command(grundy, claiming, ending):
    solver, record = grundy.folder / "z3", grundy.folder / "pid"
    solver.write_text(
        f"#!/bin/sh\necho $$ > {record}.new; mv {record}.new {record}; exec sleep 99\n"
    )
    solver.chmod(0o755)
    limit = [ending] if isinstance(ending, str) else []
    with subprocess.Popen(
        [grundy.program, "prove", claiming("bash", BASH), "n=0..", "m=1..", "--json", *limit],
        cwd=grundy.folder,
        env={**grundy.environment, "GRUNDY_Z3": str(solver)},
        stdout=subprocess.PIPE,
    ) as command:
        while not record.exists() and command.poll() is None:
            time.sleep(0.02)
        if not limit:
            os.kill(command.pid, ending)
        output = command.communicate()[0]
    assert command.returncode != 0 and (not output or json.loads(output)["status"] == "checked")
    if record.exists():  # a loaded machine may reach the limit before the solver starts
        for _ in range(500):
            if not running(int(record.read_text())):
                return
            time.sleep(0.02)
        pytest.fail("the solver is still running")

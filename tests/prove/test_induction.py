"""Proofs by induction: true laws are proved, and false ones never."""

from __future__ import annotations

import ast
import itertools
import math
import random
import re
from pathlib import Path

import pytest

from grundy.detail.law import smt
from grundy.detail.law.evaluation import first_error, loaded
from grundy.detail.law.law import Claim, Conjecture
from grundy.detail.law.question import Question, Span
from grundy.detail.law.smt.encoding import Encoding
from grundy.detail.law.smt.solver import Solver
from grundy.detail.law.smt.z3 import Z3
from grundy.detail.law.tables import Tables
from grundy.detail.law.terms import and_, apply, const, eq, evaluate, if_, not_, to_python, var
from grundy.detail.rules.file import RulesFile

GAMES = Path(__file__).parent.parent / "games"


def claim_of(source):
    kind, arguments = re.search(r"def claim_(\w+)\((.*?)\)", source).groups()
    return Claim(kind, tuple(re.findall(r"\w+", arguments)), source)


def question_of(rules, ranges, **settings):
    source = rules if "\n" in rules else (GAMES / f"{rules}.py").read_text()
    spans, fixed = [], {}
    for name, text in (word.split("=") for word in ranges.split()):
        low, dots, high = text.strip("[]").partition("..")
        if dots:
            spans.append(
                Span(name, low or None, high or None, "[" in text, 3 if "[" in text else None)
            )
        else:
            fixed[name] = int(text)
    return Question(RulesFile("game.py", source), tuple(spans), fixed, **settings)


def prove(rules, ranges, claim, whole=None, **settings):
    conjecture = Conjecture(claim_of(claim), whole and claim_of(whole))
    return smt.attempt(question_of(rules, ranges, **settings), conjecture).law


def points(question, side):
    found = [{}]
    for span in question.spans:
        longer = []
        for point in found:
            low, high = span.ends({**question.fixed, **point})
            low = -side // 2 if low is None else low
            values = range(low, low + side if high is None else min(low + side, high + 1))
            values = itertools.product(values[:5], repeat=3) if span.is_list else values
            longer += [{**point, span.name: value} for value in values]
        found = longer
    return found


def error_by_search(question, claim, side):
    tables = Tables(question)
    rows = ((tuple(point.values()), tables.verdict(point)) for point in points(question, side))
    return first_error(question, claim, (row for row in rows if row[1] is not None))


BASH_PLUS = """
def claim_wins(n, wait):
    if k == 1: return not (n == 0 or wait == 1 and n > m)
    if n < wait // 2 * (m + 1): return n % (m + 1) != 0
    r = (n - wait // 2 * (m + 1)) % ((m + 1) * (k // 2) + 1)
    return not (r == 0 or r > 1 and r % (m + 1) == 1 or wait % 2 == 1 and r == m + 1)
"""
FENCING = """
def claim_outcome():
    gap = x2 - x1
    if gap == 0: return "loss"
    if a <= gap <= b: return "win"
    if a <= 0 <= b or (gap < 0) != (a < 0): return "draw"
    r = abs(gap) % abs(a + b)
    return "loss" if r == 0 else "win" if min(abs(a), abs(b)) <= r <= max(abs(a), abs(b)) else "draw"
"""
PAWNS = """
def ahead(xp, yp, x, y): return xp <= x and yp <= y or xp + yp <= max(x, y)
def claim_wins(xp, yp, xv, yv, mover):
    if mover == "left": return ahead(xp, yp, xv, yv)
    cells = [(xv - dx, yv - dy) for dx in (0, 1) for dy in (0, 1)]
    return any(min(c) >= 0 and c != (xp, yp) and not ahead(xp, yp, *c) for c in cells)
"""
TWO_TAKES = "a = 1\nb = 2\ndef moves(n):\n return [n - s for s in (a, b) if s <= n]"
TWO_LOOPS = "def moves(a, b):\n return [(x, y) for x in range(a + 1) for y in range(b + 1) if (x < a) != (y < b)]"
RACE_UPWARDS = "m = 3\ndef result(n):\n if n >= 100: return 'loss'\ndef moves(n):\n return range(n + 1, n + m + 1)"
COINS = "from grundy import gain\nm = 2\ndef moves(n):\n for t in range(1, min(m, n) + 1): yield gain(1, n - t)"
EXTRA_TURN = (
    "from grundy import again\ndef moves(n):\n if n > 0: yield n - 1\n if n > 1: yield again(n - 2)"
)
POWERS = "k = 2\ndef moves(n):\n t = 1\n while t <= n:\n  yield n - t\n  t *= k"
DIVISORS = "def moves(n):\n return [n - d for d in range(1, n) if n % d == 0]"
EUCLID = "def moves(a, b):\n a, b = sorted((a, b))\n if a: return [(a, b - t * a) for t in range(1, b // a + 1)]"

LAWS = {
    "bash": ("bash", "n=0.. m=1..", "def claim_grundy(n): return n % (m + 1)"),
    "between": ("at_take_between_l_and_r", "n=0.. L=1.. R=L..", "def claim_grundy(n): return n % (L + R) // L"),
    "one_two_k": ("cf_one_two_k", "n=0.. k=3..",
        "def claim_wins(n):\n r = n % (k + 1)\n return n % 3 > 0 if k % 3 else r == k or r % 3 > 0"),
    "give_one": ("at_take_two_give_one", "x=0.. y=0..", "def claim_wins(x, y): return abs(x - y) > 1"),
    "lasker": ("lasker_nim", "n=1..", "def claim_grundy(n): return n + (n % 4 == 3) - (n % 4 == 0 and n > 0)"),
    "halving": ("cf_halve_into_k_piles", "n=0.. k=4", "def claim_grundy(n): return n if n <= 2 else 1 - n % 2"),
    "each_heap": ("coin_from_each_heap", "heaps=[0..]", "def claim_wins(heaps): return any(h % 2 for h in heaps)"),
    "two_takes": (TWO_TAKES, "n=0.. a=1.. b=a+1..", "def claim_wins(n): return n % (a + b) >= b or n % (a + b) // a % 2 == 1"),
    "two_loops": (TWO_LOOPS, "a=0.. b=0..", "def claim_wins(a, b): return a != b"),
    "upwards": (RACE_UPWARDS, "n=0..99 m=1..", "def claim_wins(n): return (100 - n) % (m + 1) != 0"),
    "again": (EXTRA_TURN, "n=0..", "def claim_wins(n): return n % 2 == 1"),
    "fencing": ("cf_fencing_on_a_line", "x1=0..1 x2=.. a=.. b=a..", FENCING),
    "pawns": ("cf_pawn_race", "xp=1.. yp=0.. xv=0.. yv=yp+1..", PAWNS),
    "powers": (POWERS, "n=0.. k=2..",
        "def claim_wins(n):\n r = n % (k + 1)\n return n % 2 == 1 if k % 2 else r == k or r % 2 == 1"),
    "powers_of_two": (POWERS, "n=0.. k=2", "def claim_grundy(n): return n % 3"),
    "divisors": (DIVISORS, "n=1..", "def claim_wins(n): return n % 2 == 0"),
    "euclid": (EUCLID, "a=1.. b=1..", "def claim_wins(a, b): return a == b or min(a, b)**2 < max(a, b) * abs(a - b)"),
    "score": (COINS, "n=0.. m=1..", "def claim_score(n): return int(n % (m + 1) != 0)"),
}  # fmt: skip


@pytest.mark.parametrize("name", LAWS)
def test_true_laws_are_proved_and_give_best_moves(name):
    rules, ranges, claim = LAWS[name]
    question, law = question_of(rules, ranges), prove(rules, ranges, claim)
    assert law.proved, law.account
    assert error_by_search(question, law.claim, 6) is None
    tables = Tables(question)
    for point in points(question, 5) if law.move_to else ():
        search, (start,) = tables.search(point), tables.start(point)
        move_to = loaded(law.move_to, {**question.rules.parameters, **search.game.parameters})[
            "move_to"
        ]
        verdict, legal = search.value(start), [option.parts for option in search.options(start)]
        if law.claim.kind == "grundy":
            for value in range(verdict.grundy):
                parts = move_to(start, 0, value)
                assert parts in legal and search.value_of_sum(parts).grundy == value
        elif verdict.outcome != "loss" and search.game.result(start) is None:
            parts = move_to(start, 0, 0)
            expected = "loss" if verdict.outcome == "win" else "draw"
            assert parts in legal and search.value_of_sum(parts, 1).outcome == expected


@pytest.mark.parametrize(
    "ranges", ["n=1.. m=1.. k=1..", "n=1.. m=10 k=20", "n=1.. m=1000000000 k=1000000000"]
)
def test_nested_remainders(ranges):
    assert prove("bash_plus", ranges, BASH_PLUS).proved


def test_misere_play():
    right, wrong = (f"def claim_wins(n): return n % (m + 1) != {r}" for r in (1, 0))
    assert prove("bash", "n=0.. m=1..", right, misere=True).proved
    assert not prove("bash", "n=1.. m=1..", wrong, misere=True).proved
    assert not prove("bash", "n=0.. m=1..", right).proved


def test_endless_play_goes_to_the_named_player():
    rules = "{}def left_moves(n):\n yield n + 1\ndef right_moves(n):\n yield n + 1"
    claims = {
        "": "def claim_outcome(n): return 'draw'",
        "endless = 'left'\n": "def claim_wins(n, mover): return mover == 'left'",
        "endless = 'right'\n": "def claim_wins(n, mover): return mover == 'right'",
    }
    for setting, other in itertools.product(claims, repeat=2):
        assert prove(rules.format(setting), "n=0..", claims[other]).proved == (setting == other)


EVEN_LOSES = "def claim_wins(n): return n % 2 == 1"
TRAPS = {
    "no termination": ("def moves(n):\n yield n + 1", "n=0..", EVEN_LOSES),
    "no floor": ("def moves(n):\n yield n - 1", "n=0..", EVEN_LOSES),
    "no Grundy values": ("def moves(n):\n yield n ^ 1", "n=0..", "def claim_grundy(n): return n % 2"),
    "a far cycle": ("def moves(n):\n if n: yield n + 1 if n == 10**9 else n - 1", "n=0..", EVEN_LOSES),
    "a loser who can stall": ("def moves(n):\n if n: yield n - 1\n if n > 99 and n % 2 == 0: yield n + 1", "n=0..", "def claim_grundy(n): return n % 2"),
    "floor division": ("def moves(n):\n if n > 0: yield n - 1 + (n + 9) // -2 + (n + 9) // 2", "n=0..", EVEN_LOSES),
    "a negative modulus": ("bash", "n=0.. m=1..", "def claim_grundy(n): return n % -(m + 1)"),
    "a zero divisor": ("bash", "n=0.. m=1..", "def claim_grundy(n): return n % (m + 1) + 0 * (1 // (n - 10**12))"),
    "rules that raise": ("def moves(n):\n if n: yield n - 1 + 0 * (1 // (n - 10**12))", "n=0..", EVEN_LOSES),
    "a module that raises": ("m = 1\nX = 1 // (m - 777)\ndef moves(n):\n if n: yield n - 1", "n=0.. m=1..", EVEN_LOSES),
    "a start that raises": ("def start(a):\n assert a != 10**9\n return a\ndef moves(n):\n if n: yield n - 1", "a=0..", "def claim_wins(a): return a % 2 == 1"),
    "64 bits": ("bash", "n=0.. m=1..", "def claim_grundy(n): return (n & (2**64 - 1)) % (m + 1)"),
    "leaving the domain": ("def moves(n):\n if n > 0: yield n - 1", "n=1000..", "def claim_wins(n): return n % 2 == 0"),
    "a long prefix": ("cf_one_two_k", "n=0.. k=999", "def claim_wins(n): return n % 3 != 0"),
    "a large parameter": ("bash", "n=0.. m=1..", "def claim_grundy(n): return n % (min(m, 10**6) + 1)"),
    "the least parameter": ("bash_plus", "n=1.. m=1.. k=1..", BASH_PLUS.replace("k == 1", "False")),
    "squares": ("subtract_square", "n=0..", "def claim_wins(n): return n % 5 not in (0, 2)"),
    "a draw is no loss": ("def result(n):\n if n == 10**9: return 'draw'\ndef moves(n): pass", "n=0..", "def claim_wins(n): return False"),
    "a negative value": ("def moves(n):\n pass", "n=0..", "def claim_grundy(n): return -(n == 10**9)"),
    "outcomes of a sum": ("kayles", "n=1..", "def claim_wins(n): return n > 0"),
    "a shadowed builtin": ("def abs(x): return x % 2\ndef moves(n):\n if n: yield n - 1", "n=0..", "def claim_grundy(n): return abs(n)"),
    "a name with two meanings": ("n = 3\ndef top(): return n\ndef moves(n):\n if n == top(): yield -1", "n=0..", "def claim_wins(n): return n >= 0"),
}  # fmt: skip


@pytest.mark.parametrize("name", TRAPS)
def test_traps(name):
    assert not prove(*TRAPS[name]).proved


def mutants(source, rng, count):
    """`source` with one number or operator changed."""
    swaps = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq}
    swaps.update(
        {ast.NotEq: ast.Eq, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.And: ast.Or, ast.Or: ast.And}
    )
    found = []
    for index in range(len(list(ast.walk(ast.parse(source))))):
        tree = ast.parse(source)
        node = list(ast.walk(tree))[index]
        if isinstance(node, ast.Constant) and type(node.value) is int:
            node.value += rng.choice((1, -1)) if node.value else 1
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in swaps:
            node.ops[0] = swaps[type(node.ops[0])]()
        elif isinstance(node, (ast.BinOp, ast.BoolOp)) and type(node.op) in swaps:
            node.op = swaps[type(node.op)]()
        else:
            continue
        found.append(ast.unparse(tree) + "\n")
    return rng.sample(found, min(count, len(found)))


@pytest.mark.parametrize("name", LAWS)
def test_mutated_laws_and_rules_are_proved_only_if_search_agrees(name):
    rules, ranges, claim = LAWS[name]
    rng, source = random.Random(name), question_of(rules, ranges).rules.source
    count = 1 if name in ("fencing", "pawns", "euclid") else 3
    pairs = [(source, mutant) for mutant in mutants(claim, rng, count)]
    pairs += [(mutant, claim) for mutant in mutants(source, rng, count)]
    proved = [pair for pair in pairs if prove(pair[0], ranges, pair[1]).proved]
    assert len(proved) < len(pairs)
    for text, law in proved:
        side = 40 if ranges.count("..") < 3 else 7
        assert error_by_search(question_of(text, ranges), claim_of(law), side) is None


def test_random_games_whose_short_tables_look_periodic():
    """A period read from 24 values is proved exactly when it lasts for 600."""
    rng, verdicts = random.Random(3), []
    while len(verdicts) < 20:
        takes = rng.sample(range(1, 6), rng.randint(1, 3)) + [rng.randint(6, 60)]
        extra = f" if n > {rng.randint(20, 90)} and n % {rng.randint(2, 9)} == 0: yield n - {rng.randint(1, 9)}"
        rules = (
            f"def moves(n):\n yield from (n - t for t in {takes} if t <= n)\n"
            + extra * rng.randrange(2)
        )
        question = question_of(rules, "n=0..", misere=rng.random() < 0.3)
        tables = Tables(question)
        row = [tables.verdict({"n": n}).outcome == "win" for n in range(24)]
        period = next((p for p in range(1, 12) if row[p:] == row[:-p]), None)
        if period:
            claim = claim_of(f"def claim_wins(n): return {row[:period]}[n % {period}]")
            verdicts.append(smt.prove(question, tables, Conjecture(claim)).proved)
            assert verdicts[-1] == (error_by_search(question, claim, 600) is None), rules
    assert 3 <= sum(verdicts) <= 17


def random_graph_game(rng):
    """Rules on positions 0..2, and each (position, player)'s options or fixed outcome."""
    misere, endless = rng.random() < 0.3, rng.choice(["draw", "draw", "left", "right"])
    results = [rng.choice([None] * 9 + ["win", "loss", "draw", "left", "right"]) for _ in range(3)]
    rules = f"from grundy import again\nmisere = {misere}\nendless = {endless!r}\n"
    rules += f"def result(n): return {results}[n]\n"
    nodes = {}
    for player, name in enumerate(("left", "right")):
        rules += f"def {name}_moves(n):\n yield from ()\n"
        for n in range(3):
            targets = [to for to in range(3) if rng.random() < (0.6 if to <= n else 0.1)]
            options = [(to, player if rng.random() < 0.15 else 1 - player) for to in targets]
            rules += "".join(
                f" if n == {n}: yield {'again' * (p == player)}({to})\n" for to, p in options
            )
            ended = {"win": 1, "loss": -1, "draw": 0, name: 1}.get(results[n], -1)
            nodes[n, player] = ended if results[n] else options or (1 if misere else -1)
    return rules, nodes


def consistent_outcomes(nodes):
    """Every assignment that obeys the recurrence. With cycles there are several."""
    for values in itertools.product((1, 0, -1), repeat=len(nodes)):
        at = dict(zip(nodes, values))
        if all(
            at[node]
            == (
                max(at[o] if o[1] == node[1] else -at[o] for o in to)
                if isinstance(to, list)
                else to
            )
            for node, to in nodes.items()
        ):
            yield {node: ("draw", "win", "loss")[value] for node, value in at.items()}


def test_of_the_outcomes_that_fit_the_recurrence_only_the_true_ones_are_proved(games_tried=8):
    rng, proved, wrong = random.Random(2), 0, 0
    for _ in range(games_tried):
        rules, nodes = random_graph_game(rng)
        search = Tables(question_of(rules, "n=0..2")).search({})
        truth = {(n, player): search.value((n,), player).outcome for n, player in nodes}
        fitting = list(consistent_outcomes(nodes))
        assert truth in fitting
        for claimed in fitting[:4]:
            law = prove(
                rules,
                "n=0..2",
                f"def claim_outcome(n, mover): return {claimed}[n, int(mover == 'right')]",
            )
            assert claimed == truth or not law.proved, rules
            proved, wrong = proved + law.proved, wrong + (claimed != truth)
    assert proved >= games_tried // 3 and wrong >= games_tried // 2


def random_term(rng, depth):
    if depth == 0:
        return rng.choice([var("x"), var("y"), var("x"), const(rng.randint(-3, 7))])
    a, b = random_term(rng, depth - 1), random_term(rng, rng.randrange(depth))
    if depth == 1 and rng.random() < 0.3:
        return rng.choice([a ** (b % 9), a << b % 9, a >> b % 9, apply("bit_length", a)])
    op = rng.choice(
        ["+", "-", "*", "//", "%", "%", "//", "min", "max", "^", "&", "|", "if", "isqrt"]
    )
    return (
        if_(a < b, a, -b) if op == "if" else apply(op, abs(a)) if op == "isqrt" else apply(op, a, b)
    )


def test_the_solver_never_rules_out_what_python_computes():
    rng, z3, tried = random.Random(5), Z3(float("inf")), 0
    try:
        for _ in range(150):
            terms = [random_term(rng, 3), random_term(rng, 2)]
            terms.append(terms[0] % 5 - (terms[0] + terms[1]) // 5)
            point = {"x": rng.randint(-40, 40), "y": rng.randint(-9, 9)}
            try:
                values = [evaluate(term, point) for term in terms]
            except ZeroDivisionError:
                continue
            assert values == [eval(to_python(t), {"isqrt": math.isqrt}, point) for t in terms]
            here = and_(*(eq(var(name), value) for name, value in point.items()))
            real = and_(*map(eq, terms, values))
            assert not Solver(z3, ()).decide(here, not_(real)).proved, (terms, point)
            tried += 1
    finally:
        z3.close()
    assert tried > 80


def test_exact_products_declare_factors_that_occur_in_products_only():
    x, y = var("x"), var("y")
    encoding, z3 = Encoding(), Z3(math.inf)
    encoding.require(not_(eq(apply("min", x, y) * apply("max", x, y) * abs(x), x * y * abs(x))))
    encoding.make_products_exact()
    try:
        at = "(assert (= v.x (- 3))) (assert (= v.y 5)) (check-sat)"
        assert z3.ask("\n".join([*encoding.lines, at])) == "unsat"
    finally:
        z3.close()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (None, "cannot be run"),
        ("kill -SEGV $$", "stopped without an answer"),
        ("echo unsat", "stopped without an answer"),
        ("while read x; do case $x in *echo*) printf '{}\\nend-of-answer\\n';; esac; done", "makes no sense"),
        ("while read x; do case $x in *echo*) printf '(:rlimit 0) unknown (:rlimit 1)\\nend-of-answer\\n';; esac; done", "Not proved"),
        ("while read x; do case $x in *echo*) printf '(error) (:rlimit 0) unsat (:rlimit 1)\\nend-of-answer\\n';; esac; done", "reported"),
    ],
)  # fmt: skip
def test_a_failing_solver_proves_nothing(tmp_path, monkeypatch, script, reason):
    program = tmp_path / "z3"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    monkeypatch.setenv("GRUNDY_Z3", str(program))
    law = prove(*LAWS["bash"])
    assert not law.proved and reason in law.account

"""Nothing false may be proved: wrong claims, changed rules, long prefixes and random games."""

import itertools
import operator
import os
import random
from dataclasses import replace

import pytest
from automata.asking import ask, check_by_search, decide, defined, find, items, points, says, source

from grundy.detail.law import automata, periodic, theorems
from grundy.detail.law.automata import discovery
from grundy.detail.law.law import Claim, Conjecture, Law
from grundy.detail.law.parts import rules_of_a_part
from grundy.detail.law.periodic import window
from grundy.detail.law.periodic.reach import Reach
from grundy.detail.law.tables import Tables

GOLDEN = "min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2"
RANDOM_GAMES = int(os.environ.get("GRUNDY_RANDOM_GAMES", "16"))


@pytest.fixture(autouse=True)
def small_tables(monkeypatch):
    """Smaller tables make more wrong guesses, and make them sooner."""
    monkeypatch.setattr(discovery, "MAX_WORK", 150_000)
    monkeypatch.setattr(window, "MAX_WORK", 300_000)
    monkeypatch.setattr(window, "MAX_WORK_ON_GRIDS", 30_000)


def with_claim(game, kind, arguments, expression):
    claim = f"def claim_{kind}({', '.join(arguments.split())}):\n    return {expression}\n"
    return f"{source(game)}\nfrom math import isqrt\n{claim}"


@pytest.mark.parametrize(
    ("game", "lows", "kind", "expression"),
    [
        ("wythoff", {"a": 0, "b": 0}, "wins", GOLDEN),
        ("nim", {"heaps": items(2)}, "grundy", "heaps[0] ^ heaps[1]"),
        ("nim", {"heaps": items(2)}, "outcome", '"win" if heaps[0] != heaps[1] else "loss"'),
        ("take_at_most_half", {"n": 1}, "wins", "n + 1 != 1 << n.bit_length()"),
        ("kayles", {"n": 0}, "wins", "n > 0"),
        ("circle_of_coins", {"n": 1}, "wins", "n < 3"),
        ("lasker_nim", {"n": 1}, "grundy", "n + (n % 4 == 3) - (n % 4 == 0)"),
    ],
)
def test_true_claims_are_proved_and_a_far_mutation_is_refuted(game, lows, kind, expression):
    arguments = " ".join(lows)
    assert decide(
        ask(with_claim(game, kind, arguments, expression), **lows), kind, arguments
    ).proved
    far, name = 10**15 + 1, next(iter(lows))
    subject = "heaps[1]" if name == "heaps" else name
    wrong = {"wins": f"not ({expression})", "grundy": "0", "outcome": '"draw"'}[kind]
    mutated = f"({wrong}) if {subject} == {far} else ({expression})"
    point = decide(ask(with_claim(game, kind, arguments, mutated), **lows), kind, arguments)
    assert far in (point[name] if name == "heaps" else [point[name]])


@pytest.mark.parametrize(
    ("game", "fixed", "kind", "expression", "least"),
    [
        ("cf_one_two_k", {"k": 999}, "wins", "n % 3 != 0", 999),
        ("stick_game", {}, "wins", "n % 7 != 0", 2),
        ("kayles", {}, "grundy", "n if n < 4 else 1", 5),
        ("take_at_most_half", {}, "wins", "n % 2 == 0", 5),
    ],
)
def test_the_least_counterexample_is_given(game, fixed, kind, expression, least):
    asked = ask(with_claim(game, kind, "n", expression), fixed, n=1)
    assert decide(asked, kind, "n") == {"n": least}


@pytest.mark.parametrize(
    "expression",
    ["n % 7 not in (0, 2) or 1 // (n - 700) == 5", "n % 7 not in (0, 2) or (0, 0)[n // 999] == 1"],
)
def test_a_claim_that_raises_somewhere_is_not_proved(expression):
    asked = ask(with_claim("stick_game", "wins", "n", expression), n=0)
    assert not isinstance(decide(asked, "wins", "n"), Law)


def test_a_printed_law_pasted_back_is_proved_unless_its_names_are_redefined():
    law = find(ask("fibonacci_nim", n=2))
    assert decide(ask(source("fibonacci_nim") + law.claim.source, n=2), "wins", "n").proved
    changed = law.claim.source.replace("above <= rest", "above < rest")
    assert decide(ask(source("fibonacci_nim") + changed, n=2), "wins", "n") is None
    text = source("wythoff") + find(ask("wythoff", a=0, b=0)).claim.source + "isqrt = abs\n"
    assert not isinstance(decide(ask(text, a=0, b=0), "wins", "a b"), Law)


def test_a_guessed_formula_is_proved_only_if_right():
    def prove(expression):
        claim = Claim("grundy", ("heaps",), f"def claim_grundy(heaps): return {expression}")
        return automata.prove(*ask("nim", heaps=items(2)), Conjecture(claim))

    assert prove("heaps[0] ^ heaps[1]").proved
    assert not prove("(heaps[0] ^ heaps[1]) & (2**64 - 1)").proved


@pytest.mark.parametrize("game", ["grundys_game", "subtract_square"])
def test_open_problems_stay_unproved(game):
    assert find(ask(game, n=1)) is None


@pytest.mark.parametrize(
    "game",
    [
        "def moves(n): yield n + 1",
        "def moves(n): return [n - 1, n + 1] if n else []",
        "def moves(n): return [n] if n == 10**9 else [n - 1] if n else []",
        "def moves(n): return [n - 1] if n != 5 else []",
        "def moves(n): return [n - 1 + 0 // (n - 10**9)] if n else []",
    ],
    ids=["rises", "cycles", "cycles far out", "turns negative", "raises far out"],
)
def test_no_law_without_termination_closure_and_safety(game):
    assert find(ask(game, n=0)) is None


@pytest.mark.parametrize("far", [5_002, 10**9])
@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("stick_game", "take <= n", "take <= n != {far}"),
        ("kayles", "in (1, 2)", "in ((1, 2) if n != {far} else ())"),
        ("take_at_most_half", "n // 2 + 1", "n // 2 + 1 if n != {far} else 0"),
        ("lasker_nim", "def moves(n):", "def moves(n):\n    if n == {far}: return"),
    ],
)
def test_rules_changed_beyond_the_table_never_keep_the_old_law(game, old, new, far):
    """No move is left at `far`, which each game used to win."""
    law = find(ask(source(game).replace(old, new.format(far=far)), n=1))
    assert says(find(ask(game, n=1)), {"n": far})
    assert law is None or not says(law, {"n": far})


def octal_values(digits, count):
    values = []
    for n in range(count):
        seen = set()
        for take, digit in enumerate(digits, 1):
            rest = n - take
            seen.update([0] * (digit & 1 and rest == 0))
            seen.update([values[rest]] if digit & 2 and rest > 0 else [])
            if digit & 4 and rest > 1:
                seen.update(map(operator.xor, values[1:rest], values[rest - 1 : 0 : -1]))
        values.append(next(value for value in itertools.count() if value not in seen))
    return values


def test_kayles_needs_all_168_values():
    reach = Reach(step=1, threshold=1, reach=2, parts=2)
    rows = [(value,) for value in octal_values((7, 7), 168)]
    assert window._settled(rows, reach) == (71, 12)
    assert all(window._settled(rows[:count], reach) is None for count in range(168))


def test_octal_periods_hold_far_beyond_their_tables():
    game = """
        from grundy import split
        digits = ()
        def moves(n):
            for take, digit in enumerate(digits, 1):
                if digit & 1 and n == take: yield 0
                if digit & 2 and n > take: yield n - take
                if digit & 4:
                    for left in range(1, n - take): yield split(left, n - take - left)
    """
    generator, proved = random.Random(4), 0
    for digits in [(1, 2, 7), *([generator.randrange(8) for _ in range(3)] for _ in range(9))]:
        law = periodic.find(*ask(game, {"digits": digits}, n=0))
        if law is not None:
            proved += 1
            claim = defined(law.claim.source, "claim_grundy", {})
            assert list(map(claim, range(1200))) == octal_values(digits, 1200), digits
    assert proved >= 4


def test_a_long_preperiod_is_not_cut_short():
    asked = ask("stick_game", {"allowed": [2, 3, 701]}, n=0)
    law = periodic.find(*asked)
    check_by_search(law, asked, ({"n": n} for n in range(0, 9000, 61)))


def random_move(generator, names, splits):
    """A guard, a loop and the next value of the first name; the second may swap in or count."""
    x, y = generator.sample(names, 2) if len(names) == 2 else (names[0], None)
    k, c = generator.randint(1, 5), generator.choice([2, 3, 7, 30, 90])
    guard = generator.choice(
        ["True", "True", f"{x} % {k + 1} != {k // 2}", f"{x} != {c}", f"{x} > {c}", f"{x} < {c}"]
        + ([f"{y} % 2", f"{x} > {y}"] if y else [])
    )
    loop, after = generator.choice(
        [
            *[("[0]", f"{x} - {k}")] * 4,
            (f"range(1, {k + 1})", f"{x} - t"),
            (f"range({k}, {x} + 1, {generator.randint(1, 3)})", f"{x} - t"),
            (f"range(1, {x} // {k + 1} + 1)", f"{x} - t"),
            ("[0]", f"{x} // {generator.randint(2, 4)}"),
            ("[0]", f"max({x} - {k}, 0)"),
        ]
    )
    other = y and generator.choice([y, y, f"max({y} - 1, 0)", f"({y} + 1) % 3"])
    position = ", ".join(after if name == x else other for name in names)
    if splits and generator.random() < 0.5:
        loop, position = f"range({generator.randint(0, 2)}, {x} - {k})", f"split(t, {x} - {k} - t)"
    elif not splits and generator.random() < 0.1:
        position = f"again(({position}))"
    return f"    for t in {loop}:\n        if {guard} and 0 <= {after} < {x}:\n            yield {position}\n"


def random_question(seed):
    generator = random.Random(seed)
    names = generator.choice([["n"], ["n"], ["n", "m"]])
    splits = len(names) == 1 and generator.random() < 0.3
    partizan = not splits and generator.random() < 0.2
    text = "from grundy import again, split\n"
    for function in ["left_moves", "right_moves"] if partizan else ["moves"]:
        text += f"def {function}({', '.join(names)}):\n"
        text += "".join(
            random_move(generator, names, splits) for _ in range(generator.randint(1, 3))
        )
    if not splits and generator.random() < 0.25:
        answer = generator.choice(["win", "loss", "draw", "left"])
        where = generator.choice(["n == 2", "n % 11 == 7", "n == 40"])
        text += f"def result({', '.join(names)}):\n    return {answer!r} if {where} else None\n"
    misere, first = not splits and generator.random() < 0.25, generator.choice(["left", "right"])
    lows = {name: generator.choice([0, 1, 4]) for name in names}
    return ask(text, misere=misere, first=first, outcome_only=generator.random() < 0.2, **lows)


def test_random_games_agree_with_a_much_larger_search():
    proved = 0
    for seed in range(RANDOM_GAMES):
        asked = random_question(seed)
        chosen = list(points(asked[0], 330 if len(asked[0].spans) == 1 else 36))
        for finder in (periodic.find, automata.find):
            law = finder(*asked)
            if law is not None:
                proved += 1
                check_by_search(law, asked, chosen[:20] + chosen[20::13])
    assert proved > RANDOM_GAMES // 2


@pytest.mark.parametrize("method", [periodic, automata])
@pytest.mark.parametrize("first", ["left", "right"])
def test_a_claim_that_takes_mover_is_about_both_players(method, first):
    game = "def moves(n):\n    return [n - t for t in (1, 2) if t <= n]\n"

    def decision(exception):
        text = with_claim(game, "wins", "n mover", f"n % 3 != 0 or {exception}")
        return method.decide(*ask(text, first=first, n=0), Claim("wins", ("n", "mover"), ""))

    assert isinstance(decision("mover == 'nobody'"), Law)
    for player in ("left", "right"):
        assert decision(f"mover == '{player}' and n == 3 * 10**9") == {"n": 3 * 10**9}


def test_the_best_move_is_not_mistaken_for_its_twin_without_again(grundy):
    rules = grundy.rules("""
        from grundy import again

        def moves(n):
            if n > 0:
                yield n - 1
                yield again(n - 1)
    """)
    answer = grundy.json("solve", rules, "n=1e18", "--method", "law")
    assert answer["outcome"] == "win" and answer["best"]["again"]


def test_rewritten_rules_of_a_part_do_not_regain_start_and_valid():
    question, _ = ask("""
        from grundy import split

        def start(n):
            return split(n, n * n)

        def valid(n):
            return n <= 5

        def moves(n):
            power = 1
            while power <= n:
                yield n - power
                power *= 2
    """, n=0)  # fmt: skip
    of_a_part = replace(question, rules=rules_of_a_part(question.rules))
    law = find((of_a_part, Tables(of_a_part)))
    assert [says(law, {"n": n}) for n in range(20)] == [n % 3 for n in range(20)]


@pytest.mark.parametrize(
    ("more", "last_line", "independent"),
    [
        ("", "", True),
        (", *, most=10**6", "", False),
        ("", "start = lambda heaps: heaps[1:]", False),
    ],
)
def test_items_are_not_independent_if_the_text_says_too_little(more, last_line, independent):
    game = f"""
        most = 10**7

        def start(heaps):
            return heaps

        def moves(heaps{more}):
            for i, heap in enumerate(heaps):
                for left in range(max(heap - most, 0), heap):
                    yield heaps[:i] + (left,) + heaps[i + 1:]

        {last_line}
    """
    question, _ = ask(game, heaps=items(None))
    assert (theorems.item_question(question) is not None) == independent

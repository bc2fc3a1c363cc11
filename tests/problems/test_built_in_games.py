"""The built-in games, and the rules of each founding problem against `grundy judge`."""

import functools
import itertools
import json
import math
import random
import re
import runpy
from pathlib import Path

import pytest

from grundy.detail.rules import catalog
from grundy.detail.rules.game import Game

ROOT = Path(__file__).resolve().parents[2]
WITH_CASES = sorted(
    game.stem
    for game in (ROOT / "games").glob("*.py")
    # These have their own arguments, and their own tests.
    if game.stem not in ("domineering", "toads_and_frogs")
    and (ROOT / "tests/games" / f"{game.stem}.json").exists()
)
SEARCH = "--engine=python", "--method=search"


def solve(grundy, game, *flags, **values):
    words = [f"{name}={value!r}" for name, value in values.items()]
    return grundy.json("solve", game, *words, *SEARCH, *flags)


@functools.cache
def searched(name, plies=math.inf, **parameters):
    """A function from the other values of a built-in game to its outcome or score, by minimax.

    Play that lasts more than `plies` moves is a draw.
    """
    game = Game(catalog.load(str(ROOT / "games" / f"{name}.py")), parameters)

    @functools.cache
    def options(position, player):
        return [after for (after,), _, _ in game.options(position, player)]

    @functools.cache
    def lead(position, player, left):
        """Of the player to move."""
        if ending := game.result(position):
            return {"win": 1, "draw": 0, "loss": -1}[ending]
        if not options(position, player):
            return game.score(position) * (-1) ** player if game.file.scoring else -1
        leads = (-lead(after, 1 - player, left - 1) for after in options(position, player))
        return max(leads) if left else 0

    def value(player=0, **values):
        found = lead(*game.start(values), player, plies)
        return found if game.file.scoring else ("loss", "draw", "win")[found + 1]

    return value


def judge(grundy, problem, *rows):
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    return grundy.text("judge", problem, input=text).splitlines()


@pytest.mark.parametrize("game", WITH_CASES)
def test_a_game_agrees_with_its_known_cases(grundy, games, game):
    for case in json.loads((games / f"{game}.json").read_text())["cases"][:2]:
        solved = solve(grundy, game, *case.get("flags", []), **case["args"])
        assert {key: solved.get(key) for key in case["expect"]} == case["expect"], case


@pytest.mark.parametrize(
    "game, values, key, expected",
    [
        ("dawsons_kayles", {"n": 16}, "grundy", 5),  # Winning Ways
        ("euclid", {"a": 13, "b": 8}, "outcome", "win"),  # 13/8 is above the golden ratio,
        ("euclid", {"a": 5, "b": 8}, "outcome", "loss"),  # and 8/5 below it.
        ("cram", {"rows": 2, "cols": 4}, "outcome", "loss"),  # The second player mirrors.
        ("cram", {"rows": 1, "cols": 16}, "grundy", 5),  # One row is Dawson's Kayles.
        ("hackenbush", {"stalk": "BR"}, "outcome", "win"),
        ("hackenbush", {"stalk": "RB"}, "outcome", "loss"),
        ("hackenbush", {"stalk": "GR"}, "outcome", "win"),
    ],
)
def test_the_other_games_have_their_known_values(grundy, game, values, key, expected):
    assert solve(grundy, game, **values)[key] == expected


def test_bash_plus_rules_agree_with_the_judge(grundy):
    games = list(itertools.product(range(41), range(1, 5), range(1, 8)))
    wins = [searched("bash_plus", m=m, k=k)(n=n) == "win" for n, m, k in games]
    expected = ["Yes" if win else "No" for win in wins]
    assert judge(grundy, "bash-plus", [len(games), 0], *games) == expected


def test_uri_futatsu_rules_agree_with_the_judge(grundy):
    search = searched("uri_futatsu")
    kinds = [(w, *limits) for w in range(1, 7) for limits in ((1, 2), (2, 2), (2, 3), (2, 4))]
    for cups in itertools.combinations_with_replacement(kinds, 2):
        outcomes = search(cups=cups), search(player=1, cups=cups)
        winner = "Yuri" if outcomes == ("win", "loss") else "Muri"
        assert judge(grundy, "uri-futatsu", [2], *cups) == [winner], cups


def test_prime_powers_rules_agree_with_the_judge(grundy):
    search = searched("prime_powers")
    for a in itertools.combinations_with_replacement(range(1, 19), 2):
        winner = "Mojtaba" if search(a=a) == "win" else "Arpa"
        assert judge(grundy, "prime-powers", [2], a) == [winner], a


def test_flip_duel_rules_agree_with_the_judge(grundy):
    words = {"win": "tokitsukaze", "loss": "quailty", "draw": "once again"}
    for n in range(1, 7):
        for k, rest in itertools.product(range(1, n + 1), itertools.product("01", repeat=n - 1)):
            s = "0" + "".join(rest)
            winner = words[searched("flip_duel", plies=2**n + 2, k=k)(s=s)]
            assert judge(grundy, "flip-duel", [n, k], [s]) == [winner], (s, k)


def test_warrior_archer_rules_agree_with_the_judge(grundy):
    search = searched("warrior_archer")
    for n in 2, 4, 6, 8:
        for x in itertools.combinations((7, 0, 3, 12, 1, 5, 20, 9), n):
            assert judge(grundy, "warrior-archer", [n], x) == [str(-search(x=x))], x


def test_cookies_rules_agree_with_the_judge(grundy):
    rng = random.Random(1)
    for above in itertools.product(*(range(v) for v in range(1, 6))):
        count, cost, length = (tuple(rng.choices(range(1, 4), k=6)) for _ in range(3))
        total = rng.randint(1, 30)
        tree = {"count": count, "cost": cost, "parent": (-1, *above), "length": (0, *length[1:])}
        eaten = searched("cookies", total=total, **tree)()
        edges = [(p + 1, edge) for p, edge in zip(above, length[1:])]
        assert judge(grundy, "cookies", [6, total], count, cost, *edges) == [str(eaten)], tree


@pytest.mark.parametrize("n, m", [(1, 4), (2, 2), (2, 3), (3, 2)])
def test_paper_cut_rules_agree_with_the_judge(grundy, n, m):
    search = searched("paper_cut")
    units = [(x, y, x, y + 1) for x in range(1, n) for y in range(m)]
    units += [(x + 1, y, x, y) for y in range(1, m) for x in range(n)]
    for chosen in itertools.product((False, True), repeat=len(units)):
        cuts = tuple(itertools.compress(units, chosen))
        verdict, *move = judge(grundy, "paper-cut", [n, m, len(cuts)], *cuts)
        assert (verdict == "FIRST") == (search(n=n, m=m, cuts=cuts) == "win"), cuts
        for line in move:
            after = (*cuts, tuple(map(int, line.split())))
            assert search(n=n, m=m, cuts=after) == "loss", after


@pytest.mark.parametrize(
    "game, values, picture",
    [
        ("chomp", {"rows": (3, 2, 0)}, "##\nX##"),
        ("connect_four", {"played": (1, 1, 3)}, ". . . .\n. . . .\n. O . .\n. X . X"),
        ("cram", {"rows": 2, "cols": 3}, "...\n..."),
        ("cutcake", {"rows": 2, "cols": 3}, "###\n###"),
        ("dots_and_boxes", {"drawn": (("-", 0, 1), ("|", 0, 2))}, "+   +---+\n        |\n+   +"),
        ("mock_turtles", {"heads": (0, 3)}, "HTTH"),
        ("tic_tac_toe", {"board": "X...O...."}, "X . .\n. O .\n. . ."),
    ],
)
def test_boards_are_drawn(game, values, picture):
    path = str(ROOT / "games" / f"{game}.py")
    (position,) = Game(catalog.load(path), {}).start(values)
    assert runpy.run_path(path)["show"](*position).startswith(picture)


def test_the_docs_list_every_game():
    listed = re.findall(r"^\| `(\w+)", (ROOT / "docs/games.md").read_text(), re.M)
    assert sorted(listed) == sorted(game.stem for game in (ROOT / "games").glob("*.py"))

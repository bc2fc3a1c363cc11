"""The Python half's own search, against retrograde analysis and mex done naively."""

import functools
import itertools
import random

import pytest

from grundy.detail.law.search import Search
from grundy.detail.law.sums import TooLarge
from grundy.detail.rules import catalog
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import Game

# Each way to write a position: its arguments, and what a move to `to` yields.
SPELLINGS = [("n", "to"), ("n, z", "to, z"), ("n, z", "[to, z] if to % 5 == 4 else (to, z)")]


def game_of(folder, source, **parameters):
    (folder / "rules.py").write_text(source)
    return Game(catalog.load(str(folder / "rules.py")), parameters)


def naive_outcomes(graph):
    outcomes = ["draw"] * len(graph)
    for _, (node, moves) in itertools.product(graph, enumerate(graph)):
        after = {outcomes[to] for to in moves}
        outcomes[node] = "win" if "loss" in after else "draw" if "draw" in after else "loss"
    return outcomes


def naive_nimbers(graph):
    @functools.cache
    def nimber(node):
        return min(set(range(len(graph) + 1)) - set(map(nimber, graph[node])))

    return [nimber(node) for node in range(len(graph))]


@pytest.mark.parametrize("arguments, yielded", SPELLINGS)
@pytest.mark.parametrize("cyclic", [False, True])
def test_random_graphs_in_any_order(tmp_path, arguments, yielded, cyclic):
    source = f"graph = []\ndef moves({arguments}):\n    for to in graph[n]: yield {yielded}\n"
    for seed in range(150):
        rng = random.Random(seed)
        size = rng.randint(1, 14)
        tops = [size if cyclic and rng.random() < 0.3 else node for node in range(size)]
        graph = [rng.choices(range(top), k=rng.randrange(4)) if top else [] for top in tops]
        game = game_of(tmp_path, source, graph=graph)
        early, whole = Search(game), Search(game)
        outcomes = naive_outcomes(graph)
        for node in rng.sample(range(size), size):
            parts = ((node, 0)[: game.arity],)
            assert early.outcome_of_sum(parts).outcome == outcomes[node], (graph, node)
            assert whole.value_of_sum(parts).outcome == outcomes[node], (graph, node)
            assert cyclic or whole.value_of_sum(parts).grundy == naive_nimbers(graph)[node]


def test_a_search_that_stopped_at_its_limit_goes_on(tmp_path):
    search = Search(game_of(tmp_path, "def moves(n):\n    yield from range(max(n - 2, 0), n)\n"))
    with pytest.raises(TooLarge):
        search.outcome_of_sum(((30_000,),), limit=1000)
    assert search.outcome_of_sum(((30_000,),)).outcome == "loss"
    assert search.outcome_of_sum(((30_001,),)).outcome == "win"


@pytest.mark.parametrize("method", ["outcome_of_sum", "value_of_sum"])
def test_a_move_to_no_position_is_bad_input(tmp_path, method):
    search = Search(game_of(tmp_path, "def moves(n):\n    if n > 1: yield n / 2\n"))
    with pytest.raises(BadInput, match=r"not the float 2\.5.*\n.*moves\(n=5\)"):
        getattr(search, method)(((5,),))

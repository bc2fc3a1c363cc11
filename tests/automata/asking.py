"""Puts questions to the law finders, and compares their laws with a search of the real rules."""

import itertools
import textwrap
from pathlib import Path

from grundy.detail.law import automata, periodic
from grundy.detail.law.law import Claim
from grundy.detail.law.question import Question, Span
from grundy.detail.law.tables import Tables
from grundy.detail.rules.file import RulesFile

GAMES = Path(__file__).resolve().parent.parent / "games"


def source(game):
    """The text of a game of the corpus, or `game` itself if that is text."""
    return textwrap.dedent(game) if "def " in game else (GAMES / f"{game}.py").read_text()


def ask(game, fixed=None, misere=False, first="left", outcome_only=False, **lows):
    """A question and its tables. Each keyword is a lower end, or the other fields of a Span."""
    spans = tuple(
        Span(name, *low) if isinstance(low, tuple) else Span(name, str(low))
        for name, low in lows.items()
    )
    rules = RulesFile("rules.py", source(game))
    question = Question(rules, spans, fixed or {}, misere, first, outcome_only)
    return question, Tables(question)


def items(length, low=0):
    return str(low), None, True, length


def find(asked):
    return periodic.find(*asked) or automata.find(*asked)


def decide(asked, kind, arguments):
    claim = Claim(kind, tuple(arguments.split()), "")
    return periodic.decide(*asked, claim) or automata.decide(*asked, claim)


def defined(text, name, values):
    namespace = dict(values)
    exec(text, namespace)
    return namespace[name]


def says(law, values):
    """What the printed function returns."""
    function = defined(law.claim.source, law.claim.function, values)
    return function(*(values[name] for name in law.claim.arguments))


def expected(law, outcome, grundy):
    return {"grundy": grundy, "outcome": outcome, "wins": outcome == "win"}[law.claim.kind]


def points(question, below):
    for numbers in itertools.product(range(below), repeat=len(question.spans)):
        values = dict(zip(question.names, numbers))
        if question.admits(values):
            yield values


def check_by_search(law, asked, all_values):
    """The claim is right at each point, and `move_to` gives real moves of the right value."""
    question, tables = asked
    for index, values in enumerate(all_values):
        verdict = tables.verdict(values)
        if verdict is None:
            continue
        known = {**question.fixed, **values}
        assert says(law, known) == expected(law, verdict.outcome, verdict.grundy), values
        if law.move_to and (index < 30 or index % 7 == 0):
            _check_moves(law, tables, known, verdict)


def _check_moves(law, tables, values, verdict):
    search, (position,) = tables.search(values), tables.start(values)
    move_to, player = defined(law.move_to, "move_to", values), tables.player
    if search.game.result(position) is not None:
        return
    options = search.options(position, player)
    if law.claim.kind == "grundy":
        for value in {0, verdict.grundy // 2, verdict.grundy}:
            parts = move_to(position, player, value)
            assert (parts is None) == (value == verdict.grundy), (position, value)
            if parts is not None:
                assert sorted(parts, key=repr) in [sorted(o.parts, key=repr) for o in options]
                assert search.value_of_sum(parts).grundy == value
    elif options:
        parts = move_to(position, player, 0)
        assert (parts is None) == (verdict.outcome == "loss"), position
        opposite = {"win": "loss", "draw": "draw", "loss": None}[verdict.outcome]
        assert parts is None or any(
            search.value_of_sum(parts, player if option.again else 1 - player).outcome
            == (verdict.outcome if option.again else opposite)
            for option in options
            if sorted(option.parts, key=repr) == sorted(parts, key=repr)
        ), position

"""Runs the rules on a statement's tests: `valid`, a search of bounded work, a law, `judge_output`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, Union

from grundy.detail.law.search import Search, Verdict
from grundy.detail.law.sums import TooLarge
from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.file import RulesFile, argument_names
from grundy.detail.rules.game import Game
from grundy.detail.rules.spelling import MOVE_FUNCTIONS

if TYPE_CHECKING:
    from grundy.detail.contest.laws import FoundLaw
    from grundy.detail.contest.statement import Case, Row, Statement
    from grundy.detail.rules.positions import Position

#: The judge's line; or the outcome as 1, 0 or -1; True if `judge_output` needs more than this search
#: tells; False if the test is invalid; None if it is too large.
Reply = Union[str, int, None]

_MAX_WORK = 300_000  # in moves, so that the same seed gives the same tests on any machine
_MAX_SEARCHES = 2000
_MAX_KEPT_WORK = 20_000_000
_MAX_OPTIONS = 200
_SIGNS = {"win": 1, "draw": 0, "loss": -1}


def keys_read(rules: RulesFile) -> set[str] | None:
    """The keys of `solved` that `judge_output` reads; None if that cannot be told."""
    function = rules.functions.get("judge_output")
    if function is None:
        return {"score" if rules.scoring else "outcome"}
    if function.decorator_list:
        return None
    nodes = list(ast.walk(function))
    uses = [n for n in nodes if isinstance(n, ast.Name) and n.id in argument_names(function)]
    keys = [
        node.slice.value
        for node in nodes
        if isinstance(node, ast.Subscript) and node.value in uses
        if isinstance(node.slice, ast.Constant)
    ]
    return set(keys) if len(keys) == len(uses) else None


def _has_literal_defaults(rules: RulesFile) -> bool:
    """Whether what a test leaves out of the first position is the same for all parameters."""
    movers = map(rules.functions.get, MOVE_FUNCTIONS)
    defaults = (default for mover in movers if mover for default in mover.args.defaults)
    return not any(isinstance(node, ast.Name) for each in defaults for node in ast.walk(each))


class Answerer:
    """`law` is the law that was found, if any, and `uses_law` whether it answers.

    keys:        those of `solve --json` that the judge's line depends on; None if unknown.
    stops_early: lets a search leave a position at its first winning move.
    work:        the moves that its searches have examined.
    """

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.rules = statement.rules
        self.law: FoundLaw | None = None
        self.uses_law = self.stops_early = False
        self.work = 0
        self._has_judge_output = "judge_output" in self.rules.functions
        self.keys = keys_read(self.rules)
        if statement.words_given and not self._has_judge_output:
            self.keys = {"outcome"}
        self._plain = self.keys is not None and self.keys <= {"outcome", "grundy", "score"}
        self._parameters = [name for name in statement.known if name in self.rules.parameters]
        self._told_parameters = [name for name in self._parameters if name in statement.told]
        self._player = int(statement.first == "right")
        self._searches: dict[tuple[Any, ...], Search] = {}
        self._kept_since = 0
        self._literal = _has_literal_defaults(self.rules)
        self._first_position: Position | None = None
        self._replies: dict[Verdict, Reply] = {}
        varying = {*statement.known} & {*statement.told}
        read = [(i, n) for i, n in enumerate(self.rules.position_names) if n in varying]
        self._places = None if self.rules.uses_start(statement.known) else read

    def values(self, case: Case) -> Case:
        """Those that the rules know."""
        known = self.statement.known
        return case if len(case) == len(known) else {name: case[name] for name in known}

    def search(self, case: Case) -> Search:
        key = tuple([case[name] for name in self._told_parameters])
        search = self._searches.get(key)
        if search is None or self.rules.start_sets_state:  # then no two tests share a game
            if (
                len(self._searches) >= _MAX_SEARCHES
                or self.work > self._kept_since + _MAX_KEPT_WORK
            ):
                self._searches.clear()
                self._kept_since = self.work
            given = {name: self._thawed(name, case[name]) for name in self._parameters}
            search = self._searches[key] = Search(Game(self.rules, given, self.statement.misere))
        return search

    def valid(self, case: Case) -> bool:
        function = self.rules.functions.get("valid")
        if function is None:
            return True
        asked = (name for name in argument_names(function) if name in case)
        lengths = {name: case[name] for name in asked if name not in self.statement.known}
        if not lengths:
            return self.search(case).game.valid(self.values(case))
        given = {name: case[name] for name in argument_names(function) if name in case}
        return bool(self.search(case).game.call("valid", given))

    def given(self, case: Case) -> Case:
        """What the command line of `solve` would give."""
        return {name: self._thawed(name, value) for name, value in self.values(case).items()}

    def answer(self, case: Case, is_huge: bool) -> Reply:
        verdict = (self.uses_law and self.by_law(case)) or self._searched(case, is_huge)
        if verdict is None:
            return None
        reply = self._replies.get(verdict)
        if reply is not None:
            return reply
        if not self._plain:
            return True
        solved = self._solved(verdict)
        if self._has_judge_output:  # which may read the parameters, so its line is not kept
            return self.judge_output(case, solved)
        reply = str(solved["score"]) if self.keys == {"score"} else _SIGNS[solved["outcome"]]
        self._replies[verdict] = reply
        return reply

    def by_law(self, case: Case) -> Verdict | None:
        assert self.law is not None
        game = self.search(case).game if self.law.needs_game else None
        return self.law.verdict(game, self.values(case))

    def judge_output(self, case: Case, solved: dict[str, Any]) -> str:
        function = self.rules.functions["judge_output"]
        arguments = dict(zip(argument_names(function), [solved]))
        line = self.search(case).game.call("judge_output", arguments)
        if not isinstance(line, (str, int)):
            raise BadInput(
                f"{self.rules.path}:{function.lineno}: judge_output must return a string, "
                f"not {shortened(repr(line), 40)}"
            )
        return str(line).rstrip("\n")

    def after_winning_moves(self, row: Row, max_count: int) -> list[Row]:
        """The position after a winning move is a loss, if a test can describe it."""
        if self._places is None or self.rules.partizan or self.rules.scoring:
            return []
        case = self.statement.case(row)
        values = self.values(case)
        positions: Iterable[Position]
        if self.uses_law and self.law is not None:
            positions = self.law.winning_moves(values, self._start(values)[0])
        else:
            search = self.search(case)
            options = islice(search.game.options(self._start(values, search)[0]), _MAX_OPTIONS)
            positions = (
                to[0] for to, _, _ in options if len(to) == 1 and self._loses(search, to[0])
            )
        rows = []
        for position in islice(positions, max_count):
            for place, name in self._places:
                case[name] = position[place]
            rows.append(self.statement.row(case))
        return rows

    def _searched(self, case: Case, is_huge: bool) -> Verdict | None:
        search, values = self.search(case), self.values(case)
        solve = self._solver(search)
        before = search.work
        try:
            if is_huge:
                from grundy.detail.rules.time_slice import time_slice

                with time_slice(0.5):
                    return solve(search.game.start(values), self._player, _MAX_WORK // 10)
                self.work += _MAX_WORK
                return None
            return solve(self._start(values, search), self._player, _MAX_WORK)
        except TooLarge:
            return None
        finally:
            self.work += search.work - before

    def _solver(self, search: Search) -> Callable[[tuple[Position, ...], int, int], Verdict]:
        return search.outcome_of_sum if self.stops_early else search.value_of_sum

    def _loses(self, search: Search, position: Position) -> bool:
        try:
            return self._solver(search)((position,), 0, _MAX_OPTIONS).outcome == "loss"
        except TooLarge:
            return False

    def _start(self, values: Case, search: Search | None = None) -> tuple[Position, ...]:
        """As `Game.start`, but quickly where the input names the position itself."""
        first = self._first_position
        if first is None or self._places is None:
            parts = (search or self.search(values)).game.start(values)
            self._first_position = parts[0] if self._places is not None and self._literal else None
            return parts
        position = list(first)
        for place, name in self._places:
            position[place] = values[name]
        return (tuple(position),)

    def _thawed(self, name: str, value: Any) -> Any:
        """A parameter that the file writes as a list is given as one."""
        return _like(self.rules.parameters[name], value) if name in self.rules.parameters else value

    def _solved(self, verdict: Verdict) -> dict[str, Any]:
        if verdict.score is None:
            known = {"outcome": verdict.outcome, "grundy": verdict.grundy}
            return {key: value for key, value in known.items() if value is not None}
        lead = -verdict.score if self._player else verdict.score
        outcome = "win" if lead > 0 else "loss" if lead < 0 else "draw"
        return {"outcome": outcome, "score": verdict.score}


def _like(literal: Any, value: Any) -> Any:
    if not isinstance(value, tuple) or not isinstance(literal, (list, tuple, set, frozenset)):
        return value
    first = next(iter(literal), None)
    return type(literal)(_like(first, item) for item in value)

"""A problem whose answers come from a rules file."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from grundy.detail.contest import host
from grundy.detail.contest.formats import Case
from grundy.detail.contest.problem import Effort, Problem
from grundy.detail.contest.space import OPEN_END, Scale, item_of
from grundy.detail.contest.statement import DEFAULT_LENGTH, Statement
from grundy.detail.law.search import Search, Verdict
from grundy.detail.law.sums import TooLarge
from grundy.detail.rules.domain import Span
from grundy.detail.rules.errors import BadInput, Unknown, shortened
from grundy.detail.rules.file import RulesFile, argument_names
from grundy.detail.rules.game import Game
from grundy.detail.rules.spelling import MOVE_FUNCTIONS

if TYPE_CHECKING:
    from grundy.detail.contest.laws import FoundLaw
    from grundy.detail.rules.positions import Position

BRIEF_WORK = 300_000  # in moves, so that the same seed gives the same tests on any machine
SEARCH_SECONDS = 8.0
_LAW_SECONDS = 15.0
_LAW_SECONDS_IF_HUGE = 90.0
_MAX_SEARCHES = 2000
_MAX_KEPT_WORK = 20_000_000
_MAX_LINES = 30
_MAX_OPTIONS = 200
_SAMPLE_SIZE = 32  # the largest asked of `sample`, unless a length has a range
_HUGE = 10**7  # the rules may build a list of this length before any limit is noticed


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


def _is_huge(value: Any) -> bool:
    if type(value) is int:
        return abs(value) > _HUGE
    if isinstance(value, tuple):
        return len(value) > 2000 or any(map(_is_huge, value))
    return isinstance(value, str) and len(value) > 2000


class RulesProblem(Problem):
    """`law` is the law in use, if any; `guess` one that is not trusted; `no_law` says why.

    `stops_early` lets a search leave a position at its first winning move.
    """

    def __init__(self, request: host.Request, max_length: int = DEFAULT_LENGTH) -> None:
        self.statement = statement = Statement(request, max_length)
        super().__init__(statement.format, statement.space, statement.counts)
        self.shrinkable = self.enumerable = not statement.sampled
        self.rules = statement.rules
        self.law: FoundLaw | None = None
        self.guess: FoundLaw | None = None
        self.no_law = ""
        self.keys = keys_read(self.rules)
        if statement.words_given and "judge_output" not in self.rules.functions:
            self.keys = {"outcome"}
        self._plain = self.keys is not None and self.keys <= {"outcome", "grundy", "score"}
        self.stops_early = self._outcome_only = self.keys == {"outcome"}
        self._request = request
        self._parameters = [name for name in statement.known if name in self.rules.parameters]
        self._player = int(statement.first == "right")
        self._searches: dict[str, Search] = {}
        self._kept_since = 0
        self._literal = _has_literal_defaults(self.rules)
        self._first_position: Position | None = None
        self._lines: dict[Verdict, str] = {}
        varying = {*statement.known} - (self.space.fixed.keys() - self.format.fields.keys())
        read = [(i, n) for i, n in enumerate(self.rules.position_names) if n in varying]
        self._places = None if self.rules.uses_start(statement.known) else read
        if request.get("--method") == "law" and not self.reach_further():
            raise Unknown(f"--method law: {self.no_law}")

    def values(self, case: Case) -> Case:
        """What the command line of `solve` would give."""
        known = self.statement.known
        return case if len(case) == len(known) else {name: case[name] for name in known}

    def search(self, case: Case) -> Search:
        key = repr([case[name] for name in self._parameters])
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

    def draw(self, rng: Random, scale: Scale) -> Case | None:
        if not self.statement.sampled:
            return super().draw(rng, scale)
        given = self.statement.sample(
            rng, rng.randint((scale.length + 1) // 2, max(scale.length, 1))
        )
        case = self.space.build(self.space.picker(rng, scale), given)
        return case if case is not None and self.space.admits(case) else None

    def widest(self) -> Scale:
        if not self.statement.sampled:
            return super().widest()
        return Scale(2**64, max(self._stated_lengths(), default=_SAMPLE_SIZE))

    def _stated_lengths(self) -> list[int]:
        stated = (f.high for name, f in self.space.numbers.items() if name in self.space.lengths)
        return [high.at({}) for high in stated if high and not high.names]

    def assumed(self) -> dict[str, str]:
        space, statement = self.space, self.statement
        names = [*statement.unstated, *(f"len({name})" for name in space.free_words)]
        assumed = dict.fromkeys(names, f"1..{space.word_length}")
        for name, field in space.fields.items():
            item = item_of(field)
            if isinstance(item, Span) and item.high is None:
                if item.low.names:
                    first = ast.unparse(item.low.tree)
                    assumed[name] = f"{first}..{first}+{OPEN_END}"
                else:
                    assumed[name] = "{}..{}".format(*space.ends(item, {}))
        if statement.sampled and not self._stated_lengths():
            assumed["size"] = f"1..{_SAMPLE_SIZE}"
        return assumed

    def answer(self, case: Case, effort: Effort = Effort.BRIEF) -> str | None:
        in_range = effort is Effort.BRIEF or self.space.admits(case)  # a sample may not be
        verdict = self.verdict(case) if in_range else self.searched(case)
        if (
            verdict is None
            and effort is Effort.FULL
            and in_range
            and self.law is None
            and self.reach_further(case)
        ):
            verdict = self.verdict(case)
        if verdict is not None and self._plain:
            line = self._lines.get(verdict) or self._told(case, self._solved(verdict))
            if "judge_output" not in self.rules.functions:  # which may read the parameters
                self._lines[verdict] = line
            return line
        if verdict is None and effort is Effort.BRIEF:
            return None
        solved = host.solve([self._given(case)], SEARCH_SECONDS)
        return None if solved is None else self._told(case, solved[0])

    def verdict(self, case: Case) -> Verdict | None:
        """By the law if one is in use, or else by a search of bounded work."""
        if self.law is None:
            return self.searched(case)
        game = self.search(case).game if self.law.needs_game else None
        return self.law.verdict(game, self.values(case)) or self.searched(case)

    def searched(self, case: Case) -> Verdict | None:
        search, values = self.search(case), self.values(case)
        solve = self._solver(search)
        before = search.work
        try:
            if any(map(_is_huge, values.values())):
                from grundy.detail.rules.time_slice import time_slice

                with time_slice(0.5):
                    return solve(search.game.start(values), self._player, BRIEF_WORK // 10)
                self.work += BRIEF_WORK
                return None
            return solve(self._start(values, search), self._player, BRIEF_WORK)
        except TooLarge:
            return None
        finally:
            self.work += search.work - before

    def is_searchable(self, case: Case) -> bool:
        """Whether the fastest search answers this test in some seconds."""
        return host.solve([self._given(case)], SEARCH_SECONDS) is not None

    def reach_further(self, large: Case | None = None, seconds: float = _LAW_SECONDS) -> bool:
        """Looks for a law, once, and for longer if no search could answer `large`.

        Says whether a law is in use.
        """
        if large is None or any(map(_is_huge, large.values())):
            seconds = _LAW_SECONDS_IF_HUGE
        if self.law is None and not self.no_law:
            from grundy.detail.contest import laws  # slow to import, and small ranges need none

            try:
                if self._request.get("--method") == "search":
                    raise Unknown("--method search uses no law")
                if not self._plain:
                    raise Unknown("judge_output needs more than a law tells")
                needs_grundy = "grundy" in (self.keys or ())
                found = laws.seek(self.statement, self._request, needs_grundy, seconds)
                if not found.law.proved and not self._request.has("--trust-guess"):
                    self.guess = found
                    raise Unknown("a law was guessed but not proved; --trust-guess would use it")
                self.law, self.by_formula = found, True
            except Unknown as error:
                self.no_law = str(error)
        return self.law is not None

    def kind(self, answer: str) -> str | None:
        return answer if self._outcome_only else None

    def opposites(self, case: Case) -> Iterator[Case]:
        """The position after a winning move is a loss, if a test can describe it."""
        if self._places is None or self.rules.partizan or self.rules.scoring:
            return
        values = self.values(case)
        positions: Iterable[Position]
        if self.law is not None:
            positions = self.law.winning_moves(values, self._start(values)[0])
        else:
            search = self.search(case)
            options = islice(search.game.options(self._start(values, search)[0]), _MAX_OPTIONS)
            positions = (
                to[0] for to, _, _ in options if len(to) == 1 and self._loses(search, to[0])
            )
        for position in positions:
            yield {**case, **{name: position[place] for place, name in self._places}}

    def explain(self, case: Case) -> str:
        by_law = self.law is not None and self.searched(case) is None
        text = None if by_law else host.best_play(self._given(case), SEARCH_SECONDS)
        if text is None and self.law is not None:
            standing = "proved" if self.law.law.proved else "GUESSED, unproved"
            return f"By this {standing} law:\n{self.law.source}"
        lines = [shortened(line, 200) for line in (text or "").splitlines()[:-1]]
        if len(lines) > _MAX_LINES:
            lines[_MAX_LINES - 5 : -4] = ["      ..."]
        return "\n".join(lines)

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

    def _given(self, case: Case) -> Case:
        return {name: self._thawed(name, value) for name, value in self.values(case).items()}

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

    def _told(self, case: Case, solved: dict[str, Any]) -> str:
        function = self.rules.functions.get("judge_output")
        if function is not None:
            line = self.search(case).game.call(
                "judge_output", dict(zip(argument_names(function), [solved]))
            )
            if not isinstance(line, (str, int)):
                raise BadInput(
                    f"{self.rules.path}:{function.lineno}: judge_output must return a string, "
                    f"not {shortened(repr(line), 40)}"
                )
            return str(line).rstrip("\n")
        if "score" in solved and not self.statement.words_given:
            return str(solved["score"])
        if solved["outcome"] not in self.statement.words:
            shown = " ".join(f"{n}={shortened(repr(v), 60)}" for n, v in self.values(case).items())
            raise BadInput(f"the game is a draw at {shown}; give --answers WIN/LOSS/DRAW")
        return self.statement.words[solved["outcome"]]


def _like(literal: Any, value: Any) -> Any:
    if not isinstance(value, tuple) or not isinstance(literal, (list, tuple, set, frozenset)):
        return value
    first = next(iter(literal), None)
    return type(literal)(_like(first, item) for item in value)

"""Drafts that search the game: a memoised recursion, or retrograde analysis where play has cycles."""

from __future__ import annotations

import ast
import textwrap

from grundy.detail.contest.emit.answering import Facts, answer_source, start_call
from grundy.detail.contest.emit.draft import Draft
from grundy.detail.contest.emit.survey import Survey
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.rules.errors import Unknown

_STRIDE = 500  # solving every such heap, from below, keeps the recursion shallow
_LARGEST_DESCENT = 50_000_000

_GRUNDY = '''
@lru_cache(maxsize=None)
def grundy(position):
    """The least number that is the Grundy value of no option."""
    choices = {choices}
    seen = [False] * (len(choices) + 1)
    for move in choices:
{value}
        if total < len(seen):
            seen[total] = True
    return seen.index(False)
'''
_WINS = '''
@lru_cache(maxsize=None)
def wins({state}):
    """Whether the player to move wins."""
    choices = {choices}
    for {loop} in choices:
        if not wins({following}):
            return True
    return {stuck}
'''
_RATING = '''
@lru_cache(maxsize=None)
def rating({state}):
    """1 if the player to move wins, -1 if they lose, and 0 for a draw."""
{ending}
    choices = {choices}
    best = {stuck}
    for {loop} in choices:
        best = max(best, {turn}rating({following}))
        if best == 1:
            break
    return best
'''
_ENDING = """\
ended = {result}
if ended is not None:
    {keep} 0 if ended == "draw" else 1 if ended == "win"{sided} else -1"""
_SCORE = '''
@lru_cache(maxsize=None)
def best_score({state}):
    """Left's points minus Right's, with best play from here."""
    totals = []
    for {loop} in {choices}:
        totals.append({gained}best_score({following}))
    if not totals:
        return {final}
    return max(totals) if left else min(totals)


def points_of(side, {state}):
    """What one side gains along the first best line."""
    for {loop} in {choices}:
        if {gained}best_score({following}) == best_score({state}):
            return ({points} if left == side else 0) + points_of(side, {following})
    return 0
'''
_RETROGRADE = '''
def rating({state}):
    """1 if the player to move wins, -1 if they lose, and 0 for a draw; found from the ends."""
    states = [{key}]
    numbers = {{states[0]: 0}}
    sources = [[]]
    values = []
    undecided = []
    settled = []
    while len(values) < len(states):
        here = len(values)
        {state} = states[here]
        values.append(0)
        undecided.append(0)
{ending}
        for {loop} in {choices}:
            following = {next_key}
            if following not in numbers:
                numbers[following] = len(states)
                states.append(following)
                sources.append([])
            sources[numbers[following]].append((here, {same}))
            undecided[here] += 1
        if undecided[here] == 0:
            values[here] = {stuck}
            settled.append(here)
    while settled:
        here = settled.pop()
        for source, same_mover in sources[here]:
            value = values[here] if same_mover else -values[here]
            if values[source] == 0 and value != 0:
                undecided[source] -= 1
                if value > 0 or undecided[source] == 0:
                    values[source] = value
                    settled.append(source)
    return {root}
'''
_SUMS = '''
def plays(position{left}):
    """Each move in each part, with all the parts after it."""
    for i, part in enumerate(position):
        for move in {choices}:
            yield tuple(sorted(position[:i] + position[i + 1 :] + move.parts)), move


def result_of_sum(position):
    for part in position:
        if result({star}part) is not None:
            return result({star}part)
    return None
'''


class Searcher:
    """Writes the search that is right for a game's kind."""

    def __init__(self, problem: RulesProblem, survey: Survey) -> None:
        self._problem = problem
        self._survey = survey
        rules, game = problem.rules, problem.statement.game
        words = {node.value for node in ast.walk(rules.tree) if isinstance(node, ast.Constant)}
        self._misere = game.misere
        self._impartial = not (
            rules.partizan or rules.scoring or rules.has_result or rules.extra_turns or game.misere
        )
        self._sided = (
            rules.partizan
            or rules.scoring
            or bool(words & {"left", "right"})
            or game.endless != "draw"
        )
        self._may_draw = "draw" in words
        self._wrapped = survey.sums or rules.extra_turns or rules.scoring
        self._star = "*" * (len(rules.position_names) > 1)

    @property
    def is_hopeless(self) -> bool:
        """Whether it would have to pass through more heaps than any judge has time for."""
        tops = self._survey.tops
        return self._survey.descends and tops is not None and tops[0] > _LARGEST_DESCENT

    def can_go_backwards(self) -> bool:
        problem = self._problem
        unsettled_draws = self._may_draw and problem.statement.game.endless != "draw"
        return not (problem.rules.scoring or unsettled_draws or "grundy" in (problem.keys or ()))

    def draft(self, backwards: bool) -> Draft:
        problem, rules = self._problem, self._problem.rules
        if backwards and not self.can_go_backwards():
            raise Unknown(
                "play has cycles, and no search that it can print is right for such a game"
            )
        draft = Draft(problem.statement)
        draft.moves = dict.fromkeys(
            problem.statement.game.move_names, "move" if self._wrapped else "position"
        )
        by_grundy = (
            self._impartial
            and not backwards
            and (self._survey.sums or "grundy" in (problem.keys or ()))
        )
        whole = self._survey.sums and not by_grundy
        holes = self._holes(whole)
        if by_grundy:
            name, template = "grundy", _GRUNDY
        elif rules.scoring:
            name, template = "best_score", _SCORE
        elif backwards or rules.has_result or rules.extra_turns:
            name, template = "rating", _RETROGRADE if backwards else _RATING
            holes.update(self._rating_holes(whole, backwards))
        else:
            name, template = "wins", _WINS
            holes["stuck"] = "not choices" if self._misere else "False"
        source = "from functools import lru_cache\n" + template.format(**holes).replace(
            "\n\n    choices", "\n    choices"
        ).replace("\n\n        for", "\n        for")
        if whole:
            source += "\n" + _SUMS.format(
                left=", left" * self._sided, choices=self._choices("part"), star=self._star
            )
        draft.recursive = not backwards
        if not backwards and not whole and self._survey.fits_a_table and self._survey.tops:
            draft.table = draft.own(name), self._survey.tops
        lines, facts = self._calling(draft, name, whole, backwards)
        source = draft.own(source)
        draft.finish(f"{source}\n\n{answer_source(problem, draft, lines, facts)}")
        return draft

    def _choices(self, position: str) -> str:
        calls = [
            f"{name}({self._star}{position})" for name in self._problem.statement.game.move_names
        ]
        return (
            f"options({calls[0]} if left else {calls[1]})"
            if self._problem.rules.partizan
            else f"options({calls[0]})"
        )

    def _holes(self, whole: bool) -> dict[str, str]:
        rules = self._problem.rules
        after = "after" if whole else "move.parts[0]" if self._wrapped else "move"
        mover = ", left == move.again" if rules.extra_turns else ", not left"
        score = (
            f"sum(score({self._star}part) for part in position)"
            if whole
            else f"score({self._star}position)"
        )
        value = (
            ["total = 0", "for part in move.parts:", "    total ^= grundy(part)"]
            if self._wrapped
            else ["total = grundy(move)"]
        )
        gains = "gain" in rules.wrappers.values() or bool(rules.modules)
        return {
            "state": "position, left" if self._sided else "position",
            "choices": f"list(plays(position{', left' * self._sided}))"
            if whole
            else self._choices("position"),
            "loop": "after, move" if whole else "move",
            "following": after + mover * self._sided,
            "value": textwrap.indent("\n".join(value), " " * 8),
            "gained": "(move.points if left else -move.points) + " * gains,
            "points": "move.points" if gains else "0",
            "final": score if "score" in rules.functions else "0",
        }

    def _rating_holes(self, whole: bool, backwards: bool) -> dict[str, str]:
        rules, statement = self._problem.rules, self._problem.statement
        ending = _ENDING.format(
            result="result_of_sum(position)" if whole else f"result({self._star}position)",
            keep="values[here] =" if backwards else "return",
            sided=' or ended == ("left" if left else "right")' * self._sided,
        )
        ending += "\n    settled.append(here)\n    continue" * backwards
        sign = "1 if move.again else -1" if rules.extra_turns else "-1"
        endless = statement.game.endless
        stuck = "1" if backwards else "-1 if choices else 1"
        return {
            "ending": textwrap.indent(ending, " " * (8 if backwards else 4)) * rules.has_result,
            "stuck": stuck if self._misere else "-1",
            "turn": f"({sign}) * " if rules.extra_turns else "-",
            "same": "move.again" if rules.extra_turns else "False",
            "key": "(position, left)" if self._sided else "position",
            "next_key": self._holes(whole)["following"],
            "root": "values[0]"
            + f" or {1 if endless == statement.first else -1}" * (endless != "draw"),
        }

    def _calling(
        self, draft: Draft, name: str, whole: bool, backwards: bool
    ) -> tuple[list[str], Facts]:
        """The lines of `answer` that run the search, and what they find."""
        problem, tops = self._problem, self._survey.tops
        side = f", {problem.statement.first == 'left'}" * (self._sided and name != "grundy")
        warm = []
        if self._survey.descends and tops and tops[0] > 2 * _STRIDE and not (whole or backwards):
            rest = "".join(f", position[{place}]" for place in range(1, len(tops)))
            smaller = f"as_position((smaller{rest}))" if rest else "smaller"
            warm = [
                f"for smaller in range({_STRIDE}, position{'[0]' * bool(rest)}, {_STRIDE}):",
                f"    {name}({smaller}{side})",
            ]
        if name == "grundy" and self._survey.sums:
            inner = [*warm, "total ^= grundy(position)"]
            lines = [
                "total = 0",
                "for position in as_move(START).parts:",
                *(f"    {line}" for line in inner),
            ]
        else:
            first = "tuple(sorted(as_move(START).parts))" if whole else "as_position(START)"
            lines = [f"position = {first}", *warm, f"total = {name}(position{side})"]
        lines = [draft.own(line).replace("START", start_call(problem, draft)) for line in lines]
        total = draft.own("total")
        if name != "best_score":
            return lines, Facts(**{"sign" if name == "rating" else name: total})
        left, right = (draft.own(f"points_of({who}, position{side})") for who in (True, False))
        lead = total if problem.statement.first == "left" else f"-{total}"
        return lines, Facts(sign=lead, score=total, left_points=left, right_points=right)

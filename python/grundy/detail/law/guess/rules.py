"""The rules of a decision list, and how a list that is right is made shorter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grundy.detail.law.guess.literals import Literal, count

_MAX_LITERALS = 5


class Result(NamedTuple):
    """An expression that a rule may return, and the rows where it is right."""

    rows: int
    text: str
    cost: int


class Rule(NamedTuple):
    literals: tuple[Literal, ...]
    result: Result

    def rows(self, among: int) -> int:
        for literal in self.literals:
            among &= literal.rows
        return among

    @property
    def cost(self) -> int:
        return self.result.cost + sum(literal.cost + 1 for literal in self.literals)

    @property
    def condition(self) -> str:
        return " and ".join(literal.text for literal in self.literals)


def _is_right(rules: Sequence[Rule], open_rows: int) -> bool:
    for rule in rules:
        rows = rule.rows(open_rows)
        if rows & ~rule.result.rows or any(open_rows & ~each.needs for each in rule.literals):
            return False
        open_rows ^= rows
    return True


def pruned(rules: list[Rule], literals: Sequence[Literal], everything: int) -> list[Rule]:
    """Drops rules, merges pairs of them and rewrites single ones, while that costs less."""
    while True:
        trials = _simpler(rules, literals, everything)
        simpler = next((trial for trial in trials if _is_right(trial, everything)), None)
        if simpler is None:
            return rules
        rules = simpler


def _simpler(
    rules: list[Rule], literals: Sequence[Literal], everything: int
) -> Iterator[list[Rule]]:
    guarded = range(len(rules) - 1)
    for index in guarded:
        yield rules[:index] + rules[index + 1 :]
    for index in guarded:
        own, result = rules[index]
        for fewer in combinations(own, len(own) - 1) if len(own) > 1 else ():
            yield [*rules[:index], Rule(fewer, result), *rules[index + 1 :]]
    for group in [*combinations(guarded, 2), *combinations(guarded, 1)]:
        if rules[group[0]].result == rules[group[-1]].result:
            others = [rule for index, rule in enumerate(rules) if index not in group]
            place = group[-1] - len(group) + 1
            rule = _one_rule(others, place, rules[group[0]].result, literals, everything)
            if rule and rule.cost < sum(rules[index].cost for index in group):
                yield [*others[:place], rule, *others[place:]]


def _one_rule(
    others: Sequence[Rule], place: int, result: Result, literals: Sequence[Literal], open_rows: int
) -> Rule | None:
    """A rule to put at `place` that catches all that the later rules would get wrong."""
    for rule in others[:place]:
        open_rows ^= rule.rows(open_rows)
    needed, later = 0, open_rows
    for rule in others[place:]:
        rows = rule.rows(later)
        needed |= rows & ~rule.result.rows
        later ^= rows
    allowed = [
        each for each in literals if needed & each.rows == needed and not open_rows & ~each.needs
    ]
    wrong = open_rows & ~result.rows
    chosen: list[Literal] = []
    while wrong and allowed and len(chosen) < _MAX_LITERALS:
        worth = [count(wrong & ~each.rows) / (each.cost + 4) for each in allowed]
        chosen.append(allowed[worth.index(max(worth))])
        wrong &= chosen[-1].rows
    return Rule(tuple(chosen), result) if chosen and not wrong else None

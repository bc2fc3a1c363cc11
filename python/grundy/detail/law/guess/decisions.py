"""Learns a decision list: `if a and b: return x`, rule after rule, and a last `return`.

Each rule is the conjunction, found by beam search, that settles most of the rows still open
and gets none of them wrong.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nlargest
from math import log

from grundy.detail.law.guess.formula import Formula
from grundy.detail.law.guess.literals import Literal, count
from grundy.detail.law.guess.rules import Result, Rule, pruned

_BEAM = 5
_MAX_LITERALS = 4
_RESULTS_TRIED = 5
_LINE = 72


def decision_list(
    literals: Sequence[Literal], results: Sequence[Result], everything: int, max_rules: int
) -> list[Rule] | None:
    """The cheapest list found. Its last rule has no condition."""
    plans: list[Result | None] = [None]
    if len(results) == 2:  # a list that only ever returns one of them is often the shorter
        plans += sorted(results, key=lambda result: count(result.rows))[:1]
    lists = []
    for only in plans:
        # Greedy rules overlap and splinter, so there is room for more than will be left.
        rules = _greedy(literals, results, everything, max_rules * 5 // 3, only)
        rules = rules and pruned(rules, literals, everything)
        if rules and len(rules) <= max_rules + 1:
            lists.append(rules)
            if len(rules) <= 2:
                break
    return min(lists, key=_cost) if lists else None


def _cost(rules: Sequence[Rule]) -> int:
    return sum(rule.cost for rule in rules)


def _greedy(
    literals: Sequence[Literal],
    results: Sequence[Result],
    open_rows: int,
    max_rules: int,
    only: Result | None,
) -> list[Rule] | None:
    rules: list[Rule] = []
    at_first = count(open_rows)
    hard_at_first = at_first - max(count(result.rows) for result in results)
    while True:
        ranked = sorted(results, key=lambda r: (-count(r.rows & open_rows), r.cost))
        if open_rows & ~ranked[0].rows == 0:
            return [*rules, Rule((), ranked[0])]
        left = min(count(open_rows) / at_first, count(open_rows & ~ranked[0].rows) / hard_at_first)
        if len(rules) == max_rules or (len(rules) >= 3 and left > 0.8 ** len(rules)):
            return None  # too long, or settling rows so slowly that it will be
        usable = [
            literal
            for literal in literals
            if 0 != literal.rows & open_rows != open_rows and open_rows & ~literal.needs == 0
        ]
        best, best_worth = None, 0.0
        for result in [only] if only else _varied(ranked, open_rows):
            good = result.rows & open_rows
            found = _conjunction(usable, good, open_rows ^ good)
            if found:
                rule = Rule(found, result)
                # Settling every row of one value leaves a simpler task than settling many rows.
                settled = count(rule.rows(open_rows))
                worth = (settled / count(good) + settled / count(open_rows)) / (rule.cost + 6)
                if worth > best_worth:
                    best, best_worth = rule, worth
        if best is None:
            return None
        rules.append(best)
        open_rows ^= best.rows(open_rows)


def _varied(ranked: Sequence[Result], open_rows: int) -> list[Result]:
    """The leading result, then in turn whichever is right on most rows where those are wrong."""
    chosen = []
    for _ in range(_RESULTS_TRIED):
        left = open_rows
        result = max(ranked, key=lambda result: count(result.rows & left))
        if result.rows & left == 0:
            break
        chosen.append(result)
        open_rows &= ~result.rows
    return chosen


def _conjunction(literals: Sequence[Literal], good: int, bad: int) -> tuple[Literal, ...] | None:
    """Literals that together hold on many good rows and on no bad one."""
    prior = log(count(good) / (count(good) + count(bad)))
    best: tuple[Literal, ...] | None = None
    best_count = 0
    beam: list[tuple[int, int, tuple[Literal, ...]]] = [(good, bad, ())]
    for _ in range(_MAX_LITERALS):
        scored = {}
        for good_rows, bad_rows, chosen in beam:
            for literal in literals:
                wrong_rows = bad_rows & literal.rows
                if wrong_rows == bad_rows:
                    continue
                right = count(good_rows & literal.rows)
                if right <= best_count:
                    continue
                if not wrong_rows:
                    best, best_count = (*chosen, literal), right
                    continue
                wrong = count(wrong_rows)
                if (right, wrong) not in scored:
                    gain = right * (log(right / (right + wrong)) - prior)
                    scored[right, wrong] = gain, right, good_rows, wrong_rows, (*chosen, literal)
        hopeful = [entry for entry in scored.values() if entry[1] > best_count]
        beam = [
            (good_rows & chosen[-1].rows, wrong_rows, chosen)
            for _, _, good_rows, wrong_rows, chosen in nlargest(_BEAM, hopeful, lambda e: e[0])
        ]
    return best


def as_formula(rules: Sequence[Rule]) -> Formula:
    *guarded, last = rules
    groups: list[list[Rule]] = []
    for rule in guarded:
        fits = groups and sum(len(each.condition) for each in (*groups[-1], rule)) <= 2 * _LINE
        if fits and groups[-1][0].result == rule.result:
            groups[-1].append(rule)
        else:
            groups.append([rule])
    ending = last.result.text
    if groups and {ending, groups[-1][0].result.text} == {"True", "False"}:
        ending = _disjunction(groups.pop(), negated=ending == "True")
    lines = [f"if {_disjunction(group)}:\n    return {group[0].result.text}" for group in groups]
    return Formula("\n".join([*lines, f"return {ending}"]), _cost(rules))


def _disjunction(rules: Sequence[Rule], negated: bool = False) -> str:
    if not negated:
        return " or ".join(f"({rule.condition})" for rule in rules)
    return " and ".join(
        f"({' or '.join(literal.negation for literal in rule.literals)})" for rule in rules
    )

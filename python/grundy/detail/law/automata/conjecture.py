"""Automata learned from the rules as CPython runs them, for games that no proof can read."""

from __future__ import annotations

import itertools
from collections.abc import Mapping

from ..guarded import Unsupported
from ..law import Law
from ..question import Question
from ..tables import Tables
from ..tables import TooLarge as SearchTooLarge
from ..terms import function
from .answers import Answers
from .dfa import TooLarge
from .discovery import members, table_sizes
from .domain import Domain
from .formulas import Translator
from .induction import GRADE
from .learn import learn
from .numeration import BINARY, ZECKENDORF, Numeration
from .printing import named_values, printed
from .search import OUTCOMES

_MAX_WORK = 1_200_000
_MAX_POINTS = 5_000
_LEAST_POINTS = 200
_SPARE_DIGITS = {BINARY: 2, ZECKENDORF: 3}  # not learned from, but only tested on


def guess(question: Question, tables: Tables) -> Law | None:
    """A law that is only "checked": learned from small numbers, and right on far larger ones."""
    if question.rules.scoring or "valid" in question.rules.functions:
        return None
    try:
        domain = Domain(question, Translator(BINARY))
        table, grundy, lengths = _tabulate(question, tables, domain)
        if len(table) < _LEAST_POINTS:
            return None
        codings = ["number", "power"] if grundy and not question.outcome_only else []
        for coding, (numeration, length) in itertools.product(
            [*codings, "outcome"], lengths.items()
        ):
            question.check_deadline()
            answers = _learned(domain, table, grundy, numeration, coding, length)
            if answers is not None:
                return _law(domain, table, answers, length)
    except (Unsupported, TooLarge):
        pass
    return None


def _tabulate(
    question: Question, tables: Tables, domain: Domain
) -> tuple[dict[tuple[int, ...], int], bool, dict[Numeration, int]]:
    """Values, whether they are Grundy values, and for how many digits they are complete."""
    inside = function(domain.condition, domain.variables)
    verdicts = {}
    lengths: dict[Numeration, int] = {}
    left = _MAX_WORK
    try:
        for length, numeration in table_sizes(_SPARE_DIGITS):
            if numeration.count(length) ** len(domain.variables) > _MAX_POINTS:
                break
            axis = range(numeration.count(length))
            for point in itertools.product(axis, repeat=len(domain.variables)):
                if point not in verdicts and inside(*point):
                    values = named_values(dict(zip(domain.variables, point)))
                    search = tables.search(values)
                    before = search.work
                    verdict = tables.verdict(values, limit=left)
                    assert verdict is not None
                    verdicts[point] = verdict
                    left -= search.work - before
            lengths[numeration] = length
    except SearchTooLarge:
        pass
    nimbers = {p: verdict.grundy for p, verdict in verdicts.items() if verdict.grundy is not None}
    if len(nimbers) == len(verdicts):
        return nimbers, True, lengths
    return {p: OUTCOMES.index(verdict.outcome) for p, verdict in verdicts.items()}, False, lengths


def _learned(
    domain: Domain,
    table: Mapping[tuple[int, ...], int],
    grundy: bool,
    numeration: Numeration,
    coding: str,
    length: int,
) -> Answers | None:
    if coding == "power" and numeration != BINARY:
        return None
    fitted = length - _SPARE_DIGITS[numeration]
    tracks = (*domain.variables, GRADE)
    relation = learn(numeration, tracks, members(table, grundy, coding), max(fitted, 0))
    if relation is None:
        return None
    inside = Translator(numeration).condition(domain.condition)
    answers = Answers(domain.variables, inside, coding, relation)
    if not answers.is_function():
        return None
    for point, value in table.items():
        wanted = OUTCOMES.index("win" if value else "loss") if grundy else value
        if answers.value(dict(zip(domain.variables, point))) != (
            wanted if coding == "outcome" else value
        ):
            return None
    return answers


def _law(
    domain: Domain, table: Mapping[tuple[int, ...], int], answers: Answers, length: int
) -> Law:
    numeration = answers.relation.numeration
    claim = printed(answers, Translator(numeration), domain.arguments)
    searched: dict[str, int] = {}
    for variable, numbers in zip(domain.variables, zip(*table)):
        searched[variable.partition("[")[0]] = max(numbers)
    fitted = numeration.count(length - _SPARE_DIGITS[numeration])
    account = (
        f"An automaton in {numeration.name} was learned from the numbers below {fitted}, and is "
        "right on all the larger ones searched. Automata could not prove it from these rules."
    )
    return Law(claim, "checked", account, searched)

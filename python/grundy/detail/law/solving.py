"""Answers `solve` from laws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import xor
from typing import TYPE_CHECKING, Any

from grundy.detail.law.advice import Adviser
from grundy.detail.law.cache import Cache
from grundy.detail.law.evaluation import as_verdict, claimed
from grundy.detail.law.law import Law
from grundy.detail.law.parts import adds_by_xor, parts_stand_alone, rules_of_a_part, start_may_split
from grundy.detail.law.plans import Plan, Points, covers, plans, up_to_the_largest
from grundy.detail.law.question import Effort, OutOfTime, Question, asked
from grundy.detail.law.search import Verdict
from grundy.detail.rules import catalog
from grundy.detail.rules.errors import BadInput, Unknown, report_fault
from grundy.detail.rules.game import Game
from grundy.detail.rules.positions import freeze
from grundy.detail.rules.time_slice import time_slice

if TYPE_CHECKING:
    from grundy.detail.rules.choices import Move
    from grundy.detail.rules.positions import Position

_MAX_PARTS_TRIED = 3


@dataclass
class _Term:
    """One term of the sum, evaluated by one law. `parts` are its positions, if they can be built."""

    summand: int
    parts: Sequence[Position]
    game: Game
    question: Question
    law: Law
    verdict: Verdict


def run(
    summands: list[tuple[str, dict[str, Any]]], settings: dict[str, Any], all_moves: bool
) -> dict[str, Any]:
    """The keys of a Solution, or a `conjecture` that may not answer. Raises Unknown if no law."""
    cache = Cache(settings["cache"])
    terms: list[_Term] = []
    for index, (name, values) in enumerate(summands):
        blank = asked(catalog.load(name), settings)
        terms += _terms(index, blank, values, len(summands) > 1, cache)
    laws = list(dict.fromkeys(_told(term.question, term.law) for term in terms))
    unproved = [term for term in terms if not term.law.proved]
    if unproved and not settings["trust_guess"]:
        law = unproved[0].law
        return {"conjecture": f"{_told(unproved[0].question, law)}\n{law.account}"}
    for term in terms[:_MAX_PARTS_TRIED]:
        _check_against_moves(term)
    total = terms[0].verdict if len(terms) == 1 else as_verdict("grundy", _nim_sum(terms))
    lead = (total.score or 0) * (1 if settings["first"] == "left" else -1)
    return {
        "outcome": total.outcome or ("win" if lead > 0 else "loss" if lead < 0 else "draw"),
        "grundy": None if settings["outcome_only"] else total.grundy,
        "score": total.score,
        "parts": [(term.summand, part) for term in terms for part in term.parts],
        "best": _best_move(terms, total),
        "moves": _good_moves(terms, total) if all_moves else None,
        "proved": not unproved,
        "law": "\n".join(laws),
    }


def _check_against_moves(term: _Term) -> None:
    """Raises Unknown if the law's answer does not follow from those that it gives the options."""
    if len(term.parts) != 1 or term.game.result(term.parts[0]):
        return
    if Adviser(term.game, term.question, term.law).contradicts(term.parts[0], term.verdict):
        if term.law.proved:
            report_fault("a law that it proved does not follow from the moves, and is not used")
        raise Unknown("the law that was found fails at these values")


def _nim_sum(terms: Sequence[_Term]) -> int:
    return reduce(xor, (term.verdict.grundy or 0 for term in terms), 0)


def _told(question: Question, law: Law) -> str:
    return f"# for {question.describe()}\n{law.claim.source}"


def _terms(
    index: int, blank: Question, values: dict[str, Any], in_sum: bool, cache: Cache
) -> list[_Term]:
    rules = blank.rules
    if rules.start_sets_state and rules.uses_start(values):
        raise Unknown("no law is sought where start changes the file's globals")
    game = Game(rules, values, blank.misere)
    if in_sum and not adds_by_xor(game):
        raise Unknown("laws answer a sum only in impartial normal play")
    parts: Sequence[Position] = ()
    built = False
    with time_slice(2):
        parts, built = game.start(values), True
    is_sum = built and rules.uses_start(values) and start_may_split(rules)
    by_parts = is_sum and adds_by_xor(game) and parts_stand_alone(rules)
    if by_parts:
        blank = replace(blank, rules=rules_of_a_part(rules))
        points = [{**game.parameters, **dict(zip(rules.position_names, part))} for part in parts]
    else:
        points = [{n: v if n in rules.parameters else freeze(v) for n, v in values.items()}]
    checker = Game(blank.rules, values, blank.misere)
    if not all(checker.valid(point) for point in points):
        raise Unknown("the rules' `valid` rejects these values, and laws skip what it rejects")
    needs_grundy = in_sum or len(points) > 1
    blank = replace(blank, outcome_only=blank.outcome_only and not needs_grundy)
    groups: dict[str, list[dict[str, Any]]] = {}
    for point in points:
        groups.setdefault(_shape(point), []).append(point)
    found = {key: _law_for(blank, group, needs_grundy, cache) for key, group in groups.items()}
    terms = []
    for place, point in enumerate(points):
        question, law = found[_shape(point)]
        if not covers(question, point):
            raise Unknown("the law that was found does not cover these values")
        parameters = {**rules.parameters, **game.parameters}
        try:
            value = claimed(law.claim, parameters, {**point, "mover": blank.first})
        except (ArithmeticError, RecursionError, ValueError, IndexError):
            raise Unknown("the law that was guessed fails at these values") from None
        own = parts[place : place + 1] if by_parts else parts
        terms.append(_Term(index, own, checker, question, law, as_verdict(law.claim.kind, value)))
    return terms


def _shape(point: Mapping[str, Any]) -> str:
    """Points of one shape differ only in integers, and can share a law."""

    def outline(value: Any) -> str:
        if isinstance(value, tuple) and all(type(item) is int for item in value):
            return f"{len(value)} integers"
        return "integer" if type(value) is int else repr(value)

    return repr([outline(value) for value in point.values()])


def _law_for(
    blank: Question, points: Points, needs_grundy: bool, cache: Cache
) -> tuple[Question, Law]:
    kept = [
        (question, law)
        for question, law in cache.laws(blank)
        if all(covers(question, point) for point in points)
    ]
    for question, law in kept:
        if law.claim.kind == "grundy" or blank.outcome_only:
            return question, law
    # A cached law of outcomes must not hide Grundy values that a new search for a law would find.
    kept = [pair for pair in kept if not needs_grundy and not pair[0].outcome_only]
    conjectures: list[tuple[Question, Law]] = []
    try:
        bounded = None if kept else up_to_the_largest(blank, points)
        if bounded:
            from grundy.detail.law import theorems
            from grundy.detail.law.driver import Driver

            steps = theorems.by_steps(bounded)
            if steps and Driver(bounded).confirms(steps):
                return bounded, steps
        for plan in plans(blank, points):
            for question, law in kept:
                if set(question.names) == set(plan.question.names):
                    return question, law
            # With a conjecture in hand, only a proof is still worth having.
            effort = min(plan.effort, Effort.QUICK) if conjectures else plan.effort
            found = _follow(plan._replace(effort=effort), needs_grundy)
            if found and found[1].proved:
                cache.keep(*found)
                return found
            conjectures += filter(None, [found])
    except OutOfTime:
        pass
    if not kept and not conjectures:
        raise Unknown("no law was found" + " in time" * (blank.seconds_left() <= 0))
    return (kept or conjectures)[0]


def _follow(plan: Plan, needs_grundy: bool) -> tuple[Question, Law] | None:
    from grundy.detail.law.driver import Driver  # slow to import, and a cached law needs none of it

    plan.question.check_deadline()
    try:
        law = Driver(plan.question, needs_grundy, plan.provable).find(plan.effort)
    except BadInput:
        return None  # the rules fail somewhere in this domain, which the user did not choose
    return (plan.provable if law.proved else plan.question, law) if law else None


def _targets(terms: Sequence[_Term], total: Verdict) -> list[tuple[int, _Term, Verdict]]:
    """For each term that can be moved in: its place among the parts, and the value to reach."""
    found = []
    place = 0
    for term in terms:
        target = total
        if total.grundy is not None:
            target = Verdict(None, total.grundy ^ (term.verdict.grundy or 0))
        found += [(place, term, target)] * (len(term.parts) == 1)
        place += len(term.parts)
    return found


def _best_move(terms: Sequence[_Term], total: Verdict) -> tuple[int, Move] | None:
    lost = total.outcome == "loss"
    hopeful = [
        (place, term, target)
        for place, term, target in _targets(terms, total)
        if lost or target.grundy is None or target.grundy < (term.verdict.grundy or 0)
    ]
    for place, term, target in hopeful[:_MAX_PARTS_TRIED]:
        (position,) = term.parts
        if term.game.result(position):
            return None
        adviser = Adviser(term.game, term.question, term.law)
        move = adviser.any_move(position) if lost else adviser.move_to(position, target)
        if move:
            return place, move
    return None


def _good_moves(terms: Sequence[_Term], total: Verdict) -> list[tuple[int, Move]] | None:
    if any(len(term.parts) != 1 for term in terms):
        return None
    found: list[tuple[int, Move]] = []
    if total.outcome == "loss" or any(term.game.result(term.parts[0]) for term in terms):
        return found
    for place, term, target in _targets(terms, total):
        moves = Adviser(term.game, term.question, term.law).all_moves_to(term.parts[0], target)
        if moves is None:
            return None
        found += [(place, move) for move in moves]
    return found

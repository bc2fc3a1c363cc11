"""The law of a file over the ranges that a user typed: `grundy law`, and what contests build on."""

from __future__ import annotations

import ast
import builtins
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from grundy.detail.law.automata.layout import unused
from grundy.detail.law.cache import Cache
from grundy.detail.law.driver import Driver
from grundy.detail.law.guess.sampler import Sampler
from grundy.detail.law.law import Claim, Law
from grundy.detail.law.parts import (
    adds_by_xor,
    bindings,
    list_that_start_splits,
    parts_stand_alone,
    rules_of_a_part,
    start_may_split,
)
from grundy.detail.law.plans import domain_around
from grundy.detail.law.question import OutOfTime, Question, Span, asked
from grundy.detail.law.tables import Tables
from grundy.detail.rules import catalog
from grundy.detail.rules.domain import Domain
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.file import RulesFile

LONGEST_BESIDES = 300  # characters
_FAR = 100
_SUM = "The game is a sum, so its Grundy value is the xor of those of its parts (Sprague-Grundy)."


def find_law(question: Question, cache: Cache) -> tuple[Question, Law] | None:
    """A law, and the question that it answers: this one, or the same for one part of a sum.

    Raises BadInput if the rules fail somewhere in the domain.
    """
    found = _laws(question, cache, for_people=False, wants_certificate=False)
    return found and (found[0], found[1][0])


def _laws(
    question: Question, cache: Cache, for_people: bool, wants_certificate: bool
) -> tuple[Question, list[Law]] | None:
    """People are first told who wins, and the Grundy values after that; but sums need the
    values, and a period is understood to be theirs."""
    if _has_lists_and_state(question):
        return None
    try:
        of_parts = _about_parts(question)
    except OutOfTime:
        return None
    target, rules = of_parts or question, question.rules
    driver, law = _driven(target, needs_grundy=of_parts is not None)
    if law is None:
        return None
    laws = [driver.plainest(law)]
    cache.keep(target, laws[0])
    sums = rules.splits or start_may_split(rules)
    if for_people and law.claim.kind == "grundy" and not (sums or law.periodicity):
        wins = driver.who_wins()
        if wins and wins.claim.kind != "grundy" and wins.proved >= law.proved:
            laws.insert(0, wins)
    if wants_certificate and laws[0].proved and not laws[0].certificate:
        laws[0] = replace(laws[0], certificate=driver.certificate(laws[0]))
    if of_parts is None:
        return question, laws
    answered, law = _about_the_sum(question, of_parts, laws[0])
    return answered, [law]


def _has_lists_and_state(question: Question) -> bool:
    """Guesses about lists read the values of other positions off one search."""
    return question.start_sets_state and any(span.is_list for span in question.spans)


def _driven(question: Question, needs_grundy: bool) -> tuple[Driver, Law | None]:
    """A range that begins far out is guessed from small values, if the rules allow them."""
    spans = tuple(
        replace(span, low="1") if span.low and span.low.isdigit() and int(span.low) > _FAR else span
        for span in question.spans
    )
    if spans != question.spans:
        with suppress(BadInput):
            driver = Driver(replace(question, spans=spans), needs_grundy, provable=question)
            law = driver.find()
            if law and law.proved:
                return driver, law
    driver = Driver(question, needs_grundy)
    return driver, driver.find()


def _about_the_sum(question: Question, of_parts: Question, law: Law) -> tuple[Question, Law]:
    items = list_that_start_splits(question.rules)
    law = replace(law, account=f"{_SUM} For one part: {law.account}")
    if items is None or len(question.rules.position_names) != 1:
        return of_parts, law
    (item,) = question.rules.position_names
    searched = {items if name == item else name: top for name, top in law.checked_up_to.items()}
    return question, Law(
        _xor_over(law.claim, items),
        law.status,
        law.account,
        searched,
        law.periodicity,
        certificate=law.certificate,
    )


def _about_parts(question: Question) -> Question | None:
    """The question about one part, if `start` makes a sum whose parts are of one shape."""
    rules = question.rules
    if not rules.uses_start({*question.names, *question.fixed}) or not start_may_split(rules):
        return None
    if not parts_stand_alone(rules) or question.start_sets_state:
        return None
    tables = Tables(question)
    starts = [dict(zip(question.names, point)) for point in islice(Sampler(tables).level(0), 300)]
    if not starts or not adds_by_xor(tables.search(starts[0]).game):
        return None
    sums = [tables.start(start) for start in starts]
    if all(len(parts) == 1 for parts in sums) or not any(sums):
        return None
    parameters = [span for span in question.spans if span.name in rules.parameters]
    fixed = {name: value for name, value in question.fixed.items() if name in rules.parameters}
    example = {span.name: max(start[span.name] for start in starts) for span in parameters}
    points = [dict(zip(rules.position_names, part)) for parts in sums for part in parts]
    symbolic = {n for n in rules.position_names if all(type(point[n]) is int for point in points)}
    others = {repr([v for n, v in point.items() if n not in symbolic]) for point in points}
    ends = [end for span in parameters for end in (span.low, span.high) if end]
    if len(others) > 1 or not symbolic or any(_names(end) - set(rules.parameters) for end in ends):
        return None
    blank = replace(question, rules=rules_of_a_part(rules), outcome_only=False)
    around = domain_around(blank, [{**fixed, **example, **point} for point in points], symbolic)
    spans = around.spans
    items = next((s for s in question.spans if s.name == list_that_start_splits(rules)), None)
    if items and not (items.low and not _names(items.low) and _starts_by(spans[0], int(items.low))):
        spans = (Span(spans[0].name, items.low),)
    if items and items.high and not _names(items.high) and not rules.splits:
        spans = (replace(spans[0], high=items.high),)
    kept = {name: value for name, value in around.fixed.items() if name not in example}
    return replace(blank, spans=(*parameters, *spans), fixed=kept)


def _starts_by(span: Span, value: int) -> bool:
    return span.low is None or int(span.low) <= value


def _names(expression: str) -> set[str]:
    return set(compile(expression, "<range>", "eval").co_names) - {"min", "max", "abs"}


def _xor_over(claim: Claim, items: str) -> Claim:
    taken = [items, *re.findall(r"\w+", claim.source)]
    helper = unused("part_value", taken)
    total, part = (unused(name, [items]) for name in ("total", "part"))
    source = claim.source.replace(claim.function, helper).rstrip("\n")
    return Claim(
        "grundy",
        (items,),
        f"{source}\n\n\ndef claim_grundy({items}):\n    {total} = 0\n    for {part} in {items}:\n"
        f"        {total} ^= {helper}({part * len(claim.arguments)})\n    return {total}\n",
    )


def _caution(rules: RulesFile, source: str) -> str:
    """A law reads built-in names as Python gives them, and parameters as they were typed."""
    read = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    changed = [
        name
        for name in sorted(read & {*vars(builtins), *rules.parameters})
        if bindings(rules, name) > (name in rules.parameters)
    ]
    if not changed:
        return ""
    return f" Do not paste this into the rules, which give {', '.join(changed)} another meaning."


def typed_question(rules: RulesFile, domain: Domain, settings: dict[str, Any]) -> Question:
    typed = Question.from_domain(rules, domain)
    if not typed.spans:
        example = next(iter(rules.start_names or rules.position_names))
        raise BadInput(f"a law needs a range to hold over, such as {example}=0..")
    question = replace(asked(rules, settings), spans=typed.spans, fixed=typed.fixed)
    for span in typed.spans:
        low, high = (
            None if end is None or _names(end) else int(end) for end in (span.low, span.high)
        )
        if low is not None and high is not None and low > high:
            raise BadInput(f"{span.name}={domain.typed[span.name]} holds no point")
    return question


def run(
    name: str, words: list[str], settings: dict[str, Any], wants_certificate: bool
) -> tuple[dict[str, Any], dict[str, str]]:
    """The JSON of `grundy law`, and the files of its certificate."""
    rules = catalog.load(name)
    domain = Domain(rules, words)
    question = typed_question(rules, domain, settings)
    found = _laws(question, Cache(settings["cache"]), True, wants_certificate)
    if found is None:
        late = question.seconds_left() <= 0
        account = (
            "The time limit was reached." if late else "No known shape of law fits the tables."
        )
        if _has_lists_and_state(question):
            account = "No law of lists is sought where start changes globals; use parameters."
        return {"status": "none", "domain": domain.typed, "account": account}, {}
    answered, (law, *others) = found
    report: dict[str, Any] = {"status": law.status, "python": law.claim.source}
    for values in others:
        if values.status == law.status and len(values.claim.source) <= LONGEST_BESIDES:
            report["python_grundy"] = values.claim.source
    report["domain"] = domain.typed
    if answered is not question:
        own = {span.name: str(span) for span in answered.spans}
        report["domain"] = {**own, **{key: repr(value) for key, value in answered.fixed.items()}}
    report["checked_up_to"] = dict(law.checked_up_to)
    if law.periodicity:
        report.update(vars(law.periodicity))
    caution = _caution(rules, report["python"] + "\n" + report.get("python_grundy", ""))
    return {**report, "account": law.account + caution}, dict(law.certificate)

"""From proved values to a Law: for the claim that we print, or for one that is given."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Union

from ..guarded import Unsupported
from ..law import Claim, Law, Periodicity
from ..question import Question
from ..tables import Tables
from ..tables import TooLarge as SearchTooLarge
from ..terms import to_python
from . import layout
from .advice import Adviser, as_source, parts_tell_the_move
from .answers import Answers
from .dfa import TooLarge
from .numeration import BINARY
from .printing import claim_function, named_values
from .search import OUTCOMES
from .setting import Setting

Decision = Union[Law, dict[str, object], None]
"""A proved law; or a counterexample with the fewest digits, to be replayed; or neither."""

_COMPARED_POINTS = 150
_COMPARED_WORK = 40_000
_MAX_LISTED_COPIES = 1000


@dataclass(frozen=True)
class Proof:
    """The true values on a setting's domain. `claim` and `answers` make them when asked."""

    setting: Setting
    claim: Callable[[], Claim]
    answers: Callable[[], Answers]
    adviser: Adviser
    argument: str
    periodicity: Periodicity | None = None

    def law(self, claim: Claim | None = None) -> Law | None:
        """The law for a claim that is known to be right, by default our own.

        None if the real rules disagree on a small position, which would be a fault in lowering.
        """
        own = claim is None
        claim = claim or self.claim()
        searched = _compare_with_rules(self.setting, claim if own else self.claim())
        if searched is None:
            return None
        named = parts_tell_the_move(self.setting.context)
        return Law(
            claim,
            "proved",
            f"{self.argument} {_foundations(self.setting)}",
            searched,
            self.periodicity if own else None,
            closed=_is_closed(self.setting, claim),
            move_to=as_source(self.adviser, claim.kind) if named else None,
        )

    def decide(self, claim: Claim) -> Decision:
        """May raise Unsupported or TooLarge."""
        if _is_same_text(self.setting, claim, self.claim()):
            return self.law(claim)
        answers = self.answers()
        if claim.kind == "score" or (claim.kind == "grundy" and answers.coding == "outcome"):
            return None
        translator = self.setting.context.translator(answers.relation.numeration)
        formula = self.setting.at_start(claim, translator)
        wrong = answers.differences(translator, claim.kind, formula).example()
        if wrong is None:
            return self.law(claim)
        return named_values({name: wrong.get(name, 0) for name in answers.variables})


def _foundations(setting: Setting) -> str:
    ranks = ", then ".join(map(to_python, setting.context.ranks))
    ending = f"each move lowers {ranks}" if ranks else "no position can recur"
    if ranks and len(setting.context.region) > 1:
        ending += ", or leaves a phase for good"
    return (
        f"Play ends, as {ending}. The proof rests on the moves as read from the rules file, and on "
        "grundy's automata; it uses no outside solver."
    )


def _is_closed(setting: Setting, claim: Claim) -> bool:
    """Whether the domain is all of the region."""
    context = setting.context
    if context.nodes != [setting.node] or claim.arguments != context.game.names:
        return False
    if context.start.position != setting.node.form or setting.question.rules.uses_start(
        setting.domain.values
    ):
        return False
    condition = context.translator(BINARY).condition
    try:
        return (
            condition(context.inside(setting.node.form)) - condition(setting.condition)
        ).is_empty()
    except TooLarge:
        return False


def _compare_with_rules(setting: Setting, claim: Claim) -> dict[str, int] | None:
    """The largest values at which CPython's search agreed; None if it ever differed."""
    counts = [count for move in setting.context.game.moves() for count in move.copies]
    if any(count.op == "int" and count.value > _MAX_LISTED_COPIES for count in counts):
        return {}
    searched: dict[str, int] = {}
    run = claim_function(claim)
    left = _COMPARED_WORK
    for point in setting.domain.small_points(_COMPARED_POINTS):
        values = named_values(point)
        search = setting.tables.search(values)
        before = search.work
        try:
            verdict = setting.tables.verdict(values, limit=left)
        except SearchTooLarge:
            break
        left -= search.work - before
        if verdict is None:
            continue
        value = verdict.grundy if claim.kind == "grundy" else OUTCOMES.index(verdict.outcome)
        if value is None or run(point) != layout.answer(claim.kind, value):
            return None
        for variable, number in point.items():
            name = variable.partition("[")[0]
            searched[name] = max(searched.get(name, number), number)
    return searched


def _is_same_text(setting: Setting, given: Claim, ours: Claim) -> bool:
    """Whether `given` is our own function pasted back, with no name in it redefined."""
    namespace = setting.program.game.namespace
    if given.source:
        return given == ours and _names_are_intact(
            setting, ours, {**namespace, "isqrt": math.isqrt}
        )
    written = setting.program.game.file.functions.get(given.function)
    function = namespace.get(given.function)
    return (
        written is not None
        and ast.dump(written) == ast.dump(ast.parse(ours.source).body[-1])
        and getattr(getattr(function, "__code__", None), "co_firstlineno", 0) == written.lineno
        and _names_are_intact(setting, ours, namespace)
    )


def _names_are_intact(setting: Setting, ours: Claim, namespace: dict[str, object]) -> bool:
    names = {node.id for node in ast.walk(ast.parse(ours.source)) if isinstance(node, ast.Name)}
    if "isqrt" in names and namespace.get("isqrt") is not math.isqrt:
        return False
    if any(hasattr(builtins, name) and name in namespace for name in names):
        return False
    # A parameter that the file assigns again would not hold the value that was given.
    stored = [
        node.id
        for node in ast.walk(setting.question.rules.tree)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
    ]
    return all(stored.count(name) == 1 for name in setting.domain.parameters)


def attempt(
    question: Question, tables: Tables, claim: Claim, decide: Callable[[Setting], Decision]
) -> Decision:
    """The decision, or None where automata do not apply.

    A setting has one first player, but a claim that takes `mover` is about both.
    """
    try:
        decision = decide(Setting(question, tables))
        if isinstance(decision, Law) and "mover" in set(claim.arguments) - {*question.rules.names}:
            swapped = replace(question, first="right" if question.first == "left" else "left")
            second = decide(Setting(swapped, Tables(swapped, like=tables)))
            return decision if isinstance(second, Law) else second
        return decision
    except (Unsupported, TooLarge):
        return None

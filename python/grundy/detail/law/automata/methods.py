"""What the commands ask of automata: find a law, or decide a given claim."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from ..guarded import Unsupported
from ..law import Claim, Conjecture, Law
from ..question import Question
from ..tables import Tables
from ..terms import var
from .advice import AutomaticAdviser
from .answers import Answers, coded
from .dfa import TooLarge
from .discovery import discover
from .induction import GRADE, Induction, Values
from .numeration import BINARY, ZECKENDORF
from .printing import printed
from .proof import Decision, Proof, attempt
from .search import WIN
from .setting import Setting


def find(question: Question, tables: Tables) -> Law | None:
    """A proved law, if the values are automatic and small tables show how."""
    try:
        setting = Setting(question, tables)
        induction = discover(setting.context, setting.grundy, question.check_deadline)
        return None if induction is None else _proof(setting, induction, setting.grundy).law()
    except (Unsupported, TooLarge):
        return None


def decide(
    question: Question, tables: Tables, claim: Claim, whole: Claim | None = None
) -> Decision:
    """Proves or refutes a claim. An empty `claim.source` means the one in the rules file.

    `whole` is a hint: a claim over every argument of `moves`.
    """
    return attempt(
        question, tables, claim, lambda setting: _decide(setting, claim, whole, may_learn=True)
    )


def prove(question: Question, tables: Tables, conjecture: Conjecture) -> Law:
    """The conjecture, proved if its own formula is automatic and inductive."""
    claim = conjecture.claim
    try:
        decision = _decide(Setting(question, tables), claim, conjecture.whole, may_learn=False)
    except (Unsupported, TooLarge) as error:
        return Law(claim, "checked", f"Automata cannot prove it: {error}.")
    if isinstance(decision, Law):
        return decision
    return Law(claim, "checked", "Automata did not prove it.")


def _decide(setting: Setting, claim: Claim, whole: Claim | None, may_learn: bool) -> Decision:
    grundy = claim.kind == "grundy"
    if claim.kind == "score" or (grundy and not setting.has_grundy_values):
        return None
    for values in _claimed_values(setting, whole or claim):
        setting.question.check_deadline()
        induction = Induction(setting.context, values)
        try:
            if induction.holds():
                return _proof(setting, induction, grundy).decide(claim)
        except (Unsupported, TooLarge):
            continue
    found = (
        discover(setting.context, grundy, setting.question.check_deadline) if may_learn else None
    )
    return None if found is None else _proof(setting, found, grundy).decide(claim)


def _claimed_values(setting: Setting, claim: Claim) -> Iterator[Values]:
    """The claim as values of every position, in each way that automata can express it."""
    context = setting.context
    if claim.kind != "grundy" and context.splits:
        return
    try:
        formulas = {node: setting.at_position(claim, *node) for node in context.nodes}
    except Unsupported:
        return
    ways = [(BINARY, "number"), (BINARY, "power"), (ZECKENDORF, "number")]
    for numeration, coding in ways if claim.kind == "grundy" else _OUTCOME_WAYS:
        translator = context.translator(numeration)
        try:
            relations = {node: coded(translator, coding, term) for node, term in formulas.items()}
        except (Unsupported, TooLarge):
            continue
        yield Values(numeration, coding, relations)
        return


_OUTCOME_WAYS = [(BINARY, "outcome"), (ZECKENDORF, "outcome")]


def start_answers(setting: Setting, values: Values, grundy: bool) -> Answers:
    """The values of the first positions: outcomes only, unless `grundy`."""
    context = setting.context
    translator = context.translator(values.numeration)
    relation = translator.at(
        values.relations[setting.node], context.game.bind(context.start.position)
    )
    if values.coding == "outcome":
        relation &= translator.condition(var(GRADE) < WIN)  # the induction ignores other grades
    domain = translator.condition(setting.condition)
    answers = Answers(setting.domain.variables, domain, values.coding, relation)
    return answers if grundy else answers.outcomes()


def induction_argument(values: Values) -> str:
    recurrence = (
        "a position wins exactly when some move leaves the opponent a loss"
        if values.coding == "outcome"
        else "no move keeps the Grundy value and every lower value is one move away"
    )
    return (
        f"An automaton of {values.states} state{'s' * (values.states != 1)} reads the digits in "
        f"{values.numeration.name}. Automata for the moves show that, for all sizes, {recurrence}."
    )


def _proof(setting: Setting, induction: Induction, grundy: bool) -> Proof:
    values = induction.values
    answers = start_answers(setting, values, grundy)
    translator = setting.context.translator(values.numeration)
    claim = functools.cache(lambda: printed(answers, translator, setting.domain.arguments))
    adviser = AutomaticAdviser.of(induction)
    return Proof(setting, claim, lambda: answers, adviser, induction_argument(values))

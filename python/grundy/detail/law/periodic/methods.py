"""What the commands ask of periodicity: find a law, or decide a given claim."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping

from ..automata.advice import Adviser, AutomaticAdviser
from ..automata.answers import Answers
from ..automata.dfa import TooLarge
from ..automata.methods import induction_argument
from ..automata.numeration import BINARY
from ..automata.proof import Decision, Proof, attempt
from ..automata.proof_context import Node
from ..automata.region import extent
from ..automata.search import DRAW, LOSS, WIN, Search
from ..automata.setting import Setting
from ..guarded import Unsupported
from ..law import Claim, Law, Periodicity
from ..question import Question
from ..tables import Tables
from ..terms import function, linear
from . import saltus, window
from .advice import PeriodicAdviser
from .pattern import Axis, Pattern, Point
from .printing import printed
from .reach import Reach, establish, long_variables

_MAX_CELLS = 1_000_000


def find(question: Question, tables: Tables) -> Law | None:
    """A proved law, if the parameters are fixed and the values come to repeat."""
    if any(name in question.rules.parameters for name in question.names):
        return None
    try:
        setting = Setting(question, tables)
        proof = _prove(setting, setting.grundy)
        return None if proof is None else proof.law()
    except (Unsupported, TooLarge):
        return None


def decide(question: Question, tables: Tables, claim: Claim) -> Decision:
    """Proves or refutes a claim. An empty `claim.source` means the one in the rules file."""

    def by_period(setting: Setting) -> Decision:
        proof = _prove(setting, claim.kind == "grundy" and setting.has_grundy_values)
        return None if proof is None else proof.decide(claim)

    return attempt(question, tables, claim, by_period)


def _prove(setting: Setting, grundy: bool) -> Proof | None:
    context, check_deadline = setting.context, setting.question.check_deadline
    long_variables(context)
    searches_grundy = grundy or context.splits
    adviser: Adviser
    try:
        reaches = establish(context)
    except (Unsupported, TooLarge):
        search = Search(context, searches_grundy, saltus.MAX_WORK)
        checked = saltus.checked_pattern(search, check_deadline)
        if checked is None:
            return None
        patterns, induction = checked
        adviser, argument = AutomaticAdviser.of(induction), induction_argument(induction.values)
    else:
        max_work = window.MAX_WORK if len(reaches) == 1 else window.MAX_WORK_ON_GRIDS
        search = Search(context, searches_grundy, max_work)
        found = window.repeating_values(search, reaches, check_deadline)
        if found is None:
            return None
        patterns = found
        adviser = PeriodicAdviser.of(search, reaches, patterns)
        argument = _window_argument(setting, reaches, patterns)
    pattern = _at_start(setting, patterns[setting.node])
    if searches_grundy and not grundy:
        pattern = _outcomes(pattern)
    return _proof(setting, pattern.least(), grundy, adviser, argument)


def _proof(
    setting: Setting, pattern: Pattern, grundy: bool, adviser: Adviser, argument: str
) -> Proof:
    domain = setting.domain
    kind = "grundy" if grundy else "outcome" if DRAW in pattern.cells.values() else "wins"
    coding = "number" if grundy else "outcome"

    def answers() -> Answers:
        inside = setting.context.translator(BINARY).condition(setting.condition)
        relation = saltus.as_relation(pattern, domain.variables, coding)
        return Answers(domain.variables, inside, coding, relation)

    claim = functools.cache(lambda: printed(pattern, kind, domain.variables, domain.arguments))
    repeating = [axis for axis in pattern.axes if axis.period]
    periodicity = None
    if len(repeating) == 1:
        periodicity = Periodicity(repeating[0].period, repeating[0].start, pattern.saltus)
    return Proof(setting, claim, answers, adviser, argument, periodicity)


def _at_start(setting: Setting, pattern: Pattern) -> Pattern:
    """The pattern over the domain's variables, of which the first position's must be sums."""
    context, names = setting.context, setting.domain.variables
    terms = list(context.game.bind(context.start.position).values())
    starts = context.translator(BINARY).condition(context.start.condition)
    axes = []
    for name in names:
        low, high = extent(starts, name)
        start, period = (low, 1) if high is None else (high + 1, 0)
        for term, axis in zip(terms, pattern.axes):
            factors, constant = linear(term) or ({name: -1}, 0)
            if min(factors.values(), default=0) < 0:
                raise Unsupported("the first position is not a sum of the arguments")
            if period and name in factors:
                start, period = max(start, axis.start - constant), math.lcm(period, axis.period)
        axes.append(Axis(low, start, period))
    repeating = sum(axis.period > 0 for axis in axes)
    sizes = (axis.start + axis.period - axis.low for axis in axes)
    if (pattern.saltus and repeating != 1) or not all(a.period or a.start > a.low for a in axes):
        raise Unsupported("the values do not repeat in the arguments")
    if math.prod(sizes) > _MAX_CELLS:
        raise Unsupported("the repeating table is too large")
    coordinates = [function(term, names) for term in terms]

    def value(point: Point) -> int:
        try:
            return pattern.value([coordinate(*point) for coordinate in coordinates])
        except KeyError:
            raise Unsupported("the domain is not a box") from None

    corner = tuple(axis.start if axis.period else axis.low for axis in axes)
    later = tuple(number + axis.period for number, axis in zip(corner, axes))
    return Pattern.of(axes, value, value(later) - value(corner))


def _outcomes(pattern: Pattern) -> Pattern:
    """Grundy values reduced to outcomes. With a saltus, none is 0 after the first period."""
    axes = pattern.axes
    if pattern.saltus:
        axes = tuple(axis._replace(start=axis.start + axis.period) for axis in axes)
    return Pattern.of(axes, lambda point: WIN if pattern.value(point) else LOSS)


def _window_argument(
    setting: Setting, reaches: Mapping[str, Reach], patterns: Mapping[Node, Pattern]
) -> str:
    axes = dict(zip(setting.context.variables(setting.node.form), patterns[setting.node].axes))
    sentences = []
    for name, reach in reaches.items():
        _, start, period = axes[name]
        what = f"leaves at most {reach.parts} parts and " * (reach.parts > 1)
        sentences.append(
            f"A move {what}lowers {name} by at most {reach.reach}, and the rules look the same at "
            f"all large {name}. The values of all positions in play repeat with period {period} "
            f"from {name} = {start} to {reach.settled_from(start, period) + period - 1}."
        )
    splits = any(reach.parts > 1 for reach in reaches.values())
    theorem = "the theorem of Guy and Smith" if splits else "induction"
    return f"{' '.join(sentences)} By {theorem} they repeat for ever."

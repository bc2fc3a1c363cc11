"""The value of each start position as one automaton, and its comparison with a formula."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..terms import Term, as_condition, as_int, if_, var
from .arithmetic import place_value
from .formulas import Translator
from .induction import GRADE, graded
from .numeration import BINARY
from .relation import Relation
from .search import DRAW, LOSS, WIN


@dataclass(frozen=True)
class Answers:
    """`relation` is over `variables` and GRADE, under a coding of `induction.Values`.

    It means nothing outside `domain`.
    """

    variables: tuple[str, ...]
    domain: Relation
    coding: str
    relation: Relation

    @property
    def kind(self) -> str:
        """The kind of claim that says all this."""
        if self.coding != "outcome":
            return "grundy"
        return "wins" if self.where(DRAW).is_empty() else "outcome"

    def is_function(self) -> bool:
        """Whether each point of the domain has exactly one value, as a guess may not."""
        condition = Translator(self.relation.numeration).condition
        own, grade = self.relation & self.domain, var(GRADE)
        if self.coding == "outcome":
            missing = own & condition(grade >= WIN)
        elif self.coding == "power":
            missing = self.domain - (own & place_value(BINARY, GRADE)).exists(GRADE)
        else:
            missing = self.domain - own.exists(GRADE)
        second = own.rename({GRADE: "#second"}) & condition(var("#second") < grade)
        return missing.is_empty() and (own & second).is_empty()

    def outcomes(self) -> Answers:
        """The same, with Grundy values reduced to losses."""
        if self.coding == "outcome":
            return self
        loss = Translator(self.relation.numeration).equals(GRADE, as_int(LOSS))
        return Answers(self.variables, self.domain, "outcome", self.where(0) & loss)

    def where(self, value: int) -> Relation:
        """The points of the domain with this Grundy value, or this outcome."""
        if self.coding == "outcome" and value == WIN:
            return self.domain - self.where(LOSS) - self.where(DRAW)
        return self.domain & graded(self.relation, 1 << value if self.coding == "power" else value)

    def value(self, point: Mapping[str, int]) -> int | None:
        """The Grundy value, or LOSS, DRAW or WIN; None where a guess gives no value."""
        found = self.relation.complete(point)
        if found is None:
            return WIN if self.coding == "outcome" else None
        return found[GRADE].bit_length() - 1 if self.coding == "power" else found[GRADE]

    def differences(self, translator: Translator, kind: str, formula: Term) -> Relation:
        """The points at which a claim of this kind is wrong. May raise Unsupported or TooLarge.

        The formula of an "outcome" claim gives LOSS, DRAW or WIN.
        """
        if kind == "grundy":
            assert self.coding != "outcome"
            claimed = coded(translator, self.coding, as_int(formula))
            return self.domain - (claimed & self.relation).exists(GRADE)
        outcomes = self.outcomes()
        if kind == "wins":
            return self.domain & (translator.condition(as_condition(formula)) ^ outcomes.where(WIN))
        claimed = translator.equals(GRADE, formula)
        wrong = self.domain - self.domain
        for outcome in (LOSS, DRAW, WIN):
            wrong |= outcomes.where(outcome) - graded(claimed, outcome)
        return wrong


def coded(translator: Translator, coding: str, value: Term) -> Relation:
    """The relation of a formula under a coding. Under "outcome" a condition tells the wins."""
    if coding == "power":
        return translator.equals_power(GRADE, value)
    if coding == "number":
        return translator.equals(GRADE, as_int(value))
    outcome = if_(value, WIN, LOSS) if value.is_condition else value
    return translator.equals(GRADE, outcome) & translator.condition(outcome < WIN)

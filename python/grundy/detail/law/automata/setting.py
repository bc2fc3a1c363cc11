"""A question made ready for proof: its rules as a context, and its claims as formulas."""

from __future__ import annotations

from collections.abc import Mapping

from ..checked import lower_claim, lower_start, lower_states, lower_valid
from ..doubling import without_doubling_loops
from ..guarded import Position, Unsupported
from ..law import Claim
from ..lower import (
    OUTCOMES,
    Program,
    start_arguments,
)
from ..question import Question
from ..tables import Tables
from ..terms import TRUE, Term, and_, as_condition, conjuncts, const, eq, if_, variables
from .dfa import TooLarge
from .domain import Domain, is_small
from .formulas import Translator
from .numeration import BINARY
from .proof_context import ProofContext, Start, require
from .search import DRAW, LOSS, WIN


class Setting:
    """Raises Unsupported or TooLarge if no context can be made.

    condition: the domain; it takes in `valid` only where automata can express that.
    grundy:    whether a law of Grundy values is wanted.
    """

    def __init__(self, question: Question, tables: Tables) -> None:
        self.question = question
        self.tables = tables
        binary = Translator(BINARY)
        self.domain = domain = Domain(question, binary)
        if set(domain.parameters) & set(question.rules.position_names):
            raise Unsupported("a name is both a parameter and a part of the position")
        least = binary.condition(domain.condition).example()
        if least is None:
            raise Unsupported("the domain is empty")
        game = tables.search({name: least.get(name, 0) for name in domain.parameters}).game
        self.program = Program(without_doubling_loops(game), domain.parameters)
        valid = self._valid(binary)
        self.condition = and_(domain.condition, valid)
        starts = and_(domain.open_ended, *filter(is_small, conjuncts(valid)))
        opening = lower_start(self.program, domain.values)
        if len(opening.cases) != 1 or len(opening.cases[0].parts) != 1 or opening.cases[0].copies:
            raise Unsupported("the start is not one position")
        require(binary, starts, [*self.program.obligations, *opening.obligations])
        (position,) = opening.cases[0].parts
        parameters = (c for c in conjuncts(starts) if set(variables(c)) <= set(domain.parameters))
        guarded = lower_states(self.program, [position], copies=True, written=game)
        self.context = ProofContext(guarded, Start(position, starts, and_(*parameters)))
        self.node = self.context.first_node(question.first)
        self.has_grundy_values = self.context.has_grundy_values and not (
            question.rules.has_result or question.rules.extra_turns
        )
        self.grundy = self.has_grundy_values and not question.outcome_only

    def at_start(self, claim: Claim, translator: Translator) -> Term:
        """The claim's formula over the domain's variables, once it is sure never to raise."""
        values = self.domain.values
        known = {**start_arguments(self.program, values), **values}
        if not self.question.rules.uses_start(values) or not set(claim.arguments) <= set(known):
            position = zip(self.context.game.names, self.context.start.position)
            known = {**dict(position), **known}
        known.setdefault("mover", self.question.first)
        return self._lowered(claim, known, translator)

    def at_position(self, claim: Claim, form: Position, player: int) -> Term:
        """A guess at the claim's formula over the variables of a form."""
        known: dict[str, object] = {"mover": ("left", "right")[player]}
        known.update(zip(self.context.game.names, form))
        return self._lowered(claim, known, None)

    def _lowered(
        self, claim: Claim, known: Mapping[str, object], checker: Translator | None
    ) -> Term:
        """A condition for "wins", and LOSS, DRAW or WIN for "outcome"."""
        if not set(claim.arguments) <= set(known):
            raise Unsupported("the claim takes a name that has no value here")
        program = self.program
        module = program.beside(claim.source) if claim.source else program.module
        arguments = {name: known[name] for name in claim.arguments}
        term, obligations = lower_claim(program, module, claim, arguments)
        if checker:
            require(checker, self.condition, [*program.obligations, *obligations])
        if claim.kind == "outcome":
            win, loss = (eq(term, OUTCOMES.index(outcome)) for outcome in ("win", "loss"))
            return if_(win, WIN, if_(loss, LOSS, const(DRAW)))
        return as_condition(term) if claim.kind == "wins" else term

    def _valid(self, translator: Translator) -> Term:
        """Leaving `valid` out only makes the domain larger."""
        try:
            term, obligations = lower_valid(self.program, self.domain.values)
            require(translator, self.domain.open_ended, obligations)
            translator.condition(as_condition(term))
        except (Unsupported, TooLarge):
            return TRUE
        return as_condition(term)

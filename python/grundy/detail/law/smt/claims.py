"""Claims as terms: about the start, and about every position."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ..checked import lower_claim, lower_score
from ..guarded import Move, Obligation, Unsupported, form_of
from ..law import Claim, Conjecture
from ..lower import OUTCOMES, Formula, start_arguments
from ..lower.module import Module
from ..terms import Term, and_, eq, from_linear, if_, linear, ne, or_, substitute, var, variables
from .samples import Samples, playing
from .setting import Setting
from .total import compiled
from .values import (
    PLAYERS,
    GrundyValues,
    Node,
    Outcome,
    Outcomes,
    Scores,
    Values,
    nim_sum,
    outcome_of,
)


class Whole(NamedTuple):
    """A value for every position. `claim` is None if it is not simply that claim's."""

    values: Values
    kind: str
    obligations: Mapping[Node, tuple[Obligation, ...]]
    claim: Claim | None


class Claims:
    def __init__(self, setting: Setting, conjecture: Conjecture) -> None:
        self._setting, self._conjecture = setting, conjecture
        self._modules: dict[str, Module] = {"": setting.program.module}  # the file's own claim
        game, claim = setting.game, conjecture.claim
        named = any(
            PLAYERS[0] in s.results or PLAYERS[1] in s.results for s in game.states.values()
        )
        movers = any("mover" in c.arguments for c in (claim, conjecture.whole or claim))
        sided = game.partizan or game.scoring or game.endless != "draw" or named or movers
        self._nodes = [Node(form, player) for form in game.states for player in range(1 + sided)]
        self._first = PLAYERS.index(setting.question.first)
        self.openers = (0, 1) if "mover" in claim.arguments else (self._first if sided else 0,)

    def wholes(self) -> Iterator[Whole]:
        """Laws of every position that may bear out the claim."""
        claim, setting = self._conjecture.claim, self._setting
        general = self._conjecture.whole or claim
        if set(general.arguments) <= {
            *setting.game.names,
            *setting.question.rules.parameters,
            "mover",
        }:
            formulas = {node: self._at_node(general, node) for node in self._nodes}
            obligations = {node: formula.obligations for node, formula in formulas.items()}
            terms = {node: formula.term for node, formula in formulas.items()}
            yield Whole(self._values(general, terms), general.kind, obligations, general)
        if (
            self._conjecture.whole is None
            and len(setting.game.states) == len(setting.start.cases) == 1
        ):
            inverse = self._inverse(setting.start.cases[0])
            if inverse:
                terms = {
                    n: substitute(self.at_start(setting.start.cases[0], n.player).term, inverse)
                    for n in self._nodes
                }
                known = {*setting.parameters, *setting.hidden}
                if set(variables(*terms.values())) <= known:
                    yield Whole(self._values(claim, terms), claim.kind, {}, None)

    def right_at_dead_ends(self, whole: Whole, samples: Samples) -> Whole:
        """`whole`, overruled where there is plainly no move, if it is seen to be wrong there.

        A claim for n >= 1 often is wrong at n = 0.
        """
        game, values = self._setting.game, whole.values
        if isinstance(values, Scores):
            return whole
        final = (
            OUTCOMES.index("win" if game.misere else "loss")
            if whole.kind == "outcome"
            else int(game.misere)
        )
        terms, wrong = {}, False
        for node, term in values.claimed.items():
            scopes = (step.move.scope for step in samples.steps[node.form][node.player])
            may_move = or_(
                *(and_(s.guard, *(x.low <= x.high for x in s.loops[:1])) for s in scopes)
            )
            terms[node] = if_(may_move, term, final)
            differs = compiled(
                and_(playing(game.states[node.form]), ne(terms[node], term)),
                samples.names[node.form],
            )
            wrong = wrong or any(differs(*position) for position in samples.positions[node.form])
        return (
            Whole(self._values(Claim(whole.kind, (), ""), terms), whole.kind, {}, None)
            if wrong
            else whole
        )

    def at_start(self, case: Move, player: int, other: Claim | None = None) -> Formula:
        """The claim, or another, over the command line's variables."""
        setting, claim = self._setting, other or self._conjecture.claim
        rules, given = setting.question.rules, dict(setting.values)
        given.update(start_arguments(setting.program, setting.values))
        if not set(claim.arguments).isdisjoint(
            set(rules.position_names) - {*given, *rules.parameters}
        ):
            if len(case.parts) != 1 or case.copies:
                raise Unsupported("the claim is about one position, but the start is a sum")
            given.update(zip(rules.position_names, case.parts[0]))
        return self._lower(claim, given, player, ())

    def follows(self, whole: Whole, case: Move, player: int, claimed: Term) -> Term:
        """That `claimed`, the claim at this start, agrees with the law of every position."""
        game, kind, values = self._setting.game, self._conjecture.claim.kind, whole.values
        nodes = [Node(form_of(part, game.names), player) for part in case.parts]
        bindings = [game.bind(part) for part in case.parts]
        if isinstance(values, GrundyValues) and kind != "score":
            total = nim_sum(
                [substitute(values.claimed[n], b) for n, b in zip(nodes, bindings)], case.copies
            )
            if kind == "grundy":
                return eq(claimed, total)
            return outcome_of(kind, claimed).same_as(outcome_of("grundy", total))
        if len(nodes) != 1 or case.copies:
            raise Unsupported("the start is a sum, so induction needs a law of Grundy values")
        if isinstance(values, Outcomes) and kind in ("wins", "outcome"):
            at = values.at[nodes[0]]
            return outcome_of(kind, claimed).same_as(
                Outcome(*(substitute(t, bindings[0]) for t in at))
            )
        if isinstance(values, Scores) and kind == "score":
            return eq(
                -claimed if player else claimed, substitute(values.claimed[nodes[0]], bindings[0])
            )
        raise Unsupported(f"claim_{kind} does not follow from claim_{whole.kind}")

    def _inverse(self, case: Move) -> dict[str, Term]:
        """Command-line variables in terms of the position that they start from."""
        inverse: dict[str, Term] = {}
        for part in case.parts[:1]:
            for name, term in self._setting.game.bind(part).items():
                coefficients, constant = linear(term) or ({}, 0)
                unit = [n for n, c in coefficients.items() if abs(c) == 1 and n not in inverse]
                if unit and term != var(name):
                    solved = max(
                        unit, key=lambda n: (n not in self._setting.parameters, coefficients[n])
                    )
                    sign = coefficients.pop(solved)
                    inverse[solved] = sign * (var(name) - from_linear(coefficients, constant))
        return inverse

    def _at_node(self, claim: Claim, node: Node) -> Formula:
        return self._lower(
            claim, dict(zip(self._setting.game.names, node.form)), node.player, self._setting.hidden
        )

    def _lower(
        self, claim: Claim, given: Mapping[str, object], player: int, hidden: Collection[str]
    ) -> Formula:
        program, question = self._setting.program, self._setting.question
        arguments: dict[str, object] = {}
        for name in claim.arguments:
            if name in given:
                arguments[name] = given[name]
            elif name == "mover":
                arguments[name] = PLAYERS[player]
            elif name in question.rules.parameters and name not in hidden:
                symbolic = name in program.parameters
                arguments[name] = var(name) if symbolic else program.game.namespace[name]
            elif name not in question.rules.names:
                continue
            else:
                raise Unsupported(f"the claim speaks of {name}, which has no value here")
        if claim.source not in self._modules:
            self._modules[claim.source] = program.beside(claim.source)
        return lower_claim(program, self._modules[claim.source], claim, arguments, hidden)

    def _values(self, claim: Claim, terms: dict[Node, Term]) -> Values:
        game, file = self._setting.game, self._setting.question.rules
        if (claim.kind == "score") != game.scoring:
            raise Unsupported("a scoring game, and no other, has a score")
        if claim.kind == "score":
            finals = {form: lower_score(self._setting.program, form) for form in game.states}
            # Without `mover`, suppose that the other player would get the same points.
            alike = "mover" not in claim.arguments and "score" not in file.functions
            terms = {n: -t if (self._first if alike else n.player) else t for n, t in terms.items()}
            return Scores(game, terms, finals)
        if claim.kind != "grundy":
            return Outcomes(game, terms, claim.kind)
        if game.partizan or game.misere or file.has_result or file.extra_turns:
            raise Unsupported("this game has no Grundy values")
        return GrundyValues(game, terms)

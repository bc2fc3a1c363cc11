"""The whole proof of a conjecture, from the rules file to the account of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ..guarded import Obligation, Unsupported
from ..law import Claim, Conjecture, Law
from ..question import Question
from ..terms import and_, or_
from .account import account
from .claims import Claims, Whole
from .induction import Induction
from .moves import move_to_source
from .obligations import NotProved, Obligations
from .progress import Progress, propose_progress
from .rank import find_rank
from .region import find_region
from .samples import Samples, playing
from .setting import Setting, met
from .solver import Solver
from .values import PLAYERS, Outcomes, Scores, implied
from .z3 import Z3, SolverFailed

_MAX_PROGRESS_ARGUMENTS = 3


class Attempt(NamedTuple):
    """`suspect` is where a step of the proof really fails: variables of a position or a start.
    The claim is then wrong nearby, or else too weak to carry an induction."""

    law: Law
    suspect: dict[str, int] | None = None


class _Proof:
    def __init__(
        self, question: Question, conjecture: Conjecture, obligations: Obligations
    ) -> None:
        self._conjecture = conjecture
        self._setting = setting = Setting(question)
        self._claims = Claims(setting, conjecture)
        self._wholes = list(self._claims.wholes())
        if not self._wholes:
            raise NotProved("no law was found for the positions that follow the start")
        self._samples = Samples(setting)
        self.obligations = obligations

    def run(self) -> Law:
        setting, obligations = self._setting, self.obligations
        for obligation in setting.start.obligations:
            obligations.require("defined", _never(obligation), setting.domain, met([obligation]))
        self._region = find_region(setting, self._samples, obligations, self._conjecture.region)
        for form, state in setting.game.states.items():
            for obligation in state.obligations:
                obligations.require(
                    "defined", _never(obligation), self._region[form], met([obligation])
                )
        self._rank = find_rank(setting, self._samples, self._region, obligations)
        failures: list[NotProved] = []
        common = dict(obligations.certificate)
        for whole in (self._claims.right_at_dead_ends(w, self._samples) for w in self._wholes):
            for progress in self._progress_arguments(whole, failures):
                try:
                    return self._with(whole, progress)
                except NotProved as failure:
                    failures.append(failure)
                    obligations.certificate = dict(common)
        raise failures[0]

    def _progress_arguments(
        self, whole: Whole, failures: list[NotProved]
    ) -> Iterator[Progress | None]:
        if self._rank is not None:
            yield None
        elif isinstance(whole.values, Outcomes):
            found = propose_progress(self._setting, self._samples, whole.values)
            yield from islice(found, _MAX_PROGRESS_ARGUMENTS)
        failures.append(NotProved("no quantity was found that shows that play ends"))

    def _with(self, whole: Whole, progress: Progress | None) -> Law:
        self._check_start(whole)
        values = whole.values
        if isinstance(values, Scores):
            for node in values.claimed:
                obligations = values.finals[node.form].obligations
                self.obligations.require(
                    "defined", "score raises no error", self._region[node.form], met(obligations)
                )
        induction = Induction(self._samples, self._region, self.obligations, values, progress)
        for node in values.claimed:
            induction.check_every_move(node)
        witnesses = {node: induction.check_some_move(node) for node in values.claimed}
        closed, claim = self._is_closed(whole), self._conjecture.claim
        return Law(
            claim,
            "proved",
            account(self._region, whole, witnesses, self._rank, progress, whole.claim == claim),
            whole=whole.claim if closed and whole.claim != claim else None,
            closed=closed,
            move_to=move_to_source(self._setting, self._samples, values, witnesses),
            certificate=self.obligations.certificate,
        )

    def _check_start(self, whole: Whole) -> None:
        setting, seen = self._setting, (self._setting.variables, self._samples.starts)
        for case in setting.start.cases:
            premise = and_(setting.domain, case.scope.guard)
            for player in self._claims.openers:
                claimed = self._claims.at_start(case, player)
                self.obligations.require(
                    "defined", "the claim raises no error", premise, met(claimed.obligations)
                )
                follows = self._claims.follows(whole, case, player, claimed.term)
                self.obligations.require(
                    "claim",
                    "the claim agrees with the law of all positions",
                    premise,
                    follows,
                    *seen,
                )
        for obligation in setting.program.obligations:
            self.obligations.require(
                "defined", _never(obligation), setting.domain, met([obligation])
            )

    def _is_closed(self, whole: Whole) -> bool:
        """Whether the claim itself, run by Python, is right throughout the region."""
        values = whole.values
        for node in values.claimed if whole.claim else ():
            goal = met(whole.obligations[node])
            if isinstance(values, Outcomes):
                in_play = playing(values.game.states[node.form])
                goal = and_(goal, or_(in_play, values.stated[node].same_as(values.at[node])))
            if not self.obligations.attempt(self._region[node.form], goal).proved:
                return False
        return whole.claim is not None and not isinstance(values, Scores)


def _never(obligation: Obligation) -> str:
    return f"it never happens at line {obligation.line} that {obligation.reason}"


def _tried(
    question: Question, claim: Claim, prove: Callable[[Obligations], Law], shrink: bool
) -> Attempt:
    z3, suspect = Z3(question.deadline), None
    solver = Solver(z3, (name for name in question.names if name in question.rules.parameters))
    try:
        try:
            return Attempt(prove(Obligations(solver)))
        except NotProved as error:
            reason = str(error)
            if error.failure is not None:
                suspect = solver.shrink(*error.failure) if shrink else error.failure[2]
    except (Unsupported, SolverFailed) as error:
        reason = str(error)
    except RecursionError:
        reason = "the terms nest too deeply"
    finally:
        z3.close()
    return Attempt(Law(claim, "checked", f"Not proved by induction: {reason}."), suspect)


def attempt(question: Question, conjecture: Conjecture, shrink: bool = False) -> Attempt:
    """Tries to prove the claim for every point of the question. Raises OutOfTime.

    An empty source means the claim in the rules file. With `shrink`, a suspect is made as small as
    the solver can make it.
    """
    return _tried(
        question,
        conjecture.claim,
        lambda obligations: _Proof(question, conjecture, obligations).run(),
        shrink,
    )


def deduce(question: Question, claim: Claim, law: Claim) -> Attempt:
    """Tries to prove `claim` from `law`, which is known to hold for the question's first player."""

    def prove(obligations: Obligations) -> Law:
        setting = Setting(question)
        claims, player = Claims(setting, Conjecture(claim)), PLAYERS.index(question.first)
        for case in setting.start.cases:
            ours, known = claims.at_start(case, player), claims.at_start(case, player, law)
            goal = and_(
                met((*ours.obligations, *known.obligations)),
                implied(claim.kind, ours.term, law.kind, known.term),
            )
            premise = and_(setting.domain, case.scope.guard)
            obligations.require("law-gives-claim", "the claim follows from the law", premise, goal)
        for obligation in (*setting.start.obligations, *setting.program.obligations):
            obligations.require(
                "start-defined", _never(obligation), setting.domain, met([obligation])
            )
        return Law(claim, "proved", "It follows from the law.", certificate=obligations.certificate)

    return _tried(question, claim, prove, shrink=True)

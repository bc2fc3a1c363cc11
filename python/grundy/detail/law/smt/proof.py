"""The whole proof of a conjecture, from the rules file to the account of it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..guarded import Obligation, Unsupported
from ..law import Conjecture, Law
from ..question import Question
from ..terms import and_, or_
from .account import account
from .claims import Claims, Whole
from .induction import Induction
from .ledger import Ledger, NotProved
from .moves import move_to_source
from .progress import Progress, propose_progress
from .rank import find_rank
from .region import find_region
from .samples import Samples, playing
from .setting import Setting, met
from .solver import Solver
from .values import Outcomes, Scores
from .z3 import Z3, SolverFailed

_MOST_PROGRESS_ARGUMENTS = 3


class Attempt(NamedTuple):
    """`suspect` is where a step of the proof really fails: variables of a position or a start.
    The claim is then wrong nearby, or else too weak to carry an induction."""

    law: Law
    suspect: dict[str, int] | None = None


class _Proof:
    def __init__(self, question: Question, conjecture: Conjecture, z3: Z3) -> None:
        self._conjecture = conjecture
        self._setting = setting = Setting(question)
        self._claims = Claims(setting, conjecture)
        self._wholes = list(self._claims.wholes())
        if not self._wholes:
            raise NotProved("no law was found for the positions that follow the start")
        self._samples = Samples(setting)
        self.ledger = Ledger(Solver(z3, setting.program.parameters))

    def run(self) -> Law:
        setting, ledger = self._setting, self.ledger
        for duty in setting.start.obligations:
            ledger.require("defined", _never(duty), setting.domain, met([duty]))
        self._region = find_region(setting, self._samples, ledger, self._conjecture.region)
        for form, state in setting.game.states.items():
            for duty in state.obligations:
                ledger.require("defined", _never(duty), self._region[form], met([duty]))
        self._rank = find_rank(setting, self._samples, self._region, ledger)
        failures: list[NotProved] = []
        common = dict(ledger.certificate)
        for whole in self._wholes:
            for progress in self._progress_arguments(whole, failures):
                try:
                    return self._with(whole, progress)
                except NotProved as failure:
                    failures.append(failure)
                    ledger.certificate = dict(common)
        raise failures[0]

    def _progress_arguments(
        self, whole: Whole, failures: list[NotProved]
    ) -> Iterator[Progress | None]:
        if self._rank is not None:
            yield None
        elif isinstance(whole.values, Outcomes):
            found = propose_progress(self._setting, self._samples, whole.values)
            yield from islice(found, _MOST_PROGRESS_ARGUMENTS)
        failures.append(NotProved("no quantity was found that shows that play ends"))

    def _with(self, whole: Whole, progress: Progress | None) -> Law:
        self._check_start(whole)
        values = whole.values
        if isinstance(values, Scores):
            for node in values.claimed:
                duties = values.finals[node.form].obligations
                self.ledger.require(
                    "defined", "score raises no error", self._region[node.form], met(duties)
                )
        induction = Induction(self._samples, self._region, self.ledger, values, progress)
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
            certificate=self.ledger.certificate,
        )

    def _check_start(self, whole: Whole) -> None:
        setting, seen = self._setting, (self._setting.variables, self._samples.starts)
        for case in setting.start.cases:
            premise = and_(setting.domain, case.scope.guard)
            for player in self._claims.openers:
                claimed = self._claims.at_start(case, player)
                self.ledger.require(
                    "defined", "the claim raises no error", premise, met(claimed.obligations)
                )
                follows = self._claims.follows(whole, case, player, claimed.term)
                self.ledger.require(
                    "claim",
                    "the claim agrees with the law of all positions",
                    premise,
                    follows,
                    *seen,
                )
        for duty in setting.program.obligations:
            self.ledger.require("defined", _never(duty), setting.domain, met([duty]))

    def _is_closed(self, whole: Whole) -> bool:
        """Whether the claim itself, run by Python, is right throughout the region."""
        values = whole.values
        for node in values.claimed if whole.claim else ():
            goal = met(whole.obligations[node])
            if isinstance(values, Outcomes):
                in_play = playing(values.game.states[node.form])
                goal = and_(goal, or_(in_play, values.stated[node].same_as(values.at[node])))
            if not self.ledger.attempt(self._region[node.form], goal).proved:
                return False
        return whole.claim is not None and not isinstance(values, Scores)


def _never(duty: Obligation) -> str:
    return f"it never happens at line {duty.line} that {duty.reason}"


def attempt(question: Question, conjecture: Conjecture, shrink: bool = False) -> Attempt:
    """Tries to prove the claim for every point of the question. Raises OutOfTime.

    With `shrink`, a suspect is made as small as the solver can make it.
    """
    z3, suspect = Z3(question.deadline), None
    try:
        proof = None
        try:
            proof = _Proof(question, conjecture, z3)
            return Attempt(proof.run())
        except NotProved as failure:
            reason = str(failure)
            if failure.failure is not None and proof is not None:
                suspect = failure.failure[2]
                suspect = proof.ledger.solver.shrink(*failure.failure) if shrink else suspect
    except (Unsupported, SolverFailed) as error:
        reason = str(error)
    except RecursionError:
        reason = "the terms nest too deeply"
    finally:
        z3.close()
    return Attempt(Law(conjecture.claim, "checked", f"Not proved by induction: {reason}."), suspect)

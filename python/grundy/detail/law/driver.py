"""Finds a law for one question: the strategies in order of cost, until one gives a proof."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from grundy.detail.check.probes import Probes, quietly
from grundy.detail.law import automata, periodic, smt, theorems
from grundy.detail.law.advice import Adviser
from grundy.detail.law.evaluation import first_error
from grundy.detail.law.guess import Guesser
from grundy.detail.law.law import Claim, Conjecture, Law
from grundy.detail.law.question import Effort, OutOfTime, Question
from grundy.detail.law.tables import Tables, TooLarge
from grundy.detail.rules.errors import report_fault
from grundy.detail.rules.positions import describe

_MAX_WHOLE_CLAIMS = 2
_LONGEST_PROVED_LIST = 8
_BRANCH_STEPS = 6000
_LONG_LISTS = (
    "Not proved: unless its items are independent games, a list is proved for one length at a "
    f"time, as `solve` does for up to {_LONGEST_PROVED_LIST} items."
)
_STATE = "Not proved: start changes the rules as it runs. Parameters would allow a proof."


class Driver:
    """With `needs_grundy`, only a law of Grundy values will do."""

    def __init__(
        self, question: Question, needs_grundy: bool = False, provable: Question | None = None
    ) -> None:
        """`provable`, if given, is the part of `question` that a proof should cover."""
        self._question = question
        self._provable = provable or question
        self._needs_grundy = needs_grundy
        self._tables = Tables(question)
        self._guesser = Guesser(self._tables)
        self._conjectures: list[Law] = []
        self._guesses: list[Claim] = []

    def find(self, effort: Effort = Effort.EXHAUSTIVE) -> Law | None:
        """A proved law; or else the most telling conjecture that the largest tables confirm."""
        try:
            for law in self._periods() if effort == Effort.PERIODS else self._laws(effort):
                if self._needs_grundy and law.claim.kind != "grundy":
                    continue
                if not law.proved:
                    self._conjectures.append(law)
                elif self.confirms(law):
                    return self._with_extent(law)
            if self._conjectures:
                self._guesser.search_farthest()
        except OutOfTime:
            pass
        ranked = sorted(self._conjectures, key=lambda law: law.claim.kind != "grundy")
        searched = self._guesser.sampler.searched
        for law in ranked:
            if first_error(self._question, law.claim, searched()) is None:
                return self._with_extent(law)
        return None

    def plainest(self, law: Law) -> Law:
        """A proved table or automaton in the words of a guess, if that is shorter and equal."""
        kind, source = law.claim.kind, law.claim.source
        if not law.proved or source.count("\n") <= 3 or law.claim in self._guesses:
            return law
        if kind not in self._guesser.kinds() or not self._can_be_proved(self._provable):
            return law
        with suppress(OutOfTime):
            for thorough in (False, True)[: 1 + (source.count("\n") > 12 and not law.periodicity)]:
                claim = next(self._guesser.claims(kind, thorough), None)
                if claim and len(claim.source) < 0.8 * len(source):
                    for strategy in (periodic, automata):
                        same = strategy.decide(self._provable, self._tables, claim)
                        if isinstance(same, Law):
                            return replace(law, claim=claim, closed=law.closed and same.closed)
        return law

    def who_wins(self) -> Law | None:
        """A law of outcomes alone, from the same tables."""
        other = Driver(
            replace(self._question, outcome_only=True),
            provable=replace(self._provable, outcome_only=True),
        )
        other._tables = Tables(other._question, like=self._tables)
        other._guesser = self._guesser.of_outcomes()
        law = other.find()
        return law and other.plainest(law)

    def certificate(self, law: Law) -> Mapping[str, str]:
        """SMT-LIB files for a law that was proved without Z3, if Z3 can prove it too."""
        if self._question.start_sets_state:
            return {}
        try:
            return smt.prove(self._provable, self._tables, Conjecture(law.claim)).certificate
        except OutOfTime:
            return {}

    def _periods(self) -> Iterator[Law]:
        yield from filter(None, [self._by(periodic, self._provable)])

    def _laws(self, effort: Effort) -> Iterator[Law]:
        yield from self._periods()
        sum_theorems = (theorems.by_items, theorems.by_arguments)
        for as_a_sum in () if self._question.start_sets_state else sum_theorems:
            law = as_a_sum(self._question, lambda summand: Driver(summand, True).find())
            if law and self._follows_from_moves(law):
                yield law
        kinds = self._guesser.kinds()
        if self._needs_grundy:
            kinds = [kind for kind in kinds if kind == "grundy"]
        for kind in kinds:
            yield from self._guessed(kind, thorough=False)
            if kind == kinds[0]:
                yield from filter(None, [self._by(theorems, self._provable)])
        for kind in kinds if kinds != ["score"] else ():
            asked = replace(self._provable, outcome_only=kind != "grundy")
            yield from filter(None, [self._by(automata, asked)])
        if effort < Effort.THOROUGH:
            return
        for kind in reversed(kinds) if effort == Effort.EXHAUSTIVE else kinds[-1:]:
            if not self._conjectures:
                yield from self._guessed(kind, thorough=True)
        if kinds and not self._conjectures and self._can_be_proved(self._question):
            yield from filter(None, [automata.guess(self._question, self._tables)])

    def _by(self, strategy: Any, question: Question) -> Law | None:
        if not self._can_be_proved(question):
            return None
        try:
            law: Law | None = strategy.find(question, Tables(question, like=self._tables))
        except TooLarge:
            return None
        return law

    @staticmethod
    def _can_be_proved(question: Question) -> bool:
        lengths = [span.length for span in question.spans if span.is_list]
        are_short = all(length is not None and length <= _LONGEST_PROVED_LIST for length in lengths)
        return are_short and not question.start_sets_state

    def _guessed(self, kind: str, thorough: bool) -> Iterator[Law]:
        for claim in islice(self._guesser.claims(kind, thorough), 1):
            self._guesses.append(claim)
            if self._guesser.sampler.complete:
                count = sum(1 for _ in self._guesser.sampler.searched())
                yield Law(claim, "proved", f"It agrees with a search at all {count:,} points.")
            elif not self._can_be_proved(self._provable):
                reason = _STATE if self._question.start_sets_state else _LONG_LISTS
                yield Law(claim, "checked", reason)
            else:
                # Kept first, so that it can be reported if time runs out during the proof.
                self._conjectures.append(Law(claim, "checked", "Not proved: time ran out."))
                law = self._proof_of(claim)
                self._conjectures.pop()
                yield law

    def _proof_of(self, claim: Claim) -> Law:
        question = self._provable
        tables = Tables(question, like=self._tables)
        reasons = []
        for conjecture in self._with_wholes(claim):
            by_digits = any(sign in claim.source for sign in ("^", "&", "|", "bit_", "bin(", "isq"))
            for prover in (automata, smt) if by_digits else (smt, automata):
                law: Law = prover.prove(question, tables, self._without_draws(conjecture))
                if law.proved:
                    return replace(law, claim=claim)
                reasons += [law.account] * (prover is smt)
        return Law(claim, "checked", reasons[-1])

    def _without_draws(self, conjecture: Conjecture) -> Conjecture:
        """`claim_wins` is silent on draws, but a law of wins is read as "or else loses".

        The provers rule out endless play in any case; a draw that `result` declares is left.
        """

        def as_outcome(claim: Claim) -> Claim:
            arguments = ", ".join(claim.arguments)
            return Claim(
                "outcome",
                claim.arguments,
                f"{claim.source.replace(claim.function, 'mover_wins')}\n"
                f"def claim_outcome({arguments}):\n"
                f"    return 'win' if mover_wins({arguments}) else 'loss'\n",
            )

        if conjecture.claim.kind != "wins" or not self._question.rules.has_result:
            return conjecture
        whole = conjecture.whole and as_outcome(conjecture.whole)
        return Conjecture(as_outcome(conjecture.claim), whole, conjecture.region)

    def _with_wholes(self, claim: Claim) -> Iterator[Conjecture]:
        """An induction needs a claim about every position, which this one may not be."""
        yield Conjecture(claim)
        recursive = claim.source.count(claim.function) > 1
        if recursive or any(word in claim.source for word in ("while ", "isqrt(", "gcd(")):
            return  # no prover could compare it with another claim
        rules = self._question.rules
        named = {*self._question.names, *self._question.fixed}
        if (
            rules.partizan
            or rules.uses_start(named)
            or set(rules.position_names) - {*claim.arguments}
        ):
            wholes = self._guesser.whole_position(claim.kind)
            for whole, region in islice(wholes, _MAX_WHOLE_CLAIMS):
                yield Conjecture(claim, whole, region)

    def _follows_from_moves(self, law: Law) -> bool:
        """For a law of a sum, which is proved of a rewritten file: whether it holds at positions
        on both sides of each branch of the real one, given that it does after each move."""
        question = self._question
        self._guesser.kinds()
        points = [point for point, _ in islice(self._guesser.sampler.searched(), 200)]
        if not points:
            return True
        values = dict(zip(question.names, points[-1]))
        game = self._tables.search(values).game
        adviser = Adviser(game, question, replace(law, closed=False))
        probes = Probes(game)
        with quietly():
            probes.add_around_branches(self._tables.start(values), _BRANCH_STEPS)
        for probe in probes.found.values():
            if not probe.raises and adviser.is_wrong_at(probe.position):
                where = describe(question.rules.position_names, probe.position)
                report_fault(
                    f"a law that it proved does not follow from the moves at {where}, and is not used"
                )
                return False
        return True

    def confirms(self, law: Law) -> bool:
        """Whether a proved law agrees with the tables, which come from CPython's own moves."""
        self._guesser.kinds()
        names = self._question.names
        rows = (
            (point, verdict)
            for point, verdict in self._guesser.sampler.searched()
            if self._provable.spans == self._question.spans
            or self._provable.admits(dict(zip(names, point)))
        )
        wrong = first_error(self._question, law.claim, rows)
        if wrong is not None:
            where = describe(names, [wrong[name] for name in names])
            report_fault(f"a law that it proved differs from a search at {where}, and is not used")
        return wrong is None

    def _with_extent(self, law: Law) -> Law:
        largest = dict(law.checked_up_to)
        columns = zip(*(point for point, _ in self._guesser.sampler.searched()))
        for span, column in zip(self._question.spans, columns):
            top = max(max(each, default=0) for each in column) if span.is_list else max(column)
            largest[span.name] = max(top, largest.get(span.name, top))
        return replace(law, checked_up_to=largest)

"""Decides whether a condition holds for all integers, with bounded work."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..terms import FALSE, ZERO, Term, and_, implies, not_, substitute, var, variables
from .encoding import Encoding, symbol
from .lemmas import Lemmas
from .residues import add_residues_of_powers, add_residues_of_products
from .total import compiled
from .z3 import Z3, SolverFailed

# In Z3's own units: its simplex solver does some ten million a second.
_WORK_PER_PROOF = 150_000_000
_WORK_PER_QUESTION = 40_000_000
_WORK_PER_ROUND = 100_000  # ours
_MOST_TANGENT_ROUNDS = 4
# Z3's two solvers of arithmetic, and what a unit of each costs. Each gets stuck where the other does not.
_SETTINGS = (("(set-option :smt.arith.solver 2)", 1), ("(set-option :smt.arith.solver 6)", 12))
_VALUE = re.compile(r"\(\s*([^\s()]+)\s+(?:(\d+)|\(\s*-\s*(\d+)\s*\))\s*\)")

Point = dict[str, int]


class Answer(NamedTuple):
    """`point` really violates the condition. With neither it nor `proved`, nothing is known."""

    proved: bool
    point: Point | None = None
    text: str = ""  # of a proof: SMT-LIB that is unsatisfiable


def size_of(values: Iterable[int]) -> int:
    return sum(abs(value) for value in values)


class Solver:
    """A non-linear condition that resists is also tried with `parameters` set to numbers."""

    def __init__(self, z3: Z3, parameters: Iterable[str]) -> None:
        self._z3 = z3
        self._parameters = tuple(parameters)
        self._work_left = _WORK_PER_PROOF

    def decide(self, premise: Term, conclusion: Term) -> Answer:
        violation = not_(implies(premise, conclusion))
        if violation == FALSE:
            return Answer(True)
        for setting in _SETTINGS:
            answer, hint = self._refine(violation, setting, _WORK_PER_QUESTION)
            if answer.proved or answer.point is not None:
                return answer
            fixed = {name: hint[name] for name in self._parameters if name in hint}
            if fixed:
                point = self._refine(
                    substitute(violation, fixed), setting, _WORK_PER_QUESTION // 20
                )[0].point
                if point is not None:
                    return Answer(False, {**hint, **point})
        return Answer(False)

    def shrink(self, premise: Term, conclusion: Term, point: Point) -> Point:
        """A violation whose numbers are about as small as can be."""
        size = sum((abs(var(name)) for name in point), ZERO)
        low, high = 0, size_of(point.values())
        for _ in range(80):
            if low >= high:
                break
            middle = (
                (low + high) // 2
                if high <= 4 * low + 16
                else max(2 * low, int(high**0.5) if high < 1 << 99 else 1 << 40)
            )
            smaller = self.decide(and_(premise, size <= middle), conclusion).point
            if smaller is None:
                low = middle + 1
            else:
                point, high = smaller, size_of(smaller.values())
        return point

    def _refine(self, violation: Term, setting: tuple[str, int], work: int) -> tuple[Answer, Point]:
        """The answer, and the last model's values."""
        names, encoding = variables(violation), Encoding()
        encoding.require(violation)
        add_residues_of_powers(encoding)
        violates, lemmas = compiled(violation, names), Lemmas(encoding)
        lemmas.add_first()
        commands, sent, tangents = ["(reset)", setting[0], "(set-logic QF_LIA)", "(push)"], 0, 0
        point: Point = {}
        spent = counted = 0
        while (room := min(work - spent, self._work_left)) > 0:
            commands += [
                *encoding.lines[sent:],
                f"(set-option :rlimit {room // setting[1] + 1})",
                "(check-sat)",
            ]
            status, *rest = self._z3.ask("\n".join([*commands, "(get-info :rlimit)"])).split()
            if status not in ("sat", "unsat", "unknown") or rest[:1] != ["(:rlimit"]:
                raise SolverFailed("Z3 gave an answer that makes no sense")
            commands, sent = ["(set-option :rlimit 0)"], len(encoding.lines)
            total = int(rest[1].rstrip(")"))
            cost, counted = max(total - counted, 0) * setting[1] + _WORK_PER_ROUND, total
            spent, self._work_left = spent + cost, self._work_left - cost
            if status == "unsat":
                return Answer(True, None, "\n".join(encoding.lines)), point
            if status == "unknown":
                self._z3.close()
                break
            model = self._model(encoding)
            point = {name: model[symbol(name)] for name in names}
            if violates(*point.values()):
                return Answer(False, point), point
            if not lemmas.add_violated(model):
                tangents += 1
                if tangents == 1 and add_residues_of_products(encoding):
                    continue
                if tangents > _MOST_TANGENT_ROUNDS or not lemmas.add_tangents(model):
                    break
        return Answer(False), point

    def _model(self, encoding: Encoding) -> Mapping[str, int]:
        if not encoding.declared:
            return {}
        text = self._z3.ask(f"(set-option :rlimit 0)(get-value ({' '.join(encoding.declared)}))")
        model = {name: int(plus or f"-{minus}") for name, plus, minus in _VALUE.findall(text)}
        if model.keys() != set(encoding.declared):
            raise SolverFailed("Z3 gave an answer that makes no sense")
        return model

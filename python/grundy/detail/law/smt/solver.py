"""Decides whether a condition holds for all integers, with bounded work."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from math import isqrt
from typing import NamedTuple

from ..terms import FALSE, ZERO, Term, and_, implies, not_, substitute, var, variables
from .encoding import Encoding, symbol
from .lemmas import Lemmas
from .residues import add_irrational_slopes, add_residues_of_powers, add_residues_of_products
from .total import compiled
from .z3 import Z3, SolverFailed

# In Z3's own units: its simplex solver does some ten million a second.
_WORK_PER_PROOF = 150_000_000
_WORK_PER_QUESTION = 40_000_000
_WORK_PER_ROUND = 100_000  # ours
_MAX_TANGENT_ROUNDS = 4
_MAX_EXACT_PRODUCTS = 200
_MAX_HALVINGS = 80


class _Method(NamedTuple):
    setting: str
    check: str
    price: int  # of one of its units of work


# Z3's two solvers of linear arithmetic each get stuck where the other does not.
_SIMPLEX = _Method("(set-option :smt.arith.solver 2)", "(check-sat)", 1)
_NEWER_SIMPLEX = _Method("(set-option :smt.arith.solver 6)", "(check-sat)", 12)
# This one knows the true products. It hardly counts its work on algebraic numbers.
_ALGEBRAIC = _Method(
    "",
    "(check-sat-using (try-for (then simplify propagate-values solve-eqs elim-term-ite qfnra-nlsat) 8000))",
    20,
)
_CHECKED = re.compile(r"\(:rlimit (\d+)\)\s+(sat|unsat|unknown)\s+\(:rlimit (\d+)\)")
_VALUE = re.compile(r"\(\s*([^\s()]+)\s+(?:(\d+)|\(\s*-\s*(\d+)\s*\))\s*\)")

Point = dict[str, int]


class Answer(NamedTuple):
    """`point` really violates the condition. With neither it nor `proved`, nothing is known."""

    proved: bool
    point: Point | None = None
    text: str = ""  # of a proof: SMT-LIB that is unsatisfiable


def size_of(values: Iterable[int]) -> int:
    return sum(abs(value) for value in values)


def _encoded(violation: Term) -> Encoding:
    encoding = Encoding()
    encoding.require(violation)
    add_residues_of_powers(encoding)
    add_irrational_slopes(encoding)
    return encoding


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
        for method in (_SIMPLEX, _NEWER_SIMPLEX):
            answer, hint = self._refine(violation, method, _WORK_PER_QUESTION)
            if answer.proved or answer.point is not None:
                return answer
            fixed = {name: hint[name] for name in self._parameters if name in hint}
            if fixed:
                special, _ = self._refine(
                    substitute(violation, fixed), method, _WORK_PER_QUESTION // 20
                )
                if special.point is not None:
                    return Answer(False, {**hint, **special.point})
            if method is _SIMPLEX and (answer := self._with_true_products(violation)).proved:
                return answer
        return Answer(False)

    def shrink(self, premise: Term, conclusion: Term, point: Point) -> Point:
        """A violation whose numbers are about as small as can be."""
        size = sum((abs(var(name)) for name in point), ZERO)
        low, high = 0, size_of(point.values())
        for _ in range(_MAX_HALVINGS):
            if low >= high:
                break
            middle = isqrt((low + 1) * high) if high > 4 * low + 16 else (low + high) // 2
            smaller = self.decide(and_(premise, size <= middle), conclusion).point
            if smaller is None:
                low = middle + 1
            else:
                point, high = smaller, size_of(smaller.values())
        return point

    def _check(self, method: _Method, commands: list[str], work: int) -> str:
        """Sends the commands, and returns "sat", "unsat" or "unknown"."""
        room = min(work, self._work_left)
        if room <= 0:
            return "unknown"
        count = "(get-info :rlimit)"
        limited = (
            f"(set-option :rlimit {room // method.price + 1})",
            method.check,
            "(set-option :rlimit 0)",
        )
        found = _CHECKED.fullmatch(self._z3.ask("\n".join((*commands, count, *limited, count))))
        if found is None:
            raise SolverFailed("Z3 gave an answer that makes no sense")
        self._work_left -= max(int(found[3]) - int(found[1]), 0) * method.price + _WORK_PER_ROUND
        if found[2] == "unknown":
            self._z3.close()
        return found[2]

    def _with_true_products(self, violation: Term) -> Answer:
        """For laws that compare squares, which the lemmas are too weak for."""
        encoding = _encoded(violation)
        products = [name for name in encoding.declared if "*" in name]
        squares = any(len(set(name.split("*"))) <= name.count("*") for name in products)
        if not squares or len(products) > _MAX_EXACT_PRODUCTS:
            return Answer(False)
        encoding.make_products_exact()
        lines = ["(set-logic QF_NIA)", *encoding.lines]
        status = self._check(_ALGEBRAIC, ["(reset)", *lines], _WORK_PER_QUESTION)
        return Answer(True, None, "\n".join(lines)) if status == "unsat" else Answer(False)

    def _refine(self, violation: Term, method: _Method, work: int) -> tuple[Answer, Point]:
        """The answer, and the last model's values."""
        names, encoding = variables(violation), _encoded(violation)
        violates, lemmas = compiled(violation, names), Lemmas(encoding)
        lemmas.add_first()
        logic, floor = "(set-logic QF_LIA)", self._work_left - work
        opening, sent, tangents = ["(reset)", method.setting, logic, "(push)"], 0, 0
        point: Point = {}
        while True:
            status = self._check(method, opening + encoding.lines[sent:], self._work_left - floor)
            opening, sent = [], len(encoding.lines)
            if status == "unsat":
                return Answer(True, None, "\n".join((logic, *encoding.lines))), point
            if status == "unknown":
                break
            model = self._model(encoding)
            point = {name: model[symbol(name)] for name in names}
            if violates(*point.values()):
                return Answer(False, point), point
            if not lemmas.add_violated(model):
                tangents += 1
                if tangents == 1 and add_residues_of_products(encoding):
                    continue
                if tangents > _MAX_TANGENT_ROUNDS or not lemmas.add_tangents(model):
                    break
        return Answer(False), point

    def _model(self, encoding: Encoding) -> Mapping[str, int]:
        if not encoding.declared:
            return {}
        text = self._z3.ask(f"(get-value ({' '.join(encoding.declared)}))")
        model = {name: int(plus or f"-{minus}") for name, plus, minus in _VALUE.findall(text)}
        if model.keys() != set(encoding.declared):
            raise SolverFailed("Z3 gave an answer that makes no sense")
        return model

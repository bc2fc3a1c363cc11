"""The statements that a proof consists of, each with the text that shows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..terms import Term, implies
from .solver import Answer, Point, Solver, size_of
from .total import compiled

_HEAD = """\
; {title}
; The statement is assumed false below, so it is proved if this file is unsatisfiable.
; v.x is the variable x. qN and rN are a quotient and its remainder, ifN is a choice of two values,
; pN a power, sN an integer square root, andN the high bits of an `&`, bitsN a bit length.
; A name with stars stands for that product. An assertion marked "product of the two" says that
; the product of its two premises, which are non-negative, is non-negative.
"""


class NotProved(Exception):
    """The message says why. Where a statement is really false, `failure` tells of it."""

    def __init__(self, reason: str, failure: tuple[Term, Term, Point] | None = None) -> None:
        super().__init__(reason)
        self.failure = failure


def spelled(point: Point) -> str:
    return ", ".join(f"{name}={value}" for name, value in point.items() if "'" not in name)


class Obligations:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.certificate: dict[str, str] = {}

    def attempt(
        self,
        premise: Term,
        conclusion: Term,
        names: Sequence[str] = (),
        samples: Iterable[tuple[int, ...]] = (),
    ) -> Answer:
        """Looks for a violation among the samples before it asks the solver."""
        if names:
            holds = compiled(implies(premise, conclusion), names)
            wrong = [sample for sample in samples if not holds(*sample)]
            if wrong:
                return Answer(False, dict(zip(names, min(wrong, key=size_of))))
        return self.solver.decide(premise, conclusion)

    def record(self, name: str, title: str, answer: Answer) -> None:
        assert answer.proved
        if answer.text:
            text = f"{_HEAD.format(title=title[0].upper() + title[1:])}{answer.text}\n(check-sat)\n"
            self.certificate[f"{len(self.certificate) + 1:02}-{name}.smt2"] = text

    def require(
        self,
        name: str,
        title: str,
        premise: Term,
        conclusion: Term,
        names: Sequence[str] = (),
        samples: Iterable[tuple[int, ...]] = (),
    ) -> None:
        """Proves that `premise` implies `conclusion`, or raises NotProved."""
        answer = self.attempt(premise, conclusion, names, samples)
        if answer.point is not None:
            where = answer.point and f" at {spelled(answer.point)}"
            raise NotProved(
                f"the step '{title}' fails{where or ''}", (premise, conclusion, answer.point)
            )
        if not answer.proved:
            raise NotProved(f"Z3 could not show that {title}")
        self.record(name, title, answer)

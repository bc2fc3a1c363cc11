"""The takes of a move `n - f(k)` in a loop over k, such as taking a square.

Each condition that mentions the heap n must be a threshold, n >= h(k). The move for k then exists
from one heap size on, and belongs to a subtraction game if that size is f(k), or f(k) + 1 where it
may not take the last token. This is checked for each k, as far as the takes are listed.
"""

from __future__ import annotations

from collections.abc import Iterator

from grundy.detail.law.guarded import Loop, Unsupported
from grundy.detail.law.heap.regions import rewritten
from grundy.detail.law.terms import (
    ZERO,
    Term,
    and_,
    conjuncts,
    const,
    evaluate,
    function,
    if_,
    var,
    variables,
)

_MAX_STEPS = 20_000_000


def _thresholds(heap: str, term: Term, least: Term) -> Iterator[Term]:
    """Terms h without the heap such that, for heaps n >= 0, term >= least iff each n >= h."""
    op, args = term.op, term.args
    inside = [heap in variables(arg) for arg in args]
    if op == "var" and term.name == heap:
        yield least
    elif op == "min" and all(inside):
        for arg in args:
            yield from _thresholds(heap, arg, least)
    elif op == "+" and inside.count(True) == 1:
        yield from _thresholds(heap, args[inside[1]], least - args[inside[0]])
    elif op == "-" and inside == [True, False]:
        yield from _thresholds(heap, args[0], least + args[1])
    elif op == "//" and args[1].op == "int" and args[1].value > 0:
        yield from _thresholds(heap, args[0], least * args[1])
    elif op == "isqrt" and args[0] == var(heap):
        yield if_(least > 0, least * least, 0)
    elif op == "bit_length" and args[0] == var(heap):
        yield if_(least > 0, 2 ** (least - 1), 0)
    else:
        raise Unsupported(f"{term} does not plainly grow with the heap")


def _comparisons(condition: Term) -> Iterator[Term]:
    """The conjuncts, with `x <= min(a, b)` as two."""
    for part in conjuncts(condition):
        if part.op in ("<", "<=", ">", ">="):
            small, large = part.args if part.op in ("<", "<=") else part.args[::-1]
            small = small + 1 if part.op in ("<", ">") else small
            pieces = [large]
            while pieces:
                piece = pieces.pop()
                if piece.op == "min":
                    pieces += piece.args
                else:
                    yield Term("<=", (const(small), piece))
        else:
            yield part


def _heap_coefficient(heap: str, term: Term) -> int:
    """c where term = c * heap + a term without the heap."""
    if heap not in variables(term):
        return 0
    if term.op == "var":
        return 1
    if term.op not in ("+", "-"):
        raise Unsupported(f"{term} is not the heap less an amount")
    left, right = (_heap_coefficient(heap, arg) for arg in term.args)
    return left + right if term.op == "+" else left - right


class ListedTakes:
    """The takes of one move. `endless` is false only if they are finitely many."""

    def __init__(self, heap: str, guard: Term, loop: Loop, part: Term) -> None:
        if _heap_coefficient(heap, part) != 1 or loop.low.op != "int":
            raise Unsupported(f"{part} is not the heap less an amount")
        step = var(loop.name)
        take = -rewritten(part, var(heap), ZERO)
        filters: list[Term] = []
        thresholds: list[Term] = []
        self._ends: list[Term] = []  # upper bounds of the loop; none falls as the heap grows
        for condition in _comparisons(and_(guard, step <= loop.high, loop.guard)):
            if heap not in variables(condition):
                filters.append(condition)
            elif condition.op == "<=" and heap not in variables(condition.args[0]):
                thresholds += _thresholds(heap, condition.args[1], condition.args[0])
            else:
                raise Unsupported(f"{condition} is not a least size of the heap")
            if condition.op == "<=" and condition.args[0] == step:
                if loop.name not in variables(condition.args[1]):
                    self._ends.append(condition.args[1])
        threshold = ZERO
        for each in thresholds:
            threshold = Term("max", (threshold, each))
        self._heap = heap
        self._low = loop.low.value
        self._allowed, self._threshold, self._take = (
            function(term, [loop.name]) for term in (and_(*filters), threshold, take)
        )
        self.endless = all(end.op != "int" for end in self._ends)
        self.name = f"{take} for {loop.name} from {self._low} if {and_(*filters)} from {threshold}"

    def up_to(self, largest_heap: int) -> tuple[list[int], list[int]]:
        """The takes that leave no heap, and one, in heaps up to this size; all, if not endless."""
        ends = [end for end in self._ends if self.endless or end.op == "int"]
        last = min(evaluate(end, {self._heap: largest_heap}) for end in ends)
        if last - self._low > _MAX_STEPS:
            raise Unsupported("a loop is too long to list")
        none, one = [], []
        try:
            for step in filter(self._allowed, range(self._low, last + 1)):
                threshold = self._threshold(step)
                if self.endless and threshold > largest_heap:
                    continue
                take = self._take(step)
                if take < 1 or threshold not in (take, take + 1):
                    raise Unsupported(f"taking {take} needs a heap of {threshold}")
                one.append(take)
                if threshold == take:
                    none.append(take)
        except (ArithmeticError, ValueError) as error:
            raise Unsupported(str(error)) from None
        return none, one

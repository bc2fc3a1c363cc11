"""Take between 1 and most(n), where most rises by at most 1 as n does, and never falls.

The values of n - most(n), ..., n are then 0..most(n) in some order. So where most rises the value
is most(n), and elsewhere it is the one that has just left the window: that of n - most(n) - 1.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..automata import layout
from ..automata.advice import Parts, as_source
from ..automata.domain import Domain
from ..automata.expansion import tidy
from ..automata.formulas import Translator
from ..automata.numeration import BINARY
from ..guarded import Unsupported, values_of
from ..law import Law
from ..lower import Program
from ..question import Question
from ..smt.solver import Solver
from ..smt.z3 import Z3, SolverFailed
from ..tables import Tables
from ..terms import (
    TRUE,
    Term,
    and_,
    conjuncts,
    eq,
    function,
    if_,
    implies,
    maximum,
    substitute,
    var,
    variables,
)
from .galloping import last_true
from .heap import Heap, never_raises, one_heap

_FEW_STRIDES = 4


def find(question: Question, tables: Tables) -> Law:
    """Raises Unsupported if the hypotheses cannot be proved."""
    domain = Domain(question, Translator(BINARY))
    corner = next(domain.small_points(1), None)
    if corner is None or any(span.is_list for span in question.spans):
        raise Unsupported("the domain is not one of numbers")
    heap = one_heap(Program(tables.search(corner).game, domain.parameters), domain)
    if len(heap.options) != 1:
        raise Unsupported("there is not just one kind of move")
    with contextlib.closing(Z3(question.deadline)) as z3:
        try:
            base, most = _establish(Solver(z3, domain.parameters), heap, domain, corner[heap.name])
        except SolverFailed as failure:
            raise Unsupported(str(failure)) from None
    n, text = heap.name, layout.expression(most)
    account = (
        f"A move takes from 1 to {text}. This bound is 0 at {n} = {base}, never "
        f"falls, and rises by at most 1 as {n} does. By induction {n} and its options hold each "
        "value from 0 to the bound once: the value is the bound where that rises, and elsewhere "
        "the one that has just gone out of reach. The proof rests on the moves as read from the "
        "rules file, and on Z3."
    )
    claim = layout.claim("grundy", domain.arguments, _body(n, most, base))
    adviser = SlidingAdviser(question.rules.position_names, heap, most, base)
    return Law(claim, "proved", account, move_to=as_source(adviser, "grundy"))


def _establish(solver: Solver, heap: Heap, domain: Domain, least: int) -> tuple[int, Term]:
    """The heap at which the window is empty, and the window's size."""
    n = var(heap.name)
    ((guard, low, high),) = heap.options
    size = tidy(high - low + 1)
    exact = if_(guard, maximum(size, 0), 0)
    plainly_slow = guard == TRUE and _rises_slowly(size, heap.name)
    others = and_(*(c for c in conjuncts(domain.condition) if heap.name not in variables(c)))
    for base in sorted({0, min(least, 1), least}):
        premise = and_(others, n >= base)
        rise = substitute(exact, {heap.name: n + 1}) - exact
        hypotheses = [
            (domain.condition, n >= base),
            (premise, implies(exact > 0, eq(high, n - 1))),
            *(
                (and_(premise, obligation.scope.condition), obligation.holds)
                for obligation in heap.obligations
            ),
            (others, eq(substitute(exact, {heap.name: base}), 0)),
            (premise, TRUE if plainly_slow else and_(rise >= 0, rise <= 1)),
        ]
        if all(solver.decide(*hypothesis).proved for hypothesis in hypotheses):
            safe = guard == TRUE or never_raises(size)
            return base, size if safe and solver.decide(premise, eq(size, exact)).proved else exact
    raise Unsupported("the options are not a sliding window")


def _rises_slowly(term: Term, name: str) -> bool:
    """Whether the form alone shows that `term` rises by 0 or 1 as `name` rises by 1."""
    if term.op == "var" or name not in variables(term):
        return True
    first, last = term.args[0], term.args[-1]
    if term.op in ("min", "max", "isqrt"):
        return all(_rises_slowly(argument, name) for argument in term.args)
    by_constant = last.op == "int" and (
        term.op in ("+", "-") or (term.op == "//" and last.value > 0)
    )
    return by_constant and _rises_slowly(first, name)


def _body(n: str, most: Term, base: int) -> list[str]:
    if most.op == "//" and most.args[0] == var(n) and n not in variables(most.args[1]):
        divisor = most.args[1]
        rest, bound = layout.expression(var(n) % divisor), layout.expression(most)
        if divisor.op == "int" and divisor.value <= _FEW_STRIDES:
            return [f"while {rest}:", f"    {n} -= {bound} + 1", f"return {bound}"]
        stride = layout.unused("stride", variables(most))
        return [
            f"while {rest}:",
            f"    {stride} = {bound} + 1  # all the strides until {bound} changes, at once",
            f"    {n} -= max({rest} // {stride}, 1) * {stride}",
            f"return {bound}",
        ]
    helper = layout.unused("most", [n, *variables(most)])
    return [
        f"def {helper}({n}):",
        f"    return {layout.expression(most)}",
        "",
        f"while {n} > {base} and {helper}({n}) == {helper}({n} - 1):",
        f"    {n} -= {helper}({n}) + 1",
        f"return {helper}({n})",
    ]


@dataclass(frozen=True)
class SlidingAdviser:
    """`most` may read the position's other numbers, and parameters."""

    names: tuple[str, ...]
    heap: Heap
    most: Term
    base: int

    def __call__(
        self, position: tuple[Any, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        known = {**parameters, **values_of(position, self.names)}
        others = {name: known[name] for name in variables(self.most) if name != self.heap.name}
        most = function(substitute(self.most, others), [self.heap.name])
        left = _option_worth(most, self.base, position[self.heap.place], value)
        return None if left is None else self.heap.leaving(position, left)


def _option_worth(most: Callable[[int], int], base: int, size: int, value: int) -> int | None:
    """The option of `size` that has `value`: follows that value up from where it first occurs."""
    if size < base or value > most(size):
        return None

    def recurrence(holder: int) -> int:
        """A later heap of the same value, as far up as the bound stays level; or else size + 1."""
        first = last_true(lambda n: n - most(n) <= holder, holder, size) + 1
        if first > size:
            return first
        bound = most(first)
        level = last_true(lambda n: most(n) == bound, first, size)
        return level - (level - first) % (bound + 1)

    holder = last_true(lambda n: most(n) < value, base, size) + 1 if value else base
    while (later := recurrence(holder)) <= size:
        holder = later
    return holder if holder < size else None

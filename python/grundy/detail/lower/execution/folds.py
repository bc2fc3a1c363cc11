"""Sums, xors, counts and extremes of lists of unknown length, as variables that name folds."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from ..edits import PLACE
from ..guarded import Loop, Unsupported
from ..terms import (
    FALSE,
    ZERO,
    Term,
    and_,
    apply,
    as_int,
    eq,
    if_,
    not_,
    or_,
    replaced,
    subterms,
    var,
    variables,
)
from .facts import Facts, as_sum, tidied
from .long_lists import entry_count, is_entire, require_order, whole_of
from .path import Path, scope_of
from .sequences import entries, integer, kind_of
from .values import ANY_ORDER, Entry, Items, Sorted, Value, Wrapped

_ACCUMULATING = {ast.Add: "+", ast.Sub: "+", ast.BitXor: "^"}


def _over_places(path: Path, op: str, loop: Loop, item: Term) -> Term:
    """The loop's fold, with each round put at the place of an item that it reads."""
    whole, counter = whole_of(path), var(loop.name)
    facts = path.facts().given(loop.low <= counter, counter <= loop.high)
    term = facts.simplified(if_(loop.guard, item, 0))
    reads = [x for x in subterms(term) if x.op == "item" and loop.name in variables(x)]
    indices = [read.args[1] for read in reads] or [counter]
    index = next((i for i in indices if facts.imply(and_(i >= 0, i < whole.length))), None)
    stride = 0 if index is None else as_sum(index)[0].get(counter, 0)
    if index is None or stride == 0:
        raise Unsupported("a fold that does not go along the list")
    first = tidied(index - stride * counter)
    gone = tidied(PLACE - first if stride > 0 else first - PLACE)
    round_ = gone // abs(stride)
    shifted = {read: whole.item(tidied(read.args[1] - index + PLACE)) for read in reads}
    aligned = abs(stride) == 1 or eq(gone % abs(stride), 0)
    active = and_(aligned, loop.low <= round_, round_ <= loop.high)
    term = if_(active, replaced(term, {**shifted, counter: round_}), 0)
    term = Facts(PLACE >= 0, PLACE < whole.length).simplified(term)
    if not {*variables(term, first)} <= {PLACE.name, *whole.steady_names}:
        raise Unsupported("a fold within a loop or a fold")
    return ZERO if term == ZERO else whole.fold(op, term)


def combined(op: str, total: Term, part: Term) -> Term:
    return part if total == ZERO else apply(op, total, part)


def fold(path: Path, op: str, found: Iterable[Entry], of: Callable[[Value], Term]) -> Term:
    """The sum or xor of `of` each item."""
    total, outer = ZERO, path.steps
    for steps, item in found:
        scope = scope_of(steps)
        if len(scope.loops) > 1 or any(x.name in whole_of(path).repeating for x in scope.loops):
            raise Unsupported("a fold over nested loops, or over a set")
        path.steps = outer + steps
        part = as_int(path.each(of, item))
        path.steps = (*outer, scope.guard)
        if scope.loops:
            part = _over_places(path, op, scope.loops[0], part)
        total = combined(op, total, if_(scope.guard, part, 0))
    path.steps = outer
    return total


def count(path: Path, value: Value, test: Callable[[Value], Term]) -> Term:
    return fold(path, "+", entries(path, value), test)


def length(path: Path, value: Value) -> Term:
    whole = whole_of(path)
    if kind_of(value) == "iterator":
        raise Unsupported("the length of an iterator")
    if kind_of(value) == "set" and is_entire(path, value) and whole.may_require_order:
        require_order(path)
        repeats = and_(PLACE >= 1, eq(whole.item(PLACE - 1), whole.item(PLACE)))
        return whole.length - whole.fold("+", as_int(repeats))
    if kind_of(value) != "set" and is_entire(path, value):
        return whole.length
    total = ZERO
    for entry in entries(path, value):
        known = None if any(step is ANY_ORDER for step in entry[0]) else entry_count(entry[0])
        total += fold(path, "+", [entry], lambda _: as_int(1)) if known is None else known
    return tidied(path.facts().simplified(total))


def is_sorted(path: Path, a: Items, b: Sorted) -> Term:
    """`a == b`, where `a` is the whole list as it stands and `b` is the same sorted."""
    whole = whole_of(path)
    ((steps, _), *_) = a.entries
    in_order = all(isinstance(step, Loop) and step.name in whole.ascending for step in steps)
    if a.kind != b.kind or not (in_order and is_entire(path, a) and is_entire(path, b)):
        raise Unsupported("comparing these lists")
    last, this = whole.item(PLACE - 1), whole.item(PLACE)
    out_of_order = last < this if b.descending else last > this
    return eq(whole.fold("+", as_int(and_(PLACE >= 1, out_of_order))), 0)


def reduced(path: Path, value: Value, first: Value = None) -> Term:
    """`reduce(xor, value, first)`; `first` is None if it is not given."""
    found = entries(path, value)
    if first is None:
        path.require(length(path, Items("list", found)) > 0, "reduce is given nothing")
    given = [item for _, item in found] + ([] if first is None else [first])
    if not all(isinstance(item, Term) and not item.is_condition for item in given):
        raise Unsupported("a xor of anything but integers")
    return combined("^", ZERO if first is None else first, fold(path, "^", found, integer))


def extreme(path: Path, name: str, value: Value, default: Value) -> Wrapped:
    """`min` or `max`, which can only be compared. `default` is None if there is none."""
    found = entries(path, value)
    size = length(path, Items("list", found))
    if default is None:
        path.require(size > 0, f"{name} is given nothing")
    return Wrapped("extreme", name, found, size, default)


def compared(path: Path, symbol: str, best: Wrapped, bound: Term) -> Term:
    """`best symbol bound`, by counting the items beyond the bound."""
    name, found, size, default = best.contents
    beyond = ">" if name == "max" else "<"

    def some(test: str) -> Term:
        passing = fold(path, "+", found, lambda item: apply(test, integer(item), bound))
        otherwise = FALSE if default is None else apply(test, integer(default), bound)
        return or_(passing > 0, and_(eq(size, 0), otherwise))

    if symbol in ("==", "!="):
        equal = and_(some(beyond + "="), not_(some(beyond)))
        return equal if symbol == "==" else not_(equal)
    if symbol[0] == beyond:
        return some(symbol)
    return not_(some(beyond if "=" in symbol else beyond + "="))


def accumulators(code: list[ast.AST]) -> dict[str, str]:
    """The names that it mentions only as in `total += x` or `total = total ^ x`, and their ops."""
    nodes = [node for root in code for node in ast.walk(root)]
    ops: dict[ast.AST, str | None] = {}
    for node in nodes:
        if isinstance(node, ast.AugAssign):
            ops[node.target] = _ACCUMULATING.get(type(node.op))
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.BinOp):
            pair = [*node.targets, node.value.left]
            if len(pair) == 2 and getattr(pair[0], "id", 0) == getattr(pair[1], "id", 1):
                ops.update(dict.fromkeys(pair, _ACCUMULATING.get(type(node.value.op))))
    uses: dict[str, set[str | None]] = {}
    for node in nodes:
        if isinstance(node, ast.Name):
            uses.setdefault(node.id, set()).add(ops.get(node))
    return {name: op for name, (op, *others) in uses.items() if op and not others}

"""Immutable integer and boolean terms that mean what they mean in Python.

Build terms with `var`, `const`, the operators (`+ - * // % ** ^ & | << >> < <= > >=`, `abs`) and
the functions here; plain ints and bools may stand for constants. `==` compares structure, so the
condition is written `eq(a, b)`. Every variable is an integer. Builders fold constants and nothing
more, so a term prints as it was written.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Union

COMPARISONS = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}  # to opposites
_CONDITIONS = frozenset({"bool", "not", "and", "or", *COMPARISONS})
_MAX_FOLDED_BITS = 1 << 16


class Term:
    """`op` applied to `args`. The leaves are "int" and "bool" (see `value`) and "var" (`name`).

    The other ops are the keys of `FUNCTIONS`, "not", "and", "or" (two or more conditions, taken
    from the left), "if" (condition, then, otherwise; always an integer) and, in the rules of
    edits.py alone, "item" (a variable that is a list, and an index).
    """

    __slots__ = ("_hash", "args", "name", "op", "size", "value")

    def __init__(self, op: str, args: tuple[Term, ...] = (), value: int = 0, name: str = ""):
        self.op = op
        self.args = args
        self.value = value
        self.name = name
        self.size: int = 1 + sum(arg.size for arg in args)  # nodes, as a tree
        self._hash = hash((op, args, value, name))

    @property
    def is_condition(self) -> bool:
        return self.op in _CONDITIONS

    @property
    def is_constant(self) -> bool:
        return self.op in ("int", "bool")

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and (self.op, self.value, self.name) == (other.op, other.value, other.name)
            and self.args == other.args
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.args, self.value, self.name)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value: compare it with TRUE, FALSE or None")

    def __repr__(self) -> str:
        return to_python(self)

    def __neg__(self) -> Term:
        return apply("neg", self)

    def __abs__(self) -> Term:
        return apply("abs", self)

    def __add__(self, other: TermLike) -> Term:
        return apply("+", self, other)

    def __radd__(self, other: int) -> Term:
        return apply("+", other, self)

    def __sub__(self, other: TermLike) -> Term:
        return apply("-", self, other)

    def __rsub__(self, other: int) -> Term:
        return apply("-", other, self)

    def __mul__(self, other: TermLike) -> Term:
        return apply("*", self, other)

    def __rmul__(self, other: int) -> Term:
        return apply("*", other, self)

    def __floordiv__(self, other: TermLike) -> Term:
        return apply("//", self, other)

    def __rfloordiv__(self, other: int) -> Term:
        return apply("//", other, self)

    def __mod__(self, other: TermLike) -> Term:
        return apply("%", self, other)

    def __rmod__(self, other: int) -> Term:
        return apply("%", other, self)

    def __pow__(self, other: TermLike) -> Term:
        return apply("**", self, other)

    def __rpow__(self, other: int) -> Term:
        return apply("**", other, self)

    def __xor__(self, other: TermLike) -> Term:
        return apply("^", self, other)

    def __and__(self, other: TermLike) -> Term:
        return apply("&", self, other)

    def __or__(self, other: TermLike) -> Term:
        return apply("|", self, other)

    def __lshift__(self, other: TermLike) -> Term:
        return apply("<<", self, other)

    def __rshift__(self, other: TermLike) -> Term:
        return apply(">>", self, other)

    def __lt__(self, other: TermLike) -> Term:
        return apply("<", self, other)

    def __le__(self, other: TermLike) -> Term:
        return apply("<=", self, other)

    def __gt__(self, other: TermLike) -> Term:
        return apply(">", self, other)

    def __ge__(self, other: TermLike) -> Term:
        return apply(">=", self, other)


TermLike = Union[Term, int]
TRUE = Term("bool", value=True)
FALSE = Term("bool", value=False)
ZERO = Term("int", value=0)
ONE = Term("int", value=1)


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError("a negative exponent gives no integer")
    return int(base**exponent)


# The ops that take integers, and their meaning. "min" and "max" take exactly two.
FUNCTIONS: Mapping[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "^": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "isqrt": math.isqrt,
    "gcd": math.gcd,
    "bit_length": int.bit_length,
    "bit_count": lambda x: bin(x).count("1"),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def var(name: str) -> Term:
    return Term("var", name=name)


def const(value: TermLike) -> Term:
    """The term for an int or a bool; a term stays as it is."""
    if isinstance(value, Term):
        return value
    if isinstance(value, bool):
        return TRUE if value else FALSE
    return Term("int", value=operator.index(value))


def as_int(term: TermLike) -> Term:
    """Python's `int(term)`."""
    term = const(term)
    if term.op == "bool":
        return ONE if term.value else ZERO
    return Term("if", (term, ONE, ZERO)) if term.is_condition else term


def as_condition(term: TermLike) -> Term:
    """Python's `bool(term)`."""
    term = const(term)
    if term.op == "if" and term.args[1:] == (ONE, ZERO):
        return term.args[0]
    return term if term.is_condition else ne(term, 0)


def apply(op: str, *args: TermLike) -> Term:
    """The term `op(*args)`, for any op but the leaves."""
    if op in _CONNECTIVES:
        return _CONNECTIVES[op](*args)
    ints = tuple(map(as_int, args))
    folded = _fold(op, ints)
    return Term(op, ints) if folded is None else folded


def _fold(op: str, args: tuple[Term, ...]) -> Term | None:
    first, last = args[0], args[-1]
    if first.op == "int" and last.op == "int":
        if op in ("**", "<<") and last.value * first.value.bit_length() > _MAX_FOLDED_BITS:
            return None
        try:
            return const(FUNCTIONS[op](*(arg.value for arg in args)))
        except (ZeroDivisionError, ValueError, OverflowError):
            return None
    if op in COMPARISONS and first == last:
        return const(op in ("==", "<=", ">="))
    if (op in ("+", "-") and last == ZERO) or (op in ("*", "//", "**") and last == ONE):
        return first
    if (op == "+" and first == ZERO) or (op == "*" and first == ONE):
        return last
    if op in ("+", "-") and last.op == "int" and last.value < 0:
        return Term("-" if op == "+" else "+", (first, const(-last.value)))
    return None


def eq(a: TermLike, b: TermLike) -> Term:
    return apply("==", a, b)


def ne(a: TermLike, b: TermLike) -> Term:
    return apply("!=", a, b)


def minimum(a: TermLike, b: TermLike) -> Term:
    return apply("min", a, b)


def maximum(a: TermLike, b: TermLike) -> Term:
    return apply("max", a, b)


def not_(condition: TermLike) -> Term:
    condition = as_condition(condition)
    if condition.op == "bool":
        return const(not condition.value)
    if condition.op in COMPARISONS:
        return Term(COMPARISONS[condition.op], condition.args)
    return condition.args[0] if condition.op == "not" else Term("not", (condition,))


def _join(op: str, conditions: Iterable[TermLike], neutral: Term) -> Term:
    kept: dict[Term, None] = {}
    for condition in map(as_condition, conditions):
        if condition.op != "bool":
            kept.update(dict.fromkeys(condition.args if condition.op == op else (condition,)))
        elif condition != neutral:
            return condition
    return Term(op, tuple(kept)) if len(kept) > 1 else next(iter(kept), neutral)


def and_(*conditions: TermLike) -> Term:
    return _join("and", conditions, TRUE)


def or_(*conditions: TermLike) -> Term:
    return _join("or", conditions, FALSE)


def implies(premise: TermLike, conclusion: TermLike) -> Term:
    return or_(not_(premise), conclusion)


def if_(condition: TermLike, then: TermLike, otherwise: TermLike) -> Term:
    """`then if condition else otherwise`: a condition when both branches are."""
    condition, then, otherwise = as_condition(condition), const(then), const(otherwise)
    if condition.op == "bool" or then == otherwise:
        return then if condition.value else otherwise
    if not (then.is_condition and otherwise.is_condition):
        return Term("if", (condition, as_int(then), as_int(otherwise)))
    if then == TRUE:
        return or_(condition, otherwise)
    if otherwise == TRUE:
        return implies(condition, then)
    return or_(and_(condition, then), and_(not_(condition), otherwise))


_CONNECTIVES: Mapping[str, Callable[..., Term]] = {"not": not_, "and": and_, "or": or_, "if": if_}


def conjuncts(condition: Term) -> tuple[Term, ...]:
    if condition.op == "and":
        return condition.args
    return () if condition == TRUE else (condition,)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, a term after its own arguments."""
    seen: set[Term] = set()
    stack = [(term, False) for term in reversed(terms)]
    while stack:
        term, expanded = stack.pop()
        if expanded:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            stack.extend((arg, False) for arg in reversed(term.args))


def variables(*terms: Term) -> list[str]:
    """The names in `terms`, in order of first appearance."""
    return [term.name for term in subterms(*terms) if term.op == "var"]


def substitute(term: Term, values: Mapping[str, TermLike]) -> Term:
    """`term` with all the named variables replaced at once, and constants folded."""
    done: dict[Term, Term] = {}
    for node in subterms(term):
        if node.op == "var" and node.name in values:
            done[node] = as_int(values[node.name])
        elif any(done[arg] != arg for arg in node.args):
            done[node] = apply(node.op, *(done[arg] for arg in node.args))
        else:
            done[node] = node
    return done[term]


def replaced(term: Term, changes: Mapping[Term, Term]) -> Term:
    """As `substitute`, for any subterms. Of two that are nested, the outer one is replaced."""
    done: dict[Term, Term] = {}
    for node in subterms(term):
        args = tuple(done[arg] for arg in node.args)
        done[node] = changes.get(node, node if args == node.args else apply(node.op, *args))
    return done[term]


def evaluate(term: Term, values: Mapping[str, int]) -> int:
    """The value (a bool for a condition). Raises what Python would. `function` is faster."""
    op, args = term.op, term.args
    if not args:
        return values[term.name] if op == "var" else term.value
    if op == "if":
        return evaluate(args[1 if evaluate(args[0], values) else 2], values)
    if op == "not":
        return not evaluate(args[0], values)
    if op in ("and", "or"):
        return (all if op == "and" else any)(evaluate(arg, values) for arg in args)
    operands: Iterable[Any] = (evaluate(arg, values) for arg in args)
    return _item(*operands) if op == "item" else FUNCTIONS[op](*operands)


def _item(items: tuple[int, ...], index: int) -> int:
    if not 0 <= index < len(items):
        raise ValueError("an index is out of range")
    return items[index]


_LEVELS = ("if", "or", "and", "not", " ".join(COMPARISONS), "|", "^", "&", "<< >>", "+ -", "* // %")
_PRECEDENCE = {op: level for level, ops in enumerate((*_LEVELS, "neg", "**")) for op in ops.split()}
_ATOM = len(_LEVELS) + 2


def to_python(term: Term, level: int = 0) -> str:
    """A Python expression; `isqrt` and `gcd` are those of `math`. Brackets it below `level`."""
    op, args = term.op, term.args
    own = _PRECEDENCE.get(op, _ATOM)
    if not args:
        text = term.name if op == "var" else repr(term.value)
        own = _PRECEDENCE["neg"] if term.value < 0 else own
    elif op == "if" and args[1:] == (ONE, ZERO):
        text, own = f"int({to_python(args[0])})", _ATOM
    elif op == "if":
        text = f"{to_python(args[1], 1)} if {to_python(args[0], 1)} else {to_python(args[2])}"
    elif op in ("and", "or"):
        text = f" {op} ".join(to_python(arg, _PRECEDENCE["not"]) for arg in args)
    elif op in ("not", "neg"):
        text = ("not " if op == "not" else "-") + to_python(args[0], _PRECEDENCE["**"])
    elif op == "bit_length":
        text = f"{to_python(args[0], _ATOM if args[0].op != 'int' else _ATOM + 1)}.bit_length()"
    elif op == "bit_count":
        text = f'bin({to_python(args[0])}).count("1")'
    elif own == _ATOM:
        text = f"{op}({', '.join(map(to_python, args))})"
    else:
        left = own + (op in COMPARISONS or op == "**")
        text = f"{to_python(args[0], left)} {op} {to_python(args[1], own + 1)}"
    return f"({text})" if own < level else text

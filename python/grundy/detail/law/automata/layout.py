"""Lays out the source of a claim."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from ..law import Claim
from ..terms import COMPARISONS, Term, to_python
from .search import OUTCOMES, WIN

_WIDTH = 88
_BITWISE = ("^", "&", "|", ">>", "<<")


def claim(kind: str, arguments: Sequence[str], body: Iterable[str]) -> Claim:
    """The function `claim_<kind>` with these lines, and the import that they need."""
    text = textwrap.indent("\n".join(body), "    ")
    header = "from math import isqrt\n\n\n" if "isqrt(" in text else ""
    source = f"{header}def claim_{kind}({', '.join(arguments)}):\n{text}\n"
    return Claim(kind, tuple(arguments), source)


def answer(kind: str, value: int) -> int | bool | str:
    """What a claim of this kind returns for a Grundy value, or for LOSS, DRAW or WIN."""
    if kind == "grundy":
        return value
    return value == WIN if kind == "wins" else OUTCOMES[value]


def expression(term: Term) -> str:
    """Python, with the brackets around bit operations that a reader of C++ expects."""
    return to_python(_readable(term))


def _readable(term: Term) -> Term:
    if not term.args:
        return term
    args: list[Term] = []
    for arg in map(_readable, term.args):
        mixed = (
            term.op in _BITWISE and arg.op != term.op and arg.op in ("+", "-", "%", "//", *_BITWISE)
        )
        if mixed or (term.op in COMPARISONS and arg.op in _BITWISE):
            args.append(Term("", (arg,)))  # prints as a call with no name
        elif term.op == arg.op and term.op in ("min", "max"):
            args += arg.args
        else:
            args.append(arg)
    return Term(term.op, tuple(args))


def literal(value: object) -> str:
    return repr(value).replace("'", '"')


def listing(before: str, items: Sequence[str], brackets: str = "()", after: str = "") -> list[str]:
    """`before(item, item, ...)after` on one line if it fits, else on as many as it takes."""
    opening, closing = brackets[0], brackets[1]
    comma = "," if len(items) == 1 and brackets == "()" else ""
    line = f"{before}{opening}{', '.join(items)}{comma}{closing}{after}"
    if len(line) <= _WIDTH:
        return [line]
    rows = ["   "]
    for item in items:
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append("   ")
        rows[-1] += f" {item},"
    return [before + opening, *rows, closing + after]


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, changed if need be so as to hide none of the variables `taken`."""
    roots = {variable.partition("[")[0] for variable in taken}
    while name in roots:
        name += "_"
    return name

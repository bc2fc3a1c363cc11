"""Terms as straight-line Python that never raises: `x // 0` is 0 and `x % 0` is x.

Induction evaluates terms away from their guards, and shares most of their subterms. A proof
leaves division by zero open, so it covers this reading too.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..guarded import Unsupported
from ..terms import COMPARISONS, Term, subterms

_TEMPLATES = {
    "//": "{0} // {1} if {1} else 0",
    "%": "{0} % {1} if {1} else {0}",
    "neg": "-{0}",
    "not": "not {0}",
    "abs": "{0} if {0} >= 0 else -{0}",
    "min": "{0} if {0} <= {1} else {1}",
    "max": "{0} if {0} >= {1} else {1}",
    "if": "{1} if {0} else {2}",
    "bit_length": "({0}).bit_length()",
    "**": "{0} ** ({1} if {1} < {most} else {most}) if {1} >= 0 else 0",
    "<<": "{0} << ({1} if {1} < {most} else {most}) if {1} >= 0 else 0",
    ">>": "{0} >> {1} if {1} >= 0 else 0",
    "isqrt": "_isqrt({0}) if {0} > 0 else 0",
}
_INFIX = ("+", "-", "*", "^", "&", "|", "and", "or", *COMPARISONS)
LARGEST_EXPONENT = 600  # a larger one counts as this, so the result is then only a hint
PRELUDE = "from math import isqrt as _isqrt\n"


def statements(terms: Sequence[Term], names: dict[Term, str]) -> list[str]:
    """Assignments that compute `terms`. `names` holds their variables, and gains each subterm."""
    lines = []
    for term in subterms(*terms):
        if term in names:
            continue
        if term.is_constant:
            names[term] = f"({term.value})" if term.value < 0 else repr(term.value)
            continue
        parts = [names[arg] for arg in term.args]
        if term.op in _INFIX:
            text = f" {term.op} ".join(parts)
        elif term.op in _TEMPLATES:
            text = _TEMPLATES[term.op].format(*parts, most=LARGEST_EXPONENT)
        else:
            raise Unsupported(f"induction cannot reason about {term}"[:120])
        names[term] = f"_{len(names)}"
        lines.append(f"{names[term]} = {text}")
    return lines


def compiled(terms: Term | Sequence[Term], variables: Sequence[str]) -> Callable[..., Any]:
    """A function of `variables` that returns the term's value, or a tuple for several terms."""
    names = {Term("var", name=name): f"_v{index}" for index, name in enumerate(variables)}
    head = f"def _function({', '.join(names.values())}):"
    if isinstance(terms, Term):
        body = [*statements([terms], names), f"return {names[terms]}"]
    else:
        body = [*statements(terms, names), f"return ({''.join(names[t] + ', ' for t in terms)})"]
    namespace: dict[str, Any] = {}
    exec(PRELUDE + "\n ".join([head, *body]), namespace)
    function: Callable[..., Any] = namespace["_function"]
    return function

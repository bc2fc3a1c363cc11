"""A proof by induction, told in plain sentences."""

from __future__ import annotations

from collections.abc import Mapping

from ..terms import FALSE, Term, conjuncts, linear, variables
from .claims import Whole
from .progress import Progress
from .rank import Quantity, describe
from .region import Region
from .values import GrundyValues, Node, Outcomes
from .witnesses import Witness

_LONGEST_LIST_OF_MOVES = 240


def _bounds(condition: Term) -> str:
    """The conjuncts, less each linear bound that a tighter one of the same shape implies."""
    tightest: dict[object, tuple[int, Term]] = {}
    for part in conjuncts(condition):
        form = linear(part.args[0] - part.args[1]) if part.op == "<=" else None
        key, slack = (part, 0) if form is None else (frozenset(form[0].items()), form[1])
        if key not in tightest or slack > tightest[key][0]:
            tightest[key] = slack, part
    parts = [part for _, part in tightest.values()]
    flipped = (
        p.args[1] >= p.args[0] if p.op == "<=" and not variables(p.args[0]) else p for p in parts
    )
    return ", ".join(map(str, flipped))


def _region(region: Region) -> str:
    texts = {form: _bounds(inside) for form, inside in region.items() if inside != FALSE}
    if len(set(texts.values())) == 1:
        text = next(iter(texts.values()))
        return f"all positions with {text}; no move leaves these" if text else "all positions"
    cases = "; ".join(f"{form} with {text or 'any values'}" for form, text in texts.items())
    return f"the positions {cases}. No move leaves these"


def _moves(witnesses: Mapping[Node, list[Witness]]) -> str:
    chosen = (w.binding for found in witnesses.values() for w in found if w.chosen)
    texts = dict.fromkeys(", ".join(f"{name} = {term}" for name, term in b.items()) for b in chosen)
    text = " or ".join(texts).replace("value'", "value")
    if not text or len(text) > _LONGEST_LIST_OF_MOVES:
        return ""
    return f" (where a loop chooses the move: {text})"


def account(
    region: Region,
    whole: Whole,
    witnesses: Mapping[Node, list[Witness]],
    rank: list[Quantity] | None,
    progress: Progress | None,
    direct: bool,
) -> str:
    values, moves = whole.values, _moves(witnesses)
    if isinstance(values, GrundyValues):
        step = f"No move keeps the Grundy value, and every smaller value can be reached{moves}."
    elif isinstance(values, Outcomes):
        step = f"Every move from a loss hands over a win, and from a win some move hands over a loss{moves}."
        if whole.kind == "outcome":
            step += " From a draw no move wins, and some move keeps the draw."
    else:
        step = f"No move scores more than the law says, and some move scores as much{moves}."
    if rank is None:
        ending = f"Play may be endless, but a win is not put off for ever: {progress}."
    elif rank:
        ending = f"Play ends, as every move lowers {describe(rank)}, which is bounded below."
    else:
        ending = "No move leads to a further position."
    lifted = "" if direct else " The claim about the start follows from this law of all positions."
    return (
        f"Proved by induction over {_region(region)}. {step} {ending}{lifted} "
        "Z3 verified each step for all integers."
    )

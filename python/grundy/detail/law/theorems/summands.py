"""What laws of hidden sums share: the law of a summand, as text and as a source of moves."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Optional

from ..automata.advice import Parts
from ..law import Claim, Law
from ..question import Question

Finder = Callable[[Question], Optional[Law]]
"""Looks for a law of Grundy values."""


class Summand(NamedTuple):
    """A game whose position has `names`, with its proved law."""

    names: tuple[str, ...]
    claim: Claim
    move_to: str | None


def proved_law(question: Question, find_grundy: Finder) -> Law | None:
    law = find_grundy(question)
    return law if law is not None and law.proved and law.claim.kind == "grundy" else None


def as_expression(claim: Claim, helper: str) -> tuple[str, str]:
    """Definitions, and an expression in the claim's arguments. A long claim becomes `helper`."""
    function = ast.parse(claim.source).body[-1]
    assert isinstance(function, ast.FunctionDef)
    before, _, own = claim.source.rpartition(f"def {claim.function}(")
    value = own.strip().partition("\n    return ")[2]
    if len(function.body) == 1 and value and "\n" not in value and claim.function not in value:
        return before, value
    definitions = claim.source.replace(claim.function, helper).rstrip() + "\n\n\n"
    return definitions, f"{helper}({', '.join(claim.arguments)})"


def move_in_a_sum(
    terms: Sequence[tuple[Summand, tuple[object, ...]]], value: int, parameters: Mapping[str, Any]
) -> tuple[int, Parts] | None:
    """Which term to move in, and what that leaves of it, for the whole sum to be worth `value`."""
    loaded: dict[Summand, dict[str, Any]] = {}
    worths: list[int] = []
    for summand, position in terms:
        if summand not in loaded:
            loaded[summand] = {**parameters, "move_to": lambda *_: None}
            exec(f"{summand.claim.source}\n{summand.move_to or ''}", loaded[summand])
        known = dict(zip(summand.names, position))
        worths.append(loaded[summand]["claim_grundy"](*map(known.get, summand.claim.arguments)))
        value ^= worths[-1]
    # A term whose value must fall surely has the move; one whose value must rise may have it.
    for index in sorted(range(len(terms)), key=lambda i: worths[i] ^ value >= worths[i]):
        summand, position = terms[index]
        parts = loaded[summand]["move_to"](position, 0, worths[index] ^ value)
        if parts is not None:
            return index, parts
    return None

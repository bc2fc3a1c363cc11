"""Runs the text of a claim, as the rules file would."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from types import CodeType
from typing import Any

from grundy.detail.law.law import Claim
from grundy.detail.law.question import Question
from grundy.detail.law.search import Verdict


@cache
def _compiled(source: str) -> CodeType:
    code: CodeType = compile(source, "<law>", "exec")
    return code


def loaded(source: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The globals after running `source` with these parameters."""
    names = dict(parameters)
    exec(_compiled(source), names)
    return names


def claimed(claim: Claim, parameters: Mapping[str, Any], values: Mapping[str, Any]) -> Any:
    """What the claim says where its arguments have these values."""
    function = loaded(claim.source, parameters)[claim.function]
    return function(*(values[name] for name in claim.arguments))


def value_of(kind: str, verdict: Verdict) -> Any:
    """What `claim_<kind>` should return."""
    return verdict.outcome == "win" if kind == "wins" else getattr(verdict, kind)


def as_verdict(kind: str, value: Any) -> Verdict:
    if kind == "score":
        return Verdict(None, None, int(value))
    if kind == "outcome":
        return Verdict(value)
    return Verdict("win" if value else "loss", int(value) if kind == "grundy" else None)


def first_error(
    question: Question, claim: Claim, rows: Iterable[tuple[tuple[Any, ...], Verdict]]
) -> dict[str, Any] | None:
    """A searched point at which the claim is wrong or fails."""
    parameters = question.rules.parameters
    fixed = {**question.fixed, "mover": question.first}
    names = loaded(claim.source, {**parameters, **question.fixed})
    function, symbolic = names[claim.function], question.names
    varying = [name for name in symbolic if name in parameters]
    for point, verdict in rows:
        values = {**fixed, **dict(zip(symbolic, point))}
        for name in varying:
            names[name] = values[name]
        try:
            value = function(*(values[name] for name in claim.arguments))
        except Exception:
            return values
        if (bool(value) if claim.kind == "wins" else value) != value_of(claim.kind, verdict):
            return values
    return None

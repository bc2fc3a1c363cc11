"""`grundy prove`: proves or refutes each `claim_...` of a rules file over the ranges typed."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grundy.detail.rules import catalog
from grundy.detail.rules.domain import Domain
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.file import RulesFile, argument_names

from ..law import Claim, Law
from ..question import OutOfTime, asked
from ..tables import Tables
from .case import Case

_KINDS = ("grundy", "outcome", "wins", "score")
_GRAVITY = ("refuted", "checked", "proved")

# The JSON of `grundy prove`, the files of its certificate, and whether a law could help.
Result = tuple[dict[str, Any], dict[str, str], bool]


def _claims(rules: RulesFile, misere: bool) -> list[Claim]:
    claims = []
    for kind in (kind for kind in _KINDS if f"claim_{kind}" in rules.functions):
        function = rules.functions[f"claim_{kind}"]
        where = f"{rules.path}:{function.lineno}"
        if (kind == "score") != rules.scoring:
            wanted = "claim_score" if rules.scoring else "claim_wins, claim_outcome or claim_grundy"
            raise BadInput(
                f"{where}: this is {'a' if rules.scoring else 'no'} scoring game; use {wanted}"
            )
        if kind == "grundy" and (misere or rules.partizan or rules.has_result or rules.extra_turns):
            raise BadInput(
                f"{where}: only an impartial game of normal play with no result or again has Grundy "
                "values; use claim_wins or claim_outcome"
            )
        names = argument_names(function) + tuple(
            argument.arg for argument in function.args.kwonlyargs
        )
        claims.append(Claim(kind, names, ""))
    if not claims:
        kind = "score" if rules.scoring else "wins"
        raise BadInput(
            f"{rules.path} has nothing to prove. Add 'def claim_{kind}({', '.join(rules.position_names)})', "
            "or let 'grundy law' write it."
        )
    return claims


class _Trial:
    def __init__(self, rules: RulesFile, words: list[str], settings: dict[str, Any]) -> None:
        self.domain = domain = Domain(rules, words)
        blank = replace(asked(rules, settings), outcome_only=False)
        claims = _claims(rules, blank.misere or rules.parameters.get("misere") is True)
        tables = Tables(blank)
        self.cases = [
            Case(blank, domain, claim, [other for other in claims if other != claim], tables)
            for claim in claims
        ]

    def result(self) -> Result:
        reports = [case.report() for case in self.cases]
        gravest = min(reports, key=lambda report: _GRAVITY.index(report["status"]))
        files = {
            (f"{case.claim.function}-{name}" if len(reports) > 1 else name): text
            for case in self.cases
            for name, text in case.certificate.items()
        }
        several = {"claims": reports} if len(reports) > 1 else {}
        return (
            {"status": "", **gravest, "domain": self.domain.typed, **several},
            files,
            any(case.wants_law for case in self.cases),
        )


_trials: list[_Trial] = []


def begin(name: str, words: list[str], settings: dict[str, Any], wants_certificate: bool) -> Result:
    _trials[:] = [_Trial(catalog.load(name), words, settings)]
    for case in _trials[0].cases:
        case.decide(wants_certificate)
    return _trials[0].result()


def without_draws(name: str, words: list[str], settings: dict[str, Any]) -> dict[str, Any]:
    """The JSON for a stronger claim than the file's `claim_wins`: whoever does not win loses."""
    rules = catalog.load(name)
    given = rules.functions["claim_wins"].args
    names = argument_names(rules.functions["claim_wins"])
    by_name = [argument.arg for argument in given.kwonlyargs]
    call = ", ".join([*names, *(f"{each}={each}" for each in by_name)])
    claim = (
        f"def claim_outcome({', '.join([*names, *by_name])}):\n"
        f"    return 'win' if claim_wins({call}) else 'loss'\n"
    )
    trial = _Trial(RulesFile(rules.path, f"{rules.text}\n\n{claim}"), words, settings)
    (case,) = (case for case in trial.cases if case.claim.kind == "outcome")
    case.decide(wants_certificate=False)
    return case.report()


def finish(found: Mapping[str, Any], certificate: dict[str, str]) -> Result:
    """Goes on after `begin`, given the JSON of `grundy law` for the same ranges, or nothing."""
    (trial,) = _trials
    usable = found.get("status") == "proved" and found["domain"] == trial.domain.typed
    for source in (found[key] for key in ("python_grundy", "python") if usable and key in found):
        function = ast.parse(source).body[-1]
        assert isinstance(function, ast.FunctionDef)
        claim = Claim(function.name.removeprefix("claim_"), argument_names(function), source)
        for case in trial.cases:
            with contextlib.suppress(OutOfTime):
                case.use_law(Law(claim, "proved", found["account"], certificate=certificate))
    for case in trial.cases:
        case.finish()
    return trial.result()

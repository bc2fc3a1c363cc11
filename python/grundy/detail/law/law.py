"""A law and its standing, as plain data that can be cached and reported."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from grundy.detail.law.question import Span


@dataclass(frozen=True)
class Claim:
    """Source text that defines `claim_<kind>(<arguments>)`, and any helpers that it needs.

    The text is plain integer Python, fit to be pasted into the rules file: parameters are read
    as globals, and any import is part of the text. `arguments` are names of the position or of
    `start`, and perhaps "mover".
    """

    kind: str  # "wins", "outcome", "grundy" or "score"
    arguments: tuple[str, ...]
    source: str

    @property
    def function(self) -> str:
        return f"claim_{self.kind}"


@dataclass(frozen=True)
class Conjecture:
    """A claim about the question's start positions, with what an induction may need besides.

    Where play leaves the positions that `claim` speaks of (an argument of `moves` has a default,
    or there is a `start`), `whole` is a claim over every argument of `moves`, or None if none was
    found. `region` bounds those arguments, in terms of the parameters, as seen in the tables.
    Both are hints: a proof must establish whatever it uses.
    """

    claim: Claim
    whole: Claim | None = None
    region: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Periodicity:
    """value(n + period) = value(n) + saltus for every n >= preperiod; each is the least."""

    period: int
    preperiod: int
    saltus: int = 0


@dataclass(frozen=True)
class Law:
    """A claim that holds on the whole domain of the question ("proved"), or wherever it was
    compared with a search ("checked")."""

    claim: Claim
    status: str
    #: Plain sentences: how it was proved and what that relies on, or why it was not proved.
    account: str
    #: For each symbolic name, the largest value that was searched.
    checked_up_to: Mapping[str, int] = field(default_factory=dict)
    periodicity: Periodicity | None = None
    #: A claim over every argument of `moves`, of the same standing as `claim` on each position
    #: that play can reach from the domain. It evaluates moves. None if `claim` itself does that, or
    #: if there is no such claim; set `closed` to tell which.
    whole: Claim | None = None
    #: Whether `whole`, or else `claim`, covers every position that play can reach.
    closed: bool = False
    #: File names and texts for --certificate.
    certificate: Mapping[str, str] = field(default_factory=dict)
    #: Source of `def move_to(position, player, value)`, which returns the parts after a legal move
    #: to that Grundy value, or None if there is none. Under a law of outcomes `value` is ignored:
    #: the move wins, or else draws. It covers every position that play can reach, and its answer
    #: needs no check. Parameters are read as globals.
    move_to: str | None = None

    @property
    def proved(self) -> bool:
        return self.status == "proved"

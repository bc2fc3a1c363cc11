"""What a law is asked about: a rules file, and which values its names may take."""

from __future__ import annotations

import ast
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any

from grundy.detail.rules import domain as typed
from grundy.detail.rules.errors import Unknown, shortened

if TYPE_CHECKING:
    from grundy.detail.rules.file import RulesFile


@cache
def _compiled(end: str) -> CodeType:
    code: CodeType = compile(end, "<range>", "eval")
    return code


@dataclass(frozen=True)
class Span:
    """The integers low..high that a name ranges over, both ends included.

    An end is Python source in the names before this one ("1", "L", "2 * k + 1"), or None for no
    end. With `is_list` the name is a list and the ends bound each item; it has `length` items,
    or any number if that is None.
    """

    name: str
    low: str | None = None
    high: str | None = None
    is_list: bool = False
    length: int | None = None

    def ends(self, values: Mapping[str, Any]) -> tuple[int | None, int | None]:
        """Both ends, given the values of the earlier names."""
        low, high = (
            None if end is None else int(eval(_compiled(end), {}, values))
            for end in (self.low, self.high)
        )
        return low, high

    def admits(self, values: Mapping[str, Any]) -> bool:
        """Whether `values[self.name]` lies in this span."""
        value = values[self.name]
        if self.is_list != isinstance(value, (tuple, list, frozenset)):
            return False
        items = value if self.is_list else (value,)
        low, high = self.ends(values)
        return self.length in (None, len(items)) and all(
            type(item) is int and (low is None or low <= item) and (high is None or item <= high)
            for item in items
        )

    def __str__(self) -> str:
        text = f"{self.low or ''}..{self.high or ''}"
        return f"[{text}]" if self.is_list else text


def _source(end: typed.End) -> str:
    return ast.unparse(end.tree) if end.names else str(end.at({}))


@dataclass(frozen=True)
class Question:
    """A game and a domain.

    Each name in `spans` or `fixed` is a parameter, an argument of `start` or an argument of
    `moves`, as on the command line; any other name keeps the file's default. If they are
    arguments of `moves`, `start` is skipped. Points that the file's `valid` rejects are outside.
    """

    rules: RulesFile
    spans: tuple[Span, ...]
    fixed: Mapping[str, Any] = field(default_factory=dict)
    misere: bool = False  # by the option; `Game.misere` adds the file's own setting
    first: str = "left"
    outcome_only: bool = False  # a law of outcomes is wanted even where Grundy values exist
    deadline: float = float("inf")  # on time.monotonic(); only a stop, never a budget

    @staticmethod
    def from_domain(rules: RulesFile, domain: typed.Domain, **settings: Any) -> Question:
        """The question that a command line asks. Raises Unknown for words and nested lists."""
        spans = []
        for name, whole in domain.fields.items():
            item = whole.item if isinstance(whole, typed.ListOf) else whole
            if isinstance(item, typed.Span):
                high = _source(item.high) if item.high else None
                spans.append(Span(name, _source(item.low), high, item is not whole))
            elif not isinstance(item, typed.Fixed):
                own = " ".join(f"{each}=1.." for each in rules.position_names)
                of_start = name not in rules.position_names and name in rules.start_names
                raise Unknown(
                    f"{name}={domain.typed[name]}: laws range over integers and lists of integers"
                    + f"; if one position is made of those, ask about it instead: {own}" * of_start
                )
        return Question(rules, tuple(spans), domain.fixed(), **settings)

    @property
    def names(self) -> tuple[str, ...]:
        """The symbolic names, in the order given."""
        return tuple(span.name for span in self.spans)

    @property
    def start_sets_state(self) -> bool:
        """Then a position's moves depend on its start, which proofs do not allow for."""
        return self.rules.start_sets_state and self.rules.uses_start({*self.names, *self.fixed})

    def admits(self, values: Mapping[str, Any]) -> bool:
        """Whether a point, given by its symbolic names, lies in every span."""
        known = {**self.fixed, **values}
        return all(span.admits(known) for span in self.spans)

    def describe(self) -> str:
        """The domain as it could be typed."""
        words = [f"{span.name}={span}" for span in self.spans]
        words += [f"{name}={shortened(repr(value), 60)}" for name, value in self.fixed.items()]
        lists = [span for span in self.spans if span.length is not None]
        return ", ".join([" ".join(words), *(f"{s.name} of length {s.length}" for s in lists)])

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def check_deadline(self) -> None:
        if self.seconds_left() <= 0:
            raise OutOfTime


class Effort(IntEnum):
    """Which strategies are tried: periods alone; all that are quick; the slow guesses too; and
    those for Grundy values as well, even where outcomes would do."""

    PERIODS = 0
    QUICK = 1
    THOROUGH = 2
    EXHAUSTIVE = 3


def asked(rules: RulesFile, settings: dict[str, Any]) -> Question:
    """A question with the command's settings, and as yet no domain."""
    seconds = float("inf") if settings["seconds"] is None else settings["seconds"]
    return Question(
        rules,
        (),
        misere=settings["misere"],
        first=settings["first"],
        outcome_only=settings["outcome_only"],
        deadline=settings.setdefault("began", time.monotonic()) + seconds,
    )


class OutOfTime(Exception):
    """The question's deadline has passed. The driver catches it and reports what it has."""

"""The points of a table, as runs along its last range, for src/analysis/sweep.cpp."""

from __future__ import annotations

from itertools import islice

from grundy.detail.rules import catalog, session
from grundy.detail.rules.domain import Domain, Fixed, Span
from grundy.detail.rules.errors import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from grundy.detail.rules.positions import Position

    # The values of the ranges before the last, then the last one's first value and length.
    Run = tuple[tuple[int, ...], int, int]

MOST_POINTS_IN_A_RUN = 1 << 40

_runs: list[Iterator[Run]] = []


def _spans(domain: Domain) -> list[tuple[str, Span]]:
    spans = []
    for name, field in domain.fields.items():
        if isinstance(field, Span) and field.high is not None:
            spans.append((name, field))
        elif not isinstance(field, Fixed):
            raise BadInput(
                f"{name}={domain.typed[name]} has no end; a table needs a range such as 0..20"
            )
    if not spans:
        raise BadInput("a table needs a range, such as n=0..20")
    return spans


def _ends(span: Span, values: dict[str, Any]) -> tuple[int, int]:
    assert span.high is not None
    return span.low.at(values), span.high.at(values)


def _each_run(
    spans: list[tuple[str, Span]], values: dict[str, Any], at: tuple[int, ...]
) -> Iterator[Run]:
    name, span = spans[len(at)]
    low, high = _ends(span, values)
    if high - low >= MOST_POINTS_IN_A_RUN:
        raise BadInput(f"the range of '{name}' has more than 2^40 values")
    if len(at) + 1 < len(spans):
        for value in range(low, high + 1):
            yield from _each_run(spans, {**values, name: value}, (*at, value))
    elif low <= high:
        yield at, low, high - low + 1


def begin(name: str, words: list[str]) -> dict[str, Any]:
    """Reads the ranges. `first` and `last` take each range's low and high end in turn."""
    file = catalog.load(name)
    domain = Domain(file, words)
    spans = _spans(domain)
    first, last = domain.fixed(), domain.fixed()
    for each, span in spans:
        first[each], last[each] = _ends(span, first)[0], _ends(span, last)[1]
        if span.high and not span.low.names | span.high.names and first[each] > last[each]:
            raise BadInput(f"the range {each}={domain.typed[each]} is empty")
    _runs[:] = [_each_run(spans, domain.fixed(), ())]
    return {
        "ranged": [each for each, _ in spans],
        "first": {each: first[each] for each in domain.fields},
        "last": {each: last[each] for each in domain.fields},
        "plain": not file.uses_start(domain.fields) and "valid" not in file.functions,
    }


def more_runs(most: int) -> list[Run]:
    return list(islice(_runs[0], most))


def valid_start(handle: int, values: dict[str, Any]) -> tuple[Position, ...] | None:
    """The first position's parts; None if `valid` rejects the values."""
    return session.start(handle, values) if session.valid(handle, values) else None

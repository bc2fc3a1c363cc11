"""The box of positions that play reaches from a domain, as far as the searches show it."""

from __future__ import annotations

from grundy.detail.law.guess.evidence import FIT, Point, Table
from grundy.detail.law.guess.sampler import Sampler
from grundy.detail.law.guess.term_enumerator import POLYNOMIAL, TermEnumerator, leaves
from grundy.detail.law.question import Span


def reached_region(sampler: Sampler) -> tuple[Span, ...] | None:
    """A span for each argument of `moves`, or None unless they are all integers."""
    tables = sampler.tables
    question = tables.question
    parameters = [name for name in question.names if name in question.rules.parameters]
    places = [question.names.index(name) for name in parameters]
    settings = dict.fromkeys(tuple(point[i] for i in places) for point in sampler.level(FIT))
    columns: dict[Point, list[tuple[int, ...]]] = {}
    for setting in list(settings)[:80]:
        search = tables.search(dict(zip(parameters, setting)))
        positions = [position for position, _, _ in search.reached()]
        if any(type(value) is not int for position in positions for value in position):
            return None
        if positions:
            columns[setting] = list(zip(*positions))
    if not columns or any(span.is_list for span in question.spans if span.name in parameters):
        return None
    spans = []
    for place, name in enumerate(question.rules.position_names):
        least = {setting: min(each[place]) for setting, each in columns.items()}
        greatest = {setting: max(each[place]) for setting, each in columns.items()}
        low = str(min(least.values())) if min(least.values()) >= -2 else None
        high = None if name in question.names else _bound(Table(parameters, greatest))
        spans.append(Span(name, low or _bound(Table(parameters, least)), high))
    return tuple(spans)


def _bound(extremes: Table) -> str | None:
    """A small constant or a small term in the parameters that equals every extreme."""
    if len(set(extremes.values)) == 1:
        return str(extremes.values[0]) if abs(extremes.values[0]) <= 16 else None
    for column, term in TermEnumerator(extremes, leaves(extremes.names), POLYNOMIAL, 200).grow():
        if list(column) == extremes.values:
            return term.text
    return None

"""A box of positions that holds the starts and that no move leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Optional

from ..guarded import GuardedGame, Position, Unsupported, form_of
from ..terms import TRUE, Term, and_, var
from .arithmetic import largest
from .formulas import VALUE, Translator
from .relation import Relation

Interval = tuple[int, Optional[int]]
Box = dict[str, Interval]
Region = dict[Position, Box]
"""For each form of position that play reaches, the bounds of its variables."""

_EXACT_STEPS = 10


class Arrival(NamedTuple):
    """Play reaches `position` from each tuple of `where`."""

    where: Relation
    position: Position


def box_condition(box: Box) -> Term:
    return and_(*(_within(var(name), interval) for name, interval in box.items()))


def closed_region(
    game: GuardedGame,
    translator: Translator,
    start: Arrival,
    moves: Mapping[Position, list[Arrival]],
) -> Region:
    """Grows the starts' box until the `moves` from each form stay inside.

    Raises Unsupported if an argument can turn negative.
    """

    def arrivals(region: Region) -> Iterator[Arrival]:
        yield start
        for form, box in list(region.items()):
            inside = translator.condition(box_condition(box))
            for where, position in moves[form]:
                yield Arrival(where & inside, position)

    region: Region = {}
    steps = 0
    while _grow(game, translator, region, arrivals(region), widen=steps >= _EXACT_STEPS):
        steps += 1
    if steps <= _EXACT_STEPS:
        return region
    # Widening may have overshot. The box around what a closed box reaches is closed too.
    narrowed: Region = {}
    _grow(game, translator, narrowed, arrivals(region), widen=False)
    return narrowed


def _grow(
    game: GuardedGame,
    translator: Translator,
    region: Region,
    arrivals: Iterable[Arrival],
    widen: bool,
) -> bool:
    """Extends `region` to hold the arrivals, and tells whether it had to."""
    grew = False
    for where, position in arrivals:
        if where.is_empty():
            continue
        form = form_of(position, game.names)
        grew |= form not in region
        box = region.setdefault(form, {})
        for name, term in game.bind(position).items():
            old = box.get(name)
            if old and (where - translator.condition(_within(term, old, always=True))).is_empty():
                continue
            if not (where - translator.condition(term >= 0)).is_empty():
                raise Unsupported(f"{name} can be negative")
            new = extent(where & translator.equals(VALUE, term), VALUE)
            box[name] = _joined(old, new, widen) if old else new
            grew = True
    return grew


def extent(relation: Relation, track: str) -> Interval:
    """The least and the largest number on one track of a relation that is not empty."""
    values = relation.only(track)
    least = values.example()
    assert least is not None
    return least.get(track, 0), largest(values)


def _joined(old: Interval, new: Interval, widen: bool) -> Interval:
    low = min(old[0], new[0])
    high = None if old[1] is None or new[1] is None else max(old[1], new[1])
    if low < old[0]:
        low = min(low, _EXACT_STEPS // 2)  # a bound that falls is likely to fall all the way
    return low, None if widen and high != old[1] else high


def _within(term: Term, interval: Interval, always: bool = False) -> Term:
    """`always` keeps the bound of 0, which a variable meets anyway."""
    low, high = interval
    return and_(term >= low if low or always else TRUE, TRUE if high is None else term <= high)

"""Chooses the points of a domain to search, within a budget of work for each level."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import Any, NamedTuple

from grundy.detail.law.evaluation import value_of
from grundy.detail.law.guess.evidence import FIT, Evidence, Point, Rows
from grundy.detail.law.guess.items import item_values
from grundy.detail.law.question import Span
from grundy.detail.law.tables import Search, Tables, TooLarge, Verdict
from grundy.detail.rules.errors import BadInput


class _Budget(NamedTuple):
    work: int
    rows: int


# By level. A setting is one choice of the parameters.
_ONE_LINE = (_Budget(70_000, 400), _Budget(600_000, 2_400), _Budget(1_500_000, 4_000))
_ONE_SETTING = (_Budget(120_000, 2_500), _Budget(600_000, 10_000), _Budget(1_500_000, 25_000))
_SETTINGS = (_Budget(300_000, 24_000), _Budget(500_000, 24_000), _Budget(1_200_000, 50_000))
_ROWS_PER_SETTING = (500, 1_200, 4_000)
_GRID_SIDE = {1: 30, 2: 7, 3: 4, 4: 3}
_RANDOM_SETTINGS = 16
_REACH = (2, 4, 9)  # of random settings, in sides of the grid
_LIST_WEIGHT = (250, 2_000, 8_000)
_SETUP_WORK = 40  # running the module for a new setting


def _nearest(low: int | None, high: int | None, count: int) -> list[int] | range:
    """The first `count` integers of a range, from its finite end or else from zero."""
    if low is not None:
        return range(low, low + count if high is None else min(low + count, high + 1))
    if high is not None:
        return range(high, high - count, -1)
    return [(i + 1) // 2 * (1 if i % 2 else -1) for i in range(count)]


class Sampler:
    """The same question always gets the same points."""

    def __init__(self, tables: Tables) -> None:
        question = tables.question
        self.tables = tables
        self._spans = question.spans
        self._names = question.names
        self._parameters = [name for name in self._names if name in question.rules.parameters]
        scalars = [s.name for s in self._spans if s.name in self._parameters and not s.is_list]
        self._outer = scalars if len(scalars) < len(self._names) else []
        self._has_list = any(span.is_list for span in self._spans)
        self._levels: list[dict[Point, Verdict]] = []
        self._seen: set[Point] = set()
        self._random = random.Random(1)
        self._work = 0
        self._setting: tuple[Any, Search, list[Any] | None] | None = None
        self._parameter_places = [self._names.index(name) for name in self._parameters]
        self._places = [
            (place, self._names.index(name))
            for place, name in enumerate(question.rules.position_names)
            if name in self._names
        ]
        self.complete = False

    def level(self, index: int) -> dict[Point, Verdict]:
        while len(self._levels) <= index:
            self._levels.append({} if self.complete else self._sample(len(self._levels)))
        return self._levels[index]

    def searched(self) -> Iterator[tuple[Point, Verdict]]:
        for rows in self._levels:
            yield from rows.items()

    def evidence(self, kind: str) -> Evidence:
        """The rows as values of `claim_<kind>`."""
        evidence = Evidence(
            self._spans,
            self._parameters,
            lambda i: {point: value_of(kind, verdict) for point, verdict in self.level(i).items()},
            lambda: self.complete,
            self.tables.question.check_deadline,
        )
        if self._has_list and len(self._names) == 1:
            evidence.item_values = self._item_values
        return evidence

    def _item_values(self) -> Rows:
        first = self._spans[0].ends(self.tables.question.fixed)[0] or 0
        values = item_values(self.tables, {}, self._names[0], first)
        return {(first + index,): value for index, value in enumerate(values)}

    def _sample(self, level: int) -> dict[Point, Verdict]:
        rows: dict[Point, Verdict] = {}
        if level == FIT and self._search_everything(rows):
            return rows
        settings = self._settings(level)
        budget = (_ONE_LINE if len(self._names) == 1 else _ONE_SETTING)[level]
        if self._outer:
            total = _SETTINGS[level]
            share = min(total.rows // len(settings), _ROWS_PER_SETTING[level])
            budget = _Budget(total.work // len(settings), share)
        elif self._has_list:
            budget = _ONE_SETTING[level]
        for offsets in settings:
            if self._has_list:
                self._search_lists(rows, offsets, budget, level)
                self._add_reached(rows, budget.rows)
            else:
                self._search_boxes(rows, offsets, budget)
        if len(self._parameters) == len(self._names) and not self._has_list:
            self._search_far(rows, budget.work // 2)
        return rows

    def _settings(self, level: int) -> list[dict[str, int]]:
        """How far each parameter is from the start of its range: a grid first, then at random."""
        if not self._outer:
            return [{}]
        side = _GRID_SIDE.get(len(self._outer), 2)
        grid = product(range(side), repeat=len(self._outer))
        chosen = [next(grid) for _ in range(min(side ** len(self._outer), 100) * (level == FIT))]
        reach = min(max(side, 6), 10) * _REACH[level]
        for _ in range(_RANDOM_SETTINGS):
            tops = self._random.choices((1, side, reach), (1, 2, 7), k=len(self._outer))
            chosen.append(tuple(self._random.randrange(top) for top in tops))
        return [dict(zip(self._outer, offsets)) for offsets in dict.fromkeys(chosen)]

    def _box(self, extent: int, offsets: Mapping[str, int]) -> Iterator[Point]:
        """The points with these offsets, whose other names are among their first `extent` values."""
        values = dict(self.tables.question.fixed)

        def rest(point: Point) -> Iterator[Point]:
            span = self._spans[len(point)]
            offset = offsets.get(span.name)
            choices = _nearest(*span.ends(values), extent if offset is None else offset + 1)
            if offset is not None and choices:
                choices = [choices[offset % len(choices)]]
            if len(point) + 1 == len(self._spans):
                yield from [(*point, value) for value in choices]
                return
            for values[span.name] in choices:
                yield from rest((*point, values[span.name]))

        return rest(())

    def _search_everything(self, rows: dict[Point, Verdict]) -> bool:
        """Searches the whole domain if it is small."""
        most = _ONE_SETTING[-1]
        if self._has_list or any(None in (span.low, span.high) for span in self._spans):
            return False
        points = [point for point, _ in zip(self._box(most.rows, {}), range(most.rows))]
        if len(points) == most.rows or self._is_wide(points):
            return False
        end = self._work + most.work
        self.complete = all(self._search(rows, point, end - self._work) for point in points)
        if not self.complete:
            rows.clear()
            self._seen.clear()
        return self.complete

    def _is_wide(self, points: list[Point]) -> bool:
        """Whether some range has values that a box left out, for empty later ranges may hide them."""
        values = dict(self.tables.question.fixed)
        pending: list[Point] = [()]
        for span in self._spans:
            longer: list[Point] = []
            for point in pending:
                values.update(zip(self._names, point))
                low, high = span.ends(values)
                assert low is not None and high is not None
                if len(longer) + high - low >= _ONE_SETTING[-1].rows - 1:
                    return True
                longer += [(*point, value) for value in range(low, high + 1)]
            pending = longer
        return pending != points

    def _search_boxes(
        self, rows: dict[Point, Verdict], offsets: Mapping[str, int], budget: _Budget
    ) -> None:
        """Boxes that grow, so that each line of the table is unbroken from its start."""
        end, room = self._work + budget.work, budget.rows
        extent, before = 2, -1
        while extent < 100_000:
            count = 0
            for point in self._box(extent, offsets):
                count += 1
                if point not in self._seen:
                    room -= 1
                    if room < 0 or not self._search(rows, point, end - self._work):
                        return
            if count == before and (count or extent > 200):
                return
            inner = len(self._names) - len(offsets)
            extent, before = extent + 1 + extent // (1 if inner == 1 else 2 * inner), count

    def _search_far(self, rows: dict[Point, Verdict], work: int) -> None:
        """Scattered points ever farther out, for games in which each point is its own search."""
        end = self._work + work
        extent = 8
        for _ in range(300):
            offsets = {name: self._random.randrange(extent) for name in self._names}
            for point in self._box(0, offsets):
                if point not in self._seen and not self._search(rows, point, end - self._work):
                    return
            extent += 1 + extent // 25

    def _search_lists(
        self, rows: dict[Point, Verdict], offsets: Mapping[str, int], budget: _Budget, level: int
    ) -> None:
        end = self._work + budget.work
        too_large: list[tuple[int, int]] = []
        for shape in self._list_shapes(level, min(budget.rows // 4, 1_200)):
            size = len(shape), max(shape, default=0)
            if any(size[0] >= length and size[1] >= top for length, top in too_large):
                continue
            point = self._list_point(shape, offsets)
            if point is None or point in self._seen:
                continue
            try:
                if not self._search(rows, point, budget.work // 6):
                    too_large.append(size)
            except BadInput:
                if shape:  # rules need not allow for an empty list
                    raise
            if self._work > end:
                return

    def _add_reached(self, rows: dict[Point, Verdict], most: int) -> None:
        """Adds points that the last search solved on its way, if a start is just a position.

        They cost nothing, and hold the rare outcomes that random lists seldom hit.
        """
        if self._setting is None or self._setting[2] is None:
            return
        question, (setting, search, template) = self.tables.question, self._setting
        assert template is not None
        values = dict(zip(self._parameters, setting))
        own = [place for place, _ in self._places]
        by_outcome: dict[str | None, list[tuple[Point, Verdict]]] = {}
        for position, player, verdict in search.reached():
            values.update((self._names[index], position[place]) for place, index in self._places)
            point = tuple(values[name] for name in self._names)
            if (
                player == self.tables.player
                and point not in self._seen
                and all(place in own or position[place] == v for place, v in enumerate(template))
                and all(type(item) in (int, tuple) for item in point)
                and question.admits(values)
            ):
                by_outcome.setdefault(verdict.outcome, []).append((point, verdict))
        for found in by_outcome.values():
            for point, verdict in found[:: 2 * len(found) // most + 1]:
                self._seen.add(point)
                rows[point] = verdict

    def _list_shapes(self, level: int, count: int) -> list[tuple[int, ...]]:
        """Lists of offsets, the easiest first. Their weight estimates the positions below them."""
        length = next(span.length for span in self._spans if span.is_list)
        most = _LIST_WEIGHT[level]
        shapes: set[tuple[int, ...]] = set()
        if length is None:
            shapes.update([(), *((item,) for item in range(12 << level))])
        for _ in range(count):
            size = self._random.randint(2, 5 + level) if length is None else length
            items, room = [], max(most, 3**size)
            for left in range(size, 0, -1):
                top = min(int(2.5 * room ** (1 / left)), room, 12 << level)
                items.append(self._random.randrange(max(top - 1, 2)))
                room //= items[-1] + 1
            self._random.shuffle(items)
            shapes.add(tuple(items))
        return sorted(shapes, key=lambda shape: (prod(item + 2 for item in shape), shape))

    def _list_point(self, shape: tuple[int, ...], offsets: Mapping[str, int]) -> Point | None:
        values = dict(self.tables.question.fixed)
        first = next(span for span in self._spans if span.is_list)
        for span in self._spans:
            choices = _nearest(*span.ends(values), 200)
            if not choices:
                return None
            if span.is_list:
                picks = shape if span is first else self._other_list(span, len(shape))
                values[span.name] = tuple(choices[pick % len(choices)] for pick in picks)
            else:
                pick = offsets.get(span.name, self._random.randrange(8))
                values[span.name] = choices[pick % len(choices)]
        return tuple(values[name] for name in self._names)

    def _other_list(self, span: Span, length: int) -> tuple[int, ...]:
        count = length if span.length is None else span.length
        return tuple(self._random.randrange(4) for _ in range(count))

    def _search(self, rows: dict[Point, Verdict], point: Point, limit: int) -> bool:
        """Adds the point's row, unless `valid` rejects it. False if that is too much work."""
        tables = self.tables
        setting = [point[place] for place in self._parameter_places]
        if tables.question.start_sets_state:
            setting = list(point)
        if self._setting is None or self._setting[0] != setting:
            self._setting = setting, tables.search(dict(zip(self._names, point))), None
            self._work += _SETUP_WORK
        _, search, position = self._setting
        before = search.work
        try:
            if position is None:
                verdict = self._search_slowly(search, point, limit)
            else:
                for place, index in self._places:
                    position[place] = point[index]
                verdict = search.value(tuple(position), tables.player, limit)
        except TooLarge:
            return False
        finally:
            self._work += search.work - before
        self._seen.add(point)
        if verdict is not None:
            rows[point] = verdict
        return True

    def _search_slowly(self, search: Search, point: Point, limit: int) -> Verdict | None:
        """Goes through `valid` and `start`, and notes if later points can do without them."""
        question = self.tables.question
        values = dict(zip(self._names, point))
        verdict = self.tables.verdict(values, limit)
        rules = question.rules
        if "valid" not in rules.functions and not rules.uses_start({**question.fixed, **values}):
            assert self._setting is not None
            self._setting = self._setting[0], search, list(self.tables.start(values)[0])
        return verdict

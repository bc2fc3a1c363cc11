"""The tests that ranges allow: all small ones, random ones, extreme ones, and one's neighbours."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from grundy.detail.contest.formats import Case, Format, Size
from grundy.detail.rules.domain import End, Fixed, ListOf, Span, Word
from grundy.detail.rules.errors import BadInput

if TYPE_CHECKING:
    from grundy.detail.rules.domain import Field

OPEN_END = 10**6  # how far past its beginning a range without an end is tested
WORD_LENGTH = 8  # the longest word, where the format gives no length
LENGTH_OF_A_WORD = "the length of a word"  # the name under which that is picked
MAX_ITEMS = 3_000_000  # in one test

#: Picks an integer of low..high for a name; an index, for a letter.
Pick = Callable[[str, int, int], int]


class Scale(NamedTuple):
    """How far numbers, and lengths, may lie from their least values."""

    number: int
    length: int


class Empty(Exception):
    """The values chosen so far leave a range empty, or a length impossible."""


def origin(low: int, high: int) -> int:
    """The simplest value of a range."""
    return low if low > 0 else high if high < 0 else 0


def uniform(rng: Random, low: int, high: int) -> int:
    """As `randint`, in a third of the time, and with a bias below one in a thousand."""
    count = high - low + 1
    if count < 1 << 40:
        return low + int(rng.random() * count)
    return low + rng.getrandbits(count.bit_length() + 16) % count


def item_of(field: Field) -> Fixed | Span | Word:
    while isinstance(field, ListOf):
        field = field.item
    return field


def _depth(field: Field) -> int:
    return 1 + _depth(field.item) if isinstance(field, ListOf) else 0


def weight(value: Any) -> int:
    """How many numbers and letters a value or a test holds, if its rows are of one length."""
    if isinstance(value, dict):
        return sum(map(weight, value.values()))
    if isinstance(value, tuple):
        return len(value) * weight(value[0]) if value else 0
    return len(value) if isinstance(value, str) else 1


class Space:
    """`lengths` are the names that some length in the format depends on.

    `free_words` hold words for which the format gives no length; those have 1..`word_length`.
    """

    def __init__(
        self, fields: Mapping[str, Field], form: Format, word_length: int = WORD_LENGTH
    ) -> None:
        self.fields = dict(fields)
        self.sizes = {name: field.sizes for name, field in form.fields.items() if field.sizes}
        self.lengths = {n for sizes in self.sizes.values() for s in sizes for n in s.end.names}
        self.fixed = {name: f.value for name, f in fields.items() if isinstance(f, Fixed)}
        self.numbers = {name: f for name, f in fields.items() if isinstance(f, Span)}
        self.lists = {name: f for name, f in fields.items() if isinstance(f, (ListOf, Word))}
        self._words = {name for name, f in fields.items() if isinstance(item_of(f), Word)}
        self.word_length = word_length
        self.free_words = [
            name
            for name in fields
            if name in self._words and len(self.sizes.get(name, ())) == _depth(fields[name])
        ]
        self._constants: dict[Span, tuple[int, int]] = {}
        self._clipped = False

    def ends(self, span: Span, case: Case) -> tuple[int, int]:
        if span in self._constants:
            return self._constants[span]
        low = span.low.at(case)
        ends = low, span.high.at(case) if span.high else max(low, 0) + OPEN_END
        if not span.low.names and not (span.high and span.high.names):
            self._constants[span] = ends
        return ends

    def admits(self, case: Case) -> bool:
        """Whether each value lies in its range and has the length that the format gives it."""
        if self.sizes and not all(self._fits(case[n], s, case) for n, s in self.sizes.items()):
            return False
        return all(self._within(case[n], f, case) for n, f in self.fields.items())

    def level(self, scale: Scale, most: int) -> tuple[list[Case], bool] | None:
        """Every test within `scale` of the least values, and whether that is all of them.

        None if there are more than `most`.
        """
        self._clipped = False
        try:
            names = [*self.numbers, *self.lists]
            cases = list(
                itertools.islice(self._every(names, dict(self.fixed), scale, most), most + 1)
            )
        except OverflowError:
            return None
        return None if len(cases) > most else (cases, not self._clipped)

    def build(self, pick: Pick, given: Case | None = None) -> Case | None:
        """The test that `pick` chooses, around the values `given`. None if it runs into a corner."""
        case = {**self.fixed, **given} if given else dict(self.fixed)
        try:
            for name, number in self.numbers.items():  # as `_built` does, without a call each
                if name not in case:
                    low, high = self.ends(number, case)
                    if low > high:
                        return None
                    case[name] = pick(name, low, high)
            for name, field in self.lists.items():
                if name not in case:
                    case[name] = self._built(name, field, self.sizes.get(name, ()), case, pick)
        except Empty:
            return None
        return case

    def picker(self, rng: Random, scale: Scale) -> Pick:
        """Picks at random; within one test, the items of a list are of one magnitude."""
        reaches: dict[str, int] = {}

        def pick(name: str, low: int, high: int) -> int:
            reach = reaches.get(name)
            if reach is None:
                is_length = name in self.lengths or name == LENGTH_OF_A_WORD
                reach = scale.length if is_length else scale.number
                if name in self._words:
                    reach = 1 << 20
                elif reach > 8 and rng.random() < 0.5:
                    reach = min(reach, high - low)
                    if reach > 8 or name not in self.numbers:
                        reach >>= int(rng.random() * reach.bit_length())
                reaches[name] = reach
            middle = origin(low, high)
            if low < middle - reach:
                low = middle - reach
            if high > middle + reach:
                high = middle + reach
            if high - low > 1 << 29 and name in self.numbers and rng.random() < 0.15:
                round_one = (1 << rng.randrange(high.bit_length() or 1)) + rng.randint(-1, 1)
                return min(max(rng.choice((round_one, high - rng.randrange(3))), low), high)
            return uniform(rng, low, high)

        return pick

    def corners(self, given: Case | None = None) -> Iterator[Case]:
        """Tests whose names are each at an end of their range, the largest first."""
        names = [*self.numbers, *self.lists, *([LENGTH_OF_A_WORD] if self.free_words else [])]
        for lows in itertools.islice(_subsets(names), 64):
            case = self.build(partial(_end_of, lows), given)
            if case is not None:
                yield case

    def widest(self) -> Scale:
        """A scale at which `picker` reaches every end."""
        number, length = 1, self.word_length if self.free_words else 1
        for case in self.corners(dict.fromkeys(self.lists, ())):
            for name, field in self.fields.items():
                item = item_of(field)
                if isinstance(item, Span):
                    low, high = self.ends(item, case)
                    if name in self.lengths:
                        length = max(length, high - low)
                    else:
                        number = max(number, high - low)
        return Scale(number, length)

    def places(self, case: Case) -> list[tuple[str, Span | Word]]:
        """The names whose numbers or letters can change while every length stays."""
        free = ((name, item_of(f)) for name, f in self.fields.items() if name not in self.lengths)
        return [
            (name, f) for name, f in free if not isinstance(f, Fixed) and case[name] not in ((), "")
        ]

    def _every(self, names: list[str], case: Case, scale: Scale, most: int) -> Iterator[Case]:
        if not names:
            yield case
            return
        name, rest = names[0], names[1:]
        reach = scale.length if name in self.lengths else scale.number
        for value in self._values(self.fields[name], self.sizes.get(name, ()), case, reach, most):
            if rest:
                yield from self._every(rest, {**case, name: value}, scale, most)
            else:
                yield {**case, name: value}

    def _values(
        self, field: Field, sizes: tuple[Size, ...], case: Case, reach: int, most: int
    ) -> list[Any]:
        if isinstance(field, Span):
            low, high = self.ends(field, case)
            middle = origin(low, high)
            near = range(max(low, middle - reach), min(high, middle + reach) + 1)
            self._clipped |= low < near.start or high >= near.stop
            return sorted(near, key=abs) if low < 0 else list(near)
        longest = min(reach + 1, self.word_length)
        lengths = [sizes[0].end.at(case)] if sizes else range(1, longest + 1)
        self._clipped |= not sizes and longest < self.word_length
        assert not isinstance(field, Fixed)
        word = isinstance(field, Word)
        items: list[Any]
        if isinstance(field, Word):
            items = list(field.letters[: reach + 1])
            self._clipped |= len(items) < len(field.letters)
        else:
            items = self._values(field.item, sizes[1:], case, reach, most)
        found: list[Any] = []
        for length in (each for each in lengths if each >= 0):
            if length > most or len(items) ** length > most:
                raise OverflowError
            lists = itertools.product(items, repeat=length)
            found += map("".join, lists) if word else lists
        return found

    def _built(
        self, name: str, field: Field, sizes: tuple[Size, ...], case: Case, pick: Pick
    ) -> Any:
        if isinstance(field, Span):
            low, high = self.ends(field, case)
            if low > high:
                raise Empty
            return pick(name, low, high)
        lengths = [size.end.at(case) for size in sizes] or [
            pick(LENGTH_OF_A_WORD, 1, self.word_length)
        ]
        if lengths[0] < 0:
            raise Empty
        if lengths[0] * lengths[-1] ** (len(lengths) > 1) > MAX_ITEMS:
            raise BadInput(f"{name} would have more than {MAX_ITEMS:,} items; narrow its length")
        if isinstance(field, Word):
            last = len(field.letters) - 1
            return "".join([field.letters[pick(name, 0, last)] for _ in range(lengths[0])])
        assert isinstance(field, ListOf)
        item = item_of(field)
        if isinstance(item, Span) and len(lengths) <= 2 and min(lengths) > 0:
            low, high = self.ends(item, case)
            if low <= high:  # in one run, as this is where the time goes
                numbers = [pick(name, low, high) for _ in range(math.prod(lengths))]
                rows = zip(*[iter(numbers)] * lengths[-1])
                return tuple(rows if len(lengths) == 2 else numbers)
        return tuple(
            [self._built(name, field.item, sizes[1:], case, pick) for _ in range(lengths[0])]
        )

    def _fits(self, value: Any, sizes: tuple[Size, ...], case: Case) -> bool:
        if not isinstance(value, (tuple, str)) or len(value) != sizes[0].end.at(case):
            return False
        return len(sizes) == 1 or all(self._fits(item, sizes[1:], case) for item in value)

    def _within(self, value: Any, field: Field, case: Case) -> bool:
        if isinstance(field, Fixed):
            return bool(value == field.value)
        if isinstance(field, Word):
            return isinstance(value, str) and set(value) <= set(field.letters)
        if isinstance(field, Span):
            low, high = self.ends(field, case)
            return type(value) is int and low <= value and (value <= high or field.high is None)
        if not isinstance(value, tuple):
            return False
        if value and isinstance(field.item, Span) and type(value[0]) is int:
            value = min(value), max(value)
        return all(self._within(item, field.item, case) for item in value)


def _end_of(lows: tuple[str, ...], name: str, low: int, high: int) -> int:
    return low if name in lows else high


def _subsets(names: list[str]) -> Iterator[tuple[str, ...]]:
    yield ()
    yield tuple(names)
    for size in range(1, len(names)):
        yield from itertools.combinations(names, size)


def span(low: int | str, high: int | str) -> Span:
    return Span(End(str(low)), End(str(high)))

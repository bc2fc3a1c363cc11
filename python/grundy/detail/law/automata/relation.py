"""Sets of tuples of natural numbers, held as automata that read all the numbers' digits at once.

They are closed under and, or, not and "there exists", and their emptiness is decidable, so every
first-order statement about them can be decided (Büchi; Bruyère, Hansel, Michaux and Villemaire).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from .dfa import Dfa, TooLarge, explore, product, project, relabel
from .numeration import Numeration

MAX_LETTERS = 4096


@dataclass(frozen=True)
class Relation:
    """A letter holds one digit for each of `tracks`, the first track's lowest.

    Invariants: the tracks are sorted; only proper spellings are accepted; leading zeros never
    matter.
    """

    numeration: Numeration
    tracks: tuple[str, ...]
    dfa: Dfa

    @property
    def states(self) -> int:
        """The number of states, without the dead one."""
        return len(self.dfa.rows) - (self.dfa.dead_state() is not None)

    def is_empty(self) -> bool:
        return self.dfa.is_empty()

    def holds(self, values: Mapping[str, int]) -> bool:
        """Whether the tuple is in the set; never when a number is negative."""
        numbers = [values[track] for track in self.tracks]
        return min(numbers, default=0) >= 0 and self.dfa.accepts(spell(self.numeration, numbers))

    def example(self) -> dict[str, int] | None:
        """A tuple with the fewest digits; with one track, the least number."""
        word = self.dfa.shortest_word()
        return None if word is None else self._numbers(word)

    def complete(self, known: Mapping[str, int]) -> dict[str, int] | None:
        """Values of the other tracks that make a member with the natural numbers `known`."""
        numeration, rows = self.numeration, self.dfa.rows
        given = tuple(track for track in self.tracks if track in known)
        matching: dict[int, list[int]] = {}
        for letter, seen in enumerate(_reads(numeration.radix, self.tracks, given)):
            matching.setdefault(seen, []).append(letter)
        # Each state reached keeps one word that leads to it. Leading zeros add states until no
        # new one appears, as the other numbers may be the longer ones.
        words: dict[int, list[int]] = {0: []}
        pending = [0]
        for state in pending:
            for letter in matching[0]:
                if rows[state][letter] not in words:
                    words[rows[state][letter]] = [*words[state], letter]
                    pending.append(rows[state][letter])
        for seen in spell(numeration, [known[track] for track in given]):
            earlier, words = words, {}
            for state, word in earlier.items():
                for letter in matching[seen]:
                    if rows[state][letter] not in words:
                        words[rows[state][letter]] = [*word, letter]
        found = next((word for state, word in words.items() if self.dfa.accepting[state]), None)
        return None if found is None else self._numbers(found)

    def __and__(self, other: Relation) -> Relation:
        return self._combine(other, lambda a, b: a and b)

    def __or__(self, other: Relation) -> Relation:
        return self._combine(other, lambda a, b: a or b)._proper()

    def __xor__(self, other: Relation) -> Relation:
        return self._combine(other, lambda a, b: a != b)._proper()

    def __sub__(self, other: Relation) -> Relation:
        difference = self._combine(other, lambda a, b: a and not b)
        return difference if difference.tracks == self.tracks else difference._proper()

    def __invert__(self) -> Relation:
        return everything(self.numeration, self.tracks) - self

    def exists(self, *tracks: str) -> Relation:
        """The set of tuples that some values of `tracks` extend to a member."""
        kept = tuple(track for track in self.tracks if track not in tracks)
        if kept == self.tracks:
            return self
        sources: list[list[int]] = [[] for _ in letters(self.numeration.radix, len(kept))]
        for letter, seen in enumerate(_reads(self.numeration.radix, self.tracks, kept)):
            sources[seen].append(letter)
        return Relation(self.numeration, kept, project(self.dfa, sources))

    def only(self, *tracks: str) -> Relation:
        """The projection onto `tracks`."""
        relation = self
        for track in self.tracks:
            if track not in tracks:
                relation = relation.exists(track)
        return relation

    def rename(self, names: Mapping[str, str]) -> Relation:
        """Renames tracks all at once. Tracks that get the same name must hold the same number."""
        renamed = tuple(names.get(track, track) for track in self.tracks)
        tracks = tuple(sorted(set(renamed)))
        if tracks == renamed:
            return Relation(self.numeration, tracks, self.dfa)
        reads = _reads(self.numeration.radix, tracks, renamed)
        return Relation(self.numeration, tracks, relabel(self.dfa, reads))

    def _numbers(self, word: Sequence[int]) -> dict[str, int]:
        digits = letters(self.numeration.radix, len(self.tracks))
        return {
            track: self.numeration.value([digits[letter][i] for letter in word])
            for i, track in enumerate(self.tracks)
        }

    def _combine(self, other: Relation, verdict: Callable[[bool, bool], bool]) -> Relation:
        assert self.numeration == other.numeration
        radix = self.numeration.radix
        tracks = tuple(sorted({*self.tracks, *other.tracks}))
        mine, theirs = _reads(radix, tracks, self.tracks), _reads(radix, tracks, other.tracks)
        return Relation(
            self.numeration, tracks, product(self.dfa, mine, other.dfa, theirs, verdict)
        )

    def _proper(self) -> Relation:
        spellings = everything(self.numeration, self.tracks)
        return self if len(spellings.dfa.rows) == 1 else self & spellings


def from_digits(numeration: Numeration, tracks: Sequence[str], dfa: Dfa) -> Relation:
    """The relation of an automaton that reads `tracks` in the given order, which may repeat.

    Requires that leading zeros do not matter to it. Improper spellings are dropped.
    """
    assert dfa.rows[0][0] == 0
    distinct = tuple(sorted(set(tracks)))
    ordered = relabel(dfa, _reads(numeration.radix, distinct, tuple(tracks)))
    return Relation(numeration, distinct, ordered)._proper()


def everything(numeration: Numeration, tracks: Iterable[str] = ()) -> Relation:
    """All tuples."""
    ordered = tuple(sorted(set(tracks)))
    return Relation(numeration, ordered, _spellings(numeration, len(ordered)))


def nothing(numeration: Numeration) -> Relation:
    """No tuple."""
    return ~everything(numeration)


@cache
def letters(radix: int, width: int) -> tuple[tuple[int, ...], ...]:
    """The digits of each letter over `width` tracks."""
    if radix**width > MAX_LETTERS:
        raise TooLarge(f"an automaton would have to read {width} numbers at once")
    return tuple(
        tuple(letter // radix**i % radix for i in range(width)) for letter in range(radix**width)
    )


def spell(numeration: Numeration, numbers: Sequence[int]) -> list[int]:
    """The shortest word that spells the natural `numbers`, one a track."""
    length = numeration.length(max(numbers, default=0))
    word = [0] * length
    for number in reversed(numbers):
        digits = numeration.digits(number, length)
        word = [letter * numeration.radix + digit for letter, digit in zip(word, digits)]
    return word


def _reads(radix: int, tracks: tuple[str, ...], seen: tuple[str, ...]) -> tuple[int, ...]:
    """For each letter over `tracks`, the letter that it shows on the tracks `seen`."""
    return _reads_by_place(radix, len(tracks), tuple(map(tracks.index, seen)))


@lru_cache(maxsize=4096)
def _reads_by_place(radix: int, width: int, places: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        sum(digits[place] * radix**i for i, place in enumerate(places))
        for digits in letters(radix, width)
    )


@cache
def _spellings(numeration: Numeration, width: int) -> Dfa:
    alphabet = letters(numeration.radix, width)
    digits = range(numeration.radix)
    if all(numeration.may_follow(previous, digit) for previous in digits for digit in digits):
        return Dfa(((0,) * len(alphabet),), (True,))

    def successors(last: tuple[int, ...] | None) -> list[tuple[int, ...] | None]:
        return [
            letter if last is not None and all(map(numeration.may_follow, last, letter)) else None
            for letter in alphabet
        ]

    first: tuple[int, ...] | None = alphabet[0]
    return explore(first, successors, lambda last: last is not None)

"""Guesses the smallest automaton that explains a complete table of short words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .dfa import explore
from .numeration import Numeration
from .relation import Relation, from_digits, letters

MAX_LEARNED_STATES = 150

_Future = tuple[int, ...]
"""For each length 0, 1, ..., the node of the suffixes of that length that complete a prefix."""


class _Suffixes:
    """Sets of equally long words as shared trees, so that equal sets are the same node."""

    EMPTY, EMPTY_WORD = 0, 1

    def __init__(self) -> None:
        self.children: list[dict[int, int]] = [{}, {}]
        self._nodes: dict[tuple[tuple[int, int], ...], int] = {}

    def add(self, words: Iterable[int], length: int, alphabet: int) -> int:
        """The node of `words`, each written as a number in base `alphabet`."""
        level = dict.fromkeys(sorted(words), self.EMPTY_WORD)
        for _ in range(length):
            parents: dict[int, list[tuple[int, int]]] = {}
            for word, node in level.items():
                parents.setdefault(word // alphabet, []).append((word % alphabet, node))
            level = {word: self._node(tuple(edges)) for word, edges in parents.items()}
        return level.get(0, self.EMPTY)

    def _node(self, edges: tuple[tuple[int, int], ...]) -> int:
        if edges not in self._nodes:
            self._nodes[edges] = len(self.children)
            self.children.append(dict(edges))
        return self._nodes[edges]


def learn(
    numeration: Numeration, tracks: Sequence[str], members: Iterable[Sequence[int]], length: int
) -> Relation | None:
    """A relation whose tuples of at most `length` digits are exactly those among `members`.

    Two prefixes share a state when they agree on every suffix that the table has for both
    (Trakhtenbrot and Barzdin). None if that contradicts the table or needs too many states.
    """
    alphabet = len(letters(numeration.radix, len(tracks)))
    words = _words(numeration, alphabet, members, length)
    suffixes = _Suffixes()
    start = tuple(
        suffixes.add((word for word in words if word < alphabet**size), size, alphabet)
        for size in range(length + 1)
    )
    rows, futures = _merge(suffixes, start, alphabet)
    if not rows or not _explains(rows, futures, suffixes, start):
        return None
    dfa = explore(0, rows.__getitem__, lambda state: futures[state][0] == _Suffixes.EMPTY_WORD)
    return from_digits(numeration, tracks, dfa)


def _words(
    numeration: Numeration, alphabet: int, members: Iterable[Sequence[int]], length: int
) -> list[int]:
    bound = numeration.count(length)
    spread: dict[int, int] = {}
    words = []
    for member in members:
        word = 0
        for number in reversed(member):
            if number >= bound:
                break
            if number not in spread:
                digits = reversed(numeration.digits(number, length))
                spread[number] = sum(d * alphabet**place for place, d in enumerate(digits))
            word = word * numeration.radix + spread[number]
        else:
            words.append(word)
    return words


def _merge(
    suffixes: _Suffixes, start: _Future, alphabet: int
) -> tuple[list[list[int]], list[_Future]]:
    """Transitions and each state's future, breadth first; no transitions if the table runs out."""
    futures = [start, (_Suffixes.EMPTY,) * len(start)]
    # Every beginning of a state's future leads to the first state that has it; the dead one wins.
    state_of = {
        future[:size]: state
        for state, future in enumerate(futures)
        for size in range(1, len(start) + 1)
    }
    rows = []
    for future in futures:
        if len(future) == 1 or len(futures) > MAX_LEARNED_STATES:
            return [], []
        row = []
        for letter in range(alphabet):
            after = tuple(suffixes.children[node].get(letter, 0) for node in future[1:])
            if after not in state_of:
                for size in range(1, len(after) + 1):
                    state_of.setdefault(after[:size], len(futures))
                futures.append(after)
            row.append(state_of[after])
        rows.append(row)
    rows[0][0] = 0
    return rows, futures


def _explains(
    rows: list[list[int]], futures: list[_Future], suffixes: _Suffixes, start: _Future
) -> bool:
    """Whether the automaton agrees with the table on all words of the full length."""
    pairs = {(0, start[-1])}
    for _ in start[1:]:
        pairs = {
            (target, suffixes.children[node].get(letter, 0))
            for state, node in pairs
            for letter, target in enumerate(rows[state])
        }
    return all(futures[state][0] == node for state, node in pairs)

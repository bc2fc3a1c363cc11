"""Deterministic automata over the letters 0, 1, 2, ..., and the operations that combine them.

State 0 is the start. Every operation returns the minimal automaton with its states numbered in
breadth-first order, so two automata accept the same words exactly when they are equal.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import add, or_
from typing import TypeVar

MAX_STATES = 20_000
MAX_TRANSITIONS = 1_500_000

State = TypeVar("State", bound=Hashable)


class TooLarge(Exception):
    """An automaton outgrew the caps; nothing follows about the formula it stood for."""


@dataclass(frozen=True)
class Dfa:
    """`rows[state][letter]` is the next state."""

    rows: tuple[tuple[int, ...], ...]
    accepting: tuple[bool, ...]

    def accepts(self, word: Iterable[int]) -> bool:
        state = 0
        for letter in word:
            state = self.rows[state][letter]
        return self.accepting[state]

    def is_empty(self) -> bool:
        return not any(self.accepting)

    def dead_state(self) -> int | None:
        """The state from which nothing is accepted, if there is one."""
        for state, row in enumerate(self.rows):
            if not self.accepting[state] and row.count(state) == len(row):
                return state
        return None

    def shortest_word(self) -> list[int] | None:
        """The first accepted word by length, then by letters."""
        words: dict[int, list[int]] = {0: []}
        queue = deque([0])
        while queue:
            state = queue.popleft()
            if self.accepting[state]:
                return words[state]
            for letter, target in enumerate(self.rows[state]):
                if target not in words:
                    words[target] = [*words[state], letter]
                    queue.append(target)
        return None


class _Numbering(dict[State, int]):
    """Numbers states as they are first looked up."""

    def __init__(self) -> None:
        super().__init__()
        self.order: list[State] = []

    def __missing__(self, state: State) -> int:
        number = self[state] = len(self.order)
        self.order.append(state)
        return number


def explore(
    start: State, successors: Callable[[State], Iterable[State]], accepts: Callable[[State], bool]
) -> Dfa:
    """The minimal automaton of the states reachable from `start`. Raises TooLarge past the caps."""
    numbers: _Numbering[State] = _Numbering()
    number = numbers.__getitem__
    number(start)
    rows = []
    for state in numbers.order:
        rows.append(tuple(map(number, successors(state))))
        if len(numbers) > MAX_STATES or len(numbers) * len(rows[0]) > MAX_TRANSITIONS:
            raise TooLarge(f"an automaton grew past {len(numbers)} states")
    return _minimise(rows, [accepts(state) for state in numbers.order])


def _minimise(rows: Sequence[tuple[int, ...]], accepting: Sequence[bool]) -> Dfa:
    """Moore's refinement. Classes are numbered by their first state, which keeps the order."""
    columns = list(set(zip(*rows)))
    classes = [int(accepts) for accepts in accepting]
    count = 0
    while True:
        class_of = classes.__getitem__
        numbers: dict[tuple[int, ...], int] = {}
        signatures = zip(classes, *(map(class_of, column) for column in columns))
        classes = [numbers.setdefault(signature, len(numbers)) for signature in signatures]
        if len(numbers) == count:
            break
        count = len(numbers)
    first: dict[int, int] = {}
    for state, group in enumerate(classes):
        first.setdefault(group, state)
    return Dfa(
        tuple(tuple(map(classes.__getitem__, rows[state])) for state in first.values()),
        tuple(accepting[state] for state in first.values()),
    )


def relabel(dfa: Dfa, reads: Sequence[int]) -> Dfa:
    """The automaton that treats each letter i as `dfa` treats `reads[i]`."""
    return explore(0, lambda s: map(dfa.rows[s].__getitem__, reads), dfa.accepting.__getitem__)


def product(
    left: Dfa,
    left_reads: Sequence[int],
    right: Dfa,
    right_reads: Sequence[int],
    verdict: Callable[[bool, bool], bool],
) -> Dfa:
    """Runs both automata, each relabelled, and accepts by `verdict` of their answers."""
    width = len(right.rows)
    # A pair of states is one integer. Pairs that can never accept all become the pair -1.
    doomed = -len(left.rows) * width
    left_dead = None if verdict(False, True) or verdict(False, False) else left.dead_state()
    right_dead = None if verdict(True, False) or verdict(False, False) else right.dead_state()
    left_codes = [doomed if s == left_dead else s * width for s in range(len(left.rows))]
    right_codes = [doomed if s == right_dead else s for s in range(width)]
    left_rows = [[left_codes[row[i]] for i in left_reads] for row in left.rows]
    right_rows = [[right_codes[row[i]] for i in right_reads] for row in right.rows]
    nowhere = [-1] * len(left_reads)

    def successors(pair: int) -> Iterable[int]:
        if pair < 0:
            return nowhere
        pairs = map(add, left_rows[pair // width], right_rows[pair % width])
        return [target if target >= 0 else -1 for target in pairs]

    def accepts(pair: int) -> bool:
        return pair >= 0 and verdict(left.accepting[pair // width], right.accepting[pair % width])

    return explore(0, successors, accepts)


def project(dfa: Dfa, sources: Sequence[Sequence[int]]) -> Dfa:
    """The subset construction where letter i stands for any of `sources[i]`.

    A word is also accepted if it would be with more letters 0 before it: what is projected away
    may be longer than what is kept.
    """
    dead = dfa.dead_state()
    bits = [0 if state == dead else 1 << state for state in range(len(dfa.rows))]
    steps = []
    for row in dfa.rows:
        step = [0] * len(sources)
        for letters in zip(*sources):
            step = [mask | bits[row[letter]] for mask, letter in zip(step, letters)]
        steps.append(step)
    accepting = sum(bit for bit, accepts in zip(bits, dfa.accepting) if accepts)

    def successors(subset: int) -> list[int]:
        row = [0] * len(sources)
        while subset:
            state = subset.bit_length() - 1
            subset ^= 1 << state
            row = list(map(or_, row, steps[state]))
        return row

    start, padded = 0, bits[0]
    while padded != start:
        start = padded
        padded |= successors(start)[0]
    return explore(start, successors, lambda subset: bool(subset & accepting))

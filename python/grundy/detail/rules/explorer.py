"""Numbers a game's positions and expands them in batches, for the command's searches."""

from __future__ import annotations

from array import array
from itertools import islice

from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import RESULTS
from grundy.detail.rules.positions import NotAPosition
from grundy.detail.rules.repeatability import RepeatedQuestions, may_vary
from grundy.detail.wrappers import Again, Gain, Split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grundy.detail.rules.game import Game
    from grundy.detail.rules.positions import Position

# The words of an option list; see include/grundy/core/options.hpp.
COMPOUND, AGAIN, POINTS = 1 << 31, 1 << 30, 1 << 29
RESULT_FAILED = 255
POSITION_WORDS = 8  # what a position costs beyond its options
WIDE = 1 << 62
_WRAPPED = (Split, Again, Gain)

wide_numbers: list[int] = []


def narrowed(number: int) -> int:
    """`number` if it is small, else WIDE plus its index in `wide_numbers`."""
    if -WIDE < number < WIDE:
        return number
    wide_numbers.append(number)
    return WIDE + len(wide_numbers) - 1


class Explorer:
    def __init__(self, game: Game, uses_canonical: bool) -> None:
        file = game.file
        self.game = game
        self.positions: list[Position] = []
        # Keyed as `moves` yields: by the value itself where there is one argument.
        self._ids: dict[Any, int] = {}
        self._symmetric = uses_canonical and "canonical" in file.functions
        self._results = bytearray()
        self._reported = 0
        self._repeats = RepeatedQuestions(game) if may_vary(file) else None
        wraps = file.splits or file.scoring or file.extra_turns
        self._plain = not (wraps or self._symmetric or game.instances)

    def intern(self, position: Position) -> int:
        if self._symmetric:
            position = self.game.canonical(position)
        key = position[0] if self.game.arity == 1 else position
        number = self._ids.setdefault(key, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def new_results(self) -> bytes:
        """A byte for each position numbered since the last call: its index in RESULTS."""
        self._find_results()
        fresh = bytes(self._results[self._reported :])
        self._reported += len(fresh)
        return fresh

    def expand(
        self, nodes: list[int], max_moves: int, spare_words: int, goes_deeper: bool
    ) -> tuple[int, bytes, bytes, bytes]:
        """The fields of `Expanded` in src/rules/python_client.hpp. A node is 2 * id + player.

        Only the first node is surely wanted, so an error in another is not raised.
        """
        # Those who go deeper ask about starts of their own choice. A call that is cut short may
        # spoil the state that the rules keep.
        if not goes_deeper or self.game.file.keeps_state:
            return self._expand(self._options, nodes, max_moves, spare_words, goes_deeper)
        from grundy.detail.rules.runaway import RunawayGuard

        with RunawayGuard(self._options) as guard:
            return self._expand(guard.options, nodes, max_moves, spare_words, goes_deeper)

    def _expand(
        self,
        options_of: Callable[[int, int], array[int] | None],
        nodes: list[int],
        max_moves: int,
        spare_words: int,
        goes_deeper: bool,
    ) -> tuple[int, bytes, bytes, bytes]:
        listed, ends, words = array("I"), array("I"), array("I")
        turn, positions, results = int(self.game.file.partizan), self.positions, self._results
        deeper: list[int] = []
        taken = 0
        while taken < len(nodes) or deeper:
            if taken < len(nodes):
                node = nodes[taken]
                taken += 1
            else:
                node = deeper.pop()
                if self.game.file.has_result:
                    self._find_results()
                    if results[node >> 1]:
                        continue
            known = len(positions)
            try:
                options = options_of(node, max_moves)
            except BadInput:
                if not listed:
                    raise
                break
            if options is None:
                break
            if listed:
                spare_words -= len(options) + POSITION_WORDS
            listed.append(node)
            words += options
            ends.append(len(words))
            if spare_words <= 0:
                break
            if goes_deeper and len(positions) > known:
                player = node & 1 ^ turn
                deeper += range(2 * len(positions) - 2 + player, 2 * known - 1, -2)
        return taken, listed.tobytes(), ends.tobytes(), words.tobytes()

    def _find_results(self) -> None:
        if not self.game.file.has_result:
            self._results.extend(bytes(len(self.positions) - len(self._results)))
        for position in self.positions[len(self._results) :]:
            try:
                self._results.append(RESULTS.index(self.game.result(position)))
            except BadInput:
                self._results.append(RESULT_FAILED)  # an error only if the search comes here

    def _options(self, node: int, max_moves: int) -> array[int] | None:
        """Packed; None if there are more than `max_moves`."""
        game, intern, as_position = self.game, self.intern, self.game.position
        position, player = self.positions[node >> 1], node & 1
        if self._repeats:
            self._repeats.before(position, player)
        moves = None
        try:
            moves = game.yields(position, player)
            if self._plain:
                keys = list(islice(moves, max_moves + 1))
                if len(keys) > max_moves:
                    return None
                numbers = self._numbers(keys)
                if numbers is not None:
                    return numbers
                self._plain = False
                moves = game.yields(position, player)
            words = array("I")
            for count, yielded in enumerate(moves):
                if count == max_moves:
                    return None
                if type(yielded) not in _WRAPPED:
                    words.append(intern(as_position(yielded)))
                    continue
                parts, again, points = game.option(yielded)
                words.append(COMPOUND | AGAIN * again | POINTS * (points != 0) | len(parts))
                if points:
                    words.frombytes(array("q", [narrowed(points)]).tobytes())
                words.extend(map(intern, parts))
        except BaseException as error:
            game.fail_at(error, game.move_names[player], position, moves)
        return words

    def _numbers(self, keys: list[Any]) -> array[int] | None:
        """None if they must be read as they are yielded: a list may change, and an error has a line."""
        try:
            numbers: list[Any] = list(map(self._ids.get, keys))
            if None in numbers:
                intern, as_position = self.intern, self.game.position
                numbers = [
                    intern(as_position(key)) if number is None else number
                    for key, number in zip(keys, numbers)
                ]
        except (TypeError, NotAPosition):
            return None
        return array("I", numbers)

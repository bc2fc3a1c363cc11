"""Numbers a game's positions and expands them in batches, for the command's searches."""

from __future__ import annotations

from array import array

from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import RESULTS
from grundy.detail.rules.repeatability import RepeatedQuestions, may_vary
from grundy.detail.wrappers import Again, Gain, Split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grundy.detail.rules.game import Game
    from grundy.detail.rules.positions import Position

# The words of an option list; see include/grundy/core/options.hpp.
COMPOUND, AGAIN, POINTS = 1 << 31, 1 << 30, 1 << 29
RESULT_FAILED = 255
BATCH_WORDS = 1 << 16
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
    def __init__(self, game: Game) -> None:
        self.game = game
        self.positions: list[Position] = []
        self._ids: dict[Position, int] = {}
        self._symmetric = "canonical" in game.file.functions
        self._reported = 0
        self._repeats = RepeatedQuestions(game) if may_vary(game.file) else None

    def intern(self, position: Position) -> int:
        if self._symmetric:
            position = self.game.canonical(position)
        number = self._ids.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def new_results(self) -> bytes:
        """A byte for each position numbered since the last call: its index in RESULTS."""
        fresh = self.positions[self._reported :]
        codes = bytearray(len(fresh))
        if self.game.file.has_result:
            for index, position in enumerate(fresh):
                try:
                    codes[index] = RESULTS.index(self.game.result(position))
                except BadInput:
                    codes[index] = RESULT_FAILED  # an error only if the search comes here
        self._reported += len(fresh)
        return bytes(codes)

    def expand(self, nodes: list[int]) -> list[bytes | None]:
        """The options of the first few of `nodes`, each 2 * id + player.

        Only the first is surely wanted, so an error in another gives None.
        """
        lists: list[bytes | None] = [self._options(nodes[0])]
        size = len(lists[0] or b"")
        for node in nodes[1:]:
            if size > 4 * BATCH_WORDS:
                break
            try:
                words = self._options(node)
            except BadInput:
                lists.append(None)
                break
            lists.append(words)
            size += len(words)
        return lists

    def _options(self, node: int) -> bytes:
        game, intern, as_position = self.game, self.intern, self.game.position
        position, player = self.positions[node >> 1], node & 1
        if self._repeats:
            self._repeats.before(position, player)
        words = array("I")
        moves = None
        try:
            moves = game.yields(position, player)
            for yielded in moves:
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
        return words.tobytes()

"""Refuses rules whose moves from a position change from one call to the next."""

from __future__ import annotations

from grundy.detail.rules.game import Game
from grundy.detail.rules.positions import NotAPosition
from grundy.detail.rules.standard_modules import imported_modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grundy.detail.rules.file import RulesFile
    from grundy.detail.rules.positions import Position

_UNSTEADY_MODULES = frozenset(("random", "secrets", "time", "datetime", "numpy"))
_FIRST_POSITIONS = 16


def may_vary(file: RulesFile) -> bool:
    modules = (name for source in file.sources for name, _ in imported_modules(source))
    return file.keeps_state or not _UNSTEADY_MODULES.isdisjoint(modules)


class RepeatedQuestions:
    """Asks again about the first positions of a search, and then about ever fewer of the rest."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._count = 0
        self._answers: dict[tuple[Position, int], object] = {}
        self._error: BaseException | None = None

    def before(self, position: Position, player: int) -> None:
        """Call it before listing the moves of each position. Raises BadInput."""
        if self._error:
            raise self._error
        self._count += 1
        if self._count > _FIRST_POSITIONS and self._count & (self._count - 1):
            return
        first = next(iter(self._answers), (position, player))
        for asked in ((position, player), (position, player), first):
            answer = set(self._game.options(*asked)), self._game.result(asked[0])
            if self._answers.setdefault(asked, answer) != answer:
                self._refuse(*asked)

    def _refuse(self, position: Position, player: int) -> None:
        varies = NotAPosition(
            "the rules gave two different answers for one position. They must not depend on chance, "
            "or on what was asked before: put all that changes, such as whose turn it is, into "
            "the position"
        )
        try:
            self._game.fail_at(varies, self._game.move_names[player], position)
        except BaseException as error:
            self._error = error  # a search ignores errors at positions that it only looked ahead to
            raise

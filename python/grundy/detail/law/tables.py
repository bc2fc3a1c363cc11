"""Values found by search, for guessing laws and for testing them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from grundy.detail.law.question import Question
from grundy.detail.law.search import MAX_WORK, Option, Search, Verdict
from grundy.detail.law.sums import TooLarge
from grundy.detail.rules.game import Game

if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position

__all__ = ["Option", "Search", "Tables", "TooLarge", "Verdict"]

_MAX_SEARCHES = 400


class Tables:
    """The values of a question's game. In each method, `values` gives the symbolic names.

    An error in the rules raises BadInput, too much work TooLarge, and the deadline OutOfTime.
    """

    def __init__(self, question: Question, like: Tables | None = None) -> None:
        """`like` is for a question about the same game, whose searches are then shared."""
        self.question = question
        self.player = int(question.first == "right")
        self._searches: dict[str, Search] = like._searches if like else {}

    def search(self, values: Mapping[str, Any]) -> Search:
        """The solver for the parameters among `values` and the question's fixed names."""
        question = self.question
        known = {**question.fixed, **values}
        key = repr([(name, known[name]) for name in question.rules.parameters if name in known])
        if question.rules.start_sets_state and question.rules.uses_start(
            known
        ):  # then no two starts share a game
            key = repr(known)
        if key not in self._searches:
            if len(self._searches) >= _MAX_SEARCHES:
                self._searches.popitem()
            game = Game(question.rules, known, question.misere)
            self._searches[key] = Search(game, question.check_deadline)
        return self._searches[key]

    def start(self, values: Mapping[str, Any]) -> tuple[Position, ...]:
        """The parts of the first position."""
        return self.search(values).game.start({**self.question.fixed, **values})

    def verdict(self, values: Mapping[str, Any], limit: int = MAX_WORK) -> Verdict | None:
        """The value of the first position, or None if the file's `valid` rejects `values`."""
        search = self.search(values)
        known = {**self.question.fixed, **values}
        if not search.game.valid(known):
            return None
        return search.value_of_sum(search.game.start(known), self.player, limit)

"""For games that can go on for ever: why a claimed winner really gets to the end.

A rank must fall on each of the loser's moves and on the winner's chosen ones. One of the two
sides may leave the quantity as it is, which allows for passes. Draws need no rank, and neither
does a player whom `endless` names as the winner.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ..terms import FALSE, TRUE, ZERO, Term, and_, as_int, implies, or_, substitute
from .rank import Quantity, change, falls, quantities
from .samples import Samples, Step
from .setting import Setting
from .total import compiled
from .values import PLAYERS, Node, Outcomes

_POSITIONS = 300
_WIDEST_LOOP = 100


class Progress:
    def __init__(self, values: Outcomes, quantity: Quantity, winner_may_wait: bool) -> None:
        self._values, self._quantity, self._winner_may_wait = values, quantity, winner_may_wait

    def __str__(self) -> str:
        lowers, waits = ("loser", "winner") if self._winner_may_wait else ("winner", "loser")
        return f"the {lowers}'s moves lower {self._quantity.text} and the {waits}'s never raise it"

    def of_every_move(self, node: Node, step: Step) -> Term:
        here, endless = self._values.at[node], self._values.game.endless
        losing = FALSE if endless == PLAYERS[1 - node.player] else here.loss
        drawing = (
            FALSE if endless == "draw" else and_(here.draw, self._values.after(node, step).draw)
        )
        return implies(or_(losing, drawing), self._falls(node, step))

    def of_chosen_move(self, node: Node, step: Step) -> Term:
        if self._values.game.endless == PLAYERS[node.player]:
            return TRUE
        return implies(self._values.at[node].win, self._falls(node, step))

    def _falls(self, node: Node, step: Step) -> Term:
        nodes = (node, self._values.next_node(node, step))
        before, after = (as_int(self._values.at[n][not self._winner_may_wait]) for n in nodes)
        turn = (before, substitute(after, step.bindings[0]), ZERO)
        return falls([change(self._quantity, step, 0), turn])

    def fits(self, samples: Samples) -> bool:
        for node in self._values.claimed:
            steps, chosen = samples.steps[node.form][node.player], []
            for step in steps:
                holds = compiled(self.of_every_move(node, step), step.all_names)
                if not all(holds(*point) for point in step.seen):
                    return False
                good = self._values.achieves(node, step)
                chosen.append(compiled((good, self.of_chosen_move(node, step)), step.all_names))
            for position in islice(samples.positions[node.form], _POSITIONS):
                try:
                    rated = [
                        f(*p)
                        for f, s in zip(chosen, steps)
                        for p in s.points(position, _WIDEST_LOOP)
                    ]
                except OverflowError:
                    continue
                if any(good for good, _ in rated) and not any(map(all, rated)):
                    return False
        return True


def propose_progress(setting: Setting, samples: Samples, values: Outcomes) -> Iterator[Progress]:
    for quantity in quantities(setting, samples)[:120]:
        for winner_may_wait in (False, True):
            setting.question.check_deadline()
            progress = Progress(values, quantity, winner_may_wait)
            if progress.fits(samples):
                yield progress

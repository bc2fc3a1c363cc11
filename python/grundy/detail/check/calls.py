"""What src/rules/probes.cpp calls."""

from __future__ import annotations

from functools import lru_cache

from grundy.detail.check.probes import Probes, quietly
from grundy.detail.rules import session
from grundy.detail.rules.game import RESULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position


@lru_cache(1)  # the check of the answers asks for what that of the moves has just had
def probes(
    handle: int,
    starts: tuple[Position, ...],
    player: int,
    start_moves: int,
    reachable_moves: int,
    branch_steps: int,
) -> list[dict[str, object]]:
    game = session.game(handle)
    starts = tuple(session.as_started(handle, start) for start in starts)
    found = Probes(game)
    with quietly():
        found.add_starts(starts, player, start_moves)
    with quietly():
        found.add_reachable(reachable_moves)
    if branch_steps and starts:
        with quietly():
            found.add_around_branches(starts, branch_steps)
    if branch_steps and starts and not found.found:
        with quietly():
            found.add_below(starts[0], player)
            found.add_reachable(20 * reachable_moves)
    return [
        {
            "position": probe.position,
            "player": probe.player,
            "reachable": probe.reachable,
            "raises": probe.raises,
            "result": RESULTS.index(probe.result),
            "score": probe.score,
            "canonical": probe.canonical,
            "options": probe.options,
        }
        for probe in found.found.values()
    ]


def line_of(handle: int, function: str) -> int:
    return session.game(handle).file.functions[function].lineno

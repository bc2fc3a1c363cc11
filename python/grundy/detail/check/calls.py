"""What src/rules/probes.cpp calls."""

from __future__ import annotations

from grundy.detail.check.probes import Probes, quietly
from grundy.detail.rules import session
from grundy.detail.rules.game import RESULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grundy.detail.rules.positions import Position


def probes(
    handle: int,
    starts: list[Position],
    player: int,
    start_moves: int,
    reachable_moves: int,
    branch_steps: int,
) -> list[tuple[object, ...]]:
    game = session.game(handle)
    found = Probes(game)
    with quietly():
        found.add_starts(starts, player, start_moves)
    with quietly():
        found.add_reachable(reachable_moves)
    if branch_steps and starts:
        with quietly():
            found.add_around_branches(starts, branch_steps)
    return [
        (
            probe.position,
            probe.player,
            probe.reachable,
            probe.raises,
            RESULTS.index(probe.result),
            probe.score,
            probe.canonical,
            probe.options,
        )
        for probe in found.found.values()
    ]


def line_of(handle: int, function: str) -> int:
    return session.game(handle).file.functions[function].lineno

"""Stops rules that run away on one position, where no count of moves could: they yield none."""

from __future__ import annotations

import _signal as signal  # type: ignore[import]  # `signal` itself costs a millisecond
import os

from grundy.detail.rules.errors import Interrupted
from grundy.detail.rules.time_slice import mapped_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from types import FrameType

_OUR_FOLDER = os.path.dirname(__file__)
_TICK = 0.1  # of CPU time
_SPARE_SECONDS, _SECONDS_PER_MOVE = 10, 5e-6
_SPARE_BYTES, _BYTES_PER_MOVE = 256 << 20, 100


class _Stopped(Interrupted):
    """As an interruption, it passes through the rules and is not blamed on them."""


class RunawayGuard:
    """Inside its `with`, `options` gives None too for a position that takes far too much."""

    def __init__(self, options: Callable[[int, int], array[int] | None]) -> None:
        self._options = options
        self._max_moves: int | None = None  # while the rules run
        self._ticks = self._first_bytes = 0
        self._has_stopped = False

    def __enter__(self) -> RunawayGuard:
        signal.signal(signal.SIGVTALRM, self._tick)
        signal.setitimer(signal.ITIMER_VIRTUAL, _TICK, _TICK)
        return self

    def __exit__(self, *_error: object) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def options(self, node: int, max_moves: int) -> array[int] | None:
        self._ticks, self._has_stopped, self._max_moves = 0, False, max_moves
        try:
            found = self._options(node, max_moves)
        except _Stopped:
            return None
        finally:
            self._max_moves = None
        return None if self._has_stopped else found  # the rules may have caught it

    def _tick(self, _number: int, frame: FrameType) -> None:
        moves = self._max_moves
        if moves is None:
            return
        self._ticks += 1
        if self._ticks == 1:
            self._first_bytes = mapped_bytes()
        is_slow = self._ticks * _TICK > _SPARE_SECONDS + moves * _SECONDS_PER_MOVE
        is_large = mapped_bytes() - self._first_bytes > _SPARE_BYTES + moves * _BYTES_PER_MOVE
        is_ours = frame.f_code.co_filename.startswith(_OUR_FOLDER)  # its tables may be half updated
        if (is_slow or is_large) and not is_ours:
            self._has_stopped = True
            raise _Stopped

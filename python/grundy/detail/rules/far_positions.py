"""Asks the rules about positions far past any search, where a call may be too costly to finish."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from grundy.detail.rules import session
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.time_slice import time_slice

if TYPE_CHECKING:
    from grundy.detail.rules.choices import Move
    from grundy.detail.rules.positions import Position


def start(handle: int, values: dict[str, Any], seconds: float) -> tuple[Position, ...] | None:
    with time_slice(seconds):
        return session.start(handle, values)
    return None


def more_moves(handle: int, most: int, seconds: float) -> tuple[list[Move], bool]:
    """The next moves, and whether they were cut short, as by a range too long for `len`."""
    found: list[Move] = []
    with time_slice(seconds), suppress(BadInput):
        for move in islice(session.listing(handle), most):
            found.append(move)
        return found, False
    return found, True

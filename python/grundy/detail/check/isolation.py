"""Runs rules at points that nobody asked about, where they may take any time or memory.

A long call into C, such as `sum(map(sum, product(...)))`, hears no signal that Python handles. So the
calls are made in a copy of the process, which the kernel ends if one of them takes too long.
"""

from __future__ import annotations

import marshal
import os
import signal

from grundy.detail.rules.time_slice import limit_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SPARE_BYTES = 64 << 20


class Reporter:
    """The copy's way to speak to the original."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def send(self, message: Any) -> None:
        """Raises ValueError unless the message is made of Python's plain values."""
        data = marshal.dumps(message)
        while data:
            data = data[os.write(self._descriptor, data) :]

    @staticmethod
    def allow(seconds: float) -> None:
        """The copy ends after this much more CPU time; 0 lifts the limit."""
        signal.setitimer(signal.ITIMER_PROF, seconds)


def run_apart(work: Callable[[Reporter], None]) -> list[Any]:
    """What `work` sent, until it returned, raised or was ended. Nothing else of it is seen."""
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.close(reading)
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            limit_memory(_SPARE_BYTES)
            work(Reporter(writing))
        finally:
            os._exit(0)
    os.close(writing)
    messages = []
    try:
        with open(reading, "rb") as stream:
            while True:
                messages.append(marshal.load(stream))
    except (EOFError, ValueError):
        return messages
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)

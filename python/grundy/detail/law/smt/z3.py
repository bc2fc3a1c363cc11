"""Z3 as a child process that reads SMT-LIB text."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable

from ..question import OutOfTime

_END = "end-of-answer"
_PR_SET_PDEATHSIG = 1
# Z3 is stopped by its own count of work, which is the same in every run. This is for when it hangs.
_LONGEST_SILENCE = 40.0
_LONGEST_ANSWER = 1 << 22  # bytes


class SolverFailed(Exception):
    """Z3 is missing, crashed or made no sense. The message completes "not proved, as ..."."""


def _dying_with_us() -> Callable[[], object] | None:
    """What a child runs so that it ends even if this process is killed, where Linux offers that."""
    try:
        import ctypes

        prctl = ctypes.CDLL(None).prctl
    except (ImportError, AttributeError, OSError):
        return None
    return lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGKILL.value)


class Z3:
    """Starts on first use. The child dies with `close`, and on Linux with this process."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._child: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()
            with child, contextlib.suppress(OSError):
                pass

    def ask(self, commands: str) -> str:
        """What Z3 prints for these commands."""
        child = self._child or self._start()
        assert child.stdin is not None and child.stdout is not None
        pending, answer = memoryview(f'{commands}\n(echo "{_END}")\n'.encode()), b""
        hung = time.monotonic() + _LONGEST_SILENCE
        try:
            while not answer.endswith(f"{_END}\n".encode()):
                now = time.monotonic()
                if now >= self._deadline:
                    raise OutOfTime
                if now >= hung:
                    raise SolverFailed("Z3 did not answer")
                writing = [child.stdin] if pending else []
                wait = min(self._deadline, hung) - now
                readable, writable, _ = select.select([child.stdout], writing, [], wait)
                if writable:
                    pending = pending[os.write(child.stdin.fileno(), pending) :]
                if readable:
                    chunk = os.read(child.stdout.fileno(), 1 << 16)
                    if not chunk:
                        raise SolverFailed("Z3 stopped without an answer")
                    answer += chunk
                    if len(answer) > _LONGEST_ANSWER:
                        raise SolverFailed("Z3 gave an answer that makes no sense")
        except OSError:
            self.close()
            raise SolverFailed("Z3 stopped without an answer") from None
        except BaseException:
            self.close()
            raise
        text = answer.decode(errors="replace")[: -len(_END) - 1].strip()
        if "(error" in text:
            self.close()
            raise SolverFailed(f"Z3 reported {text[text.index('(error') :].splitlines()[0][:200]}")
        return text

    def _start(self) -> subprocess.Popen[bytes]:
        program = os.environ.get("GRUNDY_Z3") or "z3"
        try:
            self._child = subprocess.Popen(
                [program, "-smt2", "-in", "-memory:2048"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                preexec_fn=_dying_with_us(),
            )
        except OSError as error:
            advice = "install z3, or name it in GRUNDY_Z3"
            raise SolverFailed(f"'{program}' cannot be run ({error.strerror}); {advice}") from None
        assert self._child.stdin is not None
        os.set_blocking(self._child.stdin.fileno(), False)
        return self._child

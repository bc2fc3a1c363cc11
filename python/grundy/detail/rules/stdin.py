"""Refuses rules that read standard input. They run many times, and would find it empty."""

from __future__ import annotations

import builtins
import io
import os
import sys

from grundy.detail.rules.errors import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_NAMES = (0, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")

# Kept as well as raised, since the rules may catch what is raised.
refusals: list[str] = []


def _refuse() -> NoReturn:
    frame: Any = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") != "__rules__":
        frame = frame.f_back
    where = f"{frame.f_code.co_filename}:{frame.f_lineno}: " if frame.f_back else ""
    refusals[:] = refusals or [
        f"{where}rules cannot read standard input. Make the data a parameter, such as "
        "'takes = [1, 2]' at the top level, and give it as takes=[1,3,4] or takes=@FILE"
    ]
    raise BadInput(refusals[0])


class _Unreadable(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, _buffer: object) -> int:
        _refuse()


class _Guarded:
    """`function`, unless its first argument is standard input."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        file = arguments[0] if arguments else keywords.get("file")
        if (os.fspath(file) if isinstance(file, os.PathLike) else file) in _NAMES:
            _refuse()
        return self._function(*arguments, **keywords)


def guard() -> None:
    """Any way of reading that is not refused by name fails, as descriptor 0 cannot be read."""
    unreadable = os.open(os.devnull, os.O_WRONLY)
    os.dup2(unreadable, 0)
    os.close(unreadable)
    stdin = io.TextIOWrapper(io.BufferedReader(_Unreadable()), "utf-8")
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    for module, name in ((builtins, "open"), (io, "open"), (os, "read")):
        setattr(module, name, _Guarded(getattr(module, name)))

"""The socket to the command: each message is an 8-byte length and a value in marshal's format 2."""

from __future__ import annotations

import marshal
import os
from os import read  # before stdin.py wraps it

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DESCRIPTOR = 3


def send(message: object) -> None:
    body = marshal.dumps(message, 2)  # type: ignore[arg-type]
    rest = memoryview(len(body).to_bytes(8, "little") + body)
    while rest:
        rest = rest[os.write(DESCRIPTOR, rest) :]


def receive() -> Any:
    """The next message. Ends the process when the command has gone."""
    data = bytearray()
    size = None
    while size is None or len(data) < size:
        chunk = read(DESCRIPTOR, 1 << 16)
        if not chunk:
            os._exit(0)
        data += chunk
        if size is None and len(data) >= 8:
            size = 8 + int.from_bytes(data[:8], "little")
    return marshal.loads(memoryview(data)[8:])

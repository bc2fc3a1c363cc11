"""The errors that the command turns into a message and an exit status."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class BadInput(Exception):
    """The user must change something: exit status 2."""


class Unknown(Exception):
    """No answer could be found: exit status 3."""


class Interrupted(BaseException):
    """The command asked the worker to stop. `where` names the line of the rules that was running."""

    where = ""


def report_fault(what: str) -> None:
    """Tells the user of a fault of ours that has been worked around."""
    os.write(2, f"grundy: grundy has a fault worth reporting: {what}\n".encode(errors="replace"))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence naming the closest of `known`, with a leading space, or nothing."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), list(by_lower), n=1)
    return f" Did you mean '{by_lower[close[0]]}'?" if close else ""


def shortened(text: str, most: int = 160) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."

"""Random choices that are the same in every run."""

from __future__ import annotations

from _random import Random  # `random` costs several milliseconds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Dice:
    def __init__(self) -> None:
        self._source = Random(0)

    def below(self, count: int) -> int:
        return int(self._source.getrandbits(count.bit_length() + 16)) % count

    def choice(self, items: Sequence[Any]) -> Any:
        return items[self.below(len(items))]

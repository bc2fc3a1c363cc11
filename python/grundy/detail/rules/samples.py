"""Calls the rules' `sample`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grundy.detail.rules.errors import BadInput, shortened

if TYPE_CHECKING:
    from random import Random

    from grundy.detail.rules.game import Game


def as_input(name: str, value: Any) -> Any:
    """A value as an input holds it: integers, words and tuples of them."""
    if isinstance(value, (list, tuple, set, frozenset)):
        items = sorted(value) if isinstance(value, (set, frozenset)) else value
        return tuple(as_input(name, item) for item in items)
    if isinstance(value, (int, str)):
        return "".join(value) if isinstance(value, str) else int(value)
    raise BadInput(f"a judge's input cannot hold {name}={shortened(repr(value), 40)}")


def sampled(game: Game, random: Random, size: int) -> dict[str, Any]:
    try:
        values = game.namespace["sample"](random, size)
    except BaseException as error:
        game.fail(error, "sample", f"rng, size={size}")
    if not isinstance(values, dict):
        line = game.file.functions["sample"].lineno
        raise BadInput(f"{game.file.path}:{line}: sample must return a dict from names to values")
    return {name: as_input(name, value) for name, value in values.items()}

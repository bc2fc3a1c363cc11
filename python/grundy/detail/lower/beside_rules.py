"""What src/rules/law_client.cpp calls: facts about a file's text, and laws run beside it."""

from __future__ import annotations

import ast
import builtins
from typing import Any

from grundy.detail.rules import catalog, session
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game
from grundy.detail.rules.samples import sampled

from . import roots
from .guarded import Unsupported
from .parts import bindings, list_that_start_splits, rules_of_a_part, start_may_split

_PURE_MODULES = frozenset(
    "__future__ bisect collections fractions functools grundy heapq itertools math operator "
    "string typing".split()
)
_OUTCOME_CODES = {"loss": 0, "draw": 1, "win": 2}


def _stands_alone(rules: RulesFile) -> bool:
    for node in ast.walk(rules.tree):
        if isinstance(node, ast.Name) and node.id in ("open", "__import__", "input", "__file__"):
            return False
        if isinstance(node, ast.Import) and not _PURE_MODULES >= {a.name for a in node.names}:
            return False
        if isinstance(node, ast.ImportFrom) and node.module not in _PURE_MODULES:
            return False
    return True


def outline(name: str) -> tuple[bool, str | None, bool]:
    rules = catalog.load(name)
    items = list_that_start_splits(rules) if "start" in rules.functions else None
    return start_may_split(rules), items, _stands_alone(rules)


def samples(name: str, fixed: dict[str, Any], seed: int, sizes: list[int]) -> list[dict[str, Any]]:
    from random import Random  # slow to import, and few rules need it

    game, random = Game(catalog.load(name), fixed), Random(seed)
    return [sampled(game, random, size) for size in sizes]


def part_rules(name: str) -> str:
    return catalog.add(rules_of_a_part(catalog.load(name)))


def written_rules(path: str, source: str) -> str:
    return catalog.add(RulesFile(path, source))


def rules_without_roots(game: int, heap: str) -> str | tuple[str | None, list[Any]]:
    """Their name, if they differ, and the roots; or else why there are none."""
    try:
        changed, found = roots.without_roots(session.game(game), heap)
    except Unsupported as error:
        return str(error)
    listed = [(name, root.rounding.__name__, root.exponent) for name, root in found.items()]
    return catalog.add(changed.file) if found else None, listed


def redefined_names(name: str, source: str) -> list[str]:
    rules = catalog.load(name)
    read = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    return [
        each
        for each in sorted(read & {*vars(builtins), *rules.parameters})
        if bindings(rules, each) > (each in rules.parameters)
    ]


def claimed_values(
    source: str, kind: str, arguments: list[str], parameters: list[str], points: list[Any]
) -> list[int | None]:
    names: dict[str, Any] = {}
    exec(source, names)
    function = names[f"claim_{kind}"]
    found: list[int | None] = []
    for point in points:
        names.update((name, point[name]) for name in parameters if name in point)
        try:
            value = function(*[point[name] for name in arguments])
            if kind == "outcome":
                value = _OUTCOME_CODES[value]
            found.append(int(bool(value) if kind == "wins" else value))
        except Exception:
            found.append(None)
    return found

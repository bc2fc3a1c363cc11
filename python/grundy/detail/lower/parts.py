"""Games that are sums. By the Sprague-Grundy theorem, a law for one part answers for all."""

from __future__ import annotations

import ast
import copy

from grundy.detail.front.names import argument_names
from grundy.detail.front.scopes import names_assigned_by
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game


def start_may_split(rules: RulesFile) -> bool:
    start = rules.functions.get("start")
    return start is not None and (
        rules.splits or any(rules.wrapper_named_by(node) == "split" for node in ast.walk(start))
    )


def rules_of_a_part(rules: RulesFile) -> RulesFile:
    """The same rules without `start`, and without a `valid` that speaks of its names."""
    valid = rules.functions.get("valid")
    keeps_valid = valid is not None and set(argument_names(valid)) <= set(rules.parameters)
    dropped = ("start",) if keeps_valid else ("start", "valid")
    part = copy.copy(rules)
    part.functions = {name: node for name, node in rules.functions.items() if name not in dropped}
    part.start_names = ()
    return part


def rewritten(game: Game, source: str) -> Game:
    """`game` from another text. If its rules are those of a part, so are the new ones."""
    rules = RulesFile(game.file.path, source)
    rules.functions = {name: rules.functions[name] for name in game.file.functions}
    rules.start_names = game.file.start_names
    return Game(rules, game.parameters, game.misere)


def bindings(rules: RulesFile, name: str) -> int:
    """How many top-level statements assign or define the name."""
    return sum(name in names_assigned_by(statement) for statement in rules.tree.body)


def list_that_start_splits(rules: RulesFile) -> str | None:
    """The name `heaps`, if `start` is nothing but `return split(*heaps)`."""
    start = rules.functions["start"]
    if bindings(rules, "start") > 1:
        return None
    body = start.body[1:] if ast.get_docstring(start) else start.body
    call = body[0].value if body and isinstance(body[0], ast.Return) else None
    if start.decorator_list or not isinstance(call, ast.Call) or len(call.args) != 1:
        return None
    items = call.args[0].value if isinstance(call.args[0], ast.Starred) else None
    if rules.wrapper_named_by(call.func) != "split" or not isinstance(items, ast.Name):
        return None
    return items.id if rules.start_names == (items.id,) else None

"""What src/rules/claims_client.cpp calls: a file's own claims, as their text and as they run."""

from __future__ import annotations

import ast
import symtable
from typing import Any

from grundy.detail.front.names import argument_names
from grundy.detail.front.scopes import names_bound_by
from grundy.detail.rules import catalog, session
from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game
from grundy.detail.rules.positions import describe, plain

from .execution.module import Module
from .guarded import Unsupported

_KINDS = ("grundy", "outcome", "wins", "score")
_OUTCOMES = ("win", "loss", "draw")
_RETURNS = {"wins": "True or False", "outcome": '"win", "loss" or "draw"'}

# The command line's values, one part of the start or None, the mover, and the true value.
Subject = tuple[dict[str, Any], Any, str, Any]


def _all_arguments(function: ast.FunctionDef) -> tuple[str, ...]:
    return (*argument_names(function), *(each.arg for each in function.args.kwonlyargs))


def stated(name: str, misere: bool) -> list[tuple[str, tuple[str, ...]]]:
    rules = catalog.load(name)
    misere = misere or rules.parameters.get("misere") is True
    claims = []
    for kind in (kind for kind in _KINDS if f"claim_{kind}" in rules.functions):
        function = rules.functions[f"claim_{kind}"]
        where = f"{rules.path}:{function.lineno}"
        if (kind == "score") != rules.scoring:
            wanted = "claim_score" if rules.scoring else "claim_wins, claim_outcome or claim_grundy"
            raise BadInput(
                f"{where}: this is {'a' if rules.scoring else 'no'} scoring game; use {wanted}"
            )
        if kind == "grundy" and (misere or rules.partizan or rules.has_result or rules.extra_turns):
            raise BadInput(
                f"{where}: only an impartial game of normal play with no result or again has Grundy "
                "values; use claim_wins or claim_outcome"
            )
        claims.append((kind, _all_arguments(function)))
    return claims


def without_draws(name: str) -> str:
    rules = catalog.load(name)
    function = rules.functions["claim_wins"]
    by_name = (f"{each.arg}={each.arg}" for each in function.args.kwonlyargs)
    call = ", ".join([*argument_names(function), *by_name])
    claim = (
        f"def claim_outcome({', '.join(_all_arguments(function))}):\n"
        f"    return 'win' if claim_wins({call}) else 'loss'\n"
    )
    return catalog.add(RulesFile(rules.path, f"{rules.text}\n\n{claim}"))


def _claimed(game: Game, kind: str, subject: Subject) -> Any:
    point, position, mover, _ = subject
    rules, name = game.file, f"claim_{kind}"
    function = rules.functions[name]
    known = {"mover": mover, **{each: game.namespace[each] for each in rules.parameters}}
    known.update(game.defaults("start" if rules.uses_start(point) else game.move_names[0]))
    known.update((key, each if type(each) is int else plain(each)) for key, each in point.items())
    known.update(zip(rules.position_names, position or ()))
    arguments = _all_arguments(function)
    for each in arguments:
        if each not in known and each not in game.defaults(name):
            raise BadInput(
                f"{rules.path}:{function.lineno}: {name} takes '{each}', which has no value; it "
                "may take the names of the position or of start, and mover"
            )
    value = game.call(name, {each: known[each] for each in arguments if each in known})
    if kind == "outcome" and value in _OUTCOMES:
        return next(word for word in _OUTCOMES if word == value)
    if kind != "outcome" and isinstance(value, int):
        return bool(value) if kind == "wins" else int(value)
    raise BadInput(
        f"{rules.path}:{function.lineno}: {name} must return {_RETURNS.get(kind, 'an integer')}, "
        f"not {shortened(repr(value), 40)}\n  at {describe(list(point), list(point.values()))}"
    )


def first_difference(handle: int, kind: str, subjects: list[Subject]) -> tuple[int, Any] | None:
    game = session.game(handle)
    for place, subject in enumerate(subjects):
        claimed = _claimed(game, kind, subject)
        if claimed != subject[3]:
            return place, claimed
    return None


def means_its_text(handle: int, functions: list[str]) -> bool:
    game = session.game(handle)
    try:
        Module(game.file.tree, game.namespace, {}, ())  # refuses a file that alters its globals
    except Unsupported:
        return False
    bound = [name for statement in game.file.tree.body for name in names_bound_by(statement)]
    is_plain = not any(game.file.functions[name].decorator_list for name in functions)
    return is_plain and all(bound.count(name) == 1 for name in functions)


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    at_top = table.get_type() == "module"
    names = {symbol.get_name() for symbol in table.get_symbols() if at_top or symbol.is_global()}
    return names.union(*map(_globals_read, table.get_children()))


def is_pasted(handle: int, source: str, function: str) -> bool:
    file, statements = session.game(handle).file, ast.parse(source).body
    own = {
        name: ast.dump(statement) for statement in statements for name in names_bound_by(statement)
    }
    if function not in own or not means_its_text(handle, []):
        return False
    texts = set(own.values())
    others = [statement for statement in file.tree.body if ast.dump(statement) not in texts]
    if not texts <= {ast.dump(statement) for statement in file.tree.body}:
        return False
    rebound = [name for statement in others for name in names_bound_by(statement)]
    for name in {*own, *_globals_read(symtable.symtable(source, "<law>", "exec")), "*"}:
        # A parameter is bound once, to its value. Anything else would shadow the law's own names.
        if rebound.count(name) > (name in file.parameters and name not in own):
            return False
    data = {
        n
        for s in statements
        if isinstance(s, (ast.Assign, ast.AnnAssign))
        for n in names_bound_by(s)
    }
    return not any(getattr(n, "id", None) in data for s in others for n in ast.walk(s))

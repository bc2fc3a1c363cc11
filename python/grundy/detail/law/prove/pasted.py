"""Whether a file's claim is the very text of a proved law, and means the same there."""

from __future__ import annotations

import ast
import symtable

from grundy.detail.front.scopes import names_bound_by
from grundy.detail.rules.game import Game

from ..guarded import Unsupported
from ..lower.module import Module


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    at_top = table.get_type() == "module"
    names = {symbol.get_name() for symbol in table.get_symbols() if at_top or symbol.is_global()}
    return names.union(*map(_globals_read, table.get_children()))


def means_its_text(game: Game, *functions: str) -> bool:
    """Whether each of these names stands for its `def`, as nothing wraps it or binds it again."""
    try:
        Module(game.file.tree, game.namespace, {}, ())  # refuses a file that alters its globals
    except Unsupported:
        return False
    bound = [name for statement in game.file.tree.body for name in names_bound_by(statement)]
    plain = not any(game.file.functions[name].decorator_list for name in functions)
    return plain and all(bound.count(name) == 1 for name in functions)


def is_pasted(game: Game, source: str, function: str) -> bool:
    file, statements = game.file, ast.parse(source).body
    own = {
        name: ast.dump(statement) for statement in statements for name in names_bound_by(statement)
    }
    if function not in own or not means_its_text(game):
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

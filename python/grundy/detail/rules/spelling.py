"""Catches a misspelt function or setting, which would otherwise change the game in silence."""

from __future__ import annotations

import ast

from grundy.detail.front.scopes import scope_nodes
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.source import Source, may_be_function
from grundy.detail.rules.standard_modules import is_standard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOVE_FUNCTIONS = ("moves", "left_moves", "right_moves")
CLAIMS = ("claim_wins", "claim_outcome", "claim_grundy", "claim_score")
FUNCTIONS = (
    *MOVE_FUNCTIONS,
    *("start", "result", "score", "valid", "canonical", "show", "judge_output", "sample"),
    *CLAIMS,
)
SETTINGS = ("misere", "endless", "judge_input", "judge_answers")


def _one_slip_apart(typed: str, right: str) -> bool:
    """Whether only letter case and one wrong, missing, extra or swapped letter part them."""
    typed = typed.lower()
    while typed and right and typed[0] == right[0]:
        typed, right = typed[1:], right[1:]
    while typed and right and typed[-1] == right[-1]:
        typed, right = typed[:-1], right[:-1]
    return max(len(typed), len(right)) <= 1 or (len(typed) == 2 and typed == right[::-1])


def _definitions(source: Source) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Each global that may be meant for grundy: its name, its line, and what it may stand for."""
    for statement in source.body:
        for node in scope_nodes([statement]):
            if isinstance(node, ast.FunctionDef):
                yield node.name, node.lineno, FUNCTIONS
            elif isinstance(node, ast.ImportFrom) and not is_standard(
                (node.module or "").partition(".")[0]
            ):
                for alias in node.names:
                    yield alias.asname or alias.name, node.lineno, (*FUNCTIONS, *SETTINGS)
            elif isinstance(node, (ast.Assign, ast.AnnAssign)):
                meant = FUNCTIONS if may_be_function(node.value, source) else SETTINGS
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        yield target.id, node.lineno, meant


def check_spelling(source: Source, used: set[str]) -> None:
    """Refuses what nothing uses, if it is nearly one of grundy's own names or is out of place."""
    for name, line, candidates in _definitions(source):
        if name in used or name in candidates or name.startswith("_"):
            continue
        if name in SETTINGS:
            raise BadInput(f"{source.path}:{line}: {name} must be a value, not a function")
        for right in candidates:
            if right not in source.bindings and _one_slip_apart(name, right):
                raise BadInput(
                    f"{source.path}:{line}: nothing uses '{name}'. Did you mean '{right}'? "
                    f"If not, call it '_{name}'."
                )
    classes = (node for node in source.nodes if isinstance(node, ast.ClassDef))
    methods = {method for each in classes for method in each.body}
    for node in source.nodes:
        if isinstance(node, ast.FunctionDef) and node.name in FUNCTIONS and node not in methods:
            if node.name not in used and node.name not in source.bindings:
                raise BadInput(
                    f"{source.path}:{node.lineno}: nothing uses this '{node.name}'. For grundy to "
                    "see it, define it at the top level, outside any function or __main__ block"
                )

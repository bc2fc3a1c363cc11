"""Catches a misspelt function or setting, which would otherwise change the game in silence."""

from __future__ import annotations

import ast

from grundy.detail.rules.errors import BadInput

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


def check_spelling(path: str, tree: ast.Module, used: set[str]) -> None:
    """Refuses a top-level name that nothing uses and that is nearly one of grundy's own."""
    defined: dict[str, tuple[int, tuple[str, ...]]] = {}
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            defined[statement.name] = statement.lineno, FUNCTIONS
        elif isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            defined[statement.targets[0].id] = statement.lineno, SETTINGS
    for name, (line, candidates) in defined.items():
        if name in used or name in candidates or name.startswith("_"):
            continue
        for right in candidates:
            if right not in defined and _one_slip_apart(name, right):
                raise BadInput(
                    f"{path}:{line}: nothing uses '{name}'. Did you mean '{right}'? "
                    f"If not, call it '_{name}'."
                )

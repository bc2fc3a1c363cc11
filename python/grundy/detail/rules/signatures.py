"""The arguments of a live callable: a function, a wrapper, a partial, a class or an object."""

from __future__ import annotations

import ast
import inspect
from contextlib import suppress
from typing import Any

_Parameter = inspect.Parameter
_OPEN_ENDED = (_Parameter.VAR_POSITIONAL, _Parameter.VAR_KEYWORD)
_BY_PLACE = (_Parameter.POSITIONAL_ONLY, _Parameter.POSITIONAL_OR_KEYWORD)
_MAX_WRAPPERS = 20


def _wrapped(function: Any) -> Any:
    """What a decorator's wrapper passes its arguments on to, if that is clear."""
    if hasattr(function, "__wrapped__"):
        return function.__wrapped__
    held = list(getattr(function, "__dict__", {}).values())
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):
            held.append(cell.cell_contents)
    inner = [each for each in held if callable(each) and each is not function]
    return inner[0] if len(inner) == 1 else None


def _parameters(function: Any) -> list[inspect.Parameter] | None:
    """Looks through wrappers that take `*args`. None if Python cannot tell."""
    found = None
    for _ in range(_MAX_WRAPPERS):
        if function is None:
            break
        with suppress(TypeError, ValueError):
            found = list(inspect.signature(function, follow_wrapped=False).parameters.values())
            kinds = [parameter.kind for parameter in found]
            if not kinds or kinds[0] not in _OPEN_ENDED:
                break
        function = _wrapped(function)
    return found


def names_by_place(function: Any) -> tuple[str, ...] | None:
    found = _parameters(function)
    return None if found is None else tuple(each.name for each in found if each.kind in _BY_PLACE)


def default_values(function: Any) -> dict[str, Any]:
    found = _parameters(function) or ()
    return {each.name: each.default for each in found if each.default is not _Parameter.empty}


class _Unknown:
    def __repr__(self) -> str:
        return "__unknown__"


def _plain(parameter: inspect.Parameter) -> inspect.Parameter:
    """With only what the command line needs: whether it has a default, and is a string."""
    is_text = parameter.annotation in (str, "str") or isinstance(parameter.default, str)
    return parameter.replace(
        annotation=str if is_text else _Parameter.empty,
        default=_Parameter.empty if parameter.default is _Parameter.empty else _Unknown(),
    )


def made_up_def(
    name: str, function: Any, line: int, written: ast.arguments | None
) -> ast.FunctionDef:
    """A `def` with the arguments of `function`, or failing that those `written`."""
    found = _parameters(function)
    if found is not None:
        arguments = str(inspect.Signature(list(map(_plain, found))))
    else:
        arguments = f"({ast.unparse(written)})" if written and written.args else "(value, /)"
    (definition,) = ast.parse(f"@__unknown__\ndef {name}{arguments}: return __unknown__()").body
    assert isinstance(definition, ast.FunctionDef)
    for node in ast.walk(definition):
        if hasattr(node, "lineno"):
            node.lineno = node.end_lineno = line
    return definition

"""Which modules come with Python or with grundy."""

from __future__ import annotations

import ast
import os
import sys

from grundy.detail.rules.errors import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from grundy.detail.rules.source import Source

STANDARD_FOLDER = os.path.dirname(os.__file__)


def _lies_in(folder: str, name: str) -> bool:
    path = os.path.join(folder, name)
    return os.path.isfile(path + ".py") or os.path.isfile(os.path.join(path, "__init__.py"))


def is_standard(name: str) -> bool:
    """Whether a top-level module comes with Python or with grundy."""
    if name == "grundy" or name in sys.builtin_module_names or _lies_in(STANDARD_FOLDER, name):
        return True
    compiled = os.path.join(STANDARD_FOLDER, "lib-dynload")
    return os.path.isdir(compiled) and any(f.startswith(name + ".") for f in os.listdir(compiled))


def imported_modules(source: Source) -> Iterator[tuple[str, int]]:
    """The top-level module that each absolute import names, and its line."""
    for node in source.imports:
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif node.module and not node.level:
            yield node.module.partition(".")[0], node.lineno


def refuse_hidden_helpers(source: Source, rules_path: str) -> None:
    """CPython would take a file beside the rules for a standard module that grundy also needs."""
    folder, own = os.path.split(os.path.abspath(rules_path))
    for name, line in imported_modules(source):
        if name != "grundy" and name not in sys.builtin_module_names and name + ".py" != own:
            if _lies_in(folder, name) and is_standard(name):
                raise BadInput(
                    f"{source.path}:{line}: '{name}' is both a module of Python and a module "
                    "beside the rules. Rename yours"
                )

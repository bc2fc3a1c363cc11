"""The names of C++ rules, for reading the command line. Python never loads or calls such rules."""

from __future__ import annotations

from grundy.detail.rules import catalog
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.file import RulesFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def declare(
    path: str, fields: dict[str, Any], parameters: dict[str, Any], texts: list[str]
) -> None:
    """Lets `catalog.signature` give a file with these names and no moves.

    `fields` and `parameters` map names to defaults or None. Those in `texts` are strings.
    """
    for name in (*fields, *parameters):
        try:
            compile(f"{name} = 0", path, "exec")
        except SyntaxError:
            raise BadInput(
                f"{path}: rename '{name}'; ranges and laws are Python, where it is a keyword"
            ) from None
    arguments = ", ".join(f"{name}: str" if name in texts else name for name in fields)
    file = RulesFile(path, f"def moves({arguments}):\n    raise NotImplementedError\n")
    for name, default in parameters.items():
        file.parameters[name] = "" if default is None and name in texts else default
    catalog.signatures[path] = file

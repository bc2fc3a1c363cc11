"""Runs the top level of a rules file."""

from __future__ import annotations

import sys

from grundy.detail.rules.parameters import GIVEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from grundy.detail.rules.file import RulesFile
    from grundy.detail.rules.source import Source


def _copied(value: Any) -> Any:
    """The rules may change a list that they were given; other games must not see that."""
    if isinstance(value, (list, tuple)):
        return type(value)(map(_copied, value))
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return set(value) if isinstance(value, set) else value


class LoadedModule:
    """The module of `file`, run afresh with these values of its parameters.

    namespace: its globals.
    helpers:   the globals of each of its helper modules that has been imported so far.
    error:     what it raised, if anything.
    """

    def __init__(self, file: RulesFile, parameters: Mapping[str, Any]) -> None:
        module = sys.modules["__rules__"] = type(sys)("__rules__")
        self.namespace: dict[str, Any] = module.__dict__
        self.namespace["__file__"] = file.path
        self.namespace[GIVEN] = lambda name, literal: _copied(parameters.get(name, literal))
        self.helpers: dict[Source, dict[str, Any]] = {}
        self.error: BaseException | None = None
        if file.may_import_helpers:
            from grundy.detail.rules.helpers import Helpers

            helpers = Helpers(file.path, module)
            helpers.activate()
            self.namespace["__builtins__"] = helpers.builtins
            self.helpers = helpers.namespaces
        try:
            exec(file.code, self.namespace)
        except BaseException as error:
            self.error = error

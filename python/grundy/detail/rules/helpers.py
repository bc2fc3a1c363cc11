"""Helper modules: the user's own modules that a rules file imports.

They are part of the rules. So each run of the file has its own copy of them, made from their text
and never from a .pyc file.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

from grundy.detail.rules.source import Source
from grundy.detail.rules.standard_modules import STANDARD_FOLDER, is_standard
from grundy.detail.rules.values import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any

_sources: dict[str, Source] = {}
_codes: dict[str, CodeType] = {}


def _source(name: str, path: str) -> Source:
    if path not in _sources:
        _sources[path] = Source(name, path, ast.parse(read_text(path), path))
    return _sources[path]


def _is_installed(name: str, location: str, folder: str) -> bool:
    """Whether a top-level module, found at `location`, is a library's."""
    home = os.path.dirname(location)
    if home != folder and (home.endswith("-packages") or home.startswith(STANDARD_FOLDER)):
        return True
    neighbours = os.listdir(home) if os.path.isdir(home) else ()
    return any(each.startswith(name + "-") and each.endswith(".dist-info") for each in neighbours)


def _top_level_helper(name: str, folder: str) -> ModuleSpec | None:
    spec = None if is_standard(name) else PathFinder.find_spec(name, [folder, *sys.path])
    if spec is None:
        return None
    location = next(iter(spec.submodule_search_locations or ()), spec.origin or "")
    return None if _is_installed(name, location, folder) else spec


def _specs_along(name: str, folder: str) -> list[tuple[str, ModuleSpec]]:
    """The helpers that `import a.b.c` would run, without running them."""
    first, *rest = name.split(".")
    spec = _top_level_helper(first, folder) if first else None
    found = [(first, spec)] if spec else []
    for word in rest:
        inside = list(spec.submodule_search_locations or ()) if spec else []
        spec = PathFinder.find_spec(word, inside) if inside else None
        if spec:
            found.append((f"{found[-1][0]}.{word}", spec))
    return found


def _imported_names(source: Source) -> Iterable[str]:
    package = source.name.split(".")
    if os.path.basename(source.path) == "__init__.py":
        package.append("__init__")
    for node in source.imports:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        else:
            words = [*package[: -node.level], node.module] if node.level else [node.module]
            yield from (".".join(filter(None, [*words, alias.name])) for alias in node.names)


def helper_sources(rules: Source, loaded: Iterable[Source]) -> list[Source]:
    """The helpers that a run has `loaded`, and those that any import statement names."""
    own = os.path.abspath(rules.path)
    found = [rules, *loaded]
    for source in found:
        for imported in _imported_names(source):
            for name, spec in _specs_along(imported, os.path.dirname(own)):
                path = spec.origin or ""
                if path.endswith(".py") and path not in (own, *(each.path for each in found)):
                    try:
                        found.append(_source(name, path))
                    except (SyntaxError, ValueError):
                        continue  # reported if the rules do import it
    return found[1:]


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, owner: Helpers) -> None:
        super().__init__(name, path)
        self._owner = owner

    def exec_module(self, module: ModuleType) -> None:
        source = _source(self.name, self.path)
        if self.path not in _codes:
            _codes[self.path] = compile(source.tree, self.path, "exec", 0, True)
        module.__dict__["__builtins__"] = self._owner.builtins
        exec(_codes[self.path], module.__dict__)
        self._owner.namespaces[source] = module.__dict__


class Helpers:
    """The helper modules of one run of the rules file at `path`, whose module is `rules`.

    builtins:   for the modules of this run; an import through them finds this run's copies.
    namespaces: the globals of each helper that has been imported.
    """

    _active: Helpers | None = None

    def __init__(self, path: str, rules: ModuleType) -> None:
        self._folder, file_name = os.path.split(os.path.abspath(path))
        self.builtins: dict[str, Any] = {**vars(builtins), "__import__": self._import}
        self.namespaces: dict[Source, dict[str, Any]] = {}
        self._modules: dict[str, ModuleType | None] = {}
        own_name = file_name.removesuffix(".py")
        if own_name != file_name and not is_standard(own_name):
            self._modules[own_name] = rules  # a helper may import it in turn

    def activate(self) -> None:
        """Puts this run's modules in `sys.modules`, in place of another's."""
        other, Helpers._active = Helpers._active, self
        if other is self:
            return
        if other is not None:
            other._modules = {name: sys.modules.pop(name, None) for name in other._modules}
        sys.meta_path[:] = [self, *(finder for finder in sys.meta_path if finder is not other)]
        sys.modules.update({name: module for name, module in self._modules.items() if module})

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder of `sys.meta_path`."""
        if path is None:
            spec = _top_level_helper(name, self._folder)
        else:
            is_ours = name.partition(".")[0] in self._modules
            spec = PathFinder.find_spec(name, path) if is_ours else None
        if spec is not None and (spec.origin is None or spec.origin.endswith(".py")):
            self._modules[name] = None
            if spec.origin is not None:
                spec.loader = _Loader(name, spec.origin, self)
        return spec

    def _import(self, *arguments: Any, **keywords: Any) -> ModuleType:
        self.activate()
        return builtins.__import__(*arguments, **keywords)

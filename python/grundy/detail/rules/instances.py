"""Dataclasses, named tuples, enums and numpy values in positions.

Frozen, each is a tuple that begins with a tag: bytes such as b"<dataclass> module:State a b". So
positions stay plain data, which can be hashed, sent to the command and given to another run of
the rules. They are thawed whenever the rules get them. src/base/instance.cpp writes them out.
"""

from __future__ import annotations

import dataclasses
import enum
import functools
import sys
from typing import TYPE_CHECKING, Any

from grundy.detail.rules.positions import MAX_NESTING, NotAPosition, freeze, is_tag

if TYPE_CHECKING:
    from grundy.detail.rules.loading import LoadedModule

_CONTAINERS = (tuple, frozenset)


def _nested_tuples(items: Any) -> Any:
    return tuple(map(_nested_tuples, items)) if isinstance(items, list) else items


def _path(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


class Instances:
    """Freezes and thaws the instances of one run's classes."""

    def __init__(self, module: LoadedModule) -> None:
        self._module = module
        self._classes: dict[str, type] = {}
        self._tags: dict[tuple[type, tuple[str, ...]], bytes] = {}
        self._words: dict[bytes, list[str]] = {}

    def freeze(self, value: Any, depth: int) -> tuple[Any, ...] | None:
        """None if `value` is of none of these kinds. Raises NotAPosition."""
        kind = type(value)
        if isinstance(value, enum.Enum):
            is_named = kind.__members__.get(value.name) is value
            return self._tag("enum", kind, ()), value.name if is_named else value.value
        if dataclasses.is_dataclass(kind):
            names = self._attributes(value)
            fields = [self._freeze_field(getattr(value, name), depth + 1) for name in names]
            return self._tag("dataclass", kind, names), *fields
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            fields = [freeze(item, self, depth + 1) for item in value]
            return self._tag("namedtuple", kind, kind._fields), *fields
        numpy = sys.modules.get("numpy")
        if numpy is None or not (kind is numpy.ndarray or isinstance(value, numpy.generic)):
            return None
        if value.dtype.kind not in "biufU" or (value != value).any():
            raise NotAPosition(f"a position cannot hold NaN, or numpy's {value.dtype}")
        if kind is numpy.ndarray:
            return (
                b"<array> " + value.dtype.str.encode(),
                _nested_tuples(value.tolist()),
                value.shape,
            )
        return b"<scalar> " + value.dtype.str.encode(), value.item()

    def thaw(self, value: Any) -> Any:
        """A frozen value as the rules made it. Its arrays and dataclasses are new each time."""
        kind = type(value)
        if kind not in _CONTAINERS or not value:
            return value
        if kind is tuple and is_tag(value[0]):
            return self._thaw_instance(value[0], value[1:])
        if not any(type(item) in _CONTAINERS for item in value):
            return value
        items = list(map(self.thaw, value))
        return value if all(a is b for a, b in zip(items, value)) else kind(items)

    def _thaw_instance(self, tag: bytes, items: tuple[Any, ...]) -> Any:
        if tag not in self._words:
            self._words[tag] = tag.decode().split(" ")
        family, path, *names = self._words[tag]
        if family == "<array>":
            return __import__("numpy").array(items[0], path).reshape(items[1])
        if family == "<scalar>":
            return __import__("numpy").dtype(path).type(items[0])
        if family in ("<list>", "<set>"):
            return (list if family == "<list>" else set)(map(self.thaw, items[0]))
        kind: Any = self._classes.get(path) or self._find_class(path)
        if family == "<enum>":
            return kind[items[0]] if isinstance(items[0], str) else kind(items[0])
        if family == "<namedtuple>":
            return tuple.__new__(kind, map(self.thaw, items))
        instance = object.__new__(kind)
        for name, item in zip(names, items):
            object.__setattr__(instance, name, self.thaw(item))
        return instance

    def _freeze_field(self, value: Any, depth: int) -> Any:
        """A dataclass's lists and sets come back as they were, for its methods expect them."""
        if type(value) is set:
            return b"<set> -", freeze(value, self, depth)
        if type(value) is list and depth < MAX_NESTING:
            return b"<list> -", tuple([self._freeze_field(item, depth + 1) for item in value])
        return freeze(value, self, depth)

    @staticmethod
    def _attributes(value: Any) -> tuple[str, ...]:
        """The fields, and whatever else `__post_init__` has set."""
        kind = type(value)
        fields = [each.name for each in dataclasses.fields(value) if hasattr(value, each.name)]
        others = [
            name
            for name in getattr(value, "__dict__", ())
            if name not in fields
            and name != "__orig_class__"
            and not isinstance(getattr(kind, name, None), functools.cached_property)
        ]
        return (*fields, *sorted(others))

    def _tag(self, family: str, kind: type, names: tuple[str, ...]) -> bytes:
        if (kind, names) not in self._tags:
            path = _path(kind).replace(" ", "_")
            known = self._classes.setdefault(path, kind)
            is_alike = family == "namedtuple" and getattr(known, "_fields", None) == names
            if known is not kind and not is_alike:
                raise NotAPosition(
                    f"two classes in positions are called {kind.__name__}; define each once, at "
                    "the top level"
                )
            self._tags[kind, names] = " ".join((f"<{family}>", path, *names)).encode()
        return self._tags[kind, names]

    def _find_class(self, path: str) -> type:
        """For a position that another run of the rules has made."""
        library = sys.modules.get(path.partition(":")[0])
        namespaces = [self._module.namespace, *self._module.helpers.values()]
        if library is not None:
            namespaces.append(vars(library))
        for namespace in namespaces:
            classes = [value for value in namespace.values() if isinstance(value, type)]
            inner = [v for each in classes for v in vars(each).values() if isinstance(v, type)]
            for kind in classes + inner:
                if _path(kind).replace(" ", "_") == path:
                    return self._classes.setdefault(path, kind)
        raise NotAPosition(f"define the class {path.partition(':')[2]} at the top level")

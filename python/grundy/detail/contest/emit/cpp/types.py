"""The type of a Python value in C++, with bounds on integers and on lengths."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from math import inf
from typing import Any, NamedTuple

LONGEST = 2**31  # no judge has the memory for a longer list
MAX_NESTING = 10  # a search of scores puts five levels around a position's arguments


class Unsupported(Exception):
    """The Python has no translation. The message names the construct."""


class Type(NamedTuple):
    """`low` and `high` bound a number, or the length of a container; they may be infinite.

    never: no value gets here.         opt:  None, or its item.
    char:  a string of one letter.     rec:  a tuple whose items differ in type.
    seq:   a list, or any other tuple. move: a position wrapped by split, again or gain.
    The others are none, bool, int, float, str, set and dict.
    """

    kind: str
    items: tuple[Type, ...] = ()
    low: Any = 0
    high: Any = 0

    @property
    def is_integer(self) -> bool:
        return self.kind in ("int", "bool")

    @property
    def is_text(self) -> bool:
        return self.kind in ("str", "char")

    @property
    def item(self) -> Type:
        """What iterating over it gives."""
        if self.is_text:
            return CHAR
        if self.kind == "never":
            return self
        if self.kind not in ("seq", "set", "dict", "rec", "opt"):
            raise Unsupported(f"a {self.kind} used as a container")
        return join_all(self.items) if self.kind == "rec" else self.items[0]


NEVER, NONE, FLOAT, MOVE = map(Type, ("never", "none", "float", "move"))
BOOL, CHAR, STR = Type("bool", (), 0, 1), Type("char", (), 1, 1), Type("str", (), 0, LONGEST)


def integer(low: Any = -inf, high: Any = inf) -> Type:
    return Type("int", (), low, high)


def seq(item: Type, low: int = 0, high: int = LONGEST) -> Type:
    return Type("seq", (item,), low, min(high, LONGEST))


def set_of(item: Type) -> Type:
    return Type("set", (item,), 0, LONGEST)


def dict_of(key: Type, value: Type) -> Type:
    return Type("dict", (key, value), 0, LONGEST)


def rec(*items: Type) -> Type:
    return Type("rec", items, len(items), len(items))


def join_all(types: Iterable[Type]) -> Type:
    return reduce(join, types, NEVER)


def join(a: Type, b: Type) -> Type:
    """A type that holds the values of both."""
    if a == b or NEVER in (a, b):
        return b if a == NEVER else a
    kinds = {a.kind, b.kind}
    low, high = min(a.low, b.low), max(a.high, b.high)
    if "move" in kinds:
        return MOVE
    if kinds & {"none", "opt"}:
        return Type(
            "opt", (join_all(t.item if t.kind == "opt" else t for t in (a, b) if t != NONE),)
        )
    if kinds <= {"int", "bool", "float"}:
        return (
            FLOAT
            if "float" in kinds
            else Type("bool" if kinds == {"bool"} else "int", (), low, high)
        )
    if kinds <= {"str", "char"}:
        return Type("str", (), low, high)
    if kinds <= {"rec", "seq"} and "rec" in kinds and low == high:
        fields = [t.items if t.kind == "rec" else t.items * low for t in (a, b)]
        if a.kind == b.kind or not _alike([*fields[0], *fields[1]]):
            return rec(*map(join, *fields))
    if kinds <= {"rec", "seq", "set"} and kinds != {"set"}:
        item = join(a.item, b.item)
        return set_of(item) if "set" in kinds else seq(item, low, high)
    if a.kind != b.kind:
        raise Unsupported(f"a value that is sometimes a {a.kind} and sometimes a {b.kind}")
    return Type(a.kind, tuple(map(join, a.items, b.items)), low, high)


def _alike(types: list[Type]) -> bool:
    if len({"str" if t.is_text else "seq" if t.kind == "rec" else t.kind for t in types}) > 1:
        return False
    try:
        join_all(types)
    except Unsupported:
        return False
    return True


def tuple_of(types: list[Type]) -> Type:
    """The type of a tuple with such items."""
    return seq(join_all(types), len(types), len(types)) if _alike(types) else rec(*types)


def widened(old: Type, new: Type) -> Type:
    """`new`, with each bound that has moved pushed far enough for inference to end."""
    if old.kind != new.kind or len(old.items) != len(new.items):
        return new
    low = new.low if new.low == old.low else 0 if new.low >= 0 else -inf
    high = new.high if new.high == old.high else inf if new.kind == "int" else LONGEST
    if new.kind in ("bool", "rec"):
        low, high = new.low, new.high
    return Type(new.kind, tuple(map(widened, old.items, new.items)), low, high)


def nesting(of: Type) -> int:
    return 1 + max(map(nesting, of.items), default=0)


def cpp(of: Type) -> str:
    templates = {"seq": "vector", "set": "set", "dict": "map", "rec": "tuple", "opt": "optional"}
    if of.kind in templates:
        return f"{templates[of.kind]}<{', '.join(map(cpp, of.items))}>"
    plain = {"none": "std::nullopt_t", "float": "double", "str": "string", "move": "Move"}
    return of.kind if of.kind in ("bool", "char") else plain.get(of.kind, "Int")

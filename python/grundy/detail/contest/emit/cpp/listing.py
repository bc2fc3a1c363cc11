"""A function for tests alone, with which a C++ submission prints its reading of the rules.

It reads a count of tests. Each has the values of the format's names, a count of queries, and
those queries: the index of a hook, and a position. It prints a line of JSON for the start of each
test, and one for each query.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grundy.detail.contest.emit.cpp.code import indented
from grundy.detail.contest.emit.cpp.functions import Module
from grundy.detail.contest.emit.cpp.types import Type, cpp
from grundy.detail.contest.emit.draft import Draft

_PLACE_OF_MOVES = "// A move that is wrapped"


def source(
    module: Module,
    draft: Draft,
    reading: Sequence[str],
    arguments: Mapping[str, Type],
    members: Sequence[str],
) -> str:
    """`reading` reads one test and sets it up. `members` are those of `struct Move`."""
    text = Path(__file__).with_name("listing.hpp.in").read_text(encoding="utf-8")
    is_wrapped = "move" in draft.moves.values()
    if is_wrapped:
        again, points = (f"move.{m}" if m in members else "0" for m in ("again", "points"))
        shown = f"show(std::make_tuple(move.parts, {again}, {points}));"
        text = text.replace(_PLACE_OF_MOVES, f"static void show(const Move& move) {{ {shown} }}")
    position = module.known.type_of("position")
    given = "*grundy_position" if module.known.arity > 1 else "grundy_position"
    start = f"{draft.own('as_move' if is_wrapped else 'as_position')}({draft.start})"
    each_position = [
        "const Int grundy_hook = read_int();",
        f"const auto grundy_position = GrundyListing::taken<{cpp(position)}>();",
    ]
    for index, hook in enumerate(draft.hooks):
        call = module.expression(f"{hook}({given})", {"grundy_position": position})
        each_position.append(f"if (grundy_hook == {index}) GrundyListing::show_line({call});")
    each_test = [
        *reading,
        f"GrundyListing::show_line({module.expression(start, arguments)});",
        "for (Int grundy_left = read_int(); grundy_left > 0; --grundy_left) {",
        *indented(each_position),
        "}",
    ]
    loop = "for (Int grundy_tests = read_int(); grundy_tests > 0; --grundy_tests) {"
    body = [loop, *indented(each_test), "}", "return 0;"]
    return "\n".join([text, "int grundy_list_moves() {", *indented(body), "}"])


def fits(value: Any, of: Type) -> bool:
    """Whether a value of this type, within its bounds, can be `value`."""
    if of.kind == "opt":
        return value is None or fits(value, of.item)
    if of.is_integer:
        return isinstance(value, int) and bool(of.low <= value <= of.high) and abs(value) < 2**63
    if of.is_text:
        return isinstance(value, str) and (of.kind == "str" or len(value.encode()) == 1)
    if of.kind == "rec":
        is_tuple = isinstance(value, tuple) and len(value) == len(of.items)
        return is_tuple and all(map(fits, value, of.items))
    if of.kind not in ("seq", "set") or not isinstance(value, (tuple, frozenset)):
        return False
    if of.kind == "seq" and isinstance(value, frozenset):
        return False
    return bool(of.low <= len(value) <= of.high) and all(fits(item, of.item) for item in value)


def written(value: Any, of: Type) -> str:
    """A value of that shape, as the function reads it."""
    if of.kind == "opt":
        return "0" if value is None else f"1 {written(value, of.item)}"
    if of.is_integer:
        return str(int(value))
    if of.kind == "char":
        return str(ord(value))
    if of.kind == "rec":
        return " ".join(map(written, value, of.items))
    items = value.encode() if of.kind == "str" else [written(item, of.item) for item in value]
    return " ".join(map(str, [len(items), *items]))


def parsed(line: str) -> Any:
    """What the function printed, as a frozen value."""
    return _frozen(json.loads(line))


def _frozen(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    kind, *items = value
    if kind == "text":
        return bytes(item % 256 for item in items).decode(errors="replace")
    return (tuple if kind == "tuple" else frozenset)(map(_frozen, items))

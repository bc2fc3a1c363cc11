"""The command line's `name=value` and `name=range` words."""

from __future__ import annotations

import ast

from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.usage import used_as_sequence
from grundy.detail.rules.value_text import saved_value, typed_value
from grundy.detail.rules.values import (
    NotAValue,
    evaluate,
    is_plain_digits,
    parse_expression,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Union

    from grundy.detail.rules.file import RulesFile

    Field = Union["Fixed", "Span", "ListOf", "Word"]


class End:
    """One end of a range: an integer, or an expression (`tree`) in `names` given earlier."""

    def __init__(self, text: str) -> None:
        self.tree = parse_expression(text)
        nodes = list(ast.walk(self.tree))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        self.names = {n.id for n in nodes if isinstance(n, ast.Name) and n not in called}
        self.text = text

    def at(self, values: Mapping[str, Any]) -> int:
        try:
            value = evaluate(self.tree, values)
        except NotAValue:
            value = None
        except BadInput as error:
            raise BadInput(f"the end '{self.text}' of a range: {error}") from None
        if not isinstance(value, int):
            raise BadInput(f"the end '{self.text}' of a range is not an integer")
        return int(value)


class Fixed:
    """`m=3`. `digits`: whether it is digits with spaces or commas, or from a file, so may be misread."""

    def __init__(self, value: Any, digits: bool = False) -> None:
        self.value = value
        self.digits = digits


class Span:
    """`n=1..9`, or `n=1..` with `high` None. Both ends are included."""

    def __init__(self, low: End, high: End | None) -> None:
        self.low = low
        self.high = high


class ListOf:
    """`a=[1..9]`: any list of such items."""

    def __init__(self, item: Span | ListOf | Word) -> None:
        self.item = item


class Word:
    """`s=chars:01`: any string over those letters."""

    def __init__(self, letters: str) -> None:
        self.letters = letters


def _parse_span(text: str, earlier: set[str]) -> Span | None:
    low_text, _, high_text = text.partition("..")
    if "," in text and is_plain_digits(text.replace("..", "", 1).replace(",", "")):
        raise BadInput(f"write {text} without commas")
    if high_text.startswith(".") or ".." in high_text or "'" in text or '"' in text:
        return None
    try:
        span = Span(End(low_text), End(high_text) if high_text else None)
    except NotAValue:
        return None
    ends = [span.low] if span.high is None else [span.low, span.high]
    unknown = sorted(name for end in ends for name in end.names - earlier)
    if not unknown:
        for end in ends:
            if not end.names:
                end.at({})
        return span
    if any(not end.names for end in ends):
        raise BadInput(f"the range {text} uses '{unknown[0]}', which must be given before it")
    return None


def _letters(text: str) -> str:
    """The letters that `a-z0-9_` stands for. A `-` at either end is itself."""
    letters = ""
    while text:
        if len(text) > 2 and text[1] == "-":
            if text[0] > text[2]:
                raise BadInput(
                    f"the range {text[:3]} runs backwards; for the letter '-', put it first or last"
                )
            codes = range(ord(text[0]), ord(text[2]) + 1)
            letters += "".join(chr(code) for code in codes if not 0xD800 <= code <= 0xDFFF)
            text = text[3:]
        else:
            letters, text = letters + text[0], text[1:]
    return "".join(dict.fromkeys(letters))


def parse_range(text: str, earlier: set[str]) -> Span | ListOf | Word | None:
    if text.startswith("chars:"):
        if text == "chars:":
            raise BadInput("'chars:' needs its letters, as in chars:01")
        return Word(_letters(text[len("chars:") :]))
    if text.startswith("[") and text.endswith("]") and text.count("[") < 10:
        item = parse_range(text[1:-1].strip(), earlier)
        return None if item is None else ListOf(item)
    return _parse_span(text, earlier) if ".." in text else None


def _parse_field(file: RulesFile, name: str, text: str, earlier: set[str]) -> Field:
    if text.startswith("@") and len(text) > 1:
        value = saved_value(file, name, text[1:])
        return Fixed(value, isinstance(value, (int, str)))
    if ".." in text or "chars:" in text:
        is_board = "chars:" not in text and not text.startswith("[")
        found = None if is_board and used_as_sequence(file, name) else parse_range(text, earlier)
        if found is not None:
            return found
    value = typed_value(file, name, text)
    bare = "".join(text.strip("[]").split()) if isinstance(value, str) else text.replace(",", "")
    return Fixed(value, is_plain_digits(bare))


class Domain:
    """`fields` maps names to what they range over and `typed` to their text, in the order given."""

    def __init__(self, file: RulesFile, words: Iterable[str]) -> None:
        self.fields: dict[str, Field] = {}
        self.typed: dict[str, str] = {}
        for word in words:
            name, equals, text = word.partition("=")
            if not equals or not name.isidentifier():
                raise BadInput(
                    f"expected name=value, not '{shortened(word, 40)}'. "
                    "Quote a value that has spaces, and put none around '='."
                )
            file.check_name(name)
            if name in self.fields:
                raise BadInput(f"'{name}' is given twice")
            try:
                self.fields[name] = _parse_field(file, name, text, set(self.fields))
            except BadInput as error:
                raise BadInput(f"in the value of '{name}': {error}") from None
            self.typed[name] = text
            field = self.fields[name]
            if isinstance(field, Fixed) and field.digits:
                file.misreadings[name] = field.value

    def fixed(self) -> dict[str, Any]:
        """The names that have a single value."""
        return {name: f.value for name, f in self.fields.items() if isinstance(f, Fixed)}

    def single_values(self) -> dict[str, Any]:
        """Every name's value. Refuses a range."""
        for name, field in self.fields.items():
            if not isinstance(field, Fixed):
                raise BadInput(
                    f"{name}={self.typed[name]} is a range, but one value is needed here. "
                    f"Use 'grundy table' for ranges, or quotes for a string: "
                    f"\"{name}='{self.typed[name]}'\""
                )
        return self.fixed()

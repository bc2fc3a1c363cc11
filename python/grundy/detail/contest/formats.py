"""A judge's input format, such as `t; t*(n; a[n])`: its grammar, and reading and writing by it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, Union

from grundy.detail.rules.domain import End
from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.values import NotAValue

#: One test: a value for each name of the command line and of the format, but for the count of tests.
Case = dict[str, Any]

MAX_LENGTH = 2000
MAX_DIMENSIONS = 3
_TOKEN = re.compile(r"\s*(?:([^\W\d]\w*|-?[0-9]+|\S))")
_INTEGER = re.compile(r"[-+]?[0-9]+")


class Size(NamedTuple):
    """What stands between square brackets, `at` this offset of the format."""

    end: End
    at: int

    def solve(self, value: int, known: Case) -> None:
        """If one name in it is not yet known, and some value of that gives `value`, notes it."""
        unknown = [name for name in self.end.names if name not in known]
        if len(unknown) == 1:
            zero, one = (self.end.at({**known, unknown[0]: trial}) for trial in (0, 1))
            if zero != one and (value - zero) % (one - zero) == 0:
                known[unknown[0]] = (value - zero) // (one - zero)


class Field(NamedTuple):
    name: str
    sizes: tuple[Size, ...]
    at: int


class Shape(NamedTuple):
    """A value is `depth` levels of lists around integers, or around words if `text`."""

    depth: int
    text: bool


#: A field, an integer that is always the same, or None for a line break.
Item = Union[Field, int, None]


class Format:
    """`head`, then `body` once for each test, then `tail`.

    Without `t*(...)` everything is in `body` and `count` is None. Otherwise `count` is a name in
    `head` or a number, and all the tests of one input share the other names of `head`.
    """

    def __init__(self, text: str, origin: str = "--input") -> None:
        self.text = text.replace("\n", ";").replace("\t", " ").replace("\r", " ")
        self.origin = origin
        if len(text) > MAX_LENGTH:
            raise BadInput(f"{origin} may have at most {MAX_LENGTH} characters")
        self.count: str | int | None = None
        self.head: list[Item] = []
        self.tail: list[Item] = []
        self.fields: dict[str, Field] = {}
        self._at = 0
        self.body = self._items(inside=False)
        if self.count is not None:
            self.body, self.tail = self._repeated, self.body
        if not any(isinstance(item, Field) for item in self.body):
            self.fail(self._at, "a test needs at least one name")
        if isinstance(self.count, str):
            del self.fields[self.count]
        self.shared = [f.name for f in self.head if isinstance(f, Field) and f.name != self.count]

    def fail(self, at: int, why: str) -> NoReturn:
        raise BadInput(f"in {self.origin}: {why}\n  {self.text}\n  {' ' * at}^")

    def write(self, cases: Sequence[Case]) -> str:
        """One input that holds these tests."""
        lines: list[str] = []
        _write(self.head, {**cases[0], str(self.count): len(cases)}, lines)
        for case in cases:
            _write(self.body, case, lines)
        _write(self.tail, {}, lines)
        return "\n".join(lines) + "\n"

    def read(self, text: str, shapes: Mapping[str, Shape], fixed: Case, path: str) -> list[Case]:
        """The tests in one input. Spacing does not matter."""
        reader = _Reader(text, shapes, path)
        shared = reader.read(self.head, fixed)
        count = shared.pop(self.count) if isinstance(self.count, str) else self.count or 1
        cases = [reader.read(self.body, shared) for _ in range(count)]
        reader.read(self.tail, {})
        reader.finish()
        return cases

    def _peek(self) -> tuple[str, int]:
        found = _TOKEN.match(self.text, self._at)
        return (found[1], found.start(1)) if found else ("", len(self.text))

    def _take(self) -> tuple[str, int]:
        token, at = self._peek()
        self._at = at + len(token)
        return token, at

    def _items(self, inside: bool) -> list[Item]:
        items: list[Item] = []
        while True:
            token, at = self._take()
            if token == (")" if inside else ""):
                return items
            if token == ";":
                items.append(None)
            elif not token:
                self.fail(at, "')' is missing")
            elif not (token.isidentifier() or _INTEGER.fullmatch(token)):
                self.fail(at, f"expected a name, an integer or ';', not '{token}'")
            elif self._peek()[0] == "*":
                self._repeat(token, at, items)
                items = []
            elif not token.isidentifier():
                items.append(int(token))
            elif self.count is not None and not inside:
                self.fail(at, "a name must come before the tests, or inside them")
            elif token in self.fields:
                self.fail(at, f"'{token}' is read twice")
            else:
                self.fields[token] = Field(token, tuple(self._sizes()), at)
                items.append(self.fields[token])

    def _repeat(self, count: str, at: int, before: list[Item]) -> None:
        if self.count is not None:
            self.fail(at, "only the tests repeat; write n lines of two as e[n][2]")
        if count.isidentifier() and (count not in self.fields or self.fields[count].sizes):
            self.fail(at, f"the count '{count}' must be read first, as in '{count}; {count}*(...)'")
        if not count.isidentifier() and int(count) < 1:
            self.fail(at, "there must be at least one test")
        self._take()
        token, at = self._take()
        if token != "(":
            self.fail(at, "expected '(' after '*'")
        self.head, self.count = before, count if count.isidentifier() else int(count)
        self._repeated = self._items(inside=True)

    def _sizes(self) -> Iterator[Size]:
        for depth in range(MAX_DIMENSIONS + 1):
            if self._peek()[0] != "[":
                return
            _, at = self._take()
            close = self.text.find("]", at)
            if depth == MAX_DIMENSIONS:
                self.fail(at, f"a list may have at most {MAX_DIMENSIONS} dimensions")
            if close < 0 or ";" in self.text[at:close]:
                self.fail(at, "this '[' has no ']'")
            self._at = close + 1
            try:
                end = End(self.text[at + 1 : close])
                end.at({name: 3 + place for place, name in enumerate(sorted(end.names))})
            except (NotAValue, BadInput):
                self.fail(at + 1, "expected a length, such as n or n-1")
            yield Size(end, at + 1)


def _write(items: list[Item], case: Case, lines: list[str]) -> None:
    line: list[str] = []
    for item in items:
        value = case[item.name] if isinstance(item, Field) else item
        if type(value) is int or type(value) is str:
            line.append(str(value))
            continue
        if value is not None and _is_one_line(item, value):
            line += _rows(value)
            continue
        if line:
            lines.append(" ".join(filter(None, line)))
            line = []
        lines += _rows(value) if value else ()
    if line:
        lines.append(" ".join(filter(None, line)))


def _is_one_line(item: Item, value: Any) -> bool:
    return (
        isinstance(item, Field) and len(item.sizes) == 1 and not (value and type(value[0]) is str)
    )


def _rows(value: tuple[Any, ...]) -> list[str]:
    if value and type(value[0]) is str:
        return list(value)
    if value and type(value[0]) is tuple:
        return [row for inner in value for row in _rows(inner)]
    return [" ".join(map(str, value))]


class _Reader:
    def __init__(self, text: str, shapes: Mapping[str, Shape], path: str) -> None:
        self._words = (
            (number, word)
            for number, line in enumerate(text.split("\n"), 1)
            for word in line.split()
        )
        self._shapes = shapes
        self._path = path
        self._line = 1

    def read(self, items: list[Item], known: Case) -> Case:
        case = dict(known)
        for item in items:
            if isinstance(item, Field):
                shape = self._shapes.get(item.name, Shape(0, False))
                case[item.name] = self._value(item.name, shape, item.sizes, case)
            elif item is not None and self._value(str(item), Shape(0, False), (), case) != item:
                self._fail(f"the format has {item} here")
        return case

    def finish(self) -> None:
        for self._line, word in self._words:  # noqa: B020
            self._fail(f"the format has ended, but '{shortened(word, 40)}' follows")

    def _value(self, name: str, shape: Shape, sizes: Sequence[Size], case: Case) -> Any:
        if shape.depth:
            inner = Shape(shape.depth - 1, shape.text)
            length = sizes[0].end.at(case)
            return tuple(self._value(name, inner, sizes[1:], case) for _ in range(length))
        known = bool(sizes) and sizes[0].end.names <= case.keys()
        if known and sizes[0].end.at(case) == 0:
            return ""
        self._line, word = next(self._words, (self._line, ""))
        if not word:
            self._fail(f"the file ends where the format has {name}")
        if not shape.text:
            if not _INTEGER.fullmatch(word):
                self._fail(f"{name} must be an integer, not '{shortened(word, 40)}'")
            return int(word)
        if known and sizes[0].end.at(case) != len(word):
            self._fail(f"{name} has {len(word)} letters, not {sizes[0].end.at(case)}")
        return word

    def _fail(self, why: str) -> NoReturn:
        raise BadInput(f"{self._path}:{self._line}: {why}")

"""The typed tree, and its text in C++.

An expression is pure and cannot fail. Whatever may give up, or reads or changes a mutable
container, is a statement of its own, so C++'s order of evaluation never matters.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Union

from grundy.detail.compile.types import BOOL, INT, NONE, STATIC, Type, cpp, rec

VARIES = object()


class Refusal(Exception):
    """The rules use something that cannot be compiled."""

    def __init__(self, line: int, construct: str) -> None:
        super().__init__(f"line {line}: {construct}")
        self.line = line
        self.construct = construct


class Expr:
    """form:     C++ with {0}, {1}... for the operands, or the name of a function to call on them.
    constant: the Python value, or VARIES.
    stable:   whether it is cheap and keeps its value while later statements run.
    """

    def __init__(
        self,
        of: Type,
        form: str,
        operands: Sequence[Expr] | None = None,
        constant: object = VARIES,
        stable: bool = False,
    ) -> None:
        self.type = of
        self.form = form
        self.operands = operands
        self.constant = constant
        self.stable = stable or constant is not VARIES

    @property
    def kind(self) -> str:
        return self.type.kind

    def retyped(self, of: Type) -> Expr:
        """The same C++ value, under a type with the same layout."""
        return Expr(of, "{0}", [self], stable=self.stable)

    def __str__(self) -> str:
        if self.operands is None:
            return self.form
        if "{" in self.form:
            return self.form.format(*self.operands)
        return f"{self.form}({', '.join(map(str, self.operands))})"


class Static(Expr):
    """A value that exists only while translating, such as a function."""

    def __init__(self) -> None:
        super().__init__(STATIC, "", stable=True)


class Record(Expr):
    """A tuple whose items are at hand."""

    def __init__(self, fields: Sequence[Expr]) -> None:
        stable = all(field.stable for field in fields)
        super().__init__(rec(*(field.type for field in fields)), "rec", fields, stable=stable)
        self.fields = fields


class Exit(Expr):
    """The statement that jumps to `label`; with none, it returns from the C++ function."""

    def __init__(self, label: object, form: str, *operands: Expr) -> None:
        super().__init__(NONE, form, operands or None)
        self.label = label


def pure(of: Type, form: str, *operands: Expr) -> Expr:
    return Expr(of, form, operands)


def integer(value: int) -> Expr:
    return Expr(INT, f"i64({value})", constant=value)


def boolean(value: bool) -> Expr:
    return Expr(BOOL, "true" if value else "false", constant=value)


def empty(of: Type) -> Expr:
    return Expr(of, f"{cpp(of)}()", stable=True)


def negation(condition: Expr) -> Expr:
    if condition.constant is not VARIES:
        return boolean(not condition.constant)
    return pure(BOOL, "!{0}", condition)


NOTHING = Expr(NONE, "None()", constant=None)


class Block:
    """Statements under a heading such as `if (x)`, after the variables that they declare."""

    def __init__(self, heading: str = "", ending: str = "") -> None:
        self.heading = heading
        self.ending = ending
        self.variables: list[Expr] = []
        self.statements: list[Statement] = []

    def lines(self, indent: str = "") -> Iterator[str]:
        yield f"{indent}{self.heading} {{"
        inner = indent + "    "
        by_type: dict[str, list[str]] = {}
        for variable in self.variables:
            by_type.setdefault(cpp(variable.type), []).append(f"{variable}{{}}")
        for name, variables in by_type.items():
            yield f"{inner}{name} {', '.join(variables)};"
        for statement in self.statements:
            if isinstance(statement, Block):
                yield from statement.lines(inner)
            else:
                yield f"{inner}{statement};"
        yield f"{indent}}}{self.ending}"


# An expression stands for the statement that evaluates it.
Statement = Union[Expr, Block]

"""The binary and unary operators."""

from __future__ import annotations

import ast

from grundy.detail.compile.comparisons import Comparisons
from grundy.detail.compile.iteration import is_unordered
from grundy.detail.compile.tree import Expr, Record, integer, pure
from grundy.detail.compile.types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    LISTS,
    NUMBERS,
    SETS,
    STR,
    STRINGS,
    TUPLES,
    WHOLE,
    Type,
    fset,
    join,
    noun,
    seq,
)
from grundy.detail.compile.values import SEQUENCES

SYMBOLS: dict[type[ast.operator], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.MatMult: "@",
}
_ON_NUMBERS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "//": "floor_divide",
    "%": "modulo",
    "**": "power",
    "<<": "shift_left",
    ">>": "shift_right",
}
ON_SETS = {"|": "set_union", "&": "set_intersection", "-": "set_difference", "^": "set_symmetric"}
_ON_DICTS = {("", "|"): "merged", ("Counter", "+"): "counts_added", ("Counter", "-"): "counts_left"}
_MAX_FIELDS = 8


class Operators(Comparisons):
    def unary(self, operator: ast.unaryop, value: Expr) -> Expr:
        if isinstance(operator, ast.Invert):
            return pure(INT, "(~{0})", self.as_int(value))
        if isinstance(operator, ast.UAdd):
            return (
                self.binary("*", integer(1), value) if value.kind in NUMBERS else self.as_int(value)
            )
        if isinstance(value.constant, (int, float)):
            return self.literal(-value.constant)
        if value.kind == "float":
            return pure(FLOAT, "(-{0})", value)
        return self.binary("-", integer(0), value)

    def binary(self, symbol: str, a: Expr, b: Expr) -> Expr:
        a, b = self.present(a), self.present(b)
        if "bag" in (a.kind, b.kind):
            of = fset(ANY) if symbol in ON_SETS else seq(ANY)
            a, b = (self.expect(each, of) if each.kind == "bag" else each for each in (a, b))
        if "any" in (a.kind, b.kind):
            if symbol in "+-*" and {a.kind, b.kind} <= {"any", *NUMBERS}:
                function = _ON_NUMBERS[symbol]
                return self.checked(ANY, function, self.convert(a, ANY), self.convert(b, ANY))
            a, b = self._like(a, b, symbol), self._like(b, a, symbol)
        if a.kind in NUMBERS and b.kind in NUMBERS and symbol != "@":
            return self._arithmetic(symbol, a, b)
        if symbol == "+" and a.kind in SEQUENCES and b.kind in SEQUENCES:
            return self._concatenation(a, b)
        if symbol == "*" and a.kind in SEQUENCES and b.kind in INTEGERS:
            return self._repetition(a, b)
        if symbol == "*" and a.kind in INTEGERS and b.kind in SEQUENCES:
            return self._repetition(b, a)
        if symbol in ON_SETS and a.kind in SETS and b.kind in SETS:
            return self.set_like(a, self.set_operation(ON_SETS[symbol], a, b))
        if a.kind == b.kind == "dict" and a.type.shared.flavour == b.type.shared.flavour:
            merging = _ON_DICTS.get((a.type.shared.flavour, symbol))
            if merging:
                return self.library(merging, a, b)
        self.refuse(f"'{symbol}' between {noun(a.type)} and {noun(b.type)}")

    def _like(self, value: Expr, other: Expr, symbol: str) -> Expr:
        """`value` under the type that it must have to meet `other`."""
        if symbol == "+" and other.kind in STRINGS + TUPLES:
            return self.expect(value, STR if other.kind in STRINGS else seq(ANY))
        if other.kind in SETS:
            return self.expect(value, fset(ANY))
        return self.expect(value, INT)

    def set_like(self, model: Expr, members: Expr) -> Expr:
        """New `members` in a set of the same kind as `model`."""
        if model.kind == "fset":
            return members
        made = self.mutable("set", members, owned=True)
        return made.retyped(Type(model.kind, (), made.type.cell))

    def _arithmetic(self, symbol: str, a: Expr, b: Expr) -> Expr:
        if "float" in (a.kind, b.kind):
            if symbol not in ("+", "-", "*", "/", "//", "%", "**"):
                self.give_up()
            return self.checked(FLOAT, _ON_NUMBERS[symbol], self.as_float(a), self.as_float(b))
        if symbol in "&|^":
            kinds = {a.kind, b.kind}
            of = BOOL if kinds == {"bool"} else INT if "int" in kinds else WHOLE
            return pure(of, f"{'bool' if of == BOOL else 'i64'}({{0}} {symbol} {{1}})", a, b)
        a, b = self.as_int(a), self.as_int(b)
        if symbol == "**" and b.constant == 2:
            a = self.keep(a)
            return self.checked(INT, "multiply", a, a)
        return self.checked(FLOAT if symbol == "/" else INT, _ON_NUMBERS[symbol], a, b)

    def _plain_list(self, value: Expr) -> None:
        if value.kind != "list" or value.type.shared.flavour:
            self.refuse(f"'+' or '*' on a deque, or on {noun(value.type)}")

    def _concatenation(self, a: Expr, b: Expr) -> Expr:
        if a.kind in STRINGS and b.kind in STRINGS:
            return self.concatenated([a, b], STR)
        if a.kind == b.kind == "rec" and len(a.type.items + b.type.items) <= _MAX_FIELDS:
            return Record(self.fields(a) + self.fields(b))
        if a.kind in TUPLES and b.kind in TUPLES:
            return self.concatenated([a, b], seq(join(a.type.item, b.type.item)))
        if a.kind not in LISTS or b.kind not in LISTS:
            self.refuse(f"'+' between {noun(a.type)} and {noun(b.type)}")
        self._plain_list(a)
        self._plain_list(b)
        views = [self.view(a, any_order=True), self.view(b, any_order=True)]
        items = self.concatenated(views, seq(join(a.type.item, b.type.item)))
        made = self.mutable("list", items, owned=True)
        if is_unordered(a) or is_unordered(b):
            made.type.shared.learn("unordered")
        return made

    def _repetition(self, items: Expr, times: Expr) -> Expr:
        view = self.view(items)
        repeated = self.checked(view.type, "repeated", view, self.as_int(times))
        if items.kind not in LISTS:
            return repeated
        self._plain_list(items)
        return self.mutable("list", repeated, owned=True)

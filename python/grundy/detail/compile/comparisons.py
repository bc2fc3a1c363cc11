"""Equality, order, identity and membership."""

from __future__ import annotations

from collections import Counter, deque

from grundy.detail.compile.frames import Foreign, Method, Stream
from grundy.detail.compile.iteration import Iteration
from grundy.detail.compile.tree import VARIES, Expr, Record, boolean, negation, pure
from grundy.detail.compile.types import (
    ANY,
    BOOL,
    INTEGERS,
    NUMBERS,
    SETS,
    STATIC,
    STR,
    STRINGS,
    TUPLES,
    Type,
    frozen,
    fset,
    holds,
    is_immutable,
    join,
    noun,
    parts,
    rec,
)

_PLAIN = ("never", *NUMBERS, *STRINGS, *TUPLES)


def is_totally_ordered(of: Type) -> bool:
    return all(part.kind in _PLAIN for part in parts(of))


def _is_method(attribute: Method) -> bool:
    """Whether it is surely no data, such as a deque's `maxlen`, which may be None."""
    classes = (int, str, list, set, deque, Counter)
    known = any(callable(getattr(each, attribute.name, None)) for each in classes)
    return known and attribute.owner.type != STATIC


def _alike(a: Type, b: Type) -> bool:
    """Whether freezing both keeps the result of comparing them: a list equals no tuple."""
    a, b = (each.item if each.kind == "opt" else each for each in (a, b))
    if {a.kind, b.kind} & {"never", "none"} or (is_immutable(a) and is_immutable(b)):
        return True
    if a.kind == b.kind == "rec" and len(a.items) == len(b.items):
        return all(map(_alike, a.items, b.items))
    if a.kind == b.kind == "list":
        return a.shared.flavour == b.shared.flavour and _alike(a.item, b.item)
    if a.kind in TUPLES and b.kind in TUPLES:
        return _alike(a.item, b.item)
    return {a.kind, b.kind} <= {*SETS, "bag"}


class Comparisons(Iteration):
    def comparable(self, a: Expr, b: Expr) -> tuple[Expr, Expr]:
        """Both under one immutable type."""
        if not _alike(a.type, b.type):
            self.refuse(f"a comparison of {noun(a.type)} with {noun(b.type)}")
        common = join(frozen(a.type), frozen(b.type))
        return self.convert(a, common), self.convert(b, common)

    def _numbers(self, symbol: str, a: Expr, b: Expr) -> Expr:
        if (a.kind == "float") != (b.kind == "float"):
            a, b = (pure(each.type, "exactly", each) for each in (a, b))
        return pure(BOOL, f"({{0}} {symbol} {{1}})", a, b)

    def equal(self, a: Expr, b: Expr) -> Expr:
        if a.constant is not VARIES and b.constant is not VARIES:
            return boolean(a.constant == b.constant)
        if "none" in (a.kind, b.kind):
            return self.identical(a, b)
        if (a.kind in NUMBERS and b.kind in NUMBERS) or a.kind == b.kind == "char":
            return self._numbers("==", a, b)
        if {a.kind, b.kind} == set(STRINGS):
            return pure(BOOL, "is_letter", *((a, b) if a.kind == "str" else (b, a)))
        return self.now(BOOL, "equal", *self.comparable(a, b))

    def less(self, symbol: str, a: Expr, b: Expr) -> Expr:
        """`symbol` is one of < <= > >=."""
        a, b = self.present(a), self.present(b)
        if (a.kind in NUMBERS and b.kind in NUMBERS) or a.kind == b.kind == "char":
            return self._numbers(symbol, a, b)
        if {a.kind, b.kind} & {*SETS, "bag"}:
            a, b = self.expect(a, fset(ANY)), self.expect(b, fset(ANY))
        a, b = self.comparable(a, b)
        if a.kind == "fset":
            form = "is_subset" if "=" in symbol else "is_proper_subset"
            return self.now(BOOL, form, *((a, b) if "<" in symbol else (b, a)))
        if not is_totally_ordered(a.type):
            a, b = self.keep(a), self.keep(b)
            self.require(pure(BOOL, "has_order", a, b), "unsupported")
        return self.now(BOOL, f"order({{0}}, {{1}}) {symbol} 0", a, b)

    def identical(self, a: Expr, b: Expr) -> Expr:
        if b.kind != "none" and (a.kind == "none" or isinstance(a.constant, bool)):
            a, b = b, a
        if b.kind == "none":
            if a.kind in ("opt", "any"):
                return pure(BOOL, "is_none", a)
            if isinstance(a, Foreign) and not a.known:
                self.refuse(f"{a.name}, from another module")
            if isinstance(a, Method) and not _is_method(a):
                self.refuse(f"the attribute '{a.name}'")
            if a.type == STATIC and hasattr(a, "selector"):
                self.refuse("a value that may be None or a function or generator")
            return boolean(a.kind == "none")
        if b.kind == "bool" and a.type in (BOOL, Type("opt", (BOOL,))):
            return self.equal(a, b)
        self.refuse("'is', except with None, or between bools")

    def probe(self, container: Expr, key: Expr) -> Expr:
        """`key` under the type of a mutable set's items or a dict's keys, widened to hold it."""
        self.hashable(key)
        if container.kind != "dict":
            container.type.shared.widen(key.type)
            return self.convert(key, container.type.item)
        container.type.shared.widen(rec(key.type, self.pair_type(container).items[1]))
        return self.convert(key, self.pair_type(container).items[0])

    def pair_type(self, table: Expr) -> Type:
        if table.type.item.kind != "rec":
            self.refuse("a dict that nests so deeply")
        return table.type.item

    def contains(self, container: Expr, item: Expr) -> Expr:
        if isinstance(container, Record):
            item, missing = self.keep(item), boolean(True)
            for field in self.fields(container):
                missing = self._also_differs(missing, field, item)
            return negation(missing)
        if isinstance(container, Stream) or container.type == STATIC:
            return self.library("contains", container, item)
        container = self.present(container)
        if container.kind == "any":
            return self.checked(BOOL, "has_item", container, self.convert(item, ANY))
        if container.kind in STRINGS:
            needle = item if item.kind == "char" else self.as_str(item)
            return self.now(BOOL, "index_in({0}, {1}) >= 0", self.convert(container, STR), needle)
        if container.kind == "range" and item.kind in INTEGERS:
            return pure(BOOL, "in_range", container, self.as_int(item))
        if container.kind == "dict":
            container.type.shared.learn("inspected")
            self.read(container, any_order=True)
            return self.now(
                BOOL, "lookup({0}, {1}) != nullptr", container, self.probe(container, item)
            )
        if container.kind in ("set", "anyset"):
            item = self.probe(container, item)
            return self.now(BOOL, "has_member", self.view(container), item)
        if container.kind == "fset":
            of = container.type.item
            if join(of, self.hashable(item).type) == of and not holds(of, "never"):
                return self.now(BOOL, "has_member", container, self.convert(item, of))
        return self.library("contains", container, item)

    def _also_differs(self, missing: Expr, a: Expr, b: Expr) -> Expr:
        return self.both(missing, lambda: negation(self.equal(a, b)))

    def set_operation(self, function: str, a: Expr, b: Expr) -> Expr:
        """A function of the runtime on the views of two sets; gives an fset."""
        a, b = self.view(a), self.view(b)
        common = fset(join(a.type.item, b.type.item))
        return self.now(common, function, self.convert(a, common), self.convert(b, common))

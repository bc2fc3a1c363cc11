"""Indexing and slicing: to read, to store and to delete."""

from __future__ import annotations

from typing import NamedTuple

from grundy.detail.compile.operators import Operators
from grundy.detail.compile.order import ORDERED
from grundy.detail.compile.tree import NOTHING, VARIES, Expr, Record, empty, integer, pure
from grundy.detail.compile.types import (
    ANY,
    BOOL,
    INT,
    LISTS,
    NEVER,
    SETS,
    Type,
    cpp,
    fset,
    is_immutable,
    noun,
    opt,
    rec,
    seq,
)

_END = integer((1 << 63) - 1)


class Slice(NamedTuple):
    lower: Expr
    upper: Expr
    step: Expr


class Subscripts(Operators):
    def get_item(self, owner: Expr, index: Expr | Slice) -> Expr:
        if owner.kind == "any" and not isinstance(index, Slice):
            return self.checked(ANY, "item_of", owner, self.as_int(index))
        if owner.kind == "any" and isinstance(index, Slice) and index.step.kind == "none":
            return self.checked(ANY, "slice_of", owner, *self._bounds(index))
        owner = self.container(owner)
        if isinstance(index, Slice):
            return self._sliced(owner, index)
        if owner.kind == "dict":
            return self._dict_item(self.keep(owner), self.keep(index))
        if owner.kind == "range":
            return self.checked(INT, "at", owner, self.as_int(index))
        if owner.kind in SETS:
            self.give_up()
        if owner.kind == "rec" and isinstance(index.constant, int):
            size = len(owner.type.items)
            if not -size <= index.constant < size:
                self.give_up()
            return self.field(owner, index.constant % size)
        return self.checked(owner.type.item, "at", self.view(owner), self.as_int(index))

    def _bounds(self, piece: Slice) -> list[Expr]:
        """The ends of a slice with no step."""
        return [self._bound(piece.lower, integer(0)), self._bound(piece.upper, _END)]

    def _bound(self, value: Expr, otherwise: Expr) -> Expr:
        if value.kind not in ("none", "opt", "any"):
            return self.as_int(value)
        value = self.keep(value)
        missing = self.identical(value, NOTHING)
        return self.select(missing, lambda: otherwise, lambda: self.as_int(value))

    def _optional_int(self, value: Expr) -> Expr:
        value = self.keep(value)
        missing = self.identical(value, NOTHING)
        return self.convert(
            self.select(missing, lambda: NOTHING, lambda: self.as_int(value)), opt(INT)
        )

    def _sliced(self, owner: Expr, piece: Slice) -> Expr:
        known = [end.constant for end in piece]
        if owner.kind == "rec" and all(end is None or type(end) is int for end in known):
            if known[2] != 0:
                return Record(self.fields(owner)[slice(*known)])
        if owner.kind in SETS or (owner.type.cell is not None and owner.type.shared.flavour):
            self.give_up()
        items = self.view(owner)
        if piece.step.kind == "none":
            part = pure(items.type, "slice", items, *self._bounds(piece))
        else:
            ends = [self._optional_int(end) for end in piece]
            part = self.checked(items.type, "stepped", items, *ends)
        if owner.kind not in LISTS:
            return part
        made = self.mutable("list", pure(part.type, "cloned", part), owned=True)
        return made.retyped(Type(owner.kind, (), made.type.cell))

    def _default(self, table: Expr) -> Expr:
        """What a Counter or a defaultdict gives for a missing key."""
        flavour = table.type.shared.flavour
        if flavour in ("Counter", "int"):
            return integer(0)
        return self.mutable(flavour, empty((seq if flavour == "list" else fset)(NEVER)), True)

    def find(self, table: Expr, key: Expr) -> tuple[Expr, Expr]:
        """Whether `key` is in a dict, and its value, to be evaluated only if it is."""
        key = self.probe(table, key)
        of = self.pair_type(table).items[1]
        place = self.now(Type("pointer", (of,)), "lookup", table, key)
        return pure(BOOL, "({0} != nullptr)", place), pure(of, "(*{0})", place)

    def found(self, value: Expr) -> Expr:
        return self.now(value.type, "{0}", value)

    def _dict_item(self, table: Expr, key: Expr, counting: bool = False) -> Expr:
        cell = table.type.shared
        inserts = cell.flavour not in ("", "Counter")
        if not counting and not (inserts and not is_immutable(self.pair_type(table).items[1])):
            self.read(table, any_order=True)
        present, value = self.find(table, key)

        def missing() -> Expr:
            if not cell.flavour:
                self.give_up()
            default = self._default(table)
            if inserts and "constant" in cell.facts:
                # CPython inserts the key, which only an inspection could notice.
                if "inspected" in cell.facts:
                    self.give_up("unsupported")
                if default.type.cell is not None:
                    default.type.shared.learn("constant")
            elif inserts and not counting:
                if default.type.cell is not None:
                    default.type.shared.learn("escapes")
                self.set_entry(table, key, default, "touch")
            return default

        return self.select(present, lambda: self.found(value), missing)

    def set_entry(self, table: Expr, key: Expr, value: Expr, how: str = "store") -> None:
        site = self.site("entry")
        self.write(table, how, site)
        table.type.shared.widen(rec(self.hashable(key).type, value.type))
        key = self.keep(self.probe(table, key))
        value = self.keep(self.convert(value, self.pair_type(table).items[1]))
        if site.marked and how == "store":
            # In the order of a set, the last of two values for one key is unknown.
            present, old = self.find(table, key)
            self.branch(present, lambda: self._require_same(self.found(old), value))
        self.do("store", table, key, value)

    def _require_same(self, old: Expr, new: Expr) -> None:
        if not is_immutable(new.type):
            self.give_up("unsupported")
        self.require(self.equal(old, new), "unsupported")

    def new_dict(self, flavour: str = "") -> Expr:
        of = self.new_cell("dict", flavour=flavour)
        return self.now(of, f"new_dict<{', '.join(map(cpp, of.item.items))}>")

    def admitted(self, owner: Expr, value: Expr) -> Expr:
        """`value` as an item of a list, whose type widens to hold it."""
        owner.type.shared.widen(value.type)
        return self.convert(value, owner.type.item)

    def admitted_all(self, owner: Expr, items: Expr) -> Expr:
        owner.type.shared.widen(items.type.item)
        return self.convert(items, seq(owner.type.item))

    def _list(self, owner: Expr, index: Expr | Slice, how: str = ORDERED) -> None:
        if owner.kind != "list" or (isinstance(index, Slice) and owner.type.shared.flavour):
            self.refuse(f"a change to an item of {noun(owner.type)}")
        if isinstance(index, Slice) and index.step.kind != "none":
            self.refuse("a change to a slice with a step")
        if "unordered" in owner.type.shared.facts:
            self.read(owner)
        self.write(owner, how)

    def set_item(self, owner: Expr, index: Expr | Slice, value: Expr, how: str = ORDERED) -> None:
        owner = self.present(owner)
        if owner.kind == "dict" and not isinstance(index, Slice):
            self.set_entry(owner, index, value, "store" if how == ORDERED else "count")
        elif isinstance(index, Slice):
            items = self.ordered_items(value)
            self._list(owner, index)
            self.do("splice", owner, *self._bounds(index), self.admitted_all(owner, items))
        else:
            self._list(owner, index, how if value.constant is VARIES else f"={value.constant!r}")
            item, place = self.keep(self.admitted(owner, value)), self.as_int(index)
            self.do("at(view({0}), {1}, {2}) = {3}", owner, place, self.where(), item)

    def item_to_add_to(self, owner: Expr, index: Expr) -> Expr:
        """The integer that `owner[index] += ...` replaces: no use of it can see the order."""
        if owner.kind == "dict":
            return self._dict_item(owner, index, counting=True)
        view = self.now(seq(owner.type.item), "view", owner)
        return self.checked(owner.type.item, "at", view, self.as_int(index))

    def delete_item(self, owner: Expr, index: Expr | Slice) -> None:
        owner = self.present(owner)
        if owner.kind == "dict" and not isinstance(index, Slice):
            self.write(owner, "remove")
            removed = self.now(BOOL, "erase", owner, self.probe(owner, index))
            if owner.type.shared.flavour != "Counter":
                self.require(removed)
            return
        self._list(owner, index)
        if isinstance(index, Slice):
            self.do("splice", owner, *self._bounds(index), empty(seq(owner.type.item)))
        else:
            self.checked(owner.type.item, "pop", owner, self.as_int(index))

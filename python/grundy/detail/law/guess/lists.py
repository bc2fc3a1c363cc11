"""Laws of lists: the xor of a law of single items, or else a law over folds of the list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import xor
from typing import Callable

from grundy.detail.law.guess.evidence import FIT, Evidence, Rows
from grundy.detail.law.guess.formula import SELF, Formula, indented
from grundy.detail.law.guess.term_enumerator import Term

ITEM = "item"


def folds(evidence: Evidence, name: str) -> list[Term]:
    """Numbers that sum up the list, the plainest first."""
    descending = f"sorted({name}, reverse=True)"
    padded = f"({descending} + [0])"
    gaps = "xor_of(a - b{2} for a, b in zip({0}[::2], {0}[1::2]))"
    texts = {
        f"sum({name})": 1,
        f"xor_of({name})": 1,
        f"max({name}, default=0)": 1,
        f"len({name})": 1,
        f"min({name}, default=0)": 1,
        f"sum(item % 2 for item in {name})": 1,
        f"xor_of({name}[::2])": 2,
        f"xor_of({name}[1::2])": 2,
        f"xor_of({name}[::-2])": 2,
        f"xor_of({name}[-2::-2])": 2,
        f"sum({name}[::2])": 2,
        f"sum({name}[1::2])": 2,
        f"sum({descending}[::2])": 2,
        f"sum({descending}[1::2])": 2,
        f"sum(item > 1 for item in {name})": 2,
        f"sum(item == 1 for item in {name})": 2,
        f"sum(item == min({name}) for item in {name})": 2,
        f"sum(item == max({name}) for item in {name})": 2,
        f"len(set({name}))": 2,
        f"sum({name}[:1])": 2,
        f"sum({name}[-1:])": 2,
        f"gcd(*{name})": 2,
        f"(max({name}, default=0) // (gcd(*{name}) or 1))": 3,
        f"({name}.index(min({name})) if {name} else 0)": 3,
        f"({name}.index(max({name})) if {name} else 0)": 3,
        f"xor_of(item % 2 for item in {name})": 3,
        f"uneven_columns({name}, 3)": 3,
        gaps.format(padded, "", ""): 3,
        gaps.format(padded, "", " - 1"): 3,
        gaps.format(f"(list({name})[::-1] + [0])", "", ""): 3,
        f"next((i for i, item in enumerate({name}) if item > 1), len({name}) - 1)": 3,
    }
    for other in evidence.spans:
        if not other.is_list:
            for modulus in (other.name, f"({other.name} + 1)"):
                texts[f"xor_of(item % {modulus} for item in {name})"] = 3
            texts[f"uneven_columns({name}, {other.name} + 1)"] = 3
    return [Term(text, cost) for text, cost in texts.items()]


def independent_items(
    evidence: Evidence, axis: int, law_of_items: Callable[[Evidence], Iterator[Formula]]
) -> Formula | None:
    """If Grundy values are the xor of those of the one-item lists, the xor of their law."""
    name = evidence.names[axis]

    def singles(level: int) -> Rows:
        return {
            (*point[:axis], point[axis][0], *point[axis + 1 :]): value
            for point, value in evidence.level(level).items()
            if len(point[axis]) == 1
        }

    known = singles(FIT)
    for items in (name, f"set({name})"):
        agreeing = 0
        for point, value in evidence.level(FIT).items():
            members = point[axis] if items == name else set(point[axis])
            values = [known.get((*point[:axis], each, *point[axis + 1 :])) for each in members]
            if None not in values:
                if reduce(xor, [each or 0 for each in values], 0) != value:
                    break
                agreeing += len(values) > 1
        else:
            if agreeing >= 10:
                return _xor_over(evidence, axis, items, singles, law_of_items)
    return None


def _xor_over(
    evidence: Evidence,
    axis: int,
    items: str,
    singles: Callable[[int], Rows],
    law_of_items: Callable[[Evidence], Iterator[Formula]],
) -> Formula | None:
    spans = list(evidence.spans)
    spans[axis] = replace(spans[axis], name=ITEM, is_list=False, length=None)
    line = list(evidence.item_values().items())
    ends = [0, len(line) // 3, 2 * len(line) // 3, len(line)]
    if len(line) > 2 * len(singles(FIT)):
        of_items = evidence.derived(spans, lambda level: dict(line[ends[level] : ends[level + 1]]))
    else:
        of_items = evidence.derived(spans, singles)
    for inner in law_of_items(of_items):
        formula = xor_of_parts(inner, of_items.names, ITEM, items)
        if evidence.survives(formula):
            return formula
    return None


def xor_of_parts(inner: Formula, names: tuple[str, ...], item: str, items: str) -> Formula:
    """The xor of `inner` as `item` runs over the expression `items`."""
    if inner.body.startswith("return") and not inner.recursive:
        value = inner.body.removeprefix("return ")
        return Formula(f"return xor_of({value} for {item} in {items})", inner.cost + 2)
    arguments = ", ".join(names)
    helper = f"def item_value({arguments}):\n{indented(inner.body.replace(SELF, 'item_value'))}"
    body = f"return xor_of(item_value({arguments}) for {item} in {items})"
    return Formula(body, inner.cost + 2, helper)

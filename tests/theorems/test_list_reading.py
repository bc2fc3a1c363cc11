"""Rules over a list of any length, read as edits: CPython's moves, or a refusal."""

import random

import pytest
from check.mutants import KINDS, mutant
from theorems.list_games import NIM
from theorems.naive import Search, short_lists, source

from grundy.detail.lower import checked, checked_lists
from grundy.detail.lower.execution import Program, list_rules
from grundy.detail.lower.guarded import Unsupported
from grundy.detail.lower.terms import evaluate
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game

RULES = {**NIM, "staircase": source("staircase_nim").replace("balls", "heaps")}
LISTS = [*short_lists((0, 1, 3)), (2, 0, 1, 2, 4), (1, 2, 2, 0, 3, 1, 1)]


def program(text):
    return Program(Game(RulesFile("rules.py", text), {}))


def read_options(rules, heaps):
    """None where an obligation fails."""
    values = {"heaps": heaps, "len(heaps)": len(heaps)}
    for fold in rules.folds:
        assert fold.op == "+"
        terms = (evaluate(fold.term, {**values, "place'": i}) for i in range(len(heaps)))
        values[fold.name] = sum(terms)
    for each in rules.obligations:
        if not all(evaluate(each.holds, point) for point in each.scope.points(values)):
            return None
    found = set()
    for edit in rules.edits:
        for point in edit.scope.points(values):
            after = list(heaps)
            for at, removed, added in reversed(edit.splices):
                at = evaluate(at, point)
                after[at : at + removed] = [evaluate(term, point) for term in added]
            after = [x for x in after if evaluate(edit.keeps, {**point, "item'": x})]
            if edit.arrangement != "kept":
                after.sort(reverse=edit.arrangement == "descending")
            found.add((tuple(after),))
    return found


def compared_lists(text):
    """How many lists the reading speaks of."""
    rules, search = list_rules.lower_list_rules(program(text), "heaps"), Search(text)
    read = {heaps: read_options(rules, heaps) for heaps in LISTS}
    for heaps, options in read.items():
        assert options is None or options == set(search.options((heaps,))), (text, heaps)
    return sum(options is not None for options in read.values())


@pytest.mark.parametrize("name", RULES)
def test_rules_and_their_mutants_are_read_exactly(name):
    assert compared_lists(RULES[name]) == len(LISTS)
    generator, read = random.Random(name), 0
    for text in sorted({mutant(RULES[name], kind, generator) for kind in KINDS * 3} - {None}):
        try:
            read += compared_lists(text) > 0
        except Unsupported:
            continue
    assert read > 0


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("range(heap)", "range(1, heap)"),
        ("enumerate(heaps)", "enumerate(heaps[:7])"),
        ("(left,)", "(left, 0)"),
        ("range(heap)", "range(heap - (heap == 1000))"),
    ],
)
def test_a_misreading_is_caught_before_it_is_used(monkeypatch, right, wrong):
    """The file has the odd text, and the reading is of the plain one."""
    misread = list_rules.lower_list_rules(program(NIM["slices"]), "heaps")
    faults = []
    monkeypatch.setattr(list_rules, "lower_list_rules", lambda *_: misread)
    monkeypatch.setattr(checked, "report_fault", faults.append)
    with pytest.raises(Unsupported, match="differs from CPython"):
        checked_lists.lower_list_rules(program(NIM["slices"].replace(right, wrong)), "heaps")
    assert len(faults) == 1


def test_a_misread_claim_is_caught_too(monkeypatch):
    rules = program(NIM["slices"] + "def claim_wins(heaps): return sum(heaps[1:]) > 0")
    other = program(NIM["slices"] + "def claim_wins(heaps): return sum(heaps) > 0")
    misread = list_rules.lower_list_claim(other, other.module, "wins", "heaps", "kept", {})
    monkeypatch.setattr(list_rules, "lower_list_claim", lambda *_: misread)
    monkeypatch.setattr(checked, "report_fault", lambda _: None)
    with pytest.raises(Unsupported, match="differs from CPython"):
        checked_lists.lower_list_claim(rules, "wins", "", ["heaps"], "heaps", "kept")

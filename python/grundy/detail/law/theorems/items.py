"""Lists and sets of any length whose items are independent games: their values add by xor.

For a list that is the Sprague-Grundy theorem. For a set, where a move turns one member off and
some others over, it is the theorem of coin-turning games: two equal coins would cancel anyway.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grundy.detail.rules.file import RulesFile, argument_names
from grundy.detail.rules.game import Game

from ..automata.advice import Parts, as_source
from ..automata.layout import unused
from ..guarded import Unsupported
from ..law import Claim, Law
from ..parts import bindings
from ..question import Question, Span
from .independence import ItemLoop, item_loop
from .summands import Finder, Summand, as_expression, move_in_a_sum, proved_law

_DROPPED = ("moves", "start", "canonical", "show", "sample", "judge_output")
_ADDED = ("_item_moves", "_item_split", "_item_coins")
_LIST_MOVES = """
def moves({item}):
    for {item}_after in _item_moves(({item},)):
        yield _item_split(*{item}_after)
"""
# A set would merge equal coins, where a sum lets them cancel: the law is proved only if none occur.
_SET_MOVES = """
def moves({item}):
    for {item}_after in _item_moves(({item},)):
        for first in range(len({item}_after)):
            for second in range(first):
                assert {item}_after[first] != {item}_after[second]
        yield _item_split(*{item}_after)

def _item_coins(low, high, count):
    if count == 0:
        yield ()
    else:
        for first in range(low, high):
            for rest in _item_coins(first + 1, high, count - 1):
                yield (first, *rest)
"""


def item_question(question: Question) -> Question | None:
    """If the question is about a list of independent items: the same for one item, its last name."""
    try:
        of_an_item, arrangement = _of_an_item(question)
    except Unsupported:
        return None
    return None if arrangement == "set" else of_an_item


def by_items(question: Question, find_grundy: Finder) -> Law | None:
    """A proved law for every length, if the items are independent and one item has a proved law."""
    try:
        of_an_item, arrangement = _of_an_item(question)
    except Unsupported:
        return None
    law = proved_law(of_an_item, find_grundy)
    if law is None:
        return None
    span, item = question.spans[-1], of_an_item.names[-1]
    theorem = "Sprague and Grundy" if arrangement != "set" else "coin-turning games"
    account = (
        f"Each move concerns one item of {span.name}, whatever the others are, so the value is the "
        f"xor of the items' values (the theorem of {theorem}). For one item: {law.account}"
    )
    searched = {span.name if name == item else name: top for name, top in law.checked_up_to.items()}
    mover = as_source(ItemAdviser(Summand((item,), law.claim, law.move_to), arrangement), "grundy")
    claim = _xor_claim(law.claim, span.name, item, arrangement == "set")
    return Law(claim, "proved", account, searched, certificate=law.certificate, move_to=mover)


@dataclass(frozen=True)
class ItemAdviser:
    """Moves in one item, and puts what is left of it back as the rules would."""

    summand: Summand
    arrangement: str

    def __call__(
        self, position: tuple[Any, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        (whole,) = position
        items = sorted(whole) if self.arrangement == "set" else whole
        found = move_in_a_sum([(self.summand, (item,)) for item in items], value, parameters)
        if found is None:
            return None
        place, left = found[0], [item for (item,) in found[1]]
        if self.arrangement == "set":
            return ((whole ^ {items[place], *left},),)
        after = [*items[:place], *left, *items[place + 1 :]]
        return ((tuple(sorted(after) if self.arrangement == "sorted" else after),),)


def _of_an_item(question: Question) -> tuple[Question, str]:
    """The question about one item, and the arrangement of the items. May raise Unsupported."""
    span = _list_span(question)
    loop = item_loop(question.rules)
    _check_start(question, span, loop.arrangement)
    if any(name in question.rules.source for name in _ADDED):
        raise Unsupported("the rules use a name that the rules of one item need")
    item = unused("item", question.rules.names)
    rules = _rules_of_an_item(question, loop, item)
    spans = (*question.spans[:-1], Span(item, span.low))
    return replace(question, rules=rules, spans=spans, outcome_only=False), loop.arrangement


def _list_span(question: Question) -> Span:
    """The one name that is no parameter."""
    rules = question.rules
    own = [span for span in question.spans if span.name not in rules.parameters]
    if len(own) != 1 or own[0] is not question.spans[-1] or not own[0].is_list:
        raise Unsupported("the question is not about one list")
    if len(rules.position_names) != 1 or not set(question.fixed) <= set(rules.parameters):
        raise Unsupported("the position is not one list")
    if rules.partizan or rules.scoring or rules.has_result or rules.extra_turns or rules.splits:
        raise Unsupported("the items' values do not add by xor")
    if question.misere or "misere" in {getattr(node, "id", "") for node in ast.walk(rules.tree)}:
        raise Unsupported("the items' values may not add by xor")
    return own[0]


def _check_start(question: Question, span: Span, arrangement: str) -> None:
    """The first position must hold just the items given, as the kind of value that moves takes."""
    returned = span.name
    if question.rules.uses_start(question.names):
        start = question.rules.functions["start"]
        body = [ast.unparse(line) for line in start.body[bool(ast.get_docstring(start)) :]]
        if bindings(question.rules, "start") > 1:
            raise Unsupported("start is redefined")
        if start.decorator_list or question.rules.start_names != (span.name,) or len(body) != 1:
            raise Unsupported("start does more than pass the items on")
        returned = body[0].removeprefix("return ")
    kinds = ["frozenset({})"] if arrangement == "set" else ["{}", "tuple({})", "sorted({})"]
    if returned not in [kind.format(span.name) for kind in kinds]:
        raise Unsupported("start does more than pass the items on")


def _rules_of_an_item(question: Question, loop: ItemLoop, item: str) -> RulesFile:
    rules = question.rules

    def kept(statement: ast.stmt) -> bool:
        if not isinstance(statement, ast.FunctionDef) or statement.name not in rules.functions:
            return True
        if statement.name == "valid":
            return set(argument_names(statement)) <= set(rules.parameters)
        return statement.name not in _DROPPED and not statement.name.startswith("claim_")

    is_set = loop.arrangement == "set"
    if is_set:
        _spell_out_combinations(loop.loop, question)
    function = ast.parse(f"def _item_moves({rules.position_names[0]}): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = [loop.loop]
    lines = [ast.unparse(statement) for statement in (*filter(kept, rules.tree.body), function)]
    lines.append("from grundy import split as _item_split")
    lines.append((_SET_MOVES if is_set else _LIST_MOVES).format(item=item))
    return RulesFile(rules.path, "\n".join(lines))


def _spell_out_combinations(loop: ast.For, question: Question) -> None:
    """Replaces `combinations(range(...), count)` by nested loops, which guarded moves can express."""
    namespace = Game(question.rules, question.fixed).namespace
    local = {
        n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and type(n.ctx) is not ast.Load
    }
    spellings = {name for name in namespace if namespace[name] is itertools.combinations}
    spellings |= {f"{name}.combinations" for name in namespace if namespace[name] is itertools}
    for node in ast.walk(loop):
        if not isinstance(node, ast.For) or not isinstance(node.iter, ast.Call):
            continue
        call, name = node.iter, ast.unparse(node.iter.func)
        if name not in spellings or name.partition(".")[0] in local or len(call.args) != 2:
            continue
        pool, count = call.args
        if isinstance(pool, ast.Call) and ast.unparse(pool.func) == "range" and len(pool.args) <= 2:
            ends = [ast.Constant(0), *pool.args][-2:]
            node.iter = ast.Call(ast.Name("_item_coins", ast.Load()), [*ends, count], [])


def _xor_claim(claim: Claim, whole: str, item: str, is_set: bool) -> Claim:
    taken = [whole, item, *re.findall(r"\w+", claim.source)]
    total = unused("total", taken)
    before, value = as_expression(claim, unused("item_value", taken))
    source = (
        f"{before}def claim_grundy({whole}):\n"
        f"    {total} = 0\n"
        f"    for {item} in {f'set({whole})' if is_set else whole}:\n"
        f"        {total} ^= {value}\n"
        f"    return {total}\n"
    )
    return Claim("grundy", (whole,), source)

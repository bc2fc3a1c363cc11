"""The function that turns what is known of a game into the judge's line, and drafts from laws."""

from __future__ import annotations

import ast
import copy
import re
import textwrap
from typing import NamedTuple

from grundy.detail.contest.emit.draft import Draft
from grundy.detail.contest.statement import Statement
from grundy.detail.front.names import argument_names
from grundy.detail.front.scopes import names_bound_by
from grundy.detail.rules.errors import Unknown

_KEYS = {
    "outcome": "outcome",
    "grundy": "grundy",
    "score": "score",
    "totals.left": "left_points",
    "totals.right": "right_points",
}


class PrintedLaw(NamedTuple):
    """`source` is empty for a claim in the rules. One `of_parts` values each part of the start."""

    kind: str
    arguments: list[str]
    source: str
    of_parts: bool

    @property
    def function(self) -> str:
        return f"claim_{self.kind}"


class Facts(NamedTuple):
    """Python expressions. The outcome is told by `wins`, by `outcome` as a word, or by `sign`."""

    wins: str = ""
    outcome: str = ""
    sign: str = ""
    grundy: str = ""
    score: str = ""
    left_points: str = ""
    right_points: str = ""

    def choose(self, win: str, loss: str, draw: str | None) -> str:
        if self.wins or self.grundy:
            return f"{win!r} if {self.wins or self.grundy + ' != 0'} else {loss!r}"
        won, lost = (f"{self.sign} > 0", f"{self.sign} < 0")
        if self.outcome:
            won, lost = f"{self.outcome} == 'win'", f"{self.outcome} == 'loss'"
        return f"{win!r} if {won} else {loss!r}" + (f" if {lost} else {draw!r}" if draw else "")


class _ByName(ast.NodeTransformer):
    """Turns `solved["totals"]["left"]` into `left_points`, and so on."""

    def __init__(self, solved: str, taken: set[str]) -> None:
        self.used: dict[str, str] = {}
        self._solved = solved
        self._taken = taken

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        keys: list[str] = []
        inner: ast.expr = node
        while isinstance(inner, ast.Subscript) and isinstance(inner.slice, ast.Constant):
            keys.insert(0, str(inner.slice.value))
            inner = inner.value
        fact = _KEYS.get(".".join(keys))
        if getattr(inner, "id", None) != self._solved or fact is None:
            return self.generic_visit(node)
        return ast.Name(self.used.setdefault(fact, fact + "_" * (fact in self._taken)), ast.Load())

    def visit_Name(self, node: ast.Name) -> ast.Name:
        if node.id == self._solved:
            raise Unknown(
                "a submission can give judge_output only the outcome, grundy, score and totals"
            )
        return node


def answer_source(statement: Statement, draft: Draft, lines: list[str], facts: Facts) -> str:
    """`answer`, which runs `lines` and then tells the facts, with `judge_output` if there is one."""
    function = statement.rules.functions.get("judge_output")
    before = ""
    if function is not None:
        function = copy.deepcopy(function)
        taken = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        by_name = _ByName(argument_names(function)[0], taken)
        function.body = [by_name.visit(each) for each in function.body]
        function.args.posonlyargs, function.returns = [], None
        function.args.args = [ast.arg(name) for name in by_name.used.values()]
        known = facts._replace(outcome=facts.choose("win", "loss", "draw"))
        for fact in (fact for fact in by_name.used if not getattr(known, fact)):
            raise Unknown(f"judge_output needs the {fact}, which this method does not give")
        before = ast.unparse(function) + "\n\n\n"
        arguments = ", ".join(getattr(known, fact) for fact in by_name.used)
        line = f"{draft.own('str')}(judge_output({arguments}))"
    elif statement.keys == {"score"}:
        line = f"{draft.own('str')}({facts.score})"
    else:
        words = statement.words
        line = facts.choose(words["win"], words["loss"], words.get("draw"))
    body = textwrap.indent("\n".join([*lines, f"return {line}"]), "    ")
    return f"{before}def {draft.answer}({', '.join(draft.arguments)}):\n{body}\n"


def start_call(statement: Statement, draft: Draft) -> str:
    """The first position, or a split, as the rules would yield it."""
    rules = statement.rules
    if rules.uses_start(statement.known):
        return f"start({draft.given(rules.start_names, 'start')})"
    values = draft.given(rules.position_names, statement.game.move_names[0])
    return values if len(rules.position_names) == 1 else f"({values})"


def _apart(claim: PrintedLaw, draft: Draft) -> str:
    """A claim's source, in which no helper, table or import has a name of the user's."""
    source = claim.source
    defs = (
        node for node in draft.statement.rules.tree.body if not isinstance(node, ast.ImportFrom)
    )
    defined = {*names_bound_by(*defs), *draft.statement.known}
    for node in ast.parse(source).body:
        is_import = isinstance(node, ast.ImportFrom)  # the user may well have the same one
        for name in names_bound_by(node) - {claim.function}:
            if name in defined if is_import else draft.names.is_theirs(name):
                new = draft.names.fresh(name)
                source = re.sub(rf"(?<![\w.\"']){name}\b", new, source)
                source = source.replace(f" import {new}\n", f" import {name} as {new}\n")
    return source


def by_law(statement: Statement, claim: PrintedLaw) -> Draft:
    draft, rules = Draft(statement), statement.rules
    if claim.of_parts:
        total, part = draft.own("total"), draft.own("part")
        names = rules.position_names
        fields = {
            name: part if len(names) == 1 else f"{part}[{names.index(name)}]" for name in names
        }
        arguments = ", ".join(
            fields.get(name) or draft.given([name], None) for name in claim.arguments
        )
        lines = [
            f"{total} = 0",
            f"for {part} in {draft.own('as_move')}({start_call(statement, draft)}).parts:",
            f"    {total} ^= {claim.function}({arguments})",
        ]
        facts = Facts(grundy=total)
    else:
        entry = "start" if rules.uses_start(statement.known) else statement.game.move_names[0]
        call, lines = f"{claim.function}({draft.given(claim.arguments, entry)})", []
        if claim.kind in ("outcome", "score"):
            lines, call = [f"{draft.own('value')} = {call}"], draft.own("value")
        lead = call if statement.first == "left" else f"-{call}"
        facts = Facts(**{claim.kind: call}, sign=lead)
    draft.finish(f"{_apart(claim, draft)}\n\n{answer_source(statement, draft, lines, facts)}")
    return draft

"""Positions whose arguments fall into groups that no move connects: a sum of one game a group."""

from __future__ import annotations

import ast
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grundy.detail.rules.file import RulesFile

from ..automata.advice import Parts, as_source
from ..automata.dfa import TooLarge
from ..automata.domain import Domain
from ..automata.formulas import Translator
from ..automata.numeration import BINARY
from ..checked import check_moves
from ..guarded import Scope, State, Unsupported, integers
from ..law import Claim, Law
from ..lower import Program, lower
from ..question import Question, Span
from ..tables import Tables
from ..terms import TRUE, Term, var, variables
from .heap import require_grundy_values
from .summands import Finder, Summand, as_expression, move_in_a_sum, proved_law

_Rule = tuple[Scope, str, set[str]]
"""Loops and guards, the statement within them, and the names that either depends on."""


def by_arguments(question: Question, find_grundy: Finder) -> Law | None:
    """A proved law, if there are several groups and each has a proved law of Grundy values."""
    names = question.rules.position_names
    if len(names) < 2 or not set(names) <= set(question.names) - set(question.rules.parameters):
        return None
    try:
        state = _only_state(question)
    except (Unsupported, TooLarge):
        return None
    groups = _groups(question, state)
    if len(groups) < 2:
        return None
    summands, accounts = [], []
    for group in groups:
        spans = tuple(s for s in question.spans if s.name in group or s.name not in names)
        rules = _rules_of_a_group(question, state, group)
        asked = replace(question, rules=rules, spans=spans, fixed={}, outcome_only=False)
        law = proved_law(asked, find_grundy)
        if law is None:
            return None
        summands.append(Summand(group, law.claim, law.move_to))
        accounts.append(f"For {', '.join(group)}: {law.account}")
    claim = _xor_claim(names, summands)
    if claim is None:
        return None
    account = (
        "No move connects these groups of arguments, so the value is the xor of theirs "
        f"(Sprague-Grundy). {' '.join(accounts)}"
    )
    adviser = GroupAdviser(names, tuple(summands))
    return Law(claim, "proved", account, move_to=as_source(adviser, "grundy"))


@dataclass(frozen=True)
class GroupAdviser:
    """Moves in one group, and keeps the other arguments."""

    names: tuple[str, ...]
    summands: tuple[Summand, ...]

    def __call__(
        self, position: tuple[object, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        known = dict(zip(self.names, position))
        terms = [(each, tuple(known[name] for name in each.names)) for each in self.summands]
        found = move_in_a_sum(terms, value, parameters)
        if found is None:
            return None
        index, (after,) = found
        known.update(zip(self.summands[index].names, after))
        return (tuple(known.values()),)


def _only_state(question: Question) -> State:
    domain = Domain(question, Translator(BINARY))
    corner = next(domain.small_points(1), None)
    if corner is None or any(span.is_list for span in question.spans):
        raise Unsupported("the domain is not one of numbers")
    game = Tables(question).search(corner).game
    require_grundy_values(game, domain)
    guarded = lower(game, symbolic=domain.parameters)
    check_moves(Program(game, domain.parameters), guarded)
    state, *others = guarded.states.values()
    if others or any(len(move.parts) != 1 for move in state.moves):
        raise Unsupported("positions take several forms, or split")
    return state


def _rules(state: State, group: Sequence[str]) -> Iterator[_Rule]:
    """Each obligation as an `assert`, and each move as a `yield` of the arguments in `group`."""
    for obligation in state.obligations:
        yield (
            obligation.scope,
            f"assert {obligation.holds}",
            {*variables(obligation.scope.condition, obligation.holds)},
        )
    for move in state.moves:
        after = dict(zip(state.variables, integers(move.parts[0])))
        changed = [name for name in after if after[name] != var(name)]
        used = variables(move.scope.condition, *(after[name] for name in changed))
        yield move.scope, f"yield {', '.join(str(after[n]) for n in group)}", {*changed, *used}


def _groups(question: Question, state: State) -> list[tuple[str, ...]]:
    """Arguments are connected by a move, by an obligation, or by the ends of a range."""
    links = [used for _, _, used in _rules(state, ())]
    for span in question.spans:
        if _names_in_ends(span) & set(question.fixed):
            return []
        # A parameter whose range depends on an argument connects everything.
        if span.name not in state.variables and _names_in_ends(span) & set(state.variables):
            return []
        links.append({span.name, *_names_in_ends(span)})
    groups = [{name} for name in state.variables]
    for link in links:
        joined = set().union(*(group for group in groups if group & link))
        groups = [group for group in groups if not group & link] + [joined] * bool(joined)
    ordered = (tuple(name for name in state.variables if name in group) for group in groups)
    return sorted(ordered, key=lambda group: state.variables.index(group[0]))


def _names_in_ends(span: Span) -> set[str]:
    trees = (ast.parse(end) for end in (span.low, span.high) if end)
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _rules_of_a_group(question: Question, state: State, group: Sequence[str]) -> RulesFile:
    """A rule that depends on no argument belongs to every group, where it can only fail or loop."""
    others = set(state.variables) - set(group)
    lines = ["from math import gcd, isqrt"]
    lines += [f"{name} = 1" for name in question.names if name not in state.variables]
    lines += [f"def moves({', '.join(group)}):", "    yield from ()"]
    for scope, statement, used in _rules(state, group):
        if not used & others:
            headers = [*_tests(scope.guard)]
            for loop in scope.loops:
                headers.append(f"for {loop.name} in range({loop.low}, {loop.high + 1}):")
                headers += _tests(loop.guard)
            nested = enumerate([*headers, statement], 1)
            lines += [textwrap.indent(line, "    " * depth) for depth, line in nested]
    return RulesFile(question.rules.path, "\n".join(lines))


def _tests(guard: Term) -> list[str]:
    return [] if guard == TRUE else [f"if {guard}:"]


def _xor_claim(names: Sequence[str], summands: Sequence[Summand]) -> Claim | None:
    """None if the summands' laws give one name two meanings."""
    meanings: dict[str, str] = {}
    terms = []
    for summand in summands:
        definitions, value = as_expression(summand.claim, f"value_of_{summand.names[0]}")
        for node in ast.parse(definitions).body:
            text = ast.get_source_segment(definitions, node) or ""
            if meanings.setdefault(getattr(node, "name", text), text) != text:
                return None
        tree = ast.parse(value, mode="eval").body
        bare = ast.get_source_segment(value, tree) or value
        terms.append(
            f"({bare})"
            if isinstance(tree, (ast.BinOp, ast.IfExp, ast.BoolOp, ast.Compare))
            else bare
        )
    header = "".join(f"{text}\n\n\n" for text in meanings.values())
    source = f"{header}def claim_grundy({', '.join(names)}):\n    return {' ^ '.join(terms)}\n"
    return Claim("grundy", tuple(names), source)

"""Learns automata from ever larger tables of a context until some pass the induction."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..guarded import Unsupported, integers
from ..terms import function, subterms
from .dfa import TooLarge
from .induction import GRADE, Induction, Values
from .learn import learn
from .numeration import BINARY, ZECKENDORF, Base, Numeration
from .proof_context import Node, ProofContext
from .search import WIN, OutOfWork, Search

MAX_WORK = 2_000_000
_MAX_WORK_PAST_OUTCOMES = 400_000  # spent on Grundy values once the outcomes are proved
_MAX_POSITIONS = 40_000
_LARGEST_NUMBER = 5_000
_FEW_STATES = 12
_MAX_STATES_ON_A_LAST_TRY = 30
_LARGEST_BASE = 10

Table = Mapping[tuple[int, ...], int]


def discover(
    context: ProofContext, grundy: bool, check_deadline: Callable[[], None]
) -> Induction | None:
    """Proved automata: of Grundy values if `grundy` and they are found, else of outcomes."""
    search = Search(context, grundy or context.splits, MAX_WORK)
    outcomes = None
    tried: list[Values] = []
    for guess in _guesses(context, search, check_deadline):
        if guess in tried or (outcomes is not None and guess.coding == "outcome"):
            continue
        tried.append(guess)
        induction = Induction(context, guess)
        try:
            if not induction.holds():
                continue
        except (Unsupported, TooLarge):
            continue
        if guess.coding != "outcome" or not search.grundy:
            return induction
        outcomes = induction
        search.max_work = 2 * search.work + _MAX_WORK_PAST_OUTCOMES
    return outcomes


def table_sizes(numerations: Iterable[Numeration]) -> list[tuple[int, Numeration]]:
    """Numbers of digits with their numerations, the smallest tables first."""
    sizes = [
        (length, numeration)
        for numeration in numerations
        for length in range(2, numeration.length(_LARGEST_NUMBER))
    ]
    return sorted(sizes, key=lambda size: size[1].count(size[0]))


def members(table: Table, grundy: bool, coding: str) -> Iterator[tuple[int, ...]]:
    """The tuples that stand for a table of Grundy values, or of outcomes, under `coding`."""
    if coding == "number":
        return ((*point, value) for point, value in table.items())
    if coding == "power":
        return ((*point, 1 << min(value, 64)) for point, value in table.items())
    wins = 1 if grundy else WIN
    return ((*point, value) for point, value in table.items() if value < wins)


def _guesses(
    context: ProofContext, search: Search, check_deadline: Callable[[], None]
) -> Iterator[Values]:
    """Those worth a proof: small, or the same as from a smaller table, or else the last."""
    latest: dict[tuple[Numeration, str], Values | None] = {}
    numerations: list[Numeration] = [BINARY]
    if not context.splits:
        numerations += [ZECKENDORF, *_other_bases(context)]
    for length, numeration in table_sizes(numerations):
        try:
            tables = _tables(context, search, numeration.count(length))
        except OutOfWork:
            break
        for coding in _codings(context, search, numeration):
            check_deadline()
            guess = _learn_all(context, tables, search.grundy, numeration, coding, length)
            few = _FEW_STATES * len(context.nodes) if numeration == BINARY else 0
            if guess and (guess.states <= few or guess == latest.get((numeration, coding))):
                yield guess
            latest[numeration, coding] = guess
    for guess in latest.values():
        if guess and guess.states <= _MAX_STATES_ON_A_LAST_TRY:
            check_deadline()
            yield guess


def _codings(context: ProofContext, search: Search, numeration: Numeration) -> list[str]:
    codings = ["number"] if search.grundy else []
    if context.splits:
        return codings
    if search.grundy and numeration == BINARY:
        codings.append("power")
    return [*codings, "outcome"]


def _other_bases(context: ProofContext) -> list[Base]:
    """The bases that the moves divide or multiply by."""
    terms = [term for move in context.game.moves() for term in integers(move.parts)]
    terms += [move.scope.condition for move in context.game.moves()]
    constants = {
        argument.value
        for term in subterms(*terms)
        if term.op in ("//", "%", "*")
        for argument in term.args
        if argument.op == "int"
    }
    return [Base(c) for c in sorted(constants) if 2 < c <= _LARGEST_BASE and c & (c - 1)][:2]


def _tables(context: ProofContext, search: Search, bound: int) -> dict[Node, Table]:
    """The values of the region's positions whose numbers are all below `bound`."""
    tables: dict[Node, Table] = {}
    room = _MAX_POSITIONS
    for node in context.nodes:
        names = context.variables(node.form)
        box = [context.region[node.form].get(name, (0, None)) for name in names]
        axes = [range(low, bound if high is None else min(high + 1, bound)) for low, high in box]
        room -= math.prod(map(len, axes))
        if room < 0:
            raise OutOfWork
        inside = function(context.inside(node.form), names)
        tables[node] = {
            point: search.value(search.key(node, point))
            for point in itertools.product(*axes)
            if inside(*point)
        }
    return tables


def _learn_all(
    context: ProofContext,
    tables: Mapping[Node, Table],
    grundy: bool,
    numeration: Numeration,
    coding: str,
    length: int,
) -> Values | None:
    relations = {}
    for node, table in tables.items():
        tracks = (*context.variables(node.form), GRADE)
        try:
            relation = learn(numeration, tracks, members(table, grundy, coding), length)
        except TooLarge:
            return None
        if relation is None:
            return None
        relations[node] = relation
    return Values(numeration, coding, relations)

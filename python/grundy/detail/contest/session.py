"""What src/contest calls to run the rules on tests: see src/rules/contest_client.hpp."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grundy.detail.contest.answers import Answerer
from grundy.detail.contest.statement import Statement
from grundy.detail.rules import catalog
from grundy.detail.rules.errors import BadInput, Unknown, shortened
from grundy.detail.rules.game import Game

if TYPE_CHECKING:
    from grundy.detail.contest.answers import Reply
    from grundy.detail.contest.statement import Case, Row

_MAX_CALL_WORK = 100_000


class _Session:
    name: str
    misere: bool
    game: Game
    answerer: Answerer


_session = _Session()


def answerer() -> Answerer:
    return _session.answerer


def _as_input(name: str, value: Any) -> Any:
    """A value as an input holds it: integers, words and tuples of them."""
    if isinstance(value, (list, tuple, set, frozenset)):
        items = sorted(value) if isinstance(value, (set, frozenset)) else value
        return tuple(_as_input(name, item) for item in items)
    if isinstance(value, (int, str)):
        return "".join(value) if isinstance(value, str) else int(value)
    raise BadInput(f"a judge's input cannot hold {name}={shortened(repr(value), 40)}")


def open_rules(name: str, fixed: Case, misere: bool) -> None:
    _session.name, _session.misere = name, misere
    _session.game = Game(catalog.load(name), fixed, misere)


def default_value(name: str) -> Any:
    game = _session.game
    defaults = {**game.defaults(game.move_names[0]), **game.file.parameters}
    return _as_input(name, defaults[name]) if name in defaults else None


def sample(seed: int, size: int, allowed: list[str]) -> Case:
    from random import Random  # slow to import, and few rules need it

    game = _session.game
    try:
        values = game.namespace["sample"](Random(seed), size)
    except BaseException as error:
        game.fail(error, "sample", f"rng, size={size}")
    where = f"{game.file.path}:{game.file.functions['sample'].lineno}"
    if not isinstance(values, dict):
        raise BadInput(f"{where}: sample must return a dict from names to values")
    for name in values:
        if name not in allowed:
            raise BadInput(f"{where}: sample gives '{name}', which the input format lacks")
    return {name: _as_input(name, value) for name, value in values.items()}


def describe_statement(described: dict[str, Any]) -> list[str] | None:
    statement = Statement(_session.name, _session.game, _session.misere, described)
    _session.answerer = Answerer(statement)
    keys = _session.answerer.keys
    return None if keys is None else sorted(map(str, keys))


def is_valid(row: Row) -> bool:
    return answerer().valid(answerer().statement.case(row))


def command_line_values(row: Row) -> Case:
    return answerer().given(answerer().statement.case(row))


def judge_output(row: Row, solved: dict[str, Any]) -> str:
    return answerer().judge_output(answerer().statement.case(row), solved)


def answer_tests(
    rows: list[Row], huge: bytes, checks_valid: bool, uses_law: bool, stops_early: bool
) -> tuple[list[Reply], list[int]]:
    own = answerer()
    own.uses_law, own.stops_early = uses_law, stops_early
    checks_valid &= "valid" in own.rules.functions
    replies: list[Reply] = []
    works = []
    before, max_work = own.work, own.work + _MAX_CALL_WORK
    for case, is_huge in zip(map(own.statement.case, rows), huge):
        reply = False if checks_valid and not own.valid(case) else own.answer(case, bool(is_huge))
        replies.append(reply)
        works.append(own.work - before)
        before = own.work
        if reply is None or before > max_work:
            break
    return replies, works


def after_winning_moves(
    rows: list[Row], uses_law: bool, stops_early: bool, max_count: int
) -> list[list[Row]]:
    own = answerer()
    own.uses_law, own.stops_early = uses_law, stops_early
    return [own.after_winning_moves(row, max_count) for row in rows]


def seek_law(needs_grundy: bool, seconds: float, cache: str | None) -> dict[str, Any]:
    from grundy.detail.contest import laws  # slow to import, and small ranges need none

    notes: list[str] = []
    try:
        found = laws.seek(answerer().statement, needs_grundy, seconds, cache, notes.append)
    except Unknown as error:
        return {"notes": notes, "why_not": str(error)}
    answerer().law = found
    law = found.law
    return {"notes": notes, "source": found.source, "account": law.account, "proved": law.proved}

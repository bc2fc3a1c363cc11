"""What src/contest/emit calls to write a submission: see src/rules/contest_client.hpp."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from grundy.detail.check.numbers import notable_numbers
from grundy.detail.contest.emit import branch_inputs, move_check
from grundy.detail.contest.emit.answering import PrintedLaw, by_law
from grundy.detail.contest.emit.cpp.program import Translation
from grundy.detail.contest.emit.cpp.types import Unsupported
from grundy.detail.contest.emit.python_program import python_text
from grundy.detail.contest.emit.searching import Searcher
from grundy.detail.contest.emit.survey import Survey
from grundy.detail.contest.session import statement
from grundy.detail.rules.errors import Unknown

if TYPE_CHECKING:
    from grundy.detail.contest.emit.draft import Draft
    from grundy.detail.contest.statement import Case, Row


class _Session:
    """What the last call of each kind made."""

    survey: Survey
    draft: Draft
    translation: Translation
    readings: list[move_check.Reading]
    listing: move_check.Listing


_session = _Session()


def _cases(rows: list[Row]) -> list[Case]:
    return list(map(statement().case, rows))


def _lines(heading: list[str]) -> list[str]:
    return [line for text in heading for line in textwrap.wrap(text, 96)]


def numbers() -> list[int]:
    return notable_numbers(statement().game.namespace)


def across_branches(seeds: list[Row]) -> list[Row]:
    found = branch_inputs.across_branches(statement(), _cases(seeds), numbers())
    return list(map(statement().row, found))


def draft_from_law(kind: str, arguments: list[str], source: str, of_parts: bool) -> None:
    _session.draft = by_law(statement(), PrintedLaw(kind, arguments, source, of_parts))


def survey(rows: list[Row], limits: Row) -> bool:
    _session.survey = Survey(statement(), _cases(rows), statement().case(limits))
    return not Searcher(statement(), _session.survey).is_hopeless


def draft_search() -> None:
    _session.draft = Searcher(statement(), _session.survey).draft()


def python_submission(heading: list[str]) -> str:
    plain_positions = bool(_session.draft.moves) and _session.survey.tops is not None
    return python_text(_session.draft, _lines(heading), plain_positions)


def translate() -> tuple[list[str], bool]:
    try:
        _session.translation = Translation(statement(), _session.draft)
    except Unsupported as error:
        raise Unknown(f"there is no C++ for {error}; try --language python") from None
    return _session.translation.integers, _session.translation.is_bounded


def cpp_submission(heading: list[str], integer_type: str, lists_moves: bool) -> str:
    return _session.translation.text(_lines(heading), integer_type, lists_moves)


def record_moves(rows: list[Row]) -> None:
    _session.readings = move_check.readings(statement(), _cases(rows))


def python_difference(text: str) -> str | None:
    return move_check.python_difference(statement(), _session.draft, text, _session.readings)


def listing_input(reachable: bool) -> str:
    position = _session.translation.position
    _session.listing = move_check.Listing(_session.draft, position, _session.readings, reachable)
    return _session.listing.input


def listing_difference(output: str) -> str | None:
    return _session.listing.difference(output)

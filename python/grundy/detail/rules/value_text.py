"""Reads the text of one value, typed or saved in a file, in the light of how the rules use it."""

from __future__ import annotations

from grundy.detail.rules import usage
from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.values import is_plain_digits, parse_value, read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grundy.detail.rules.file import RulesFile

_BRACKETS = frozenset("()[]{}")


def typed_value(file: RulesFile, name: str, text: str) -> Any:
    """What `name=text` gives to `name`."""
    if is_plain_digits(text):
        return parse_value(text, usage.used_as_sequence(file, name))
    is_string = usage.declared_as_string(file, name)
    if text and _BRACKETS.issuperset(text) and (is_string or _is_bracket_word(file, name, text)):
        return text
    if "," in text and not is_string:
        _refuse_thousands(file, name, text)
    value = parse_value(text)
    if value is None or isinstance(value, str):
        return value
    is_number = type(value) in (int, float)
    return text if is_string or (is_number and usage.used_as_sequence(file, name)) else value


def _is_bracket_word(file: RulesFile, name: str, text: str) -> bool:
    """Whether brackets alone, such as `(())`, are a string and not an empty container."""
    words = (word for word in usage.strings_in_play(file) if _BRACKETS.issuperset(word))
    if usage.used_as_string(file, name) or any(set(word) & set(text) for word in words):
        return True
    if text.startswith("((") and text == "(" * (len(text) // 2) + ")" * (len(text) // 2):
        shown = shortened(text, 40)
        raise BadInput(
            f"to Python, {shown} is just (). For a string write \"{name}='{shown}'\"; for a tuple "
            "inside a tuple, ((),)"
        )
    return False


def _refuse_thousands(file: RulesFile, name: str, text: str) -> None:
    """To Python, 1,000 is the pair (1, 0)."""
    import re

    if "'" in text or '"' in text:
        return
    found = re.search(r"(?<![\d.])[1-9]\d{0,2}(,\d{3})*,0\d\d(,\d{3})*(?!\d)", text)
    number = found[0] if found else None
    if type(file.parameters.get(name)) is int and _looks_like_thousands(text):
        number = text
    if number and not usage.used_as_string(file, name):
        raise BadInput(
            f"commas separate the items of a list, so write {shortened(number, 40)} as "
            f"{shortened(number.replace(',', ''), 40)}"
        )


def saved_value(file: RulesFile, name: str, path: str) -> Any:
    """What `name=@path` gives to `name`: numbers in a row, a column or a table, or one value."""
    lines = read_text(path).split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if not filled:
        raise BadInput(f"{path} is empty; write '' for an empty string, [] for an empty list")
    lines = lines[filled[0] : filled[-1] + 1]
    text = "\n".join(lines) if len(lines) > 1 else lines[0].strip()
    if usage.used_as_string(file, name):
        return typed_value(file, name, text)
    rows = _rows_of_numbers(lines)
    if rows is None or sum(map(len, rows)) == 1:
        value = typed_value(file, name, text)
        if rows is None and value == text:
            _refuse_spoilt_numbers(name, path, lines, filled[0] + 1)
        return value
    if len(rows) == 1 and "," in text:
        return typed_value(file, name, text)
    if all("," in line and _looks_like_thousands(line) for line in lines if line.strip()):
        raise BadInput(
            f"in {path}, {lines[0].strip()} may be one number or several. Remove the commas, or "
            "put a space after each"
        )
    if any(len(row) != len(rows[0]) for row in rows):
        counts = shortened(", ".join(str(len(row)) for row in rows), 20)
        raise BadInput(
            f"the lines of {path} hold unequal counts of numbers ({counts}). Put one list on one "
            "line, without its length, or write it with brackets"
        )
    if any(len(word) > 1 and word[0] == "0" for row in rows for word in row):
        return text  # a board of digits
    numbers = [[parse_value(word) for word in row] for row in rows]
    if len(numbers) == 1:
        return numbers[0]
    return [row[0] for row in numbers] if len(numbers[0]) == 1 else numbers


def _refuse_spoilt_numbers(name: str, path: str, lines: list[str], first_line: int) -> None:
    """Numbers with a title, a gap or a decimal point among them are not meant as a string."""
    import re

    number = re.compile(r"""["']?[-+]?\d+(\.\d+)?([eE][-+]?\d+|\^\d+)?["']?""")
    cells = [re.split(r"[\s,;]+", line.strip()) for line in lines]
    counts = [sum(1 for cell in row if number.fullmatch(cell)) for row in cells]
    if max(counts) > 1 or sum(counts) > max(1, len(lines) // 2):
        bad = (i for i, line in enumerate(lines) if line.strip() and not _rows_of_numbers([line]))
        index = next(bad, 0)
        raise BadInput(
            f"{path}:{first_line + index}: expected plain integers with one kind of separator, not "
            f"{shortened(lines[index], 40)!r}. If the file is a string, annotate it: '{name}: str'"
        )


def _looks_like_thousands(text: str) -> bool:
    import re

    return re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text.strip()) is not None


def _rows_of_numbers(lines: list[str]) -> list[list[str]] | None:
    """The integers of each line, parted by semicolons, commas or spaces; None for other text."""
    separator = next((sign for sign in ";," if any(sign in line for line in lines)), None)
    trimmed = (line.strip().rstrip(separator) for line in lines)
    rows = [[cell.strip() for cell in line.split(separator)] for line in trimmed if line]
    unsigned = (word[1:] if word[:1] in ("+", "-") else word for row in rows for word in row)
    return rows if rows and all(map(is_plain_digits, unsigned)) else None

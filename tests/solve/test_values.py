"""Values as people type them, or save them in files."""

import pytest

from grundy.detail.rules.domain import Domain
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.file import RulesFile

BRACKETS = """
def moves(s):
    for i in range(len(s) - 1):
        if s[i:i + 2] == "()":
            yield s[:i] + s[i + 2:]
"""
ROW = "def moves(s): return [s[1:]] if s else []"
NUMBER = "m = 2\ndef moves(s): return range(max(s - m, 0), s)"
LINES = "def start(s): return len(s.split())\ndef moves(n): return range(n)"


def field(source, word):
    (only,) = Domain(RulesFile("rules.py", source), [word]).fields.values()
    return only


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (BRACKETS, "((()))", "((()))"),
        (BRACKETS, "()", "()"),
        (BRACKETS.replace('"()"', '"{}"'), "{{}}", "{{}}"),
        (BRACKETS.replace("moves", "f") + "moves = f", "110", "110"),
        (ROW, "()", ()),
        (ROW, "[[]]", [[]]),
        (ROW, "1-1", "1-1"),
        (ROW, "-1", "-1"),
        (ROW, "3,400", (3, 400)),
        (NUMBER, "1-1", 0),
    ],
)
def test_typed_values(source, text, expected):
    assert field(source, "s=" + text).value == expected


@pytest.mark.parametrize(
    ("source", "word", "expected"),
    [
        (ROW, "s=(())", "just"),
        (NUMBER, "s=1,000", "'s'.* as 1000"),
        (NUMBER, "m=1,500", "'m'.* as 1500"),
        (ROW, "s=[1,000, 2]", "as 1000"),
        (NUMBER, "s=1..1,000", "without commas"),
        (ROW, "s=chars:z-a", "backwards"),
    ],
)
def test_ambiguous_values(source, word, expected):
    with pytest.raises(BadInput, match=expected):
        field(source, word)


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("a-z", "abcdefghijklmnopqrstuvwxyz"),
        ("a-c0-2_", "abc012_"),
        ("-ab", "-ab"),
        ("+-", "+-"),
        ("a-c-", "abc-"),
    ],
)
def test_ranges_of_characters(text, letters):
    assert field(ROW, "s=chars:" + text).letters == letters


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (ROW, "3 4 5\n", [3, 4, 5]),
        (ROW, "\ufeff3\r\n4\r\n\r\n5\r\n", [3, 4, 5]),
        (ROW, "3\t-4", [3, -4]),
        (ROW, "3;4;5;", [3, 4, 5]),
        (ROW, "3, 4, 5", (3, 4, 5)),
        (ROW, "1,2\n3,4\n", [[1, 2], [3, 4]]),
        (ROW, "[3,\n 4]\n", [3, 4]),
        (ROW, "010\n111\n", "010\n111"),
        (ROW, "\n  x\nxxx\n", "  x\nxxx"),
        (LINES, "3 4 5\n", "3 4 5"),
        (NUMBER, " 12 \n", 12),
    ],
)
def test_saved_values(tmp_path, source, text, expected):
    (tmp_path / "value").write_bytes(text.encode())
    assert field(source, f"s=@{tmp_path}/value").value == expected


@pytest.mark.parametrize(
    "text",
    ["3\n1 3 4", "1,500\n2,500", "1,000 2,000", "heaps\n3\n4\n5", "3,,5", "3.5 4", "3 4 n/a"],
)
def test_ambiguous_files(tmp_path, text):
    (tmp_path / "value").write_text(text)
    with pytest.raises(BadInput):
        field(ROW, f"s=@{tmp_path}/value")


def test_through_the_command(grundy):
    assert grundy.json("solve", grundy.rules(BRACKETS), "s=((()))")["outcome"] == "win"
    (grundy.folder / "heaps").write_text("3 4 5\n")
    assert grundy.json("solve", "nim", "heaps=@heaps")["grundy"] == 2
    assert "'n'" in grundy.error("solve", "bash", "n=1,000", "m=3")
    assert "n was read as the list [1, 500]" in grundy.error("solve", "bash", "n=1,500", "m=3")

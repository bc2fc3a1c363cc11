"""Tables in a terminal or a pipe."""

import os
import pty
import subprocess

import pytest


def test_a_sequence_is_wrapped_at_its_period(grundy):
    assert grundy.text("table", "bash", "n=0..13", "m=2") == (
        "bash m=2: Grundy values\n"
        "In rows of 3, the apparent period\n"
        "n+ │ 0 1 2\n"
        " 0 │ 0 1 2\n"
        " 3 │ 0 1 2\n"
        " 6 │ 0 1 2\n"
        " 9 │ 0 1 2\n"
        "12 │ 0 1\n"
    )


def test_a_period_shows_through_exceptions_and_a_saltus(grundy, games):
    assert "rows of 12," in grundy.text("table", "kayles", "n=0..95")
    assert "rows of 4," in grundy.text("table", games / "lasker_nim.py", "n=0..40")
    assert "apparent period" not in grundy.text("table", "subtract_square", "n=0..300")


def test_wrap_follows_the_parameters(grundy):
    text = grundy.text("table", "bash", "m=1..2", "n=0..3", "--wrap", "m+1")
    assert text.splitlines()[1:] == [
        *["", "m=1", "n+ │ 0 1", " 0 │ 0 1", " 2 │ 0 1"],
        *["", "m=2", "n+ │ 0 1 2", " 0 │ 0 1 2", " 3 │ 0"],
    ]


def test_a_grid_keeps_gaps_in_place(grundy):
    text = grundy.text("table", "wythoff", "a=0..2", "b=a..3")
    assert text.splitlines()[1:] == [
        "   │ b",
        " a │ 0 1 2 3",
        " 0 │ 0 1 2 3",
        " 1 │   2 0 4",
        " 2 │     1 5",
    ]


def test_a_large_grid_marks_exactly_the_losses(grundy):
    lines = grundy.text("table", "wythoff", "a=0..39", "b=0..59").splitlines()[3:]
    marked = {
        (2 * row + half, column)
        for row, line in enumerate(lines)
        for column, glyph in enumerate(line.partition("│")[2])
        for half in {"▀": [0], "▄": [1], "█": [0, 1]}.get(glyph, [])
    }
    pairs = [(int(k * 1.6180339887), int(k * 2.6180339887)) for k in range(40)]
    assert marked == {(a, b) for a, b in pairs + [p[::-1] for p in pairs] if a < 40 and b < 60}


@pytest.mark.parametrize(
    "ranges", [["a=0..3", "b=0..300"], ["a=300", "b=0..300"], ["a=1", "b=0..300", "--wrap=150"]]
)
def test_it_fits_the_window(grundy, ranges):
    text = grundy.text("table", "wythoff", *ranges, env={"COLUMNS": "50"})
    assert 30 < max(map(len, text.splitlines())) <= 50


def test_losses_and_runs(grundy, games):
    assert grundy.text("table", "bash", "n=0..9", "--losses").splitlines()[1] == "0 4 8"
    runs = grundy.text(
        "table", games / "multiplication_game.py", "n=2..170", "--runs", "--outcome-only"
    )
    assert [line.split() for line in runs.splitlines()[1:]] == [
        ["n=2..9", "W", "×", "8"],
        ["n=10..18", "L", "×", "9"],
        ["n=19..162", "W", "×", "144"],
        ["n=163..170", "L", "×", "8"],
    ]


def test_rows_found_before_a_limit_are_shown(grundy):
    rules = grundy.rules("def moves(n):\n    while n == 30: pass\n    return range(n)")
    done = grundy.run("table", rules, "n=0..40", "--wrap=10", "--time-limit=3", "--engine=python")
    assert done.returncode == 3 and "20 │ 20 21 22 23 24 25 26 27 28 29\n" in done.stdout


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_needs_a_terminal_and_no_no_color(grundy, no_color, coloured):
    ours, theirs = pty.openpty()
    environment = {**grundy.environment, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [grundy.program, "table", "bash", "n=0..5"], stdout=theirs, env=environment, check=True
    )
    os.close(theirs)
    assert (b"\x1b[" in os.read(ours, 1 << 16)) == coloured
    os.close(ours)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("bash n=0..5 --wrap=x", "'x'"),
        ("bash n=0..5 --wrap=0", "from 1"),
        ("bash n=0..5 --out=t.xlsx", "cannot tell the format"),
        ("bash n=0..5 --out=no/t.csv", "cannot write"),
        ("bash n=0..5 --format=png", "needs --out"),
        ("bash n=0..5 --runs --out=t.csv", "does not apply"),
        ("bash n=0..5 --runs --losses", "only one"),
        ("bash n=0..5 m=1..2 --format=bfile", "one range"),
        ("bash n=0..5 --misere --format=bfile", "only outcomes"),
        ("wythoff a=0..9999 b=0..9999 --out=t.png", "at most"),
    ],
)
def test_refusals(grundy, words, expected):
    assert expected in grundy.error("table", *words.split())
    assert not list(grundy.folder.iterdir())


def test_a_wide_grid_keeps_its_few_rows_apart(grundy):
    lines = grundy.text("table", "bash", "m=1..4", "n=0..250").splitlines()
    assert "1×3 points" in lines[1]
    assert [line.partition("│")[0].strip() for line in lines[3:]] == ["1", "3"]

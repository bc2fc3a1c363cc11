"""The --input format: reading undoes writing, and each fault gets a caret."""

import random

import pytest

from grundy.detail.contest.formats import Format, Shape
from grundy.detail.contest.space import Scale, Space, span
from grundy.detail.rules.domain import ListOf, Word
from grundy.detail.rules.errors import BadInput

NUMBER, LIST, TABLE, WORD, WORDS = (
    Shape(0, False),
    Shape(1, False),
    Shape(2, False),
    Shape(0, True),
    Shape(1, True),
)


@pytest.mark.parametrize(
    ("text", "cases", "written"),
    [
        ("t 0; t*(n m)", [{"n": 1, "m": -2}, {"n": 3, "m": 4}], "2 0\n1 -2\n3 4\n"),
        ("n; a[n]; x", [{"n": 0, "a": (), "x": 5}], "0\n\n5\n"),
        ("n a[n] x", [{"n": 2, "a": (7, 8), "x": 5}], "2 7 8 5\n"),
        ("n; e[n-1][2]; k", [{"n": 3, "e": ((1, 2), (1, 3)), "k": 9}], "3\n1 2\n1 3\n9\n"),
        ("r c; g[r][c]", [{"r": 2, "c": 1, "g": ("#", ".")}], "2 1\n#\n.\n"),
        ("k; 2*(s); 0", [{"k": 4, "s": "01"}, {"k": 4, "s": "1"}], "4\n01\n1\n0\n"),
    ],
)
def test_what_is_written_and_read(text, cases, written):
    form = Format(text)
    assert form.write(cases) == written
    shapes = {"a": LIST, "e": TABLE, "g": WORDS, "s": WORD}
    assert form.read(written, shapes, {}, "x.in") == cases
    assert form.read(" " + written.replace("\n", " \t\n\n"), shapes, {}, "x.in") == cases


def test_reading_undoes_writing_on_random_tests():
    form = Format("t q; t*(n k; a[2*n]; e[n-1][k]; s[n]; g[k][n])")
    fields = {"q": span(7, 7), "n": span(1, 6), "k": span(1, "n"), "s": Word("ab")}
    fields.update(a=ListOf(span(-9, "n")), e=ListOf(ListOf(span(0, 10**18))), g=ListOf(Word("xy")))
    space, rng = Space(fields, form), random.Random(1)
    cases = [space.build(space.picker(rng, Scale(2**60, 8))) for _ in range(200)]
    assert all(map(space.admits, cases))
    shapes = {"a": LIST, "e": TABLE, "s": WORD, "g": WORDS, "n": NUMBER}
    assert form.read(form.write(cases), shapes, {}, "x.in") == cases


@pytest.mark.parametrize(
    ("text", "at", "why"),
    [
        ("n; a[n", 4, "no ']'"),
        ("n; a[]", 5, "expected a length"),
        ("n; a[n+]", 5, "expected a length"),
        ("t; t*(n", 7, "')' is missing"),
        ("t; t*n", 5, "expected '('"),
        ("t*(n)", 0, "must be read first"),
        ("t; t*(n; n*(x))", 9, "only the tests repeat"),
        ("n, m", 1, "not ','"),
        ("n n", 2, "read twice"),
        ("t; t*(n) m", 9, "before the tests"),
        ("n; a[n][n][n][n]", 13, "at most 3"),
        ("", 0, "at least one name"),
    ],
)
def test_a_fault_gets_a_caret(text, at, why):
    with pytest.raises(BadInput) as caught:
        Format(text)
    message, shown, caret = str(caught.value).split("\n")
    assert why in message and shown == f"  {text}" and caret == " " * (at + 2) + "^"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2\n1", "x.in:2: the file ends"),
        ("1\nx", "x.in:2: a must be an integer"),
        ("1\n1\n\n2", "x.in:4: the format has ended"),
    ],
)
def test_a_faulty_input_names_its_line(text, why):
    with pytest.raises(BadInput, match=why):
        Format("n; a[n]").read(text, {"a": LIST}, {}, "x.in")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["nim", "heaps=[1..7]", "--input", "n; heaps[m]"], "'m' must be a number that is read"),
        (["nim", "heaps=[1..7]", "--input", "heaps"], "so write heaps[n]"),
        (["bash", "n=1..7", "m=1..3", "--input", "n"], "'m' has a range, but the input does not"),
        (["bash", "--input", "n"], "'n' needs a range"),
        (["bash", "n=1..7", "--input", "n q"], "name 'q'"),
        (["bash", "n=1..7", "z=1..2"], "has no 'z'"),
        (["bash", "n=7..1"], "is empty"),
        (["bash", "n=1..7", "--answers", "Yes"], "WIN/LOSS"),
        (["flip_duel", "s=chars:01", "k=1", "--answers", "A/B"], "is a draw at"),
        (["--problem", "cookie"], "Did you mean 'cookies'?"),
        (["--problem", "cookies", "n=1..3"], "leave out 'n=1..3'"),
    ],
)
def test_a_faulty_statement_is_refused(grundy, words, why):
    assert why in grundy.error("tests", *words, "--out", "data")
    assert not (grundy.folder / "data").exists()

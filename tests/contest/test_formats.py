"""A statement whose format and ranges do not fit is refused."""

import pytest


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

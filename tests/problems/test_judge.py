"""`grundy judge`: the judges' cases, untidy and bad input, and the transcripts in the docs."""

import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROBLEMS = sorted(folder.name for folder in (HERE / "cases").iterdir())
PAGES = sorted((HERE.parent.parent / "docs/problems").glob("*.md"))
LARGEST = 2**63 - 1


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def sample(problem):
    return (HERE / "cases" / problem / "01.in").read_text()


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_case_is_answered_and_explained(grundy, problem):
    cases = sorted((HERE / "cases" / problem).glob("*.in"))
    assert len(cases) >= 12
    for case in cases:
        answer, expected = grundy.text("judge", problem, case), case.with_suffix(".out").read_text()
        if expected.startswith("FIRST"):
            # Any cut is right if the opponent loses after it.
            n, m, k, *cuts = case.read_text().split()
            verdict, *cut = answer.split()
            after = " ".join([n, m, str(int(k) + 1), *cuts, *cut])
            assert (verdict, grundy.text("judge", problem, input=after)) == ("FIRST", "SECOND\n")
        else:
            assert answer == expected, case
        explained = grundy.text("judge", problem, case, "--explain").splitlines()
        assert [line for line in explained if not line.startswith(" ")] == answer.splitlines()
        assert "move" in explained[-1]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_layout_and_encoding_change_nothing(grundy, problem):
    text = sample(problem)
    expected = grundy.text("judge", problem, "-", input=text)
    for content in (
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r\n").encode(),
        text.replace(" ", "\t").encode(),
        ("\n" + text.replace("\n", " \n\n")).encode(),
        text.rstrip().encode(),
    ):
        (grundy.folder / "input").write_bytes(content)
        assert grundy.text("judge", problem, "input") == expected, content


@pytest.mark.parametrize("problem", PROBLEMS)
def test_missing_and_extra_words_are_errors(grundy, problem):
    words = sample(problem).split()
    for kept in range(len(words)):
        done = grundy.run("judge", problem, input="\n".join(words[:kept]) + "\n\n")
        assert (done.returncode, done.stdout) == (2, "")
        assert re.search(rf"line {max(kept, 1)}: expected .*, but the input ends", done.stderr)
    message = grundy.error("judge", problem, input="\n".join([*words, "7"]))
    assert f"line {len(words) + 1}: expected the input to end" in message


@pytest.mark.parametrize(
    "problem, text, answer",
    [
        ("bash-plus", "0 0", ""),
        ("bash-plus", "1 0 / 0 1 1", "No"),
        ("bash-plus", "1 1 / +006 2 0", "No"),
        ("bash-plus", f"1 1 / {LARGEST} {LARGEST} 1", "Yes"),
        ("uri-futatsu", "1 / 3 2 2", "Yuri"),
        ("uri-futatsu", "2 / 1 2 2 / 0 1 2", "Muri"),
        ("uri-futatsu", f"1 / {LARGEST} {LARGEST - 1} {LARGEST}", "Muri"),
        ("prime-powers", f"1 / {998244353 * 1000000007}", "Arpa"),
        ("prime-powers", f"2 / {2**62} {3037000493**2}", "Mojtaba"),
        ("flip-duel", "200000 1 / " + "01" * 100_000, "once again"),
        ("warrior-archer", "4 / 5 -3 5 5", "0"),
        ("warrior-archer", f"2 / {-LARGEST - 1} {LARGEST}", str(2**64 - 1)),
        ("warrior-archer", f"4 / 1 2 {10**12} {10**15}", str(10**12 - 1)),
        ("cookies", "1 5 / 9 / 2", "2"),
        ("cookies", "3 9 / 1 5 2 / 1 1 1 / 3 0 / 1 0", "3"),
        ("cookies", f"2 {LARGEST} / 1 {LARGEST} / 1 1 / 1 {10**18}", str(LARGEST - 2 * 10**18)),
        ("paper-cut", f"2 {10**18 + 1} 0", f"FIRST / 1 0 1 {10**18 + 1}"),
    ],
    ids=lambda value: value[:30],
)
def test_values_past_the_limits_are_solved(grundy, problem, text, answer):
    assert grundy.text("judge", problem, input=lines(text)).split() == lines(answer).split()


@pytest.mark.parametrize(
    "problem, text, message",
    [
        ("bash-plus", "1 2 / 1 1 1", "line 1: expected op to be at most 1, but found '2'"),
        ("bash-plus", "1 0 / 5 2 0", "line 2: expected k of game 1 to be at least 1"),
        ("bash-plus", "1 0 / -5 2 2", "line 2: expected n of game 1 to be at least 0"),
        ("bash-plus", "1 0 / 1e9 2 2", "n of game 1 as a whole number, but found '1e9'"),
        ("bash-plus", "1 0 / - 2 2", "n of game 1 as a whole number, but found '-'"),
        ("bash-plus", f"1 0 / {10**50} 2 2", f"n of game 1 to be at most {LARGEST}"),
        ("bash-plus", "1 0 / 5\xa02 2", r"but found '5\xc2\xa02'"),
        ("bash-plus", f"{LARGEST} 0", "expected n of game 1, but the input ends"),
        ("uri-futatsu", "1 / 5 3 2", "line 2: expected u of cup 1 to be at least 3"),
        ("uri-futatsu", "1 / 5 0 2", "line 2: expected l of cup 1 to be at least 1"),
        ("prime-powers", "2 / 4 0", "line 2: expected a of entry 2 to be at least 1"),
        ("flip-duel", "2 3 / 01", "line 1: expected k (the cards in a move) to be at most 2"),
        ("flip-duel", "3 1 / 01", "line 2: expected the row to be 3 digits, but found 2"),
        ("flip-duel", "3 1 / 0101", "line 2: expected the row to be 3 digits, but found more"),
        ("flip-duel", "3 1 / 021", "line 2: expected digit 2 of the row to be 0 or 1"),
        ("warrior-archer", "3 / 1 2 3", "line 1: expected n (the number of points) to be even"),
        ("cookies", "2 5 / 1 1 / 1 1 / 3 0", "line 4: expected p of vertex 2 to be at most 2"),
        ("cookies", "3 5 / 1 1 1 / 1 1 1 / 1 0 / 3 0", "line 5: expected a tree, but vertex 3"),
        ("cookies", "3 5 / 1 1 1 / 1 1 1 / 3 0 / 2 0", "line 4: expected a tree, but vertex 2"),
        ("cookies", f"2 5 / {LARGEST} 1 / 0 0 / 1 0", "line 3: expected at most 2^63 - 1 cookies"),
        ("paper-cut", "2 2 1 / 1 0 1 3", "line 2: expected ye of cut 1 to be at most 2"),
        ("paper-cut", "2 2 1 / 0 0 0 1", "line 2: expected cut 1 to follow an inner grid line"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_values_are_refused_by_name(grundy, problem, text, message):
    assert message in grundy.error("judge", problem, input=lines(text))


def test_bad_command_lines_name_the_cause(grundy):
    assert "paper-cut" in grundy.error("judge")
    assert "Did you mean 'cookies'?" in grundy.error("judge", "cookie")
    assert "cannot read absent: No such file" in grundy.error("judge", "cookies", "absent")
    assert "cannot read .: Is a directory" in grundy.error("judge", "cookies", ".")
    assert "cannot take 'b'" in grundy.error("judge", "cookies", "a", "b")
    assert grundy.text("judge", "paper_cut", input="1 1 0") == "SECOND\n"


def test_long_explanations_are_cut_short(grundy):
    explained = grundy.text("judge", "uri-futatsu", "--explain", input="50" + " 2 1 2" * 50)
    assert "    cup 20: W = 2, l = 1, u = 2, value 2\n    and 30 more\n" in explained


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_transcript_in_the_docs_is_true(grundy, page):
    command, expected = re.search(
        r"```console\n\$ (.*?)\n(.*?)```", page.read_text(), re.S
    ).groups()
    path = f"{Path(grundy.program).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, env={"PATH": path})
    assert done.stdout + done.stderr == expected

"""Bad input gets status 2 and one clear message; a limit gets status 3."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

COUNTDOWN = "def moves(n):\n    if n: yield n - 1\n"
SPLIT = "from grundy import split\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "def moves(n):\n    yield 6 // (n - 2) * 0 + n - 1",
            ["rules.py:2", "ZeroDivision", "n=2"],
        ),
        ("def moves(n)\n    pass", ["rules.py:1", "SyntaxError"]),
        ("", ["def moves"]),
        ("\0", ["rules.py"]),
        ("def move(n): pass", ["Did you mean 'moves'"]),
        ("def next_moves(n): pass", ["Did you mean"]),
        (COUNTDOWN + "def reslut(n): pass", ["rules.py:3", "Did you mean 'result'"]),
        (COUNTDOWN + "misère = True", ["Did you mean 'misere'"]),
        ("def left_moves(n): pass", ["right_moves"]),
        (COUNTDOWN + "def left_moves(n): pass", ["not both"]),
        ("def moves(*n): pass", ["plain names"]),
        ("def moves(n):\n    pass\n    yield n / 2", ["rules.py:3", "float", "//"]),
        ("def moves(n):\n    yield {1: 2}", ["dict"]),
        ("def moves(n, k=0):\n    yield n - 1", ["rules.py:2", "2 values (n, k)", "n=4, k=0"]),
        ("def moves(n):\n    return n - 1", ["not one move"]),
        ("def moves(n):\n    yield split(1, 2)", ["from grundy import split"]),
        ("from grundy import splt", ["Did you mean 'split'"]),
        ("def moves(n):\n    yield rnage(n)", ["Did you mean 'range'"]),
        ("def moves(n):\n    yield [n]", ["nest at most 100"]),
        (COUNTDOWN + "def result(n): return 'lose'", ["rules.py:3", "Did you mean 'loss'"]),
        (COUNTDOWN + "def result(n): return n == 0", ["not False"]),
        (COUNTDOWN + "def score(n): return 0.5", ["integer"]),
        (COUNTDOWN + "def score(n): return 0\ndef result(n): pass", ["scoring game"]),
        (COUNTDOWN + "def score(n): return 0\nmisere = True", ["misère"]),
        (COUNTDOWN + "endless = 'me'", ["endless must be"]),
        ("def moves(n): yield n\ndef score(n): return 0", ["scoring game with cycles"]),
        ("def moves(n): yield moves2(n)\ndef moves2(n): return moves2(n)", ["RecursionError"]),
        ("def moves(n): raise SystemExit(0)", ["SystemExit"]),
        ("import os\ndef moves(n): os._exit(0)", ["Python ended"]),
        (
            "import functools\n@functools.lru_cache(None)\n" + COUNTDOWN,
            ["rules.py:3", "Remove the cache"],
        ),
        (
            "TAKES = map(int, '12')\ndef moves(n): return [n - t for t in TAKES if t <= n]",
            ["rules.py:2", "TAKES is an iterator"],
        ),
        (
            "from functools import cache\n@cache\ndef moves(n): return (x for x in range(n))",
            ["Remove the cache"],
        ),
        ("def start(n): return [n]\ndef moves(a): a[0] = 1", ["frozen"]),
        ("def moves(n): input()", ["standard input"]),
        ("def moves(n): yield n.count('1')", ["quotes", "n='4'"]),
        (
            SPLIT
            + "def moves(n): yield split(0, 1)\ndef result(n): return {0: 'win', 1: 'loss'}.get(n)",
            ["conflict", "n=0", "n=1"],
        ),
    ],
)
def test_bad_rules(grundy, source, expected):
    message = grundy.error("solve", grundy.rules(source), "n=4")
    assert all(text in message for text in expected), message


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("solve", "name a GAME"),
        ("slove bash", "Did you mean 'solve'"),
        ("solve wytoff a=1 b=1", "Did you mean 'wythoff'"),
        ("solve missing.py n=1", "missing.py"),
        ("solve . n=1", "folder"),
        ("solve bash x=1", "Known names: n, m"),
        ("solve bash", "needs n="),
        ("solve bash 5", "name=value"),
        ("solve bash n=1 n=2", "twice"),
        ("solve bash n=1..5", "grundy table"),
        ("solve bash n=2.5", "float"),
        ("solve bash n=1//0", "zero"),
        ("solve bash n=9^9^9", "bits"),
        ("solve bash n=1e999999999", "bits"),
        ("solve nim heaps=[0]*10^9", "items"),
        ("solve nim heaps=5", "[5]"),
        ("solve bash n=" + "[" * 150 + "]" * 150, "nest"),
        ("solve bash n=" + "[" * 5000 + "]" * 5000, "nest"),
        ("solve bash n=@nothing", "cannot read nothing"),
        ("solve bash n=1 +", "each side"),
        ("solve bash n=1 --misre", "Did you mean '--misere'"),
        ("solve bash n=1 --engine=nativ", "Did you mean 'native'"),
        ("solve bash n=1 --threads 0", "--threads"),
        ("solve bash n=1 --time-limit soon", "positive number"),
        ("solve bash n=1 --first", "--first"),
        ("table bash n=1", "needs a range"),
        ("table bash n=1..", "no end"),
        ("table bash n=5..1", "empty"),
        ("table bash n=1..m m=1..3", "given before"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_command_lines(grundy, words, expected):
    assert expected in grundy.error(*words.split())


@pytest.mark.parametrize(("text", "expected"), [("\n", "is empty"), ("3 5\n9\n", "unequal")])
def test_a_file_that_holds_no_list(grundy, text, expected):
    (grundy.folder / "heaps.txt").write_text(text)
    assert expected in grundy.error("solve", "nim", "heaps=@heaps.txt")


def test_no_python(grundy):
    assert "GRUNDY_PYTHON" in grundy.error("solve", "bash", "n=1", env={"GRUNDY_PYTHON": "/none"})


def room_for(grundy, megabytes):
    """A limit that leaves so much beside the command's own code, which sanitizers make far larger."""
    rules = """
        import os

        def moves(n):
            with open(f"/proc/{os.getppid()}/statm") as sizes, open("pages", "w") as copy:
                copy.write(sizes.read().split()[1])
            return []
    """
    grundy.text("solve", grundy.rules(rules, "probe.py"), "n=0", "--engine=python")
    own = int((grundy.folder / "pages").read_text()) * os.sysconf("SC_PAGE_SIZE") >> 20
    return f"--memory-limit={own + megabytes}"


@pytest.mark.parametrize("engine", ["python", "native"])
def test_an_infinite_game_names_the_growing_argument(grundy, engine):
    rules = grundy.rules("def moves(steady, n):\n    yield steady, n + 1")
    words = ["steady=7", "n=0", room_for(grundy, 85), f"--engine={engine}", "--method=search"]
    message = grundy.error("solve", rules, *words, status=3)
    assert "memory limit" in message and "'n' kept growing" in message


@pytest.mark.parametrize("body", ["while True: pass", "sum(range(10**15))"])
def test_an_endless_loop_stops_at_the_time_limit(grundy, body):
    rules = grundy.rules(f"def moves(n):\n    {body}\n    yield n")
    assert "time limit" in grundy.error("solve", rules, "n=1", "--time-limit=0.7", status=3)


def test_endless_moves_from_one_position_are_named_as_the_cause(grundy):
    rules = grundy.rules("def moves(n):\n    while n:\n        yield n % 2")
    words = ["n=3", room_for(grundy, 85), "--engine=native", "--method=search"]
    message = grundy.error("solve", rules, *words, status=3)
    assert "memory limit" in message and "the last n=" in message and "never end" in message


def test_a_large_allocation_stops_at_the_memory_limit(grundy):
    rules = grundy.rules("def moves(n):\n    return [0] * 10**10")
    words = ["n=1", "--memory-limit=200", "--engine=python", "--method=search"]
    assert "memory limit" in grundy.error("solve", rules, *words, status=3)


def eventually(holds):
    for _ in range(3000):
        if holds():
            return True
        time.sleep(0.01)
    return False


def has_gone(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except OSError:
        return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_child_outlives_the_command(grundy, how):
    rules = grundy.rules("""
        import os, subprocess
        def moves(n):
            sleeper = subprocess.Popen(["sleep", "100"])
            with open("draft", "w") as file:
                file.write(f"{os.getpid()} {sleeper.pid}")
            os.rename("draft", "children")
            while True:
                pass
    """)
    words = [grundy.program, "solve", rules, "n=1", "--engine=python", "--method=search"]
    # A shell leaves Ctrl-C ignored in its background jobs.
    command = subprocess.Popen(
        words, cwd=grundy.folder, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    listed = grundy.folder / "children"
    assert eventually(listed.exists)
    os.kill(command.pid, how)
    assert command.wait(30) == -how
    assert eventually(lambda: all(map(has_gone, listed.read_text().split())))


@pytest.mark.parametrize("change", ["K = [3]", "K[0] = 3", "K.insert(0, 3)"])
def test_a_cache_that_went_stale_while_loading_is_refused(grundy, change):
    source = """
        from functools import cache
        K = [1]
        @cache
        def most(n): return K[0]
        FIRST = [most(n) for n in range(12)]
        {}
        def moves(n): return range(max(n - most(n), 0), n)
    """
    assert "rules.py:6" in grundy.error("solve", grundy.rules(source.format(change)), "n=12")
    assert grundy.json("solve", grundy.rules(source.format("")), "n=12")["outcome"] == "loss"


def test_a_limit_counts_the_sums_that_were_met(grundy):
    words = "kayles", "n=70", "--misere", "--method=search", "--time-limit=2"
    message = grundy.error("solve", *words, status=3)
    assert int(message.split("It met ")[1].split()[0]) > 71, message


def test_python_cannot_take_more_than_the_memory_limit(grundy):
    rules = grundy.rules("""
        def moves(n):
            block = bytes(n * 10**6)  # untouched, so no measurement would notice it
            return []
    """)
    words = [room_for(grundy, 145), "--engine=python", "--method=search"]
    assert grundy.json("solve", rules, "n=50", *words)["outcome"] == "loss"
    assert "memory limit" in grundy.error("solve", rules, "n=200", *words, status=3)

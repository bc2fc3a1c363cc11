"""Every file is replaced whole or not at all, and a signal leaves nothing behind."""

import os
import resource
import signal
import stat
import subprocess
import time

import pytest

TABLE = ("table", "kayles", "n=0..3", "--format", "bfile")
ROWS = "0 0\n1 1\n2 2\n3 3\n"
TESTS = ("tests", "nim", "t=1..30", "n=1..4", "heaps=[1..9]", "--count", "4", "--out", "data")
SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


def tree(folder):
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def start(grundy, words, env=None, **how):
    return subprocess.Popen(
        [grundy.program, *words],
        cwd=grundy.folder,
        env={**grundy.environment, **(env or {})},
        stderr=subprocess.PIPE,
        text=True,
        **how,
    )


def failure(grundy, words, **how):
    with start(grundy, words, **how) as run:
        message = run.stderr.read()
    assert run.returncode == 2, message
    return message


def files_of_at_most(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def interrupt(grundy, words, ready, how=signal.SIGINT, env=None):
    with start(grundy, words, env, preexec_fn=lambda: signal.signal(how, signal.SIG_DFL)) as run:
        try:
            while not ready() and run.poll() is None:
                time.sleep(0.005)
            run.send_signal(how)
            assert (run.wait(60), run.stderr.read()) == (-how, "")
        finally:
            run.kill()


def test_a_link_is_followed_and_the_mode_is_kept(grundy):
    (grundy.folder / "far").mkdir()
    link, real = grundy.folder / "link", grundy.folder / "far/real"
    link.symlink_to("far/real")
    grundy.text(*TABLE, "--out", "link")
    assert real.read_text() == ROWS
    real.write_text("old")
    real.chmod(0o600)
    grundy.text(*TABLE, "--out", "link")
    assert link.is_symlink() and real.read_text() == ROWS
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_fifo_is_written_through(grundy):
    fifo = grundy.folder / "fifo"
    os.mkfifo(fifo)
    with open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        grundy.text(*TABLE, "--out", "fifo")
        assert reader.read() == ROWS and fifo.is_fifo()


def test_standard_output_by_name_is_not_replaced(grundy):
    (grundy.folder / "out").symlink_to("/dev/fd/1")  # as /dev/stdout is
    assert grundy.text(*TABLE, "--out", "out") == ROWS
    log = grundy.folder / "log"
    log.write_text("before\n")
    with log.open("a") as file, start(grundy, [*TABLE, "--out", "out"], stdout=file) as run:
        assert run.wait() == 0
    assert log.read_text() == "before\n" + ROWS


@pytest.mark.parametrize(
    "words",
    [
        "solve bash n=3",
        "table 0.77 n=0..9999 --format bfile",
        "table bash n=0..9",
        "emit bash n=1..9 m=2 --language python",
        "calc 1+1",
        "list",
        "man",
        "--help",
    ],
)
def test_a_full_disk_is_named(grundy, words):
    with open("/dev/full", "w") as full:
        assert "No space left" in failure(grundy, words.split(), stdout=full)


@pytest.mark.parametrize(
    "words",
    [
        "new stones",
        "table kayles n=0..99 --out old.csv",
        "solve kayles n=5 --graph old.dot",
        "calc {2|0} --out old.svg",
        "law bash n=0.. m=1.. --certificate new/proof",
    ],
)
def test_a_failed_write_changes_nothing(grundy, words):
    for name in ("old.csv", "old.dot", "old.svg"):
        (grundy.folder / name).write_text("old")
    before = tree(grundy.folder)
    how = {"preexec_fn": files_of_at_most(50), "env": {"PYTHONDONTWRITEBYTECODE": "1"}}
    assert "File too large" in failure(grundy, words.split(), **how)
    assert tree(grundy.folder) == before


def test_forced_tests_are_the_old_set_or_the_new(grundy):
    grundy.text(*TESTS)
    before = tree(grundy.folder)
    again = (*TESTS, "--force", "--seed", "1")
    how = {"preexec_fn": files_of_at_most(len(before["data/01.in"]) - 1)}
    assert "File too large" in failure(grundy, again, env={"PYTHONDONTWRITEBYTECODE": "1"}, **how)
    assert tree(grundy.folder) == before
    (grundy.folder / "data/09.in").mkdir()
    assert "09.in: Is a directory" in grundy.error(*again)
    assert tree(grundy.folder) == {**before, "data/09.in": False}


@pytest.mark.parametrize("how", SIGNALS)
def test_a_signal_removes_the_draft(grundy, how):
    rules = grundy.rules("def moves(n):\n    while True:\n        pass")
    (grundy.folder / "old.csv").write_text("old")
    before = tree(grundy.folder)
    words = "table", rules, "n=0..9", "--engine=python", "--out", "old.csv"
    interrupt(grundy, words, lambda: list(grundy.folder.glob("*.tmp")), how)
    assert tree(grundy.folder) == before


@pytest.mark.parametrize(
    "words", ["solve wythoff a=3 b=4 --engine native", "stress bash n=1..9 m=2 -- sol.cpp"]
)
def test_a_signal_during_a_compile_leaves_nothing(grundy, words):
    temporary, compiler = grundy.folder / "tmp", grundy.folder / "slow-compiler"
    temporary.mkdir()
    compiler.write_text('#!/bin/sh\ntouch "$TMPDIR/part.s" started\nexec sleep 100\n')
    compiler.chmod(0o755)
    (grundy.folder / "sol.cpp").write_text("int main() {}")
    env = {"TMPDIR": str(temporary), "CXX": str(compiler)}
    interrupt(grundy, words.split(), (grundy.folder / "started").exists, env=env)
    assert tree(temporary) == {}


@pytest.mark.parametrize("command", ["law 0.007 n=0..", "solve 0.007 n=10^8 --method=search"])
def test_a_signal_saves_the_checkpoint(grundy, command):
    saved = grundy.folder / "saved"
    sizes = []

    def has_begun():
        """The empty checkpoint is there, and a fifth of a second has gone into the values."""
        sizes.extend([saved.stat().st_size] if saved.exists() else [])
        return len(sizes) > 40

    interrupt(grundy, [*command.split(), "--checkpoint=saved", "--threads=1"], has_begun)
    assert list(tree(grundy.folder)) == ["saved"] and saved.stat().st_size > sizes[-1]
    assert grundy.json("solve", "0.007", "n=3", "--checkpoint=saved")["positions"] > 100

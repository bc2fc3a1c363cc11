"""What the benchmarks share: whole-process timing, baselines and Markdown tables."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRUNDY = os.environ.get("GRUNDY", str(ROOT / "build/bin/grundy"))
GAMES = ROOT / "tests/games"


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the largest process
    output: str


def measure(command: Sequence[object], stdin: Path | None = None) -> Timing:
    """Runs `command` once. It must succeed."""
    words = [str(word) for word in command]
    with open(stdin or os.devnull) as source, tempfile.TemporaryFile("w+") as sink:
        actions = [
            (os.POSIX_SPAWN_DUP2, source.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, sink.fileno(), 1),
        ]
        begin = time.perf_counter()
        child = os.posix_spawnp(words[0], words, os.environ, file_actions=actions)
        _, status, usage = os.wait4(child, 0)
        seconds = time.perf_counter() - begin
        if status != 0:
            raise RuntimeError(f"{' '.join(words)} ended with wait status {status}")
        sink.seek(0)
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10, sink.read())


def in_turns(
    commands: Sequence[Sequence[object]], runs: int = 3, stdin: Path | None = None
) -> list[Timing]:
    """Each command's median run. They take turns, so that noise falls on all alike."""
    rounds = [[measure(command, stdin) for command in commands] for _ in range(runs)]
    medians = []
    for timings in zip(*rounds):
        middle = statistics.median_low(timing.seconds for timing in timings)
        medians.append(next(timing for timing in timings if timing.seconds == middle))
    return medians


def compiled(source: Path, standard: str = "c++20") -> Path:
    """A C++ file built with `g++ -O2` against the library."""
    program = ROOT / "build/bench" / source.stem
    program.parent.mkdir(parents=True, exist_ok=True)
    flags = ["-O2", f"-std={standard}", "-DNDEBUG", "-pthread", f"-I{ROOT / 'include'}"]
    subprocess.run(["g++", *flags, "-o", str(program), str(source)], check=True)
    return program


def baseline(name: str) -> Path:
    """The hand-written program bench/baselines/NAME.cpp."""
    return compiled(ROOT / "bench/baselines" / f"{name}.cpp", "c++17")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(header) + " |\n|" + " --- |" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()

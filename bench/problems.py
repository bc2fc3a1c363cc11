"""`grundy judge` against plain contest solutions: whole processes, on inputs at the limits.

Usage: bench/problems.py [--cpu] [PROBLEM ...]
With --cpu it compares processor time, which is steadier on a busy machine.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from measure import GRUNDY, baseline, measure, print_table

Lines = Iterable[Iterable[object]]
Inputs = Iterator[tuple[str, Lines]]
BILLION = 10**9
RUNS = 15


def bash_plus(rng: Random) -> Inputs:
    for name, most in ("values to 10^18", 10**18), ("m and k to 10^9", BILLION):
        games = [
            (rng.randint(1, 10**18), rng.randint(1, most), rng.randint(1, most))
            for _ in range(10**5)
        ]
        yield name, [(len(games), 0), *games]


def uri_futatsu(rng: Random) -> Inputs:
    cups = [
        (rng.randint(1, BILLION), *sorted(rng.sample(range(1, BILLION), 2))) for _ in range(200_000)
    ]
    yield "random cups", [[len(cups)], *cups]


def prime_powers(rng: Random) -> Inputs:
    def primes_below(top: int, count: int) -> list[int]:
        candidates = range(top, top - 40 * count, -1)
        return [n for n in candidates if all(pow(b, n - 1, n) == 1 for b in (2, 3, 5))][:count]

    primes = primes_below(BILLION, 100)
    halves = primes_below(31_622, 100)
    yield "large primes", [[100], primes]
    yield "products of two primes", [[100], [p * rng.choice(halves) for p in halves]]
    powers = [2**e for e in (8, 13, 17, 20, 22, 24, 25, 26, 27, 28, 29)]
    yield "many sets of exponents", [[100], (powers + primes)[:100]]


def flip_duel(_: Random) -> Inputs:
    yield "a second-player win", [(100_000, 99_998), ["00" + "01" * 49_998 + "11"]]


def warrior_archer(rng: Random) -> Inputs:
    yield "random points", [[200_000], rng.sample(range(BILLION + 1), 200_000)]


def cookies(rng: Random) -> Inputs:
    n = 10**5
    shapes: dict[str, Callable[[int], int]] = {
        "random tree": lambda v: rng.randint(1, v - 1),
        "path": lambda v: v - 1,
        "binary tree": lambda v: v // 2,
        "caterpillar": lambda v: v // 2 * 2 - 1,
        "star": lambda v: 1,
    }
    for name, parent in shapes.items():
        # The time is enough for only a part of a longest path's cookies.
        time = {"path": 10**16, "caterpillar": 10**15, "star": 10**11}.get(name, 10**12)
        piles = [[rng.randint(1, 10**6) for _ in range(n)] for _ in range(2)]
        edges = [(parent(v), rng.randint(0, BILLION)) for v in range(2, n + 1)]
        yield name, [(n, time), *piles, *edges]
    # Each leaf beats all that lies below its sibling, so alpha-beta can prune nothing.
    counts = [10**6 if v % 2 == 0 and v > 2 else rng.randint(1, 9) for v in range(1, n + 1)]
    costs = [1 if v % 2 == 0 else rng.randint(1, 10**6) for v in range(1, n + 1)]
    edges = [(shapes["caterpillar"](v), 0) for v in range(2, n + 1)]
    yield "caterpillar that defeats pruning", [(n, 10**18), counts, costs, *edges]
    yield "the same, short of time", [(n, 10**11), counts, costs, *edges]


def paper_cut(rng: Random) -> Inputs:
    for name, lines in ("scattered cuts", 50_000), ("cuts on 200 lines", 100):
        places = rng.sample(range(1, BILLION), lines)
        cuts = []
        for i in range(10**5):
            at = places[i // 2 % lines]
            begin, end = rng.sample(range(BILLION + 1), 2)
            cuts.append((at, begin, at, end) if i % 2 else (begin, at, end, at))
        rng.shuffle(cuts)
        yield name, [(BILLION, BILLION, len(cuts)), *cuts]


PROBLEMS = {
    inputs.__name__.replace("_", "-"): inputs
    for inputs in (
        bash_plus,
        uri_futatsu,
        prime_powers,
        flip_duel,
        warrior_archer,
        cookies,
        paper_cut,
    )
}


def compare(problem: str, plain: Path, lines: Lines, cpu: bool) -> list[str]:
    """The median times of both programs, and their ratio. Their answers must agree."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(" ".join(map(str, line)) + "\n" for line in lines)
        file.flush()
        commands: list[Sequence[object]] = [[plain], [GRUNDY, "judge", problem]]
        rounds = [[measure(command, Path(file.name)) for command in commands] for _ in range(RUNS)]
    verdict = slice(1 if problem == "paper-cut" else None)  # Winning cuts may differ.
    if len({tuple(timing.output.split()[verdict]) for timing in rounds[0]}) != 1:
        raise RuntimeError(f"the answers to {problem} differ")
    theirs, ours = (
        1000 * statistics.median(run.cpu_seconds if cpu else run.seconds for run in runs)
        for runs in zip(*rounds)
    )
    return [f"{theirs:.1f} ms", f"{ours:.1f} ms", f"{theirs / ours:.1f}"]


def rows(problems: Iterable[str], cpu: bool) -> Iterator[list[str]]:
    for problem in problems:
        plain = baseline(problem)
        if problem == "bash-plus":
            yield [problem, "one game (start-up)", *compare(problem, plain, [[1, 0, 1, 1, 1]], cpu)]
        for name, lines in PROBLEMS[problem](Random(1)):
            yield [problem, name, *compare(problem, plain, lines, cpu)]


def main() -> None:
    problems = [word for word in sys.argv[1:] if word != "--cpu"] or list(PROBLEMS)
    if not set(problems) <= set(PROBLEMS):
        sys.exit(__doc__)
    header = ["Problem", "Input", "Plain C++", "grundy", "Times faster"]
    print_table(header, rows(problems, "--cpu" in sys.argv))


if __name__ == "__main__":
    main()

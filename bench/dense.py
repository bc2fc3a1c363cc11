"""Games of integer positions against hand-written C++, and how their cost grows with their size."""

from __future__ import annotations

import json

from measure import GAMES, GRUNDY, baseline, in_turns, measure, print_table

RACES = {
    "bash_plus": {"n": 5_000_000, "m": 10, "k": 9},
    "subtract_square": {"n": 1_000_000},
    "wythoff": {"a": 1000, "b": 1000},
}
# Two sizes of each game, the second with ten times the positions.
GROWTH = {
    "bash_plus": ["n=2000000 m=10 k=9", "n=20000000 m=10 k=9"],
    "wythoff": ["a=1000 b=1000", "a=3162 b=3162"],
    "fibonacci_nim": ["n=1000", "n=3162"],
    "at_take_two_give_one": ["x=1000 y=1000", "x=3162 y=3162"],
    "cutting_game": ["w=400 h=400", "w=1265 h=1265"],
}


def solve(game: str, words: list[str]) -> list[object]:
    """The command, after one run that fills the cache."""
    command = [GRUNDY, "solve", GAMES / f"{game}.py", *words, "--method=search", "--json"]
    measure(command)
    return list(command)


def race(game: str) -> list[object]:
    values = RACES[game]
    words = [f"{name}={value}" for name, value in values.items()]
    ours, theirs = in_turns([solve(game, words), [baseline("brute_force"), game, *values.values()]])
    if json.loads(ours.output)["grundy"] != int(theirs.output):
        raise RuntimeError(f"the answers for {game} differ")
    times = [f"{timing.seconds:.3f}" for timing in (ours, theirs)]
    return [f"{game} {' '.join(words)}", *times, f"{theirs.seconds / ours.seconds:.1f}"]


def growth(game: str, words: str) -> list[object]:
    (timing,) = in_turns([solve(game, words.split())])
    positions = json.loads(timing.output)["positions"]
    each = [f"{total / positions:.1f}" for total in (1e9 * timing.seconds, timing.peak_bytes)]
    return [f"{game} {words}", f"{positions:,}", f"{timing.seconds:.3f}", *each]


def main() -> None:
    print_table(["Game", "grundy, s", "By hand, s", "Times faster"], map(race, RACES))
    print_table(
        ["Game", "Positions", "Seconds", "ns a position", "Bytes a position"],
        (growth(game, words) for game, sizes in GROWTH.items() for words in sizes),
    )


if __name__ == "__main__":
    main()

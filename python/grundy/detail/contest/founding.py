"""The seven founding problems: their formats and limits. The command's own judge answers them."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Callable

from grundy.detail.contest import host
from grundy.detail.contest.formats import Case, Format
from grundy.detail.contest.problem import Effort, Mismatch, Problem
from grundy.detail.contest.space import Space, span
from grundy.detail.rules.domain import ListOf, Word

if TYPE_CHECKING:
    from grundy.detail.rules.domain import Field

_BILLION = 10**9


@dataclass
class _Limits:
    """`repair` turns a test that is random within `fields` into one that is likely to be valid."""

    format: str
    fields: dict[str, Field]
    valid: Callable[[Case], bool] = lambda case: True
    repair: Callable[[Case, Random], Case] = lambda case, rng: {}
    scored: bool = False


def _bash_plus(op: int, n: int, m: int, k: int) -> str:
    """Its tests come in thousands, so asking the judge for each would take most of the time."""
    if op == 1:
        return "Yes" if n % (m + 1) else "No"
    rest = (n - 1) % ((m + 1) * (k // 2) + 1)
    return "Yes" if rest == 0 or rest % (m + 1) else "No"


def _near_a_loss(case: Case, rng: Random) -> Case:
    """Losses lie m + 1 apart, from 0 without passes and from 1 in each period with them."""
    n, m, k = case["n"], case["m"], case["k"]
    rest = n if case["op"] else (n - 1) % ((m + 1) * (k // 2) + 1)
    return {"n": max(n - rest % (m + 1), 1)} if rng.random() < 0.7 else {}


def _cups(case: Case, rng: Random) -> Case:
    """The answer is hard only if just one cup is sharp: at most a period, or a whole number of
    least drinks past some periods. So the other cups are mostly given amounts that are neither."""
    cups = []
    sharp = rng.randrange(len(case["cups"]) + 1)
    for place, (litres, one, other) in enumerate(case["cups"]):
        least = min(one, other, rng.choice((3, _BILLION - 2))) + (place != sharp)
        most = max(one, other, least + 1)
        periods = (least + most) * rng.randrange(3)
        if place == sharp:
            wanted = rng.choice((periods + least * rng.randrange(4), rng.randint(1, least + most)))
        else:
            drinks = rng.randrange((least + most) // least)
            wanted = (periods or least + most) + least * drinks + rng.randint(1, least - 1)
        fits = 0 < wanted <= _BILLION and rng.random() < 0.9
        cups.append((wanted if fits else litres, least, most))
    return {"cups": tuple(cups)}


def _smooth_numbers(case: Case, rng: Random) -> Case:
    if rng.random() < 0.3:
        return {}
    primes = rng.sample((2, 2, 3, 3, 5, 7, 31607), rng.randint(1, 3))
    numbers = []
    for most in case["a"]:
        number = 1
        while rng.random() < 0.95 and number * (prime := rng.choice(primes)) <= most:
            number *= prime
        numbers.append(number)
    return {"a": tuple(numbers)}


def _runs_of_cards(case: Case, rng: Random) -> Case:
    if rng.random() < 0.4:
        return {}
    n = case["n"]
    cuts = [0, *sorted(rng.randint(0, n) for _ in range(rng.randint(1, 5))), n]
    row = "".join("01"[i % 2] * (end - begin) for i, (begin, end) in enumerate(zip(cuts, cuts[1:])))
    return {"s": row, "k": rng.choice((case["k"], rng.randint((n + 1) // 2, n)))}


def _distinct_points(case: Case, rng: Random) -> Case:
    n = case["n"] + case["n"] % 2
    return {"n": n, "x": tuple(rng.sample(range(max(n, *case["x"]) + 1), n))}


def _is_tree(case: Case) -> bool:
    return all(1 <= parent < child for child, (parent, _) in enumerate(case["edges"], 2))


def _tree(case: Case, rng: Random) -> Case:
    back = rng.choice((1, 3, case["n"]))
    edges = tuple(
        (rng.randint(max(1, child - back), child - 1), length)
        for child, (_, length) in enumerate(case["edges"], 2)
    )
    needed = sum(x * t for x, t in zip(case["x"][:9], case["t"])) + 2 * sum(e[1] for e in edges[:9])
    return {"edges": edges, "T": rng.choice((case["T"], rng.randint(1, needed)))}


def _are_cuts(case: Case) -> bool:
    n, m = case["n"], case["m"]
    return all(
        (0 < xb == xe < n and yb != ye and max(yb, ye) <= m)
        or (0 < yb == ye < m and xb != xe and max(xb, xe) <= n)
        for xb, yb, xe, ye in case["cuts"]
    )


def _cuts(case: Case, rng: Random) -> Case:
    n, m = case["n"], case["m"]
    lines = rng.choice((2, _BILLION))
    cuts = []
    for _ in range(case["k"] if n > 1 or m > 1 else 0):
        upright = m == 1 or (n > 1 and rng.random() < 0.5)
        line = rng.randint(1, min((n if upright else m) - 1, lines))
        begin, end = rng.sample(range((m if upright else n) + 1), 2)
        cuts.append((line, begin, line, end) if upright else (begin, line, end, line))
    return {"k": len(cuts), "cuts": tuple(cuts)}


def _limits(problem: str) -> _Limits:
    huge, large, million = span(1, 10**18), span(1, _BILLION), span(1, 10**6)
    from_zero = span(0, _BILLION)
    return {
        "bash-plus": _Limits(
            "t op; t*(n m k)",
            {"op": span(0, 1), "n": huge, "m": huge, "k": huge},
            repair=_near_a_loss,
        ),
        "uri-futatsu": _Limits(
            "N; cups[N][3]",
            {"N": span(1, 200_000), "cups": ListOf(ListOf(large))},
            lambda case: all(least < most for _, least, most in case["cups"]),
            _cups,
        ),
        "prime-powers": _Limits(
            "n; a[n]", {"n": span(1, 100), "a": ListOf(large)}, repair=_smooth_numbers
        ),
        "flip-duel": _Limits(
            "n k; s[n]",
            {"n": span(1, 100_000), "k": span(1, "n"), "s": Word("01")},
            repair=_runs_of_cards,
        ),
        "warrior-archer": _Limits(
            "n; x[n]",
            {"n": span(2, 200_000), "x": ListOf(from_zero)},
            lambda case: len(case["x"]) % 2 == 0 and len(set(case["x"])) == len(case["x"]),
            _distinct_points,
            scored=True,
        ),
        "cookies": _Limits(
            "n T; x[n]; t[n]; edges[n-1][2]",
            {
                "n": span(2, 100_000),
                "T": huge,
                "x": ListOf(million),
                "t": ListOf(million),
                "edges": ListOf(ListOf(from_zero)),
            },
            _is_tree,
            _tree,
            scored=True,
        ),
        "paper-cut": _Limits(
            "n m k; cuts[k][4]",
            {"n": large, "m": large, "k": span(0, 100_000), "cuts": ListOf(ListOf(from_zero))},
            _are_cuts,
            _cuts,
        ),
    }[problem]


class FoundingProblem(Problem):
    by_formula = True

    def __init__(self, typed: str) -> None:
        self.id = host.founding_id(typed)
        self._limits = _limits(self.id)
        form = Format(self._limits.format)
        super().__init__(form, Space(self._limits.fields, form), (1, 100_000))

    def valid(self, case: Case) -> bool:
        return self._limits.valid(case)

    def answer(self, case: Case, effort: Effort = Effort.BRIEF) -> str:
        if self.id == "bash-plus":
            return _bash_plus(**case)
        return host.founding_answer(self.id, self.format.write([case])).rstrip("\n")

    def repaired(self, case: Case, rng: Random) -> Case:
        return {**case, **self._limits.repair(case, rng)}

    def kind(self, answer: str) -> str | None:
        return None if self._limits.scored else answer.partition("\n")[0]

    def explain(self, case: Case) -> str:
        return host.founding_reasons(self.id, self.format.write([case]))

    def check(self, text: str, expected: str, got: str, exact: bool) -> Mismatch | None:
        mismatch = super().check(text, expected, got, exact)
        if mismatch is None or self.id != "paper-cut":
            return mismatch
        fault = host.founding_fault(self.id, text, got if exact else got.upper())
        return None if fault is None else Mismatch(0, fault)

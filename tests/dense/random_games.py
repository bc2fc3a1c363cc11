"""Seeded rules files whose positions are integers, with the ranges to tabulate them over."""

import random


def _amount(rng, name):
    """An expression that is at least 1 wherever `name` is not negative."""
    return rng.choice(
        [
            "1",
            "2",
            "p",
            f"{name} % 5 + 1",
            f"({name} - 40) // -7 % 4 + 1",
            f"({name} ^ 5) % 3 + 1",
            f"max({name}.bit_length(), 1)",
            f"({name} >> 2) + 1",
            f"abs({name} % -6) + 1",
        ]
    )


def _span(rng, name):
    """The arguments of a range of takes from `name`: a prefix, a window or neither."""
    low = rng.choice(["1", "1", "2", "p", f"{name} // 3 + 1"])
    high = rng.choice([name, name, "q", f"{name} // 2", f"{name} % 23", f"q + {name} % 3"])
    return f"{low}, min({high}, {name}) + 1"


def _statement(rng, names, splits, again):
    """Lines of `moves`. Each move lowers a variable, and raises none before it."""
    x = rng.choice(names)
    y = rng.choice(names)

    def to(**changes):
        return "(" + ", ".join(changes.get(name, name) for name in names) + ")"

    kinds = ["step", "step", "line", "line", "line", "guarded", "squares", "table", "halve"]
    kinds += ["diagonal", "rectangle", "reset", "pour"] * (x < y) + ["split"] * 4 * splits
    kind = rng.choice(kinds)
    if kind == "step":
        target = to(**{x: f"{x} - t"})
        target = f"again({target})" if again else target
        return [f"t = {_amount(rng, y)}", f"if t <= {x}:", f"    yield {target}"]
    if kind == "line":
        return [f"for t in range({_span(rng, x)}):", f"    yield {to(**{x: f'{x} - t'})}"]
    if kind == "guarded":
        guard = rng.choice([f"2 * t <= {x}", f"2 * t < {x} and t % 3", f"{x} - 2 * t >= {y} % 2"])
        target = to(**{x: f"{x} - 2 * t"})
        return ["for t in range(1, q + 9):", f"    if {guard}:", f"        yield {target}"]
    if kind == "squares":
        return [f"for t in range(1, isqrt({x}) + 1):", f"    yield {to(**{x: f'{x} - t * t'})}"]
    if kind == "table":
        takes = rng.sample(range(1, 200), rng.choice([3, 9, 40]))
        return [f"for t in {takes}:", f"    if {x} >= t:", f"        yield {to(**{x: f'{x} - t'})}"]
    if kind == "halve":
        return [f"if {x} > 0:", f"    yield {to(**{x: f'{x} // 2'})}"]
    if kind == "diagonal":
        target = to(**{x: f"{x} - t", y: f"{y} - 2 * t"})
        return [f"for t in range(1, min({x}, {y} // 2) + 1):", f"    yield {target}"]
    if kind == "rectangle":
        return [
            f"for s in range(max({x} - 2, 0), {x}):",
            f"    for t in range({y} + 1):",
            f"        yield {to(**{x: 's', y: 't'})}",
        ]
    if kind == "reset":
        return [f"for t in range({_span(rng, x)}):", f"    yield {to(**{x: f'{x} - t', y: 'p'})}"]
    if kind == "pour":
        target = to(**{x: f"{x} - t", y: "t"})
        return [f"for t in range(1, min({x}, {y} + 2, 20) + 1):", f"    yield {target}"]
    parts = f"{to(**{x: 't'})}, {to(**{x: f'{x} - t - 1'})}"
    guard = rng.choice(["True", "True", "t % 3", f"2 * t != {x}"])
    return [f"for t in range({x}):", f"    if {guard}:", f"        yield split({parts})"]


def random_game(seed):
    """The text of the rules, and the words that follow it on a `table` command line."""
    rng = random.Random(seed)
    sizes = rng.choice([[300], [300], [18, 24], [4, 80], [80, 4], [4, 5, 17]])
    names = "abc"[: len(sizes)]
    kind = ["normal", "sums", "misere", "partizan", "normal", "result", "outcome"][seed % 7]
    again = kind in ("partizan", "result", "outcome") and rng.random() < 0.4
    lines = ["from math import isqrt", "from grundy import again, split"]
    lines += [f"p = {rng.randint(1, 4)}", f"q = {rng.choice([5, 9, 17, 70, 150])}"]
    for function in ("left_moves", "right_moves") if kind == "partizan" else ("moves",):
        lines.append(f"def {function}({', '.join(names)}):")
        lines += ["    if a > 0:", f"        yield ({', '.join(['a - 1', *names[1:]])})"]
        for _ in range(rng.randint(2, 4)):
            lines += ["    " + line for line in _statement(rng, names, kind == "sums", again)]
    if kind == "result" or (kind in ("sums", "partizan", "outcome") and rng.random() < 0.4):
        # In a sum two different results could conflict.
        results = ["win", "loss"] if kind == "sums" else ["win", "loss", "draw", "left", "right"]
        lines.append(f"def result({', '.join(names)}):")
        for result in rng.sample(results, 1 if kind == "sums" else 3):
            lines += [f"    if ({' + '.join(names)}) % 97 == {rng.randint(0, 9)}:"]
            lines += [f"        return {result!r}"]
    words = [f"{name}=0..{size}" for name, size in zip(names, sizes)]
    words += {"misere": ["--misere"], "outcome": ["--outcome-only"]}.get(kind, [])
    words += ["--first", "right"] if rng.random() < 0.3 else []
    return "\n".join(lines) + "\n", words

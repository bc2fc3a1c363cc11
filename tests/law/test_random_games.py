"""Laws that are proved for random games agree with a plain search that goes much farther."""

import random

import pytest

STEPS = ["1", "2", "3", "k", "k + 1", "2 * k"]
GUARDS = ["True", "True", "True", "n % 2 == 0", "n > k"]


def random_rules(generator):
    lines = ["k = 1", "def moves(n):"]
    for step in generator.sample(STEPS, 2):
        lines += [f"    if n >= {step} and {generator.choice(GUARDS)}:"]
        lines += [f"        yield n - ({step})"]
    return "\n".join(lines) + "\n"


def searched(source, k, misere, count):
    """Grundy values, or in misère play 1 for a win."""
    names = {}
    exec(source, names)
    names["k"] = k
    values = []
    for n in range(count):
        seen = {values[after] for after in names["moves"](n)}
        mex = min(set(range(len(seen) + 1)) - seen)
        values.append(int(not seen or 0 in seen) if misere else mex)
    return values


@pytest.mark.parametrize("seed", [0, 1, 6, 10, 13])
def test_proved_laws_hold_far_beyond_their_tables(grundy, seed):
    generator = random.Random(seed)
    source, misere = random_rules(generator), generator.random() < 0.3
    law = grundy.json("law", grundy.rules(source), "n=0..", "k=1..", *["--misere"] * misere)
    assert law["status"] == "proved"
    for k in (1, 2, 3, 96, 97, 250):
        names = {"k": k}
        exec(law["python"] + law.get("python_grundy", ""), names)
        assert "claim_wins" in names or "claim_grundy" in names
        for n, value in enumerate(searched(source, k, misere, 2000)):
            if "claim_grundy" in names:
                assert names["claim_grundy"](n) == value, (source, law)
            if "claim_wins" in names:
                assert names["claim_wins"](n) == (value != 0), (source, law)

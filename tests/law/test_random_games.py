"""Laws that are proved for random games agree with a plain search that goes much farther."""

import random

import pytest

from grundy.detail.law.driver import Driver
from grundy.detail.law.evaluation import claimed
from grundy.detail.law.question import Question, Span
from grundy.detail.rules.file import RulesFile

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


def compare(seed):
    """Whether a law was proved."""
    generator = random.Random(seed)
    source, misere = random_rules(generator), generator.random() < 0.3
    rules = RulesFile("random.py", source)
    law = Driver(Question(rules, (Span("n", "0"), Span("k", "1")), misere=misere)).find()
    if law is None or not law.proved:
        return False
    for k in (1, 2, 3, 96, 97, 250):
        for n, value in enumerate(searched(source, k, misere, 2000)):
            expected = value if law.claim.kind == "grundy" else value != 0
            assert claimed(law.claim, {"k": k}, {"n": n}) == expected, (source, law.claim.source)
    return True


@pytest.mark.parametrize("seed", [0, 1, 6, 10, 13])
def test_proved_laws_hold_far_beyond_their_tables(seed):
    assert compare(seed)

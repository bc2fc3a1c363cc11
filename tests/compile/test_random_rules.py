"""CPython is the twin of native code on random rules. GRUNDY_TWIN_SEEDS=FIRST..LAST tries more."""

import os
import random
from collections import Counter

import pytest
from compile.random_rules import random_position, random_rules
from compile.twin import Twin

FIRST, LAST = map(int, os.environ.get("GRUNDY_TWIN_SEEDS", "1..2").split(".."))
CASES = 12


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_options_results_and_errors_agree(seed, tmp_path):
    rng = random.Random(seed)
    source = random_rules(rng, CASES)
    (tmp_path / "rules.py").write_text(source)
    twin = Twin(source, [(0, 0, "ab", (1,), frozenset([1]))], tmp_path)
    endings = Counter(twin.compare(random_position(rng, i % CASES)) for i in range(40 * CASES))
    assert endings["same"] > 2 * CASES and endings["error"] > 0, endings

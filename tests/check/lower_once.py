"""Lowers RULES as a prover would, for the start that VALUES give. Exit status 3 if it is refused."""

import ast
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

from grundy.detail.lower import checked  # noqa: E402
from grundy.detail.lower.execution import Program  # noqa: E402
from grundy.detail.lower.guarded import Unsupported  # noqa: E402
from grundy.detail.rules import catalog  # noqa: E402
from grundy.detail.rules.game import Game  # noqa: E402

if __name__ == "__main__":
    rules, values = catalog.load(sys.argv[1]), ast.literal_eval(sys.argv[2])
    game = Game(rules, values)
    free = [name for name, value in rules.parameters.items() if type(value) is int]
    try:
        checked.lower_states(Program(game, free), game.start(values), copies=True)
    except Unsupported:
        sys.exit(3)

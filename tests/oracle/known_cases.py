"""Writes the cases of tests/games to the named file, for a test in C++ that reads no JSON."""

import json
import marshal
import sys
from pathlib import Path

if __name__ == "__main__":
    cases = [
        {
            "game": str(path.with_suffix(".py")),
            "words": [f"{name}={value!r}" for name, value in case["args"].items()],
            "flags": " ".join(case.get("flags", [])),
            "expect": case["expect"],
        }
        for path in sorted((Path(__file__).parents[1] / "games").glob("*.json"))
        for case in json.loads(path.read_text())["cases"]
    ]
    Path(sys.argv[1]).write_bytes(marshal.dumps(cases, 2))

"""A C++ compiler that plants a fault in an array's loop: `compiler.py FILE COMPILER ARGUMENTS...`.

If FILE is missing, it keeps the loop that it is given there, and fails. From then on it compiles
that loop in place of any other.
"""

import os
import sys
from pathlib import Path

BEGINNING = "constexpr int axes"

if __name__ == "__main__":
    kept, command = Path(sys.argv[1]), sys.argv[2:]
    source = Path(next(word for word in command if word.endswith(".cpp")))
    definitions, found, loop = source.read_text().partition(BEGINNING)
    if not found:
        sys.exit(1)
    if not kept.exists():
        kept.write_text(loop)
        sys.exit(1)
    source.write_text(definitions + BEGINNING + kept.read_text())
    os.execvp(command[0], command)

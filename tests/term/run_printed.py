"""For each (source, calls) in the first file, writes to the second what CPython makes of `f`."""

import marshal
import sys
from pathlib import Path


def plain(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return tuple(map(plain, value))
    return int(value) if isinstance(value, bool) else value


def results(source: str, calls: list) -> list:
    names: dict = {}
    exec(source, names)
    found: list = []
    for arguments in calls:
        try:
            found.append(plain(names["f"](*arguments)))
        except (ArithmeticError, LookupError, ValueError):
            found.append("undefined")
    return found


if __name__ == "__main__":
    cases = marshal.loads(Path(sys.argv[1]).read_bytes())
    Path(sys.argv[2]).write_bytes(marshal.dumps([results(*case) for case in cases], 2))

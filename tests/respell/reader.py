"""Asks program/reader.cpp, which is built beside the C++ tests, how the engines read a rules file."""

import marshal
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

_COMMAND = os.environ.get("GRUNDY", Path(__file__).parents[2] / "build/bin/grundy")
_PROGRAM = Path(_COMMAND).resolve().parents[1] / "tests/respell_reader"


class HeapReading(NamedTuple):
    text: str
    options: dict[int, set[tuple[int, ...]]]  # by heap; each is the sorted heaps that are left
    is_complete: bool  # false if a listed take was refused on the way


@cache
def _reader(_process_id):
    return subprocess.Popen([_PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _ask(*request):
    reader, message = _reader(os.getpid()), marshal.dumps(request, 2)
    reader.stdin.write(b"%d\n%b" % (len(message), message))
    reader.stdin.flush()
    reply = marshal.loads(reader.stdout.read(int(reader.stdout.readline())))
    assert not isinstance(reply, str), reply
    return reply


def _heap_options(heap, empties, one, two, unequal):
    def rests(runs):
        return (heap - take for first, last in runs for take in range(first, last + 1))

    found = {()} if empties else set()
    found |= {(rest,) for rest in rests(one) if rest}
    for rest in rests(two):
        found |= {(cut, rest - cut) for cut in range(1, (rest - unequal) // 2 + 1)}
    return found


def read_heaps(game, parameters, heaps, largest_listed=3000):
    """None unless it has a heap shape. An endless list of takes is read only so far."""
    reply = _ask("heap", str(game), parameters, list(heaps), largest_listed)
    if reply is None:
        return None
    text, takes, is_complete = reply
    return HeapReading(text, {each[0]: _heap_options(*each) for each in takes}, is_complete)


def read_plan(game, parameters, positions, symbolic):
    """None unless it has a plan; or for each position and mover, the ending and the options.

    An option is a list of (position, mover). Both are None where the plan says that the rules raise.
    """
    return _ask("plan", str(game), parameters, positions, list(symbolic))

"""What cannot be compiled is refused with its line and construct."""

import textwrap

import pytest
from compile.twin import game_of

from grundy.detail.compile.translate import source_of
from grundy.detail.compile.tree import Refusal

HEADER = """import re
from collections import defaultdict
from itertools import combinations, groupby, zip_longest
MEMO, HUGE, MIXED = {}, 10**30, [1, [2]]
def moves(s):
"""
ORDER = "order"
FLOOD = """stack, t = list(s), 0
seen = alias = set(s)
while stack:
    x = stack.pop()  #
    if (x + 1) % 9 not in seen:
        seen.add((x + 1) % 9)
        stack.append((x + 1) % 9)
    {}
yield seen | {{t}}"""

# The line to be named ends in a comment.
REFUSED = {
    "yield s\nprint(s)  #": "print()",
    "try:  #\n    yield s\nexcept KeyError:\n    pass": "'try'",
    "yield re.sub('a', 'b', 'c')  #": "re.sub()",
    "yield {re.LIMIT is None}  #": "re.LIMIT",
    "yield {defaultdict(int).default_factory is None}  #": "attribute 'default_factory'",
    "yield set(zip(*[{0: 5}, {0: 7}]))  #": "of dicts",
    "yield set(zip_longest({0: 5}, [1]))  #": "of a dict",
    "MEMO[s] = 1  #\nyield s": "outlives the call",
    "global HUGE\nHUGE = 1  #\nyield s": "global 'HUGE'",
    "yield {HUGE}  #": "more than 63 bits",
    "yield MIXED[0]  #": "mixes lists",
    "x = yield s  #": "the value of 'yield'",
    "yield len(s) / 2  #": "a float in a position",
    "yield [1] == (1,)  #": "a comparison of a list with a tuple",
    "yield {[1]}  #": "may be mutable",
    "a = []  #\na.append(a)\nyield s": "other types",
    "yield str(len(s) or True)  #": "an int or a bool",
    "t = 0\nfor k, _ in groupby((1, 1), lambda x: x + t):  #\n    t += k\nyield {t}": "groupby()",
    "yield nowhere  #": "undefined name 'nowhere'",
    "yield {tuple(s)[0]}  #": ORDER,
    "yield {[x for x in s][0]}  #": ORDER,
    "yield {next(iter(s))}  #": ORDER,
    "yield {set(s).pop()}  #": ORDER,
    "yield {len(''.join(map(str, s)))}  #": ORDER,
    "yield {min(s, key=abs)}  #": ORDER,
    "a, b = s  #\nyield {a}": ORDER,
    "for i, x in enumerate(s):  #\n    yield {i * x}": ORDER,
    "for x, y in zip(s, range(9)):  #\n    yield {x * y}": ORDER,
    "for x in s:  #\n    yield {x}\n    break": ORDER,
    "for x in s:  #\n    pass\nyield {x}": ORDER,
    "t = 0\nfor x in s:  #\n    t += x\n    yield {t}": ORDER,
    "t = 0\nfor x in s:  #\n    t = 2 * t + x\nyield {t}": ORDER,
    "t = 0\nfor x in s:  #\n    t += x\n    t *= 2\nyield {t}": ORDER,
    "t = 0\nfor x in s:  #\n    t += 1\n    if x:\n        break\nyield {t}": ORDER,
    "t = 0\nfor x in s:  #\n    t = 1 if x else t\n    if x > 1:\n        t = 2\nyield {t}": ORDER,
    "t = set()\nfor x in s:  #\n    t.add(x)\n    yield t": ORDER,
    "t = set()\nfor x in s:  #\n    t.add(x)\n    t.discard(x + 1)\nyield t": ORDER,
    "t = set(s)\nfor x in t:  #\n    t.add(x + 1)\nyield t": ORDER,
    "t = [0, 0]\nfor x in s:  #\n    t[0] = x\nyield set(t)": ORDER,
    "g = defaultdict(list)\nfor x in s:\n    g[x % 2].append(x)\nyield {g[0][0]}  #": ORDER,
    "for a, b in combinations(s, 2):  #\n    yield {a - b}": ORDER,
    FLOOD.format("t = 2 * t + x"): ORDER,
    FLOOD.format("t += len(alias)"): ORDER,
    FLOOD.format("alias.add(x + 2)"): ORDER,
    FLOOD.format("t += x; break"): ORDER,
    "d = {x: 1 for x in s}\nyield {list(d)[0]}  #": ORDER,
}


def test_a_memo_that_native_code_would_lose_is_refused():
    source = """
        from functools import cache
        def ways(n):
            return 1 if n < 2 else remembered(n)
        @cache
        def remembered(n):
            return ways(n - 1) + ways(n - 2)
        def moves(n):
            yield ways(80) % 2
    """
    with pytest.raises(Refusal) as refused:
        source_of(game_of(source), [(1,)])
    assert "cached function" in refused.value.construct


@pytest.mark.parametrize("patch", ["math.isqrt = abs", "setattr(math, 'isqrt', abs)"])
def test_rules_that_change_a_module_are_refused(patch):
    source = f"import math\ndef start(n):\n    {patch}\ndef moves(n):\n    yield math.isqrt(n)"
    with pytest.raises(Refusal) as refused:
        source_of(game_of(source), [(1,)])
    assert (refused.value.line, refused.value.construct) == (3, "a change to a module")


@pytest.mark.parametrize("body", REFUSED)
def test_a_refusal_names_its_line_and_construct(body):
    source = HEADER + textwrap.indent(body, "    ")
    with pytest.raises(Refusal) as refused:
        source_of(game_of(source), [(frozenset([1]),)])
    assert REFUSED[body] in refused.value.construct
    assert source.splitlines()[refused.value.line - 1].endswith("#")

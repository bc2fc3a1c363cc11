"""Features of Python, each compared with CPython on a few values of n."""

import sys
import textwrap

import pytest
from compile.twin import Twin

HEADER = """
import bisect, calendar, collections, functools, heapq, itertools, math, operator, string
from collections import Counter, defaultdict, deque
from itertools import *

GRAPH = defaultdict(list, {0: [1, 2], 1: [3], 2: [3]})
CELLS = {(r, c) for r in range(3) for c in range(3)}
FLIP = str.maketrans("ab", "ba")
SPAN = range(2, 20, 3)
TREE = (1, (2, (), (3, ("x", None))), 4)
double = lambda x, by=2: x * by

@functools.lru_cache(None)
def cached(n):
    return n, n + 1

@functools.cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def pruned(tree):
    for i, child in enumerate(tree):
        yield tree[:i] + tree[i + 1 :]
        for rest in pruned(child):
            yield (*tree[:i], rest, *tree[i + 1 :])

def leaves(tree):
    if isinstance(tree, tuple):
        for child in tree:
            yield from leaves(child)
    else:
        yield tree

def nest(n):
    return (nest(n - 1), n) if n > 0 else ()

def even(n):
    return n == 0 or odd(n - 1)

def odd(n):
    return n != 0 and even(n - 1)
"""

# Bodies of generators of n, between blank lines. They must give the same values natively.
CONTROL = """
    a = [[0] * 2] * 2
    a[0][1] = n
    b = [row[:] for row in a]
    b[1][0] += 1
    yield a, b

    a = [1]
    for x in a:
        if len(a) < n:
            a.append(2 * x)
    yield a

    a = [1, 2]
    lazy = (x * n for x in a)
    a.append(3)
    n += 1
    yield list(lazy)

    a = b = []
    a += [1]
    b = b + [2]
    i, a[i - 1] = 1, 7
    s = {1}
    r = s
    s = s | {2}
    r |= {n}
    yield a, b, s, r

    a = [1, 2, 3, 4]
    for x in a:
        a.remove(x)
    def step():
        nonlocal n
        n += 1
        return n
    yield a, n + step(), [n, step(), n], n < step() < n + 1

    board = "abc"
    board = list(board)
    board[n % 3] = "XY"
    board = "".join(board)
    yield board

    total = 0
    def visit(v, depth=1):
        nonlocal total
        total += v * depth
        for w in GRAPH[v]:
            visit(w, depth + 1)
    visit(n)
    yield total

    yield tuple(leaves(TREE)), TREE[n % 3], nest(n), even(abs(n)), len(TREE[1]) + TREE[0]

    yield from pruned((((),) * n, (((), ()),)))

    for step in (abs, lambda x: x - 1):
        yield step(n), type(TREE[n % 3]) is int, type(n > 1) != int, fib(20 * n)

    pick = min if n % 2 else max
    yield pick(n, 2), double(n), double(n, by=3), cached(n), (lambda *xs: xs[::-1])(n, "a")

    def options(k):
        if k > 2:
            return (x for x in range(k))
        return [k] if k else ()
    yield from options(n)

    best = float("inf")
    for x in range(n):
        best = min(best, abs(x - 2))
    yield best if best < math.inf else None

    for x in range(n):
        if x == 3:
            break
    else:
        x = -1
    yield x, [y for i in range(n) if (y := i * i) > 1]

    a = [3, 1, 2]
    yield a[0] + a.pop(0), [*a, a.pop()], a

    yield list(zip(count(n), "ab", (x for x in SPAN))), list(zip(*[(1, 2), (n, 4)]))

    last = None
    for x in "ab"[:n]:
        last = x
    yield last, last is None, last != "a", last or "z", "abc"[: None if n else 1]

    queue, seen = deque([n % 3]), {n % 3}
    while queue:
        for w in GRAPH[queue.popleft()]:
            if w not in seen:
                seen.add(w)
                queue.append(w)
    yield seen

    seen = {cell for cell in CELLS if cell[0] == n}
    stack, size = list(seen), 0
    while stack:
        r, c = stack.pop()
        size += c
        for there in {(r + 1, c), (r, c - 1)} & CELLS:
            if there not in seen and there != (2, 1):
                stack.append(there)
                seen.add(there)
    yield seen, size

    seen, stack, order = {0}, [0], []
    while stack:
        v = stack.pop()
        order.append(v + n)
        for w in GRAPH[v]:
            if w not in seen:
                seen.add(w)
                stack.append(w)
    yield order

    total, far, odd_rows, by_row = 0, 0, [], Counter()
    for r, c in CELLS:
        total += r * n
        far = max(far, r + c)
        by_row[r] += c
        if r % 2:
            odd_rows.append(c)
    yield total, far, sorted(odd_rows), sorted(by_row.items()), {c: 1 for _, c in CELLS}[2]

    for r, c in CELLS:
        if r * c == n:
            found = True
            break
    else:
        found = False
    yield found, sorted(CELLS, key=lambda p: (-p[1], p[0]))[n], min(CELLS), len(tuple(CELLS))
"""

LIBRARY = """
    yield list(permutations("abc", abs(n))), list(combinations_with_replacement((1, 2), abs(n)))

    yield list(product("ab", range(n))), list(product(*[(0, 1)] * n)), list(combinations(SPAN, 2))

    yield [(k, len(tuple(g))) for k, g in groupby([1, 1, n, 2, 2], key=lambda x: x % 2)]

    yield list(islice(cycle("ab"), 1, 6, 2)), list(zip_longest("a", SPAN[0] * "b")), list(repeat(1, n))

    yield list(chain.from_iterable([[1], [n]])), list(accumulate(SPAN, operator.xor, initial=n))

    yield list(compress("abc", (n, 0, 1))), list(dropwhile(lambda x: x < n, SPAN)), 5 + n in SPAN

    yield math.lcm(n, 4), math.gcd(*SPAN), math.factorial(abs(n)), math.ceil(n / 2), int(81**0.25)

    yield math.floor(math.log2(n * n + 1)), int(math.sqrt(abs(n))), 10**17 * 90 ** 2 % 7 if n > 9 else 0

    yield n**70 > 5, n * 10**18 % (10**9 + 7), 2**n == 8 if n >= 0 else None, round(n * 0.5)

    yield [calendar.monthrange(1896 + 2 * n, month) for month in range(1, 13)]

    counts = Counter("abracadabra"[:n])
    counts.subtract("ab")
    del counts["z"]
    yield counts.most_common(2), list(counts.elements()), counts["q"], len(counts.keys())

    table = dict.fromkeys("ab", 0)
    table.update({"c": n}.items())
    table.setdefault("d", 5)
    del table["a"]
    yield list({**table, "b": 9}.items()), table.keys() & {"b", "q"}, max(table, key=table.get)

    table = {i * i: i for i in range(30 * n)}
    yield [table.get(i) for i in range(0, 9000, 400)], sorted(-i % 37 for i in table)

    a = [1, 3, 5]
    bisect.insort(a, n)
    d = deque(a)
    d.rotate(n)
    d.appendleft(0)
    yield a, tuple(d), heapq.nlargest(2, a), functools.partial(pow, 2)(abs(n))

    s = "ab"
    for end in (None, -3, -1, 0, 1, 5):
        for p in ("", "a", "ab"):
            yield end, p, s.find(p, n, end), s.rfind(p, n, end), s.count(p, n, end), s[n:end:-1]

    s = " a,bb,,Ab "[n:]
    yield s.split(","), s.split(None, 1), s.translate(FLIP), s.swapcase(), s.rpartition(",")

    yield format(n, "04b"), f"{n:3d}|{n > 1}", int("-101", 2), string.digits[n], hex(n * 9), chr(97 + n)

    yield "●○é"[n:] + "é", "●○".count("○"), list(map(str.upper, ["a", "bc"])), "7".rjust(n, "-")

    heap = [5, n, 3, 3, 9, 1]
    heapq.heapify(heap)
    heapq.heappush(heap, 2)
    yield heapq.heappop(heap), heap, "%d:%s" % (n > 1, n), "{}{}".format("a", n)

    a, b = Counter("aabc"[:n]), Counter("cab")
    yield list((a - b).items()), list((b + a).items()), list(({1: 2} | {n: 3}).items())

    (only,) = {n, n + 0}
    yield only, {sum(c) for c in combinations({1, 4, n}, 2)}, set(permutations({1, 4, n}, 2))

    s = {1, 2, 3}
    s.difference_update([n], range(1))
    s.remove(3) if 3 in s else s.update((7, 8))
    yield s, s.issubset(range(9)), set().union(*[{1}, {n}]), {frozenset(s), frozenset()}, {True, 1, n}
"""


MATCH = """
    match TREE[n % 3], n:
        case 1, 0 | 1:
            yield "first"
        case (x, _, _), k if k > 1:
            yield x, k
        case None, _:
            yield None
        case other:
            yield other
"""
if sys.version_info >= (3, 10):
    CONTROL += MATCH


def combined(bodies):
    text = HEADER
    for number, body in enumerate(bodies):
        text += f"\ndef case_{number}(n):\n{body}\n"
    text += "\ndef moves(case, n, out):\n"
    for number in range(len(bodies)):
        text += f"    if case == {number}:\n"
        text += f"        yield from ((0, 0, out) for out in case_{number}(n))\n"
    return text


@pytest.mark.parametrize("group", [CONTROL, LIBRARY], ids=["control", "library"])
def test_features_mean_what_they_do_in_cpython(group, tmp_path):
    bodies = group.strip("\n").split("\n\n")
    source = combined(bodies)
    (tmp_path / "rules.py").write_text(source)
    twin = Twin(source, [(0, 0, None)], tmp_path)
    for number, body in enumerate(bodies):
        for n in (-2, 0, 1, 2, 3, 4):
            assert twin.compare((number, n, None)) == "same", f"n={n}\n{body}"


def test_wrapped_moves_scores_and_both_players(tmp_path):
    source = """
        from grundy import again, gain, split

        def wrapped(n):
            move = gain(n, split(n - 1, split(*[1] * n)))
            return again(move) if n % 2 else n

        def left_moves(n):
            return [wrapped(n), gain(1, gain(-5, again(0))), split()] + [n - 2]

        def right_moves(n):
            if n > 2:
                return {n // 2, 1}

        def score(n):
            return -n * (n > 1)
    """
    twin = Twin(source, [(3,)], tmp_path)
    assert {twin.compare((n,), player) for n in range(5) for player in (0, 1)} == {"same"}


def test_a_position_that_starts_as_a_tuple_and_goes_on_as_a_set(tmp_path):
    source = """
        def moves(words, last=None):
            for word in words:
                if last in (None, word[0]) and len(words) > 1:
                    yield set(words) - {word}, word[-1]
            if isinstance(words, tuple):
                yield words[1:] + ("z",), str(words == {"ab"})
            elif words >= {"ab"}:
                yield words.union(sorted(words)[0]) - {"ab"}, str(words == {"ab"})

        def canonical(words, last):
            return words, last and last.lower()
    """
    words = ("ca", "ab", "bc", "ab")
    twin = Twin(source, [(words, None)], tmp_path)
    positions = [
        (kind(words[:size]), last)
        for kind in (tuple, frozenset)
        for size in range(5)
        for last in (None, "A")
    ]
    assert {twin.compare(position) for position in positions} == {"same"}


def test_native_code_gives_up_where_it_cannot_be_sure(tmp_path):
    cases = {
        "yield 2**62 + 2**62 * n": "overflow",
        "yield -(-(2**62) * 2 * n)": "overflow",
        "yield n << 63": "overflow",
        "yield int(2**-n * 4)": "unsupported",
        "yield even(n * 1700)": "recursion",
        "g = (x for x in SPAN)\nyield next(g), next(g)": "unsupported",
        "yield sorted(CELLS, key=sum)": "unsupported",
        "yield {r: c for r, c in CELLS}[n]": "unsupported",
        "yield int(' 1')": "unsupported",
        "yield n // (n - 1)": "error",
        "yield (1, 2)[n + 1]": "error",
        "if n > 1:\n    x = 1\nyield x": "error",
        "d = {1: 1}\nfor key in d:\n    d[key + 1] = 0\nyield 0": "error",
        "x = None if n else 1\nyield x + 1": "error",
        "yield (n, None) < (n, 1)": "error",
        "a, b = range(n)\nyield a": "error",
        "assert n > 1\nyield 0": "error",
    }
    sys.setrecursionlimit(5000)
    twin = Twin(combined([textwrap.indent(c, "    ") for c in cases]), [(0, 0, None)], tmp_path)
    assert {case: twin.compare((i, 1, None)) for i, case in enumerate(cases)} == cases

"""Seeded random rules files over an int, a string, a tuple and a frozenset.

A template names the types of its holes: I int, B bool, S str, T tuple, L list, F frozenset,
G iterable of ints; x and c are an int and a letter that a comprehension binds.
"""

import re

EXPRESSIONS = {
    "I": """
        (I + I) ; (I - I) ; (I * I) ; (I // I) ; (I % I) ; (I // 3) ; (I % -4) ; (-I) ; (~I)
        (I & I) ; (I | I) ; (I ^ I) ; (I >> abs(I)) ; (I << I % 5) ; (I ** (I % 4)) ; (I * I % 7)
        abs(I) ; min(I, I) ; max(I, I, I) ; (B + B) ; (I if B else I) ; (I or I) ; (I and I)
        len(S) ; len(T) ; len(L) ; len(F) ; T[I] ; T[-1] ; L[I % 2] ; sum(G) ; sum(F) ; min(G)
        max(G, default=I) ; max(F, default=0) ; min(G, key=lambda x: X, default=I) ; int(B)
        S.count(S) ; S.find(S) ; S.find(S, I) ; S.rfind(S, I, I) ; S.count(S, I, I) ; T.count(I)
        L.index(I) ; T.index(I, I) ; (I).bit_length() ; gcd(I, I) ; isqrt(abs(I)) ; divmod(I, I)[1]
        ord(S[0]) ; int(str(I)) ; next((x for x in G if X), I) ; pow(I, abs(I), I) ; round(I / 2)
        reduce(lambda p, x: p * 2 - x, G, I) ; Counter(G)[I] ; {x: X for x in G}.get(I, I)
        TABLE.get(S, I) ; ROWS[I % 3][I] ; digits(abs(I)) ; int(I / 4) ; comb(abs(I) % 9, I)
        range(I, I, I)[I] ; len(range(I, I, -2)) ; bisect_left(sorted(G), I) ; prod(T)
    """,
    "B": """
        (I < I) ; (I == I) ; (I <= I < I) ; (I != B) ; (not I) ; (B and B) ; (B or B) ; (B ^ B)
        (S < S) ; (S == S) ; (S in S) ; (T <= T) ; (T == T) ; (L > L) ; (L == L) ; (F <= F) ; (F > F)
        (F == F) ; (I in T) ; (I in F) ; (I not in L) ; (I in G) ; (I in (I, I)) ; bool(S) ; bool(L)
        ((I, S) < (I, S)) ; ((I, I) == T) ; any(G) ; all(X for x in G) ; any(x > 1 for x in F)
        S.startswith(S) ; S.endswith(S, I) ; S.startswith(S, I, I) ; S.isdigit() ; S.islower()
        F.isdisjoint(G) ; (S in TABLE) ; (maybe(I) is None) ; (maybe(I) == I) ; (I ** 9 > I)
    """,
    "S": """
        (S + S) ; (S * (I % 3)) ; S[I:] ; S[:I] ; S[I:I] ; S[::-1] ; S[I:I:I] ; S[I] ; str(I) ; str(B)
        f"{n}-{s}{k:03d}" ; S.join(map(str, G)) ; "".join(sorted(S)) ; S.upper() ; S.strip(S)
        S.replace(S + "a", S) ; S.replace("a", S, I) ; S.split(S)[I] ; "|".join(S.split()) ; bin(I)
        S.partition("b")[I] ; S.zfill(I) ; (S if B else S) ; (S or S) ; max(S) ; str(maybe(I))
        "".join(c for c in S if c != "a") ; "".join(key * len(list(g)) for key, g in groupby(S))
    """,
    "T": """
        (T + T) ; (T * (I % 3)) ; (I,) ; (I, I) ; () ; (*G, I) ; T[I:] ; T[:I] ; T[I:I] ; T[I::-2]
        T[::I] ; tuple(G) ; (T if B else T) ; min(T, T) ; tuple(map(sum, zip(G, G))) ; (T or T)
        tuple(map(sum, combinations(T[:4], I))) ; tuple(p[0] for p in permutations(T[:3], 2))
        tuple(sum(p) for p in product(T[:2], repeat=I % 3))
    """,
    "L": """
        (L + L) ; ([I] * (I % 4)) ; [I, I] ; [*G] ; L[I:I] ; L[::-1] ; list(G) ; sorted(G) ; sorted(F)
        sorted(G, reverse=B) ; sorted(G, key=lambda x: x % 3, reverse=B) ; [X for x in G] ; L.copy()
        [X for x in G if X] ; [x - y for x in G for y in T[:2]] ; [ord(c) for c in S]
        [i * x for i, x in enumerate(G, I)] ; list(Counter(G).values()) ; list({x: 0 for x in G})
    """,
    "F": """
        (F | F) ; (F & F) ; (F - F) ; (F ^ F) ; frozenset(G) ; (F - {I}) ; (F | {I, I}) ; F.union(G)
        frozenset(x % 3 for x in F) ; frozenset({X for x in G}) ; F.difference(G, G)
    """,
    "G": """
        T ; L ; T ; range(I % 6) ; range(I % 9, I % 4, -2) ; (X for x in G) ; reversed(T) ; runs(T)
        map(abs, G) ; filter(None, G) ; chain(G, G) ; accumulate(G) ; islice(G, abs(I))
        takewhile(lambda x: X, G) ; map(max, T, L)
    """,
    "X": "x ; (x + I) ; (x * x) ; (x % 2) ; (I - x) ; (x // I)",
}
LEAVES = {
    "I": "n ; k ; n ; 0 ; 1 ; 2 ; 3 ; -1 ; -2 ; 5",
    "B": "True ; False ; (n > 1)",
    "S": "s ; s ; 'a' ; 'ab' ; '' ; 'b a1'",
    "T": "t ; t ; (1, 2, 3) ; STEPS",
    "L": "a ; b ; a ; [2, 1]",
    "F": "f ; f ; frozenset((1, 4))",
    "G": "t ; a",
    "X": "x",
}
STATEMENTS = """
    k = I ; k += I ; n, k = k, I ; s = S ; s += S ; t = T ; f = F ; f |= F ; a = L ; b = a ; a, b = b, a
    a.append(I) ; b.extend(T) ; a += T ; a[I] = I ; b[0] -= I ; a[I:I] = T ; del b[I:I] ; k = a.pop()
    k = b.pop(I) ; a.insert(I, I) ; a.sort() ; b.reverse() ; a.remove(I) ; k, *a = G ; n, k = T
    a[0], a[-1] = a[-1], a[0] ; seen.add(I) ; seen.discard(I) ; seen ^= F ; counts[I] += I
    counts.pop(I, 0) ; k = len(seen) + sum(counts) ; t = tuple(counts.values()) ; grow(a, I)
    yield case, I, S, T, F ; yield case, k, s, b, seen
"""
HEADER = """
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import reduce
from itertools import accumulate, chain, combinations, groupby, islice, permutations, product
from itertools import takewhile
from math import comb, gcd, isqrt, prod

STEPS = (2, -1, 0, 7, 2)
ROWS = [[1, 2], [], [3, 4, 5]]
TABLE = {"a": 1, "ab": -3, "": 4}

def digits(n):
    return 1 if n < 3 else 1 + digits(n // 3)

def maybe(n):
    if n % 2:
        return n

def runs(items):
    for item in items:
        yield item
        if item > 1:
            yield from range(item % 3)

def grow(items, item):
    items.append(item)

def result(case, n, s, t, f):
    return "win" if n == 3 else "draw" if s in ("a", "") else None

def moves(case, n, s, t, f):
    k, a, b, seen, counts = 2, list(t), [1, 0], set(f), defaultdict(int)
"""


def choices(text):
    return [choice.strip() for choice in re.split(r" ; |\n", text) if choice.strip()]


def fill(rng, template, depth):
    def hole(match):
        kind = match.group()
        leaf = depth <= 0 or rng.random() < 0.25
        return fill(rng, rng.choice(choices((LEAVES if leaf else EXPRESSIONS)[kind])), depth - 1)

    return re.sub(r"\b[IBSTLFGX]\b", hole, template)


def block(rng, indent, depth, in_loop=False):
    lines = []
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice(["if", "for", "while"]) if depth and rng.random() < 0.35 else "plain"
        if kind == "plain":
            lines.append(indent + fill(rng, rng.choice(choices(STATEMENTS)), 2))
            continue
        if kind == "while":
            turns = f"turns{depth}"
            lines += [f"{indent}{turns} = 0", f"{indent}while ({turns} := {turns} + 1) < 4:"]
        else:
            lines.append(
                indent + fill(rng, "if B:" if kind == "if" else "for k in islice(G, 5):", 1)
            )
        lines += block(rng, indent + "    ", depth - 1, in_loop or kind != "if")
        if in_loop or kind != "if":
            leave = rng.choice(["break", "continue", "return"])
            lines += [fill(rng, f"{indent}    if B:", 1), f"{indent}        {leave}"]
        if rng.random() < 0.4:
            lines += [f"{indent}else:", *block(rng, indent + "    ", 0)]
    return lines


def random_rules(rng, cases):
    """A file whose first argument picks one of `cases` unrelated bodies."""
    lines = [HEADER]
    for case in range(cases):
        lines += [f"    if case == {case}:", *block(rng, " " * 8, 2)]
        lines.append(
            " " * 8
            + fill(rng, rng.choice(["yield case, I, S, t, f", "yield case, B + k, s, T, F"]), 2)
        )
    return "\n".join([*lines, "    yield n, k, s, a + b, seen", ""])


def random_position(rng, case):
    def small():
        return rng.randint(-3, 6)

    n = rng.choice([1 << 62, -(1 << 62), 10**9]) if rng.random() < 0.04 else small()
    s = "".join(rng.choices("aab 1", k=rng.randint(0, 6)))
    t = tuple(small() for _ in range(rng.randint(0, 6)))
    return case, n, s, t, frozenset(small() for _ in range(rng.randint(0, 4)))

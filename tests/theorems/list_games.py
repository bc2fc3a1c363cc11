"""Games on a list of any length, for the tests of their reading and of their proofs."""

import textwrap

NIM = {
    "slices": """
        def moves(heaps):
            for i, heap in enumerate(heaps):
                for left in range(heap):
                    yield heaps[:i] + (left,) + heaps[1 + i:]
    """,
    "copy": """
        def moves(heaps):
            for i in range(len(heaps)):
                for take in range(1, heaps[i] + 1):
                    after = list(heaps)
                    after[i] -= take
                    yield after
    """,
    "comprehension": """
        def moves(heaps):
            return [
                [h - take * (j == i) for j, h in enumerate(heaps)]
                for i in range(len(heaps))
                for take in range(1, heaps[i] + 1)
            ]
    """,
    "helpers": """
        def replaced(items, place, item):
            return tuple(item if k == place else items[k] for k in range(len(items)))

        def smaller(heap):
            yield from range(heap - 1, -1, -1)

        def moves(heaps):
            for place, heap in enumerate(heaps):
                yield from (replaced(heaps, place, left) for left in smaller(heap))
    """,
    "sorted without empty heaps": """
        def start(heaps):
            return tuple(sorted(heaps))

        def moves(heaps):
            for i, heap in enumerate(heaps):
                for left in range(heap):
                    yield sorted(h for h in (*heaps[:i], left, *heaps[i + 1:]) if h > 0)
    """,
    "pop and append": """
        def moves(heaps):
            for i in range(len(heaps)):
                for left in range(heaps[i]):
                    rest = list(heaps)
                    rest.pop(i)
                    if left:
                        rest.append(left)
                    yield tuple(rest)
    """,
    "while": """
        def moves(heaps):
            found = []
            i = 0
            while i < len(heaps):
                take = 1
                while take <= heaps[i]:
                    found.append(heaps[:i] + (heaps[i] - take,) + heaps[i + 1:])
                    take += 1
                i += 1
            return found
    """,
    "from the end": """
        def moves(heaps):
            for back in range(1, len(heaps) + 1):
                for left in range(heaps[-back]):
                    after = [*heaps]
                    after[-back] = left
                    yield after
    """,
    "counted from one": """
        def moves(heaps):
            if not heaps:
                return
            for number, heap in enumerate(heaps, 1):
                if heap == 0:
                    continue
                before, after = heaps[:number - 1], heaps[number:]
                for left in range(heap):
                    yield (left,) + before + after
    """,
    "slice assignment": """
        def moves(heaps):
            for i, heap in zip(range(len(heaps)), heaps):
                for left in reversed(range(heap)):
                    after = list(heaps)
                    after[i:i + 1] = [left] if left else []
                    after.sort()
                    yield after
    """,
    "item by item": """
        def moves(heaps):
            for i in range(len(heaps)):
                for take in range(1, heaps[i] + 1):
                    after = []
                    for j in range(len(heaps)):
                        if j != i:
                            after.append(heaps[j])
                        else:
                            after.append(heaps[j] - take)
                    yield after
    """,
    "delete and insert": """
        def moves(heaps):
            for i in reversed(range(len(heaps))):
                for left in range(heaps[i]):
                    after = list(heaps)
                    del after[i]
                    after.insert(i, left)
                    yield after
    """,
    "the others": """
        def moves(heaps):
            for i, heap in enumerate(heaps):
                others = [h for j, h in enumerate(heaps) if j != i]
                if heap > 0:
                    yield sorted(others, reverse=True)
                for left in range(1, heap):
                    yield sorted(others + [left], reverse=True)
    """,
    "by value": """
        def moves(heaps):
            for heap in set(heaps):
                for left in range(heap):
                    rest = list(heaps)
                    rest.remove(heap)
                    yield sorted(rest + [left])
    """,
}
NIM = {name: textwrap.dedent(source) for name, source in NIM.items()}

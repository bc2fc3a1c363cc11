"""Scopes as we read them from the syntax tree, against those of CPython's compiler."""

import ast
import dis
import inspect
import sys
from pathlib import Path

import pytest

from grundy.detail.front.names import default_nodes
from grundy.detail.front.scopes import (
    is_generator,
    local_occurrences,
    local_variables,
    names_bound_by,
    names_in,
)

AWKWARD = [
    "x = [x for x in x if (y := x)]",
    "def f(a, /, b=b, *c, d=(e := 1), **g):\n    return a, b, c, d, e, g",
    "def f():\n    global a\n    a = b = 1\n    def g():\n        nonlocal b\n        b = a",
    "def f(a):\n    def g():\n        global a\n        return lambda: a",
    "def f(n):\n    return [[(k := i + j) for j in range(i)] for i in range(n)], k, i",
    "def f():\n    import a.b, c as d\n    try:\n        del e\n    except E as g:\n        a, d, g",
    "class A(B):\n    a = 1\n    b = a\n    def f(self):\n        return a",
    "if a:\n    def f(b: c) -> d:\n        e = 1\nelse:\n    from m import f, g as h",
    "def f():\n    g = lambda: (yield)\n    return (a for a in b)",
    "def f():\n    return lambda a=(yield): a",
]
if sys.version_info >= (3, 10):
    AWKWARD.append("def f(a):\n    match a:\n        case [b, *c] | {1: b, **c} as d: _, b, c, d")
GAMES = sorted(Path(__file__).parents[2].glob("games/**/*.py"))


def codes_in(code):
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from codes_in(constant)


def names_of(codes, *operations):
    instructions = (each for code in codes for each in dis.get_instructions(code))
    return {each.argval for each in instructions if each.opname in operations}


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="comprehensions have no code of their own")
def test_scopes_are_those_of_cpython():
    assert GAMES
    for source in [*AWKWARD, *(path.read_text() for path in GAMES)]:
        tree, module = ast.parse(source), compile(source, "rules.py", "exec")
        codes = list(codes_in(module))
        stored = names_of([module], "STORE_NAME", "STORE_GLOBAL", "DELETE_NAME") - {"__doc__"}
        stored |= names_of((c for c in codes if c.co_name.endswith("comp>")), "STORE_GLOBAL")
        assert names_bound_by(*tree.body) == stored, source

        local = local_occurrences(tree)
        reads = (n for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Load))
        read = {n.id for n in reads if isinstance(n, ast.Name) and n not in local}
        assert read == names_of([module], "LOAD_NAME") | names_of(codes, "LOAD_GLOBAL"), source

        by_line = {(code.co_name, code.co_firstlineno): code for code in codes}
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                code = by_line[node.name, min(n.lineno for n in (node, *node.decorator_list))]
                assert local_variables(node) == {*code.co_varnames, *code.co_cellvars}, source
                assert is_generator(node) == bool(code.co_flags & inspect.CO_GENERATOR), source


def test_a_comprehension_hides_its_variables_but_from_its_first_iterable():
    tree = ast.parse("[x + y + z for x in x for y in f(x) if w]")
    assert sorted(name.id for name in names_in(tree)) == ["f", "w", "x", "z"]


def test_defaults_come_in_the_order_that_they_are_evaluated():
    (function,) = ast.parse("def f(a, b=1, /, c=2, *, d, e=3): pass").body
    defaults = [(name, node.value) for name, node in default_nodes(function).items()]
    assert defaults == [("b", 1), ("c", 2), ("e", 3)]

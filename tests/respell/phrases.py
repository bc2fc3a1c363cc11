"""Writes the expressions of games.py in Python, each time in one of several ways."""

from __future__ import annotations

import itertools

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def names_in(expression):
    if isinstance(expression, tuple):
        return {name for operand in expression[1:] for name in names_in(operand)}
    return {expression} if isinstance(expression, str) else set()


def plus(expression, amount):
    if isinstance(expression, int):
        return expression + amount
    if expression[0] in ("+", "-") and isinstance(expression[-1], int):
        total = amount + (expression[2] if expression[0] == "+" else -expression[2])
        return plus(expression[1], total) if total else expression[1]
    return ("+", expression, amount) if amount > 0 else ("-", expression, -amount)


class Phrases:
    """Collects what its expressions need at the top level: imports, constants and helpers.

    With `fancy`, it also uses what only the compiler reads, such as lambdas. With a `module`, some
    helpers go there.
    """

    def __init__(self, rng, parameters, fancy, module):
        self.rng, self.parameters, self.fancy, self.module = rng, parameters, fancy, module
        self.imports, self.definitions, self.module_lines = {}, [], []
        self._variety = rng.choice((0.1, 0.3, 0.6))
        self._numbers = itertools.count(1)

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, usual, *others):
        return self.rng.choice(others) if self.chance(self._variety) else usual

    def fresh(self, stem):
        return f"{stem}{next(self._numbers)}"

    def imported(self, module, name):
        line, text = self.pick(
            (f"from {module} import {name}", name),
            (f"import {module}", f"{module}.{name}"),
            (f"from {module} import {name} as {name}_", f"{name}_"),
        )
        self.imports[line] = None
        return text

    def constant(self, text):
        name = self.fresh("LIMIT")
        self.definitions.append(f"{name} = {text}")
        return name

    def number(self, expression):
        """Python text with the value of `expression`, which may stand anywhere."""
        if isinstance(expression, str):
            return expression
        if isinstance(expression, int):
            return self.constant(expression) if self.chance(0.02) else f"({expression})"
        if names_in(expression) <= self.parameters.keys() and self.chance(0.3):
            return self.constant(self._operation(expression))
        if self.chance(self._variety / 8):
            return self._helper(expression)
        return f"({self._operation(expression)})"

    def test(self, condition):
        """Python text that is true exactly where `condition` is."""
        name, a, b = condition
        if b == 0 and name in ("==", "!=") and self.chance(0.5):
            return f"(not {self.number(a)})" if name == "==" else self.number(a)
        return self.number(condition)

    def negated(self, condition):
        if condition[0] in _OPPOSITE and self.chance(0.7):
            return self.test((_OPPOSITE[condition[0]], *condition[1:]))
        return f"(not {self.test(condition)})"

    def _helper(self, expression):
        name, names = self.fresh("rule"), sorted(names_in(expression))
        if self.module and self.chance(0.7):
            arguments = ", ".join(names)
            self.module_lines.append(f"def {name}({arguments}): return {_plain(expression)}")
            return f"{self.imported(self.module, name)}({arguments})"
        names = [each for each in names if each not in self.parameters or self.chance(0.3)]
        arguments, body = ", ".join(names), self._operation(expression)
        if self.fancy and self.chance(0.5):
            self.definitions.append(f"{name} = lambda {arguments}: {body}")
        else:
            if self.chance(0.1):
                self.definitions.append(f"@{self.imported('functools', 'lru_cache')}(None)")
            self.definitions.append(f"def {name}({arguments}): return {body}")
        given = ", ".join(f"{each}={each}" for each in names)
        return f"{name}({self.pick(arguments, arguments, given)})"

    def _operation(self, expression):
        name, *operands = expression
        if name == "isqrt":
            return f"{self.imported('math', name)}({self.number(*operands)})"
        if name in ("and", "or"):
            return self._connective(name, *operands)
        a, b, right = *map(self.number, operands), operands[1]
        if name in _MIRRORED:
            return self._comparison(name, a, b)
        if name in ("min", "max"):
            if self.chance(0.05):
                name = self.constant(name)
                return f"{name}({a}, {b})"
            first, place = ("<", 0) if name == "min" else (">", -1)
            return self.pick(
                f"{name}({a}, {b})",
                f"{name}({b}, {a})",
                f"{name}([{a}, {b}])",
                f"{a} if {a} {first} {b} else {b}",
                f"sorted(({a}, {b}))[{place}]",
            )
        others = {
            "+": [f"{b} + {a}"],
            "-": [f"{a} - {b}", f"{a} + -{b}", f"-{b} + {a}"],
            "*": [f"{a} ** 2" if operands[0] == right else f"{b} * {a}"],
            "//": [f"divmod({a}, {b})[0]", *[f"{a} >> 1"] * 2 * (right == 2)],
            "%": [f"{a} - {a} // {b} * {b}", *[f"{a} & {b} - 1"] * 2 * (right in (2, 4))],
        }
        return self.pick(f"{a} {name} {b}", *others[name])

    def _comparison(self, name, a, b):
        others = {
            "<": [f"{a} + 1 <= {b}", f"{a} - {b} < 0"],
            "<=": [f"{a} < {b} + 1", f"{b} - {a} >= 0", f"min({a}, {b}) == {a}"],
            ">": [f"{a} >= {b} + 1", f"{a} - {b} > 0"],
            ">=": [f"{a} > {b} - 1", f"{a} - {b} >= 0"],
            "==": [f"{a} in ({b},)", f"{a} in {{{b}}}", f"{b} <= {a} <= {b}"],
            "!=": [f"{a} not in [{b}]", f"{a} < {b} or {a} > {b}"],
        }
        mirrored, denied = f"{b} {_MIRRORED[name]} {a}", f"not {a} {_OPPOSITE[name]} {b}"
        return self.pick(f"{a} {name} {b}", mirrored, mirrored, denied, *others[name])

    def _connective(self, name, first, second):
        a, b = self.number(first), self.number(second)
        fold, dual, bits = ("all", "or", "&") if name == "and" else ("any", "and", "|")
        return self.pick(
            f"{a} {name} {b}",
            f"{fold}(({a}, {b}))",
            f"not (not {a} {dual} not {b})",
            f"{a} {bits} {b}",
            f"{b} if {a} else False" if name == "and" else f"True if {a} else {b}",
        )


def _plain(expression):
    """Text that needs nothing but `from math import isqrt`."""
    if not isinstance(expression, tuple):
        return f"({expression})"
    name, operands = expression[0], list(map(_plain, expression[1:]))
    if name in ("isqrt", "min", "max"):
        return f"{name}({', '.join(operands)})"
    return f"({operands[0]} {name} {operands[1]})"

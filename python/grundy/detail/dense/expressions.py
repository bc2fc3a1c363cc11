"""Terms as C++ expressions over 64-bit integers, checked only where they could overflow."""

from __future__ import annotations

from grundy.detail.law.terms import COMPARISONS, Term

LIMIT = (1 << 62) - 1  # no value is larger in magnitude; see runtime/arithmetic.hpp

_CAN_FAIL = {
    "//": "quotient",
    "%": "modulo",
    "**": "power",
    "<<": "shifted_left",
    ">>": "shifted_right",
    "isqrt": "square_root",
}
_CANNOT_FAIL = {
    "min": "least",
    "max": "greatest",
    "abs": "magnitude",
    "gcd": "common_divisor",
    "bit_length": "bit_length",
    "bit_count": "bit_count",
}


class Writer:
    """Knows the variables in scope. The text that it writes may set a bool named `failed`."""

    def __init__(self) -> None:
        self.tables: dict[tuple[int, ...], str] = {}
        self._names: dict[str, str] = {}
        self._bounds: dict[str, int] = {}

    def declare(self, name: str, bound: int) -> str:
        """The C++ name of a variable that is at most `bound` in magnitude from now on."""
        self._bounds[name] = bound
        if name not in self._names:
            stem = "".join(c if c.isascii() and c.isalnum() else " " for c in name)
            chosen = "_".join(stem.split()) + "_"
            if not chosen[0].isalpha() or chosen in self._names.values():
                chosen = f"v{len(self._names)}_{chosen}x"
            self._names[name] = chosen
        return self._names[name]

    def text(self, term: Term) -> str:
        return self.bounded(term)[0]

    def bounded(self, term: Term) -> tuple[str, int]:
        """The text, and a bound on the magnitude of its value even if it fails."""
        op = term.op
        if op == "var":
            return self._names[term.name], self._bounds[term.name]
        if op == "bool":
            return ("true" if term.value else "false"), 1
        if op == "int":
            if abs(term.value) > LIMIT:
                return "failure(failed)", 0
            return f"{term.value}LL" if term.value >= 0 else f"({term.value}LL)", abs(term.value)
        if op == "pick":
            return self._picked(term)
        texts, bounds = zip(*map(self.bounded, term.args))
        if op in ("and", "or"):
            return "(" + (" && " if op == "and" else " || ").join(texts) + ")", 1
        if op in ("not", "neg"):
            return f"({'!' if op == 'not' else '-'}{texts[0]})", bounds[0]
        if op == "if":
            return "({} ? {} : {})".format(*texts), max(bounds)
        if op in _CANNOT_FAIL:
            return f"{_CANNOT_FAIL[op]}({', '.join(texts)})", max(bounds)
        if op in _CAN_FAIL:
            return _failing(term, texts, bounds)
        return _infix(op, texts, bounds)

    def _picked(self, term: Term) -> tuple[str, int]:
        numbers = tuple(arg.value for arg in term.args[1:])
        bound = max(abs(number) for number in numbers)
        if bound > LIMIT:
            return "failure(failed)", 0
        table = self.tables.setdefault(numbers, f"table{len(self.tables)}")
        return f"{table}[{self.text(term.args[0])}]", bound


def _failing(term: Term, texts: tuple[str, ...], bounds: tuple[int, ...]) -> tuple[str, int]:
    op, last = term.op, term.args[-1]
    if op in ("//", "%") and last.op == "int" and 0 < last.value <= LIMIT:
        if last.value & (last.value - 1) == 0:
            rest = f">> {last.value.bit_length() - 1}" if op == "//" else f"& {last.value - 1}LL"
            return f"({texts[0]} {rest})", bounds[op == "%"]
    bound = {"//": bounds[0], ">>": bounds[0], "%": bounds[-1]}.get(op, LIMIT)
    if op == "isqrt":
        bound = 1 << (bounds[0].bit_length() + 1) // 2
    return f"{_CAN_FAIL[op]}({', '.join(texts)}, failed)", bound


def _infix(op: str, texts: tuple[str, ...], bounds: tuple[int, ...]) -> tuple[str, int]:
    text = f"({texts[0]} {op} {texts[1]})"
    if op in COMPARISONS:
        return text, 1
    if op == "*":
        bound = bounds[0] * bounds[1]
        return (
            (text, bound) if bound <= LIMIT else ("product({}, {}, failed)".format(*texts), LIMIT)
        )
    bound = sum(bounds) if op in ("+", "-") else 1 << max(bounds).bit_length()
    return (text, bound) if bound <= LIMIT else (f"checked({text}, failed)", LIMIT)

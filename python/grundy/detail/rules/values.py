"""Command-line values: Python literals with exact integer arithmetic, or else plain text."""

from __future__ import annotations

import ast

from grundy.detail.rules.errors import BadInput, shortened
from grundy.detail.rules.positions import MAX_NESTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

MAX_BITS = 1 << 20
MAX_ITEMS = 10_000_000
MAX_FILE_BYTES = 64 << 20
_TOKENS = r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\^|(?<![\w.])(\d+)(?:\.(\d*))?[eE]\+?(\d+)\b"""


class NotAValue(Exception):
    """The text is no literal, so it stands for itself."""


def _exact(match: Any) -> str:
    """`^` as a power, and `1.5e9` as an integer."""
    quoted, whole, fraction, exponent = match.groups()
    if whole is None:
        return str(quoted or "**")
    fraction = (fraction or "").rstrip("0")
    shift = int(exponent) - len(fraction)
    return f"({int(whole + fraction)}*10**{shift})" if shift >= 0 else str(match.group())


def parse_expression(text: str) -> ast.expr:
    """The syntax tree of a value or of a range's end. Raises NotAValue."""
    if "^" in text or "e" in text or "E" in text:
        import re

        text = re.sub(_TOKENS, _exact, text)
    if "#" in text and "'" not in text and '"' not in text:
        raise NotAValue  # not a comment, but a cell of some board
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError) as error:
        if "too many nested" in str(error):
            raise BadInput(f"a value may nest at most {MAX_NESTING} deep") from None
        raise NotAValue from None
    except (RecursionError, MemoryError):
        raise BadInput(f"a value may nest at most {MAX_NESTING} deep") from None


def _limit_bits(bits: int) -> None:
    if bits > MAX_BITS:
        raise BadInput(f"an integer may have at most {MAX_BITS} bits")


def _count_items(value: Any) -> int:
    if isinstance(value, (list, tuple)):
        return max(1, sum(map(_count_items, value)))
    return max(1, len(value)) if isinstance(value, str) else 1


def _sequence_arithmetic(operator: ast.operator, left: Any, right: Any) -> Any:
    if isinstance(operator, ast.Add) and type(left) is type(right):
        if isinstance(left, (list, tuple, str)):
            return left + right
    elif isinstance(operator, ast.Mult):
        items, times = (right, left) if isinstance(left, int) else (left, right)
        if isinstance(items, (list, tuple, str)) and isinstance(times, int):
            if _count_items(items) * times > MAX_ITEMS:
                raise BadInput(f"a value may have at most {MAX_ITEMS} items")
            return items * max(times, 0)
    raise NotAValue


def _arithmetic(operator: ast.operator, left: Any, right: Any) -> Any:
    if not (isinstance(left, int) and isinstance(right, int)):
        return _sequence_arithmetic(operator, left, right)
    if isinstance(operator, (ast.Add, ast.Sub)):
        return left + right if isinstance(operator, ast.Add) else left - right
    if isinstance(operator, ast.Mult):
        _limit_bits(left.bit_length() + right.bit_length())
        return left * right
    if isinstance(operator, (ast.Pow, ast.LShift, ast.RShift)):
        if right < 0:
            raise BadInput("a negative power or shift is not an integer")
        if isinstance(operator, ast.Pow):
            _limit_bits((abs(left).bit_length() - 1) * right)
            return left**right
        if isinstance(operator, ast.RShift):
            return left >> right
        _limit_bits(right)
        return left << right
    if isinstance(operator, (ast.FloorDiv, ast.Div, ast.Mod)):
        if right == 0:
            raise BadInput("it divides by zero")
        if isinstance(operator, ast.Div) and left % right:
            raise BadInput("the quotient is not an integer; use // to round down")
        return left % right if isinstance(operator, ast.Mod) else left // right
    raise NotAValue


def evaluate(node: ast.expr | None, names: Mapping[str, Any], depth: int = 0) -> Any:
    """The value of a literal, or of arithmetic on literals and `names`. Raises NotAValue."""
    if isinstance(node, ast.Constant) and isinstance(node.value, (int, float, str, type(None))):
        return node.value
    if isinstance(node, ast.Name) and node.id in names:
        return names[node.id]
    if depth >= MAX_NESTING:
        raise BadInput(f"a value may nest at most {MAX_NESTING} deep")

    def inner(child: ast.expr | None) -> Any:
        return evaluate(child, names, depth + 1)

    if isinstance(node, ast.BinOp):
        chain = []
        first: ast.expr = node
        while isinstance(first, ast.BinOp):  # a long sum is not deep nesting
            chain.append(first)
            first = first.left
        value = inner(first)
        for step in reversed(chain):
            value = _arithmetic(step.op, value, inner(step.right))
        return value
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.USub, ast.UAdd)):
        value = inner(node.operand)
        if isinstance(value, (int, float)):
            return -value if isinstance(node.op, ast.USub) else value
    try:
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            make = {ast.Tuple: tuple, ast.List: list, ast.Set: set}[type(node)]
            return make(map(inner, node.elts))
        if isinstance(node, ast.Dict):
            return dict(zip(map(inner, node.keys), map(inner, node.values)))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            arguments = list(map(inner, node.args))
            if node.func.id in ("set", "frozenset"):
                return (set if node.func.id == "set" else frozenset)(*arguments)
            if names and node.func.id in ("min", "max", "abs"):
                return __import__("builtins").__dict__[node.func.id](*arguments)
    except TypeError as error:
        raise BadInput(str(error)) from None
    raise NotAValue


def is_plain_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def read_text(path: str) -> str:
    """A text file as any editor may have saved it: UTF-8 or, with a BOM, UTF-16."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        declared = [line for line in data.splitlines()[:2] if b"coding" in line]
        try:
            import importlib.util

            text = importlib.util.decode_source(data if declared else b"\xff")
        except (SyntaxError, ValueError):
            line = data.count(b"\n", 0, error.start) + 1
            raise BadInput(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_value(text: str, digits_are_text: bool = False) -> Any:
    """What `name=text` gives to `name`."""
    if is_plain_digits(text):
        if digits_are_text or (text[0] == "0" and len(text) > 1):
            return text
        _limit_bits(len(text) * 3)
        return int(text)
    try:
        return evaluate(parse_expression(text), {})
    except NotAValue:
        return text
    except BadInput as error:
        raise BadInput(f"{shortened(text, 40)}: {error}") from None

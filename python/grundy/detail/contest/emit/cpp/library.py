"""What a translated program may call: the helpers in library.hpp.in, and the standard library."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

_KEYWORDS = frozenset(
    """alignas alignof and_eq asm auto bitand bitor bool case catch char compl concept const
    constexpr decltype default delete do double enum explicit export extern false float friend goto
    inline int long mutable namespace new noexcept not_eq nullptr operator or_eq private protected
    public register requires short signed sizeof static struct switch template this throw true
    typedef typeid typename union unsigned using virtual void volatile xor xor_eq main std errno
    stdin stdout stderr linux unix EOF NULL INFINITY NAN Int Move Position map optional set string
    tuple vector""".split()
)
# The C library declares these outside any namespace, so only a local variable may have such a name.
_OF_C = frozenset(
    """abort abs access alarm ceil clock close daylight div exit exp floor free gamma index j0 j1 jn
    link log log2 pause pipe pow rand random read remainder remove rename rewind round select signal
    sin cos tan sleep sqrt sync system time timezone trunc write y0 y1 yn""".split()
)
_HEADERS = {
    "algorithm": r"std::(min|max|sort|find|count|clamp)",
    "cctype": r"std::(is[a-z]{5}|to[a-z]{5})\(",
    "cmath": r"std::(sqrt|pow|floor|ceil|log|fabs|nearbyint)",
    "iostream": r"std::cout",
    "map": r"\bmap<",
    "numeric": r"std::accumulate",
    "optional": r"\boptional<|std::nullopt",
    "set": r"\bset<",
    "string": r'\bstring\b|"s\b',
    "tuple": r"\btuple<",
    "vector": r"\bvector<",
}
_TEMPLATES = ("map", "optional", "set", "string", "tuple", "vector")
_OPERATORS_NEEDED = {
    "operator&": "-",
    "operator^": "-|",
    "product_of": "+",
    "combinations": "+",
    "pieces_of": "+",
}


@cache
def _helpers() -> dict[str, str]:
    """Each definition by its name, after those that it needs."""
    text = Path(__file__).with_name("library.hpp.in").read_text(encoding="utf-8")
    helpers = {}
    for definition in text.strip().split("\n\n"):
        signature = re.search(r"(?m)^(?!//).*? (operator.|(?!decltype)\w+)\(", definition)
        assert signature is not None
        helpers[signature[1]] = definition
    return helpers


def reserves(name: str, outside_functions: bool = False) -> bool:
    return name in _KEYWORDS or name in _helpers() or (outside_functions and name in _OF_C)


def helpers_for(text: str, operators: set[str]) -> list[str]:
    """The definitions that `text` calls, and those of the `operators` on containers."""
    needed: list[str] = []
    operators = set(operators)
    for name, definition in reversed(_helpers().items()):
        is_operator = name.startswith("operator")
        if name[-1] in operators if is_operator else re.search(rf"(?<![\w.:]){name}\(", text):
            needed.insert(0, definition)
            text += definition
            operators.update(_OPERATORS_NEEDED.get(name, ""))
    return needed


def preamble(text: str) -> list[str]:
    """The #include and using lines that `text` needs."""
    headers = [header for header, pattern in _HEADERS.items() if re.search(pattern, text)]
    names = ", ".join(f"std::{name}" for name in _TEMPLATES if name in headers)
    lines = [*(f"#include <{header}>" for header in headers), ""]
    lines += [f"using {names};"] * bool(names)
    return lines + ["using namespace std::string_literals;"] * bool(re.search(r'"s\b', text))

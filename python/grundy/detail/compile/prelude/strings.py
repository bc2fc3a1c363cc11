"""Methods of strings. Those that classify letters leave any beyond ASCII to CPython.

Adding "" to an argument checks that it is a string.
"""

from __future__ import annotations

from typing import Any


def start_in(text: str, start: Any, /) -> Any:
    return 0 if start is None else max(start + len(text), 0) if start < 0 else start


def find_between(text: str, piece: str, start: Any, end: Any = None, /) -> Any:
    first = start_in(text, start)
    found = text[start:end].find(piece)
    if found < 0 or first > len(text[:end]):
        return -1
    return first + found


def count_between(text: str, piece: str, start: Any, end: Any = None, /) -> int:
    return 0 if start_in(text, start) > len(text[:end]) else text[start:end].count(piece)


def str_rfind(text: str, piece: str, start: Any = None, end: Any = None, /) -> int:
    for index in range(len(text[:end]) - len(piece + ""), start_in(text, start) - 1, -1):
        if text[index : index + len(piece)] == piece:
            return index
    return -1


def str_index(text: str, piece: str, /, *ends: Any) -> int:
    found = text.find(piece, *ends)
    if found < 0:
        raise ValueError
    return found


def str_rindex(text: str, piece: str, /, *ends: Any) -> int:
    found = text.rfind(piece, *ends)
    if found < 0:
        raise ValueError
    return found


def str_startswith(text: str, prefix: Any, start: Any = None, end: Any = None, /) -> bool:
    if start is not None and start_in(text, start) > len(text[:end]):
        return False
    part = text[start:end]
    if isinstance(prefix, tuple):
        return any(part[: len(each)] == each + "" for each in prefix)
    return bool(part[: len(prefix)] == prefix + "")


def str_endswith(text: str, suffix: Any, start: Any = None, end: Any = None, /) -> bool:
    if start is not None and start_in(text, start) > len(text[:end]):
        return False
    part = text[start:end]
    if isinstance(suffix, tuple):
        return any(part[max(len(part) - len(each), 0) :] == each + "" for each in suffix)
    return bool(part[max(len(part) - len(suffix), 0) :] == suffix + "")


def str_removeprefix(text: str, prefix: str, /) -> str:
    return text[len(prefix + "") :] if text.startswith(prefix) else text


def str_removesuffix(text: str, suffix: str, /) -> str:
    return text[: len(text) - len(suffix + "")] if text.endswith(suffix) else text


def code_of(letter: str, /) -> int:
    if ord(letter) > 127:
        raise ValueError
    return ord(letter)


def is_among(letter: str, letters: Any, /) -> bool:
    if letters is None:
        return 9 <= code_of(letter) <= 13 or 28 <= ord(letter) <= 32
    return letter in letters + ""


def str_lstrip(text: str, letters: Any = None, /) -> str:
    begin = 0
    while begin < len(text) and is_among(text[begin], letters):
        begin += 1
    return text[begin:]


def str_rstrip(text: str, letters: Any = None, /) -> str:
    end = len(text)
    while end and is_among(text[end - 1], letters):
        end -= 1
    return text[:end]


def str_strip(text: str, letters: Any = None, /) -> str:
    return text.lstrip(letters).rstrip(letters)


def str_split(text: str, /, sep: Any = None, maxsplit: int = -1) -> list[str]:
    pieces: list[str] = []
    if sep is None:
        rest = text.lstrip()
        while rest:
            end = len(rest) if len(pieces) == maxsplit else 0
            while end < len(rest) and not is_among(rest[end], None):
                end += 1
            pieces.append(rest[:end])
            rest = rest[end:].lstrip()
        return pieces
    if not sep:
        raise ValueError
    while len(pieces) != maxsplit and (found := text.find(sep)) >= 0:
        pieces.append(text[:found])
        text = text[found + len(sep) :]
    pieces.append(text)
    return pieces


def str_partition(text: str, sep: str, /) -> tuple[str, str, str]:
    if not sep:
        raise ValueError
    found = text.find(sep)
    return (text, "", "") if found < 0 else (text[:found], sep, text[found + len(sep) :])


def str_rpartition(text: str, sep: str, /) -> tuple[str, str, str]:
    if not sep:
        raise ValueError
    found = text.rfind(sep)
    return ("", "", text) if found < 0 else (text[:found], sep, text[found + len(sep) :])


def str_replace(text: str, old: str, new: str, count: int = -1, /) -> str:
    return new.join(text.split(old + "", count))


def str_upper(text: str, /) -> str:
    return "".join(chr(ord(c) - 32) if 97 <= code_of(c) <= 122 else c for c in text)


def str_lower(text: str, /) -> str:
    return "".join(chr(ord(c) + 32) if 65 <= code_of(c) <= 90 else c for c in text)


def str_swapcase(text: str, /) -> str:
    return "".join(chr(ord(c) ^ 32) if 97 <= code_of(c) | 32 <= 122 else c for c in text)


def str_isdigit(text: str, /) -> bool:
    return len(text) > 0 and all(48 <= code_of(c) <= 57 for c in text)


def str_isalpha(text: str, /) -> bool:
    return len(text) > 0 and all(97 <= code_of(c) | 32 <= 122 for c in text)


def str_isalnum(text: str, /) -> bool:
    return len(text) > 0 and all(c.isalpha() or c.isdigit() for c in text)


def str_isspace(text: str, /) -> bool:
    return len(text) > 0 and not text.lstrip()


def str_isupper(text: str, /) -> bool:
    return text == text.upper() != text.lower()


def str_islower(text: str, /) -> bool:
    return text == text.lower() != text.upper()


def str_ljust(text: str, width: int, fill: str = " ", /) -> str:
    return text + chr(ord(fill)) * (width - len(text))


def str_rjust(text: str, width: int, fill: str = " ", /) -> str:
    return chr(ord(fill)) * (width - len(text)) + text


def str_zfill(text: str, width: int, /) -> str:
    signs = int(text[:1] in ("+", "-"))
    return text[:signs] + "0" * (width - len(text)) + text[signs:]


def builtins_str_maketrans(old: str, new: str, /) -> dict[int, int]:
    if len(old) != len(new):
        raise ValueError
    return {ord(a): ord(b) for a, b in zip(old, new)}


def str_translate(text: str, table: Any, /) -> str:
    return "".join(translated(table[ord(c)]) if ord(c) in table else c for c in text)


def translated(entry: Any, /) -> Any:
    return "" if entry is None else chr(entry) if isinstance(entry, int) else entry

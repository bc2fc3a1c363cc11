"""`grundy bundle`: a C++ file with the library's headers that it includes, inlined."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from grundy.detail.contest import host
from grundy.detail.rules.errors import BadInput, did_you_mean
from grundy.detail.rules.values import read_text

JUDGE_BYTES = 64_000  # judges read "64 KB" as 64,000 or as 65,536
_INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
_CONDITION = re.compile(r"\s*#\s*(if|endif)")
_TOKENS = re.compile(
    r"""(?P<comment>//(?:[^\n\\]|\\.)*|/\*.*?\*/)"""
    r"""|(?P<raw>(?:u8|[uUL])?R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)")"""
    r"""|"(?:[^"\\\n]|\\.)*"|[0-9][\w.']*|\w+|'(?:[^'\\\n]|\\.)*'""",
    re.DOTALL,
)
_OPERATORS = "+-*/%&|^<>=!:.#"


def _blanked(text: str, kinds: tuple[str, ...]) -> str:
    """`text` without its tokens of those kinds. Every line keeps its number."""
    return _TOKENS.sub(
        lambda t: " " + "\n" * t[0].count("\n") if t.lastgroup in kinds else t[0], text
    )


def _lines(text: str) -> Iterator[tuple[int, str, str | None, bool]]:
    """Each line with its number, the header that it includes, and whether it is under an #if."""
    depth = 0
    code = _blanked(text, ("comment", "raw")).split("\n")
    for number, (line, bare) in enumerate(zip(text.split("\n"), code), 1):
        condition, include = _CONDITION.match(bare), _INCLUDE.match(bare)
        if condition:
            depth += 1 if condition[1] == "if" else -1
        yield number, line, include[1] if include else None, depth > 0


class _Library:
    """Gathers headers, each after those that it includes."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.standard: set[str] = set()
        self.headers: dict[str, str] = {}
        self._begun: set[str] = set()

    def add(self, name: str) -> None:
        if name in self._begun:
            return
        self._begun.add(name)
        kept = []
        for _, line, included, conditional in _lines(read_text(os.path.join(self.folder, name))):
            beside = os.path.normpath(os.path.join(os.path.dirname(name), included or ""))
            if included and included.startswith("grundy/"):
                self.add(included)
            elif included and '"' in line and os.path.isfile(os.path.join(self.folder, beside)):
                self.add(beside)
            elif included and not conditional:
                self.standard.add(included)
            elif line.strip() != "#pragma once":
                kept.append(line)
        self.headers[name] = "\n".join(kept).strip("\n") + "\n"

    def names(self) -> list[str]:
        walked = os.walk(os.path.join(self.folder, "grundy"))
        return [
            os.path.relpath(os.path.join(d, f), self.folder)
            for d, _, files in walked
            for f in files
        ]


def _without_comments(text: str) -> str:
    lines = (line.rstrip() for line in _blanked(text, ("comment",)).split("\n"))
    return "".join(line + "\n" for line in lines if line)


def _packed(text: str) -> str:
    """Without the spaces and line breaks that part no tokens."""

    def between(gap: re.Match[str]) -> str:
        before, after = (
            gap.string[gap.start() - 1 : gap.start()],
            gap.string[gap.end() : gap.end() + 1],
        )
        if gap[0].strip():
            return gap[0]
        words = all(side.isalnum() or side in "_\"'" for side in (before, after))
        return " " if words or (before in _OPERATORS and after in _OPERATORS) else ""

    gaps = re.compile(_TOKENS.pattern + r"|\s+", re.DOTALL)
    pieces = re.split(r"(?m)(^[ \t]*#(?:.*\\\n)*.*\n)", _without_comments(text))
    packed = (
        piece if i % 2 else gaps.sub(between, piece.strip()) + "\n"
        for i, piece in enumerate(pieces)
    )
    return "".join(piece for piece in packed if piece.strip())


def run(passed: dict[str, Any]) -> host.Report:
    request = host.Request(passed)
    if len(request.words) != 1:
        raise BadInput("name one C++ FILE, which includes headers such as <grundy/core/nimber.hpp>")
    path = request.words[0]
    library = _Library(request.include)
    own = []
    source = read_text(path)
    for number, line, included, _ in _lines(source):
        if included is None or not included.startswith("grundy/"):
            own.append(line)
            continue
        if os.path.normpath(included) not in library.names():
            hint = did_you_mean(included, library.names())
            raise BadInput(f"{path}:{number}: the library has no header {included}.{hint}")
        library.add(os.path.normpath(included))
        own += [line[line.index("/*") :]] if line.count("/*") > line.count("*/") else []
    if not library.headers:
        host.note(f"{path} includes no header of the library")
        return True, source, {}
    # The library goes first, where the user's macros, such as `#define int long long`, miss it.
    settings = []
    while own and re.match(r"\s*(#\s*pragma|#\s*define\s+(NDEBUG|_GLIBCXX)|$)", own[0]):
        settings.append(own.pop(0) + "\n")
    head = "".join(settings) + "// The grundy library (MIT licence), inlined by `grundy bundle`.\n"
    head += "".join(f"#include <{name}>\n" for name in sorted(library.standard))
    for squeeze in (lambda text: text, _without_comments, _packed):
        headers = "".join(f"\n// {name}\n{squeeze(text)}" for name, text in library.headers.items())
        bundled = f"{head}{headers}\n// {os.path.basename(path)}\n" + "\n".join(own)
        if len(bundled.encode()) <= JUDGE_BYTES:
            break
    else:
        host.note(
            f"warning: the result has {len(bundled.encode()):,} bytes; many judges allow 64 KB"
        )
    return True, bundled, {}

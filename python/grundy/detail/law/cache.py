"""Proved laws on disk. Any file may be missing, stale or damaged, and is then ignored."""

from __future__ import annotations

import ast
import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from grundy.detail.law.law import Claim, Law, Periodicity
from grundy.detail.law.question import Question, Span
from grundy.detail.rules.file import RulesFile

_PURE_MODULES = frozenset(
    "__future__ bisect collections fractions functools grundy heapq itertools math operator "
    "string typing".split()
)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:32]


@cache
def _version() -> str:
    """Changes whenever any code that reads rules or proves laws does."""
    detail = Path(__file__).parents[1]
    files = sorted(
        path for name in ("check", "law", "rules") for path in (detail / name).rglob("*.py")
    )
    return _digest(*(path.read_text(encoding="utf-8") for path in files))


def _stands_alone(rules: RulesFile) -> bool:
    """Whether the source is all that the rules depend on."""
    for node in ast.walk(rules.tree):
        if isinstance(node, ast.Name) and node.id in ("open", "__import__", "input", "__file__"):
            return False
        if isinstance(node, ast.Import) and not _PURE_MODULES >= {a.name for a in node.names}:
            return False
        if isinstance(node, ast.ImportFrom) and node.module not in _PURE_MODULES:
            return False
    return True


class Cache:
    """`root` is the folder of all laws, or None for no cache."""

    def __init__(self, root: str | None) -> None:
        self._root = root

    def laws(self, like: Question) -> Iterator[tuple[Question, Law]]:
        """The laws of the same rules and settings, each with the question that it answers."""
        folder = self._folder(like)
        try:
            paths = sorted(folder.glob("*.law")) if folder else []
        except OSError:
            return
        for path in paths:
            try:
                checksum, text = path.read_text(encoding="utf-8").split("\n", 1)
                if folder and checksum == _digest(folder.name, text):
                    yield _decoded(like, json.loads(text))
            except (OSError, ValueError, KeyError, TypeError, SyntaxError):
                continue

    def keep(self, question: Question, law: Law) -> None:
        folder = self._folder(question)
        if folder is None or not law.proved:
            return
        domain: dict[str, Any] = {
            "spans": [asdict(span) for span in question.spans],
            "fixed": repr(question.fixed),
        }
        domain["outcome_only"] = question.outcome_only
        text = json.dumps({**domain, "law": asdict(replace(law, certificate={}))})
        path = folder / f"{_digest(json.dumps(domain), law.claim.kind)}.law"
        draft = path.with_suffix(f".{os.getpid()}")
        try:
            folder.mkdir(exist_ok=True)
            draft.write_text(f"{_digest(folder.name, text)}\n{text}", encoding="utf-8")
            draft.replace(path)
        except OSError:
            pass

    def _folder(self, question: Question) -> Path | None:
        rules = question.rules
        if self._root is None or not _stands_alone(rules):
            return None
        settings = repr((sorted(rules.functions), question.misere, question.first))
        return Path(self._root) / _digest(_version(), rules.source, settings)


def _decoded(like: Question, data: dict[str, Any]) -> tuple[Question, Law]:
    fields = data["law"]
    for key in ("claim", "whole"):
        if fields[key]:
            claim = fields[key]
            fields[key] = Claim(claim["kind"], tuple(claim["arguments"]), claim["source"])
    if fields["periodicity"]:
        fields["periodicity"] = Periodicity(**fields["periodicity"])
    spans = tuple(Span(**span) for span in data["spans"])
    fixed = ast.literal_eval(data["fixed"])
    return replace(like, spans=spans, fixed=fixed, outcome_only=data["outcome_only"]), Law(**fields)

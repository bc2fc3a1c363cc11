"""Proofs by induction on the length of play, with each step decided by Z3."""

from __future__ import annotations

from ..law import Conjecture, Law
from ..question import Question
from ..tables import Tables
from .proof import Attempt, attempt, deduce

__all__ = ["Attempt", "attempt", "deduce", "prove"]


def prove(question: Question, tables: Tables, conjecture: Conjecture) -> Law:
    """The conjecture as "proved", or as "checked" with the reason. No table is relied on."""
    return attempt(question, conjecture).law

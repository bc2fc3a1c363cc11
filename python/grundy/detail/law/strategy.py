"""The two ways to plug into the driver."""

from __future__ import annotations

from typing import Callable, Optional

from grundy.detail.law.law import Conjecture, Law
from grundy.detail.law.question import Question
from grundy.detail.law.tables import Tables

#: Guesses and proves by itself. Returns None, quickly, for a question that is not of its shape.
Strategy = Callable[[Question, Tables], Optional[Law]]

#: Tries to prove a conjecture. Returns it as a Law: "proved", or "checked" with the reason.
Prover = Callable[[Question, Tables, Conjecture], Law]

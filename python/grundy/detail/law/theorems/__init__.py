"""Laws that a theorem gives outright, once its hypotheses are established from the rules."""

from __future__ import annotations

from ..automata.dfa import TooLarge
from ..guarded import Unsupported
from ..law import Law
from ..question import Question
from ..tables import Tables
from . import sliding, steps
from .arguments import by_arguments
from .items import by_items, item_question

__all__ = ["by_arguments", "by_items", "by_steps", "find", "item_question"]


def find(question: Question, tables: Tables) -> Law | None:
    """A proved law of Grundy values for one heap whose options are intervals."""
    try:
        return sliding.find(question, tables)
    except (Unsupported, TooLarge):
        return by_steps(question)


def by_steps(question: Question) -> Law | None:
    """A proved law of Grundy values for one bounded heap, if they are a short step function."""
    try:
        return steps.find(question, Tables(question))
    except (Unsupported, TooLarge):
        return None

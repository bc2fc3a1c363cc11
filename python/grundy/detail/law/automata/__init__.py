"""Laws that a finite automaton reads off the digits of a position: learning, proof and printing."""

from .conjecture import guess
from .methods import decide, find, prove

__all__ = ["decide", "find", "guess", "prove"]

"""Periodic laws for fixed parameters: with bounded reach, by Guy and Smith, or with a saltus."""

from .methods import decide, find

__all__ = ["decide", "find"]

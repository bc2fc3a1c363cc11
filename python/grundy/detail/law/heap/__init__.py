"""Recognising take-and-break games from the meaning of their guarded moves."""

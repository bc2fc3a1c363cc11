"""Reads rules files and command-line values, and runs the rules for the command.

Every run imports this package, so it avoids `typing`, `dataclasses` and `re` at start-up: together
they would double the time of a small game.
"""

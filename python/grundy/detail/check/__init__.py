"""Asks CPython what the rules do at well-chosen positions, to check translations against."""

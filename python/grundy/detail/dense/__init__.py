"""Generates the loop that solves a game of integer positions over an array."""

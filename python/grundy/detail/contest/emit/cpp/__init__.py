"""Translates plain Python into C++17 that a person can read."""

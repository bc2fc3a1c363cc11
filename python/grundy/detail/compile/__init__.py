"""Translates rules files to C++."""

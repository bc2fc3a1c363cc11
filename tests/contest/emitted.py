"""Runs what `grundy emit` prints."""

import subprocess
import sys


def runner(grundy, source, language="cpp"):
    """A function from an input to the words that the program prints."""
    path = grundy.folder / ("emitted.py" if language == "python" else "emitted.cpp")
    path.write_text(source)
    command = [sys.executable, "-I", path] if language == "python" else [path.with_suffix("")]
    if language == "cpp":
        subprocess.run(["g++", "-std=c++17", "-Wall", "-Werror", "-o", *command, path], check=True)
    return lambda text: subprocess.run(
        command, input=text, text=True, capture_output=True, check=True
    ).stdout.split()

"""`grundy bundle`."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.hpp"))


def test_each_header_bundles_within_a_judges_limit(grundy):
    for header in HEADERS:
        (grundy.folder / "a.cpp").write_text(f"#include <{header}>\nint main() {{}}\n")
        text = grundy.text("bundle", "a.cpp")
        assert len(text.encode()) <= 64_000, header
        assert not re.search(r"#include .grundy/|#pragma once", text), header


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_largest_bundle_compiles(grundy, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    names = ("partizan/short_game", "partizan/parse", "partizan/print", "problems/paper_cut")
    includes = "".join(f'#include "grundy/{name}.hpp"\n' for name in names)
    (grundy.folder / "a.cpp").write_text(f"#define int long long\n{includes}signed main() {{}}\n")
    command = [compiler, "-std=c++20", "-fsyntax-only", "-x", "c++", "-"]
    subprocess.run(command, input=grundy.text("bundle", "a.cpp"), text=True, check=True)


def test_only_what_is_included_is_inlined(grundy):
    own = '// #include <grundy/core/budget.hpp>\nauto s = R"(\n#include <grundy/no.hpp>\n)";\n'
    (grundy.folder / "a.cpp").write_text("#include <grundy/core/nimber.hpp>\n" * 2 + own)
    text = grundy.text("bundle", "a.cpp")
    assert text.count("// grundy/core/nimber.hpp\n") == 1 and "class Budget" not in text
    assert text.endswith(own)


def test_bad_input(grundy):
    (grundy.folder / "a.cpp").write_text("\n#include <grundy/core/nimbr.hpp>\n")
    assert re.search(
        "a.cpp:2: .*Did you mean 'grundy/core/nimber.hpp'", grundy.error("bundle", "a.cpp")
    )
    assert "cannot read b.cpp" in grundy.error("bundle", "b.cpp")

"""Rules whose text says too little: a default hides a parameter, or `start` is bound again."""

import json

import pytest


@pytest.mark.parametrize(
    ("more", "last_line", "loss"),
    [
        ("", "", (10**7 + 1,)),
        (", *, most=10**6", "", (10**6 + 1,)),
        ("", "start = lambda heaps: heaps[1:]", (5, 0)),
    ],
)
def test_a_proof_follows_the_names_as_python_binds_them(grundy, more, last_line, loss):
    rules = grundy.rules(f"""
        most = 10**7

        def start(heaps):
            return heaps

        def moves(heaps{more}):
            for i, heap in enumerate(heaps):
                for left in range(max(heap - most, 0), heap):
                    yield heaps[:i] + (left,) + heaps[i + 1:]

        {last_line}
    """)
    done = grundy.run("law", rules, "heaps=[0..]", "--json")
    assert done.returncode in (0, 3), done.stderr
    law = json.loads(done.stdout)
    if law["status"] == "proved":
        names = {}
        exec(law["python"], names)
        assert not names.get("claim_wins", names.get("claim_grundy"))(loss)
    else:
        assert more or last_line

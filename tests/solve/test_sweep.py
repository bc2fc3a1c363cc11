"""The rows of `table`."""


def test_rows_have_the_keys_of_solve(grundy):
    rows = grundy.json("table", "bash", "n=3..4", "m=2")["rows"]
    for row in rows:
        solved = grundy.json("solve", "bash", f"n={row['args']['n']}", "m=2")
        for key in ("outcome", "grundy", "remoteness", "best", "method"):
            assert row[key] == solved[key]
    assert [row["args"] for row in rows] == [{"n": 3, "m": 2}, {"n": 4, "m": 2}]


def test_an_end_may_use_earlier_names_and_valid_skips_points(grundy):
    rules = grundy.rules("""
        def moves(a, b): return [(x, b) for x in range(a)]
        def valid(a, b): return a + b != 3
    """)
    rows = grundy.json("table", rules, "a=0..2", "b=a..min(2*a,3)")["rows"]
    assert [tuple(row["args"].values()) for row in rows] == [(0, 0), (1, 1), (2, 2), (2, 3)]


def test_only_positions_that_reach_a_cycle_lack_a_value(grundy):
    rules = grundy.rules("def moves(n): return [3] if n == 3 else range(n)")
    rows = grundy.json("table", rules, "n=0..4")["rows"]
    assert [row.get("grundy") for row in rows] == [0, 1, 2, None, None]
    assert [row["outcome"] for row in rows] == ["loss", "win", "win", "draw", "win"]


def test_summary_does_not_depend_on_threads_or_order(grundy):
    values = [n % (m + 1) for m in range(1, 41) for n in range(101)]
    for ranges, threads in [
        (["m=1..40", "n=0..100"], 1),
        (["m=1..40", "n=0..100"], 3),
        (["n=0..100", "m=1..40"], 3),
    ]:
        got = grundy.json(
            "table", "bash", *ranges, "--summary", f"--threads={threads}", "--engine=python"
        )
        assert (got["largest"], got["largest_at"]) == (40, {"m": 40, "n": 40})
        assert (got["sum"], got["zero_count"]) == (sum(values), values.count(0))


def test_coordinates_past_64_bits(grundy):
    rules = grundy.rules("def moves(n): return [n - 1] if n % 4 else []")
    rows = grundy.json("table", rules, "n=2^63-1..2^63+1", "--method=search")["rows"]
    assert [(row["args"]["n"] - 2**63, row["grundy"]) for row in rows] == [(-1, 1), (0, 0), (1, 1)]


def test_a_best_move_does_not_depend_on_earlier_rows(grundy):
    # 0 lies on a cycle and reaches 1, which reaches none and whose first win is not its quickest.
    rules = grundy.rules("""
        def moves(n): return {0: [0, 1], 1: [2, 4], 2: [3], 3: [4]}.get(n)
        def result(n): return None
    """)
    rows = grundy.json("table", rules, "n=0..1", "--engine=python")["rows"]
    assert rows[1]["best"] == grundy.json("solve", rules, "n=1")["best"] == {"parts": [[2]]}


def test_valid_does_not_apply_where_start_is_skipped(grundy):
    rules = grundy.rules("""
        def start(heaps): return sum(heaps)
        def valid(heaps): return len(heaps) > 1
        def moves(n): return range(n)
    """)
    assert [row["grundy"] for row in grundy.json("table", rules, "n=0..2")["rows"]] == [0, 1, 2]

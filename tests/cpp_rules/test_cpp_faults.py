"""What happens when C++ rules do not compile, fail as they run, or change."""

import pytest

FAULTY = """
    #include <cstdio>
    #include <cstdlib>
    #include <iostream>
    #include <grundy/rules.hpp>

    int first_step = 0;  // shared by no two games
    long long descend(long long n) { volatile char frame[64] = {}; return descend(n + 1) + frame[1]; }

    struct Faulty {
        std::string fault = "";
        int step = 1;
        struct Position { long long n; };

        void for_each_option(const Position& p, auto&& visit) const {
            if (!first_step) first_step = step;
            if (p.n >= first_step) visit(Position{p.n - first_step});
            if (p.n != 3) return;
            int plain[3] = {};
            if (fault == "overflow") visit(Position{p.n * (1LL << 62)});
            if (fault == "array") visit(Position{plain[p.n]});
            if (fault == "vector") visit(Position{std::vector<int>(2)[p.n]});
            if (fault == "zero") visit(Position{5 / (p.n - 3)});
            if (fault == "shift") visit(Position{1 << (p.n + 40)});
            if (fault == "pointer") visit(Position{*reinterpret_cast<volatile int*>(p.n + 5)});
            if (fault == "recursion") visit(Position{descend(0)});
            if (fault == "throw") throw std::runtime_error("no such board");
            if (fault == "abort") std::abort();
            if (fault == "exit") std::exit(0);
            while (fault == "loop") {}
            while (fault == "moves") visit(p);
            if (fault == "print") { std::cout << "by cout\\n"; std::printf("by printf\\n"); }
        }
    };
    GRUNDY_RULES(Faulty, (n), (fault, step));
"""


@pytest.fixture
def faulty(grundy):
    return grundy.rules(FAULTY, "faulty.cpp")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("overflow", "faulty.cpp:19: a signed integer overflowed in a multiplication"),
        ("array", "faulty.cpp:20: an index is out of range"),
        ("vector", "an index is out of range"),
        ("zero", "faulty.cpp:22: a division by zero"),
        ("shift", "faulty.cpp:23: a shift is negative, or too wide"),
        ("pointer", "the rules crashed (a bad pointer"),
        ("recursion", "endless recursion"),
        ("throw", "threw an exception: no such board"),
        ("abort", "the rules crashed (abort"),
        ("exit", "the rules called exit"),
        ("loop", "may be an endless loop"),
    ],
)
def test_a_fault_names_the_position(grundy, faulty, fault, message):
    error = grundy.error("solve", faulty, "n=5", f"fault={fault}")
    assert message in error
    assert f"in for_each_option(n=3), with fault='{fault}'" in error


def test_the_time_limit_ends_a_loop(grundy, faulty):
    grundy.text("solve", faulty, "n=1")
    for seconds in (1, 4, 16, 64):  # a busy machine may reach the limit before the loop
        error = grundy.error(
            "solve", faulty, "n=5", "fault=loop", "--time-limit", seconds, status=3
        )
        if "for_each_option" in error:
            break
    assert "the time limit was reached" in error and "for_each_option(n=3)" in error


def test_endless_moves_reach_a_limit(grundy, faulty):
    # With no time limit, one call that is slow on a busy machine is taken for an endless loop.
    error = grundy.error("solve", faulty, "n=5", "fault=moves", "--time-limit", 250, status=3)
    assert "the moves of one position fill 256 MB\n  in for_each_option(n=3)" in error


def test_a_crash_leaves_the_old_file_and_no_draft(grundy, faulty):
    (grundy.folder / "old.csv").write_text("old")
    grundy.error("table", faulty, "n=0..5", "fault=pointer", "--out", "old.csv")
    assert sorted(path.name for path in grundy.folder.iterdir()) == ["faulty.cpp", "old.csv"]
    assert (grundy.folder / "old.csv").read_text() == "old"


def test_what_the_rules_print_goes_to_standard_error(grundy, faulty):
    words = ("table", faulty, "n=0..5", "--format", "csv")
    for more in ((), ("--out", "/dev/stdout")):
        done = grundy.run(*words, "fault=print", *more)
        assert "by cout\nby printf\n" in done.stderr
        assert done.stdout.replace("print", "quiet") == grundy.text(*words, "fault=quiet")


def test_each_setting_of_parameters_has_its_own_globals(grundy, faulty):
    rows = grundy.json("table", faulty, "n=0..9", "step=1..3")["rows"]
    assert [row["grundy"] for row in rows] == [n // s % 2 for n in range(10) for s in (1, 2, 3)]


def test_the_cache_sees_a_changed_header(grundy):
    (grundy.folder / "my rules").mkdir()
    source = """
        #include <grundy/rules.hpp>
        #include "heap.hpp"
        GRUNDY_RULES(Heap, (n), ());
    """
    header = """
        struct Heap {
            struct Position { int n = 0; };
            void for_each_option(Position p, auto&& visit) const { if (p.n < END) visit({p.n + 1}); }
        };
    """
    path = grundy.rules(source, "my rules/heap.cpp")
    for end, outcome in (("4", "loss"), ("5", "win")):
        grundy.rules(header.replace("END", end), "my rules/heap.hpp")
        assert grundy.json("solve", path)["outcome"] == outcome


def test_the_starter_runs_however_it_is_saved(grundy):
    grundy.text("new", "stones.cpp")
    path = grundy.folder / "stones.cpp"
    assert grundy.json("solve", "stones.cpp", "n=10")["grundy"] == 2
    for encoding in ("utf-8-sig", "utf-16"):
        text = path.read_text("utf-8-sig")
        path.write_text(text, encoding)
        assert grundy.json("solve", "stones.cpp", "n=10", "m=5")["grundy"] == 4


def test_compile_errors_point_into_the_file(grundy):
    source = """
        #include <grundy/rules.hpp>
        struct Slips {
            int m = 1, k = 2;
            struct Position { int n; int unnamed = 0; };
            void for_each_option(const Position& p, auto&& visit) const { visit(Position{p.m}); }
        };
        GRUNDY_RULES(Slips, (n), (k, m));
    """
    error = grundy.error("solve", grundy.rules(source, "slips.cpp"), "n=1")
    assert "slips.cpp does not compile" in error
    assert "slips.cpp:5:" in error
    assert "slips.cpp:7:1: error: static assertion failed: name the parameters in the" in error
    assert "include/grundy" not in error
    assert "name_every_field_of_the_position" in error


def test_a_file_that_is_no_game(grundy):
    assert "cannot read absent.cpp" in grundy.error("solve", "absent.cpp")
    path = grundy.rules("int main() {}", "plain.cpp")
    assert "needs a line 'GRUNDY_RULES" in grundy.error("solve", path)
    assert "CXX names no-such" in grundy.error("solve", path, env={"CXX": "no-such"})


TAKES = """
    #include <grundy/rules.hpp>
    #include <vector>

    std::vector<int> takes;
    int add_takes(int low, int high) {
        for (int take = low; take <= high; ++take) takes.push_back(take);
        return 0;
    }

    struct Takes {
        %s
        struct Position { int n; int limit = n - 1; };
        void for_each_option(const Position& p, auto&& visit) const {
            for (int take : takes) if (take <= p.n) visit(Position{p.n - take, 0});
        }
    };
    GRUNDY_RULES(Takes, (%s), (low, high));
"""


def test_defaults_leave_nothing_in_the_globals(grundy):
    members = "int low = 1, high = 3, done = add_takes(low, high);"
    rules = grundy.rules(TAKES % (members, "n, limit"), "takes.cpp")
    assert grundy.json("solve", rules, "n=2", "high=1")["grundy"] == 0


def test_a_constructor_runs_once_and_no_default_is_stale(grundy):
    members = "int low, high; Takes(int a = 1, int b = 3) : low(a), high(b) { add_takes(a, b); }"
    rules = grundy.rules(TAKES % (members, "limit, n"), "takes.cpp")
    assert grundy.json("solve", rules, "n=2", "limit=0", "high=1")["grundy"] == 0
    assert "give every field" in grundy.error("solve", rules, "n=2")


def test_members_of_python_rules_are_not_ignored(grundy):
    members = """int low = 1, high = 3; const char* judge_answers = "Yes/No";
        bool valid(int n, int limit) const { return n > limit; }
        auto start(int n) const { return 2 * n; }"""
    error = grundy.error("solve", grundy.rules(TAKES % (members, "n, limit"), "takes.cpp"), "n=2")
    assert "no 'start'" in error and "use --input" in error

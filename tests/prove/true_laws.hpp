// Laws that induction must prove.
#pragma once

#include "proving.hpp"

namespace grundy::app {

inline constexpr const char* bash_plus_law = R"(
def claim_wins(n, wait):
    if k == 1: return not (n == 0 or wait == 1 and n > m)
    if n < wait // 2 * (m + 1): return n % (m + 1) != 0
    r = (n - wait // 2 * (m + 1)) % ((m + 1) * (k // 2) + 1)
    return not (r == 0 or r > 1 and r % (m + 1) == 1 or wait % 2 == 1 and r == m + 1)
)";
inline constexpr const char* fencing_law = R"(
def claim_outcome():
    gap = x2 - x1
    if gap == 0: return "loss"
    if a <= gap <= b: return "win"
    if a <= 0 <= b or (gap < 0) != (a < 0): return "draw"
    r = abs(gap) % abs(a + b)
    if r == 0: return "loss"
    return "win" if min(abs(a), abs(b)) <= r <= max(abs(a), abs(b)) else "draw"
)";
inline constexpr const char* pawns_law = R"(
def ahead(xp, yp, x, y): return xp <= x and yp <= y or xp + yp <= max(x, y)
def claim_wins(xp, yp, xv, yv, mover):
    if mover == "left": return ahead(xp, yp, xv, yv)
    cells = [(xv - dx, yv - dy) for dx in (0, 1) for dy in (0, 1)]
    return any(min(c) >= 0 and c != (xp, yp) and not ahead(xp, yp, *c) for c in cells)
)";
inline constexpr const char* two_takes_rules = R"(
a = 1
b = 2
def moves(n):
 return [n - s for s in (a, b) if s <= n]
)";
inline constexpr const char* two_loops_rules = R"(
def moves(a, b):
 return [(x, y) for x in range(a + 1) for y in range(b + 1) if (x < a) != (y < b)]
)";
inline constexpr const char* race_upwards_rules = R"(
m = 3
def result(n):
 if n >= 100: return 'loss'
def moves(n):
 return range(n + 1, n + m + 1)
)";
inline constexpr const char* coins_rules = R"(
from grundy import gain
m = 2
def moves(n):
 for t in range(1, min(m, n) + 1): yield gain(1, n - t)
)";
inline constexpr const char* extra_turn_rules = R"(
from grundy import again
def moves(n):
 if n > 0: yield n - 1
 if n > 1: yield again(n - 2)
)";
inline constexpr const char* powers_rules = R"(
k = 2
def moves(n):
 t = 1
 while t <= n:
  yield n - t
  t *= k
)";
inline constexpr const char* divisors_rules = R"(
def moves(n):
 return [n - d for d in range(1, n) if n % d == 0]
)";
inline constexpr const char* euclid_rules = R"(
def moves(a, b):
 a, b = sorted((a, b))
 if a: return [(a, b - t * a) for t in range(1, b // a + 1)]
)";

inline std::vector<Statement> true_laws() {
    return {
        {"bash", "bash", "n=0.. m=1..", "def claim_grundy(n): return n % (m + 1)"},
        {"between", "at_take_between_l_and_r", "n=0.. L=1.. R=L..",
         "def claim_grundy(n): return n % (L + R) // L"},
        {"one_two_k", "cf_one_two_k", "n=0.. k=3..",
         "def claim_wins(n):\n r = n % (k + 1)\n return n % 3 > 0 if k % 3 else r == k or r % 3 > "
         "0"},
        {"give_one", "at_take_two_give_one", "x=0.. y=0..",
         "def claim_wins(x, y): return abs(x - y) > 1"},
        {"lasker", "lasker_nim", "n=1..",
         "def claim_grundy(n): return n + (n % 4 == 3) - (n % 4 == 0 and n > 0)"},
        {"halving", "cf_halve_into_k_piles", "n=0.. k=4",
         "def claim_grundy(n): return n if n <= 2 else 1 - n % 2"},
        {"each_heap", "coin_from_each_heap", "heaps=[0..]",
         "def claim_wins(heaps): return any(h % 2 for h in heaps)"},
        {"two_takes", two_takes_rules, "n=0.. a=1.. b=a+1..",
         "def claim_wins(n): return n % (a + b) >= b or n % (a + b) // a % 2 == 1"},
        {"two_loops", two_loops_rules, "a=0.. b=0..", "def claim_wins(a, b): return a != b"},
        {"upwards", race_upwards_rules, "n=0..99 m=1..",
         "def claim_wins(n): return (100 - n) % (m + 1) != 0"},
        {"again", extra_turn_rules, "n=0..", "def claim_wins(n): return n % 2 == 1"},
        {"fencing", "cf_fencing_on_a_line", "x1=0..1 x2=.. a=.. b=a..", fencing_law},
        {"pawns", "cf_pawn_race", "xp=1.. yp=0.. xv=0.. yv=yp+1..", pawns_law},
        {"powers", powers_rules, "n=0.. k=2..", R"(
def claim_wins(n):
 r = n % (k + 1)
 return n % 2 == 1 if k % 2 else r == k or r % 2 == 1
)"},
        {"powers_of_two", powers_rules, "n=0.. k=2", "def claim_grundy(n): return n % 3"},
        {"divisors", divisors_rules, "n=1..", "def claim_wins(n): return n % 2 == 0"},
        {"euclid", euclid_rules, "a=1.. b=1..",
         "def claim_wins(a, b): return a == b or min(a, b)**2 < max(a, b) * abs(a - b)"},
        {"score", coins_rules, "n=0.. m=1..", "def claim_score(n): return int(n % (m + 1) != 0)"},
    };
}

}  // namespace grundy::app

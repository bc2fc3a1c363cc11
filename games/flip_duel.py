"""Set k adjacent cards to one colour; whoever leaves them all alike wins.

`s` is the row, as 0s and 1s. A move need not change anything, and endless play is a draw.
Source: Codeforces 1190C, Tokitsukaze and Duel.
"""

k = 2

judge_input = "n k; s[n]"
judge_answers = "tokitsukaze/quailty/once again"


def moves(s, moved=False):
    for i in range(len(s) - k + 1):
        for colour in "01":
            yield s[:i] + colour * k + s[i + k :], True


def result(s, moved):
    if moved and len(set(s)) == 1:
        return "loss"
    return None


def valid(s):
    return 1 <= k <= len(s)

"""Games in the terminal."""

import pytest


def test_transcript(grundy):
    typed = "7\ntake=9\nhint\n2\nundo\nwhy\ntake = 1\n"
    assert grundy.text("play", "bash", "n=4", "m=2", input=typed).split("\n", 2)[2] == (
        "Position: n=4\nLeft to move:\n   1. take=1 → n=3\n   2. take=2 → n=2\n"
        "'7' is not a legal move. Try again, or type help.\n"
        "'take=9' is not a legal move. Try again, or type help.\n"
        "Hint: take=1 → n=3\nWith best play Left wins within 3 moves.\n"
        "Right plays take=2 → n=0\n\nPosition: n=0\nRight wins. You lose.\n"
    )


def test_undo_why_and_the_end_of_input(grundy):
    text = grundy.text("play", "kayles", "n=6", "+", "n=2", input="undo\nwhy\n1\nundo\n")
    assert "nothing to undo" in text and "3 xor 2 = 1" in text
    assert text.count("Position: (n=6) + (n=2)\n") == 2 and "Right plays" in text


def test_many_moves_are_typed(grundy):
    typed = "take=3\na=40 b=37\nquit\n"
    text = grundy.text("play", "wythoff", "a=40", "b=40", "--side=both", input=typed)
    assert "many moves" in text and "   3. take=3 → a=37, b=37" in text
    assert "Position: a=40, b=37\nRight to move" in text
    assert "Position: n=60\n" in grundy.text(
        "play", "bash", "n=99", "m=50", "--side=both", input="39\n"
    )


def test_the_board_is_drawn_and_sides_can_be_chosen(grundy):
    text = grundy.text("play", "tic_tac_toe", "--side=second", input="")
    assert text.startswith("You are Right.") and "Left plays" in text
    assert text.split("Left plays")[1].count("X") >= 3  # the move, the drawing and the position


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (["wythoff.py", "a=3", "b=5"], "Right wins."),
        (["bash_plus.py", "n=13", "m=2", "k=6"], "Left wins."),
        (["grundys_game.py", "n=10"], "Right wins."),
        (["grundys_game.py", "n=12", "--misere"], "Right wins."),
        (["tic_tac_toe.py"], "The game is a draw."),
        (["cat_and_mouse.py"], "Left wins."),
        (["cat_and_mouse.py", "graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]"], "it is a draw."),
        (["cutcake.py", "rows=2", "cols=4", "--first=right"], "Left wins."),
        (["cf_slice_or_token.py"], "is 80."),
    ],
)
def test_perfect_play_on_both_sides_gives_the_solved_outcome(grundy, games, words, ending):
    assert grundy.text("play", games / words[0], *words[1:], "--side=none").endswith(ending + "\n")

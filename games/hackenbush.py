"""Cut an edge of your colour from a stalk; everything above it falls.

`stalk` lists the edges from the ground up: Left cuts B (blue), Right cuts R (red), and either cuts
G (green). A player with no move loses. Source: Hackenbush (Winning Ways).
"""


def left_moves(stalk):
    for height, edge in enumerate(stalk):
        if edge in "BG":
            yield stalk[:height]


def right_moves(stalk):
    for height, edge in enumerate(stalk):
        if edge in "RG":
            yield stalk[:height]

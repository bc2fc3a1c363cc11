"""Place dominoes either way on a board; the last to move wins.

`board` is a tuple of rows, with a dot for each free cell. Source: Cram (Winning Ways).
"""


def start(rows, cols):
    return ("." * cols,) * rows


def cover(board, r, c):
    return board[:r] + (board[r][:c] + "#" + board[r][c + 1 :],) + board[r + 1 :]


def moves(board):
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell == "." and row[c + 1 : c + 2] == ".":
                yield cover(cover(board, r, c), r, c + 1)
            if cell == "." and r + 1 < len(board) and board[r + 1][c] == ".":
                yield cover(cover(board, r, c), r + 1, c)


def canonical(board):
    mirrored = tuple(row[::-1] for row in board)
    return min(board, board[::-1], mirrored, mirrored[::-1])


def show(board):
    return "\n".join(board)

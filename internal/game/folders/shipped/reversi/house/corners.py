"""Prefers corners and edges, and stays away from squares that give up a corner. It does not look ahead."""

from __future__ import annotations

# The worth of the top left quarter's squares. The other quarters mirror it.
WORTH = [
    [100, -25, 12, 6],
    [-25, -50, -4, -3],
    [12, -4, 3, 1],
    [6, -3, 1, 0],
]
BESIDE_A_TAKEN_CORNER = 15


def worth(rows: list[str], move: str) -> int:
    x, y = "abcdefgh".index(move[0]), int(move[1]) - 1
    value = WORTH[min(y, 7 - y)][min(x, 7 - x)]
    corner = rows[0 if y < 4 else 7][0 if x < 4 else 7]
    return BESIDE_A_TAKEN_CORNER if value <= -25 and corner != "." else value


while True:
    board = [input() for _ in range(8)]
    input()
    print(max((worth(board, move), move) for move in input().split())[1], flush=True)

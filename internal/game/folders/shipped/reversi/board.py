"""The rules of Reversi."""

from __future__ import annotations

SIZE = 8
SQUARES = range(SIZE * SIZE)
EMPTY = -1


def name_of(square: int) -> str:
    return f"{'abcdefgh'[square % SIZE]}{square // SIZE + 1}"


def rays_from(square: int) -> list[list[int]]:
    """The straight lines from a square to the edge that are long enough to trap a disc."""
    rays = []
    for dx, dy in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]:
        points = [(square % SIZE + dx * step, square // SIZE + dy * step) for step in range(1, SIZE)]
        rays.append([y * SIZE + x for x, y in points if 0 <= x < SIZE and 0 <= y < SIZE])
    return [ray for ray in rays if len(ray) >= 2]


RAYS = [rays_from(square) for square in SQUARES]


class Board:
    def __init__(self) -> None:
        self.owners = [EMPTY for _ in SQUARES]
        self.owners[28] = self.owners[35] = 0  # e4 and d5
        self.owners[27] = self.owners[36] = 1  # d4 and e5

    def trapped(self, seat: int, square: int) -> list[int]:
        """The discs that a move would turn over."""
        discs = []
        for ray in RAYS[square]:
            for distance, other in enumerate(ray):
                if self.owners[other] == seat:
                    discs += ray[:distance]
                if self.owners[other] != 1 - seat:
                    break
        return discs

    def moves(self, seat: int) -> list[int]:
        return [square for square in SQUARES if self.owners[square] == EMPTY and self.trapped(seat, square)]

    def play(self, seat: int, square: int) -> list[int]:
        """Makes a legal move, and returns the squares that changed."""
        changed = [square, *self.trapped(seat, square)]
        for each in changed:
            self.owners[each] = seat
        return changed

    def next_turn(self, last_seat: int) -> tuple[int, list[int]]:
        """Who plays next, and where they may. No moves means that the game is over."""
        moves = self.moves(1 - last_seat)
        if moves:
            return 1 - last_seat, moves
        return last_seat, self.moves(last_seat)

    def scores(self) -> list[int]:
        return [self.owners.count(0), self.owners.count(1)]

    def rows(self, seat: int) -> list[str]:
        marks = {seat: "X", 1 - seat: "O", EMPTY: "."}
        text = "".join(marks[owner] for owner in self.owners)
        return [text[start : start + SIZE] for start in range(0, len(text), SIZE)]

"""Plays any legal move."""

import random

while True:
    rows = [input() for _ in range(8)]
    input()
    moves = input().split()
    # Seeded by the board, so that a match can be repeated.
    print(random.Random("".join(rows)).choice(moves), flush=True)

"""The referee: it reads botarena's messages on standard input, and writes its own on standard output.

To debug, print(..., file=sys.stderr).
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any

COINS = 11


def send(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def receive() -> Any:
    return json.loads(sys.stdin.readline() or sys.exit())


class Game:
    def __init__(self, seed: str) -> None:
        # All chance comes from the seed, so that a match can be repeated.
        rng = random.Random(seed)
        self.values = [rng.randint(1, 9) for _ in range(COINS)]
        self.row = list(range(COINS))  # the coins that are left
        self.owners: dict[int, int] = {}  # the seat that took each of the others
        self.scores = [0, 0]

    def moves(self) -> dict[str, int]:
        """The legal answers, each with the coin that it takes."""
        return {"LEFT": self.row[0], "RIGHT": self.row[-1]} if self.row else {}

    def take(self, seat: int, coin: int) -> None:
        self.row.remove(coin)
        self.owners[coin] = seat
        self.scores[seat] += self.values[coin]

    def bot_input(self) -> str:
        return f"{len(self.row)}\n{' '.join(str(self.values[coin]) for coin in self.row)}\n"


def draw(game: Game) -> None:
    """Sends a frame. A shape glides from where its id was in the last frame, and a person can click an answer."""
    answers = {coin: answer for answer, coin in game.moves().items()}
    shapes = []
    for coin, value in enumerate(game.values):
        owner = game.owners.get(coin)
        place = {"x": 50 + 70 * coin, "y": 150 if owner is None else 50 + 200 * owner}
        fill = "muted" if owner is None else f"seat{owner}"
        shapes += [
            {"type": "circle", "id": f"coin{coin}", **place, "radius": 30, "fill": fill, "answer": answers.get(coin)},
            {"type": "text", "id": f"value{coin}", **place, "text": value, "fill": "surface"},
        ]
    send(type="frame", canvas={"width": 800, "height": 300}, shapes=shapes, scores=game.scores)


def ask(game: Game, seat: int) -> int | None:
    """Returns the coin that a seat takes, or None if the seat has failed."""
    send(type="ask", requests=[{"seat": seat, "input": game.bot_input()}])
    answer = receive()["answers"][0]
    if answer["status"] != "ok":  # it ran out of time or crashed
        return None
    moves = game.moves()
    coin = moves.get(answer["lines"][0].strip())
    if coin is None:
        send(type="violation", seat=seat, reason="your answer must be " + " or ".join(moves))
    return coin


def play(seed: str) -> None:
    game = Game(seed)
    draw(game)
    seat = 0
    while game.row:
        coin = ask(game, seat)
        if coin is None:
            send(type="end", scores=game.scores, ranks=[2, 1] if seat == 0 else [1, 2])
            return
        game.take(seat, coin)
        draw(game)
        seat = 1 - seat
    send(type="end", scores=game.scores)


while True:
    start = receive()
    play(start["seed"])

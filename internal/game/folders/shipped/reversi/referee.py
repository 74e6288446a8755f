"""Referees Reversi: reads botarena's messages on standard input, and writes its own on standard output."""

from __future__ import annotations

import json
import random
import sys
from typing import Any

import picture
from board import EMPTY, SQUARES, Board, name_of

CORNERS = {0, 7, 56, 63}


def send(**message: Any) -> None:
    print(json.dumps(message, separators=(",", ":")))


def receive() -> Any:
    sys.stdout.flush()
    return json.loads(sys.stdin.readline() or sys.exit())


def ask(board: Board, seat: int, moves: list[int], rng: random.Random) -> int | None:
    """Returns a seat's move, or None if the seat has failed."""
    squares = {name_of(square): square for square in moves}
    lines = [*board.rows(seat), str(len(moves)), " ".join(squares)]
    send(type="ask", requests=[{"seat": seat, "input": "\n".join(lines) + "\n", "choices": list(squares)}])
    answer = receive()["answers"][0]
    if answer["status"] != "ok":
        return None
    word = answer["lines"][0].strip().lower()
    if word == "random":
        return rng.choice(moves)
    if word not in squares:
        reason = {
            "en": f'"{word[:20]}" is not a legal move; the legal ones are {", ".join(squares)}',
            "ja": f"「{word[:20]}」には打てません。打てるのは{'、'.join(squares)}です",
        }
        send(type="violation", seat=seat, reason=reason)
    return squares.get(word)


def events_of(seat: int, square: int, plays_again: bool) -> list[dict[str, Any]]:
    events = []
    if square in CORNERS:
        text = {"en": f"Takes the corner {name_of(square)}", "ja": f"隅の{name_of(square)}を取りました"}
        events.append({"kind": "corner", "seat": seat, "text": text})
    if plays_again:
        text = {"en": "Has no move, and passes", "ja": "打てる場所がないためパスしました"}
        events.append({"kind": "pass", "seat": 1 - seat, "text": text})
    return events


def play(start: dict[str, Any]) -> dict[str, Any]:
    """Plays one match, and returns the fields of its end."""
    rng = random.Random(start["seed"])
    board = Board()
    seat, moves = 0, board.moves(0)
    # Without a random opening, two bots would play the same game every time. No game can end in eight moves.
    for _ in range(int(start["options"].get("opening", "4"))):
        board.play(seat, rng.choice(moves))
        seat, moves = board.next_turn(seat)

    tags = {"legal moves at the start": len(moves)}
    discs = [picture.disc(square, board.owners[square]) for square in SQUARES if board.owners[square] != EMPTY]
    shapes = picture.empty_board() + discs + [picture.choice(move, seat) for move in moves]
    send(type="frame", canvas=picture.CANVAS, shapes=shapes, scores=board.scores())

    while moves:
        mover = seat
        square = ask(board, mover, moves, rng)
        if square is None:
            scores = [0 if each == mover else len(SQUARES) for each in range(2)]
            send(type="frame", scores=scores)
            return {"scores": scores, "tags": tags}
        shapes = [picture.disc(changed, mover) for changed in board.play(mover, square)]
        seat, moves = board.next_turn(mover)
        shapes += [picture.last_move(square)] + [picture.choice(move, seat) for move in moves]
        events = events_of(mover, square, plays_again=seat == mover and bool(moves))
        send(type="frame", shapes=shapes, scores=board.scores(), events=events)
    reason = {"en": "Neither player had a move left.", "ja": "どちらも打てる場所がなくなりました。"}
    return {"scores": board.scores(), "tags": tags, "reason": reason}


if __name__ == "__main__":
    while True:
        send(type="end", **play(receive()))

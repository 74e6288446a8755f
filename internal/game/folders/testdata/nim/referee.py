"""The built-in Nim as a program: the same seed and answers give the same match."""

from __future__ import annotations

import json
import re
import sys
from typing import Any

SMALLEST_HEAP, HEAP_SIZES, MOST_TAKEN = 15, 16, 3
# What Go's strconv.Atoi reads as a digit, between what its strings.TrimSpace removes.
ANSWER = re.compile(r"[^\S\x1c-\x1f]*\+?0*([0-9])[^\S\x1c-\x1f]*")


def send(**message: Any) -> None:
    print(json.dumps(message))


def receive() -> Any:
    sys.stdout.flush()
    return json.loads(sys.stdin.readline() or sys.exit())


def first_random(seed: int) -> int:
    """The first number of Go's rand.NewPCG(seed, 0): a 128-bit PCG with the DXSM output."""
    word = 1 << 64
    multiplier = 2549297995355413924 * word + 4865540595714422341
    increment = 6364136223846793005 * word + 1442695040888963407
    high, low = divmod((seed % word * word * multiplier + increment) % word**2, word)
    high = (high ^ high >> 32) * 0xDA942042E4DD58B5 % word
    return (high ^ high >> 48) * (low | 1) % word


def play(seed: int) -> int:
    """Plays one match, and returns the winner's seat."""
    stones, seat = SMALLEST_HEAP + first_random(seed) % HEAP_SIZES, 0
    while True:
        send(type="frame", text="o" * stones)
        if stones == 0:
            return 1 - seat
        send(type="ask", requests=[{"seat": seat, "input": f"{stones}\n"}])
        answer = receive()["answers"][0]
        if answer["status"] != "ok":
            return 1 - seat
        found, most = ANSWER.fullmatch(answer["lines"][0]), min(MOST_TAKEN, stones)
        if not found or not 1 <= int(found[1]) <= most:
            send(type="violation", seat=seat, reason=f"your answer must be a number of stones from 1 to {most}")
            return 1 - seat
        stones -= int(found[1])
        seat = 1 - seat


while True:
    winner = play(int(receive()["seed"]))
    send(type="end", scores=[1 - winner, winner])

"""What the house bots share: reading a turn, and writing an answer."""

from __future__ import annotations

from typing import Callable, NamedTuple, Tuple

# A count and a face.
Bid = Tuple[int, int]

WILD = 1
FACES = range(2, 7)


class Event(NamedTuple):
    action: str
    seat: int
    dice: int
    face: int


class Turn(NamedTuple):
    me: int
    events: list[Event]
    counts: list[int]
    hand: list[int]
    bid: Bid

    def held(self, face: int) -> int:
        return self.hand.count(face) + self.hand.count(WILD)

    def raises(self) -> list[Bid]:
        """The legal bids, lowest first."""
        return [(dice, face) for dice in range(1, sum(self.counts) + 1) for face in FACES if (dice, face) > self.bid]


def numbers() -> list[int]:
    return [int(field) for field in input().split()]


def play(choose: Callable[[Turn], Bid | None]) -> None:
    """Plays a match. `choose` returns a bid, or None to challenge."""
    _, me = numbers()
    while True:
        lines = [input().split() for _ in range(int(input()))]
        events = [Event(action, int(seat), int(dice), int(face)) for action, seat, dice, face in lines]
        counts, _, hand, (dice, face) = numbers(), numbers(), numbers(), numbers()
        bid = choose(Turn(me, events, counts, hand, (dice, face)))
        print(f"BID {bid[0]} {bid[1]}" if bid else "LIAR", flush=True)

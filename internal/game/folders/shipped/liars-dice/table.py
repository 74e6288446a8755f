"""The rules of Liar's Dice."""

from __future__ import annotations

import random
from typing import NamedTuple

WILD = 1
FACES = range(2, 7)


class Bid(NamedTuple):
    """A claim that at least `dice` of all the dice show `face`. Of two bids, the greater tuple is the higher."""

    dice: int
    face: int


NO_BID = Bid(0, 0)


class Table:
    def __init__(self, seats: int, seed: str) -> None:
        self.seats = seats
        self.dice_each = 5 if seats <= 4 else 3
        self.hands = [[WILD] * self.dice_each for _ in range(seats)]
        self.ranks = [1] * seats
        self.turn = 0
        # This round's bids in order, each with its seat.
        self.bids: list[tuple[int, Bid]] = []
        # Every event so far, as the line that bots read.
        self.history: list[str] = []
        self._rng = random.Random(seed)

    def counts(self) -> list[int]:
        return [len(hand) for hand in self.hands]

    def total(self) -> int:
        return sum(self.counts())

    def players_left(self) -> int:
        return self.seats - self.counts().count(0)

    def last_bid(self) -> Bid:
        return self.bids[-1][1] if self.bids else NO_BID

    def allows(self, bid: Bid) -> bool:
        return bid.face in FACES and 1 <= bid.dice <= self.total() and bid > self.last_bid()

    def showing(self, face: int) -> int:
        return sum(die in (face, WILD) for hand in self.hands for die in hand)

    def roll(self) -> None:
        self.hands = [sorted(self._rng.randint(1, 6) for _ in hand) for hand in self.hands]
        self.bids = []
        self._record("ROLL", self.turn, self.total())

    def bid(self, bid: Bid) -> None:
        self.bids.append((self.turn, bid))
        self._record("BID", self.turn, *bid)
        self._give_turn(self.turn + 1)

    def challenge(self) -> int:
        """Shows all the dice, and returns the seat that was wrong."""
        bidder, bid = self.bids[-1]
        self._record("LIAR", self.turn, *bid)
        for seat, hand in enumerate(self.hands):
            for face in sorted(set(hand)):
                self._record("SHOW", seat, hand.count(face), face)
        return self.turn if self.showing(bid.face) >= bid.dice else bidder

    def lose(self, seat: int, dice: int) -> None:
        """Takes dice from a seat, which opens the next round if it has any left."""
        del self.hands[seat][-dice:]
        self._record("LOSE", seat, dice)
        if not self.hands[seat]:
            self.ranks[seat] = self.players_left() + 1
        self._give_turn(seat)

    def _give_turn(self, seat: int) -> None:
        self.turn = seat % self.seats
        while not self.hands[self.turn]:
            self.turn = (self.turn + 1) % self.seats

    def _record(self, action: str, seat: int, dice: int, face: int = 0) -> None:
        self.history.append(f"{action} {seat} {dice} {face}")

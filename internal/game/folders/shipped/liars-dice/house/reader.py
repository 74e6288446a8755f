"""Works out the odds of each bid, reading the others' hands from their bids. It learns who bids honestly."""

from __future__ import annotations

import random
from collections import defaultdict
from math import comb

from protocol import FACES, WILD, Bid, Turn, play

MATCH_CHANCE = 1 / 3
# How many times likelier a face is to be bid for each die that shows it, for each kind of player.
STYLES = [1.0, 2.0, 6.0]


def by_chance(dice: int) -> list[float]:
    """The chance that so many of some dice match a face."""
    return [comb(dice, k) * MATCH_CHANCE**k * (1 - MATCH_CHANCE) ** (dice - k) for k in range(dice + 1)]


def normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def added(first: list[float], second: list[float]) -> list[float]:
    """The chances of the sum of two counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            total[i + j] += a * b
    return total


class Opponent:
    def __init__(self) -> None:
        self.style_chances = [0.25, 0.35, 0.4]
        # This round's bids, and the dice that were shown after them.
        self.faces: list[int] = []
        self.shown: list[int] = []

    def end_round(self) -> None:
        if self.faces and self.shown:
            # Wild dice match every face alike, so they say nothing of the choice.
            chances = []
            for style, before in zip(STYLES, self.style_chances):
                liking = {face: style ** self.shown.count(face) for face in FACES}
                chances.append(before * liking[self.faces[0]] / sum(liking.values()))
            self.style_chances = normalised(chances)
        self.faces, self.shown = [], []

    def hands(self, dice: int, rng: random.Random, samples: int = 150) -> list[tuple[list[int], float]]:
        """Hands that it may hold, each with a weight for how well it explains the bids."""
        weighted = []
        for _ in range(samples):
            hand = rng.choices(range(1, 7), k=dice)
            weight = 0.0
            for style, chance in zip(STYLES, self.style_chances):
                liking = {face: style ** hand.count(face) for face in FACES}
                total = sum(liking.values())
                for face in self.faces[-3:]:
                    chance *= liking[face] / total
                weight += chance
            weighted.append((hand, weight))
        return weighted

    def matches(self, dice: int, rng: random.Random) -> dict[int, list[float]]:
        """For each face, the chance that so many of its dice match."""
        if not self.faces:
            return {face: by_chance(dice) for face in FACES}
        weights = {face: [0.0] * (dice + 1) for face in FACES}
        for hand, weight in self.hands(dice, rng):
            for face in FACES:
                weights[face][hand.count(face) + hand.count(WILD)] += weight
        return {face: normalised(weights[face]) for face in FACES}


class Reader:
    def __init__(self) -> None:
        self.opponents: dict[int, Opponent] = defaultdict(Opponent)

    def listen(self, turn: Turn) -> None:
        for action, seat, dice, face in turn.events:
            if action == "BID":
                self.opponents[seat].faces.append(face)
            elif action == "SHOW":
                self.opponents[seat].shown += [face] * dice
            elif action == "ROLL":
                for opponent in self.opponents.values():
                    opponent.end_round()

    def choose(self, turn: Turn) -> Bid | None:
        self.listen(turn)
        # Seeded by the turn, so that a match can be repeated.
        rng = random.Random(repr(turn))
        unseen = {face: [1.0] for face in FACES}
        for seat, dice in enumerate(turn.counts):
            if seat != turn.me and dice > 0:
                matches = self.opponents[seat].matches(dice, rng)
                unseen = {face: added(unseen[face], matches[face]) for face in FACES}

        def truth(bid: Bid) -> float:
            return sum(unseen[bid[1]][max(0, bid[0] - turn.held(bid[1])) :])

        def worth(bid: Bid) -> float:
            # A higher bid leaves the next player fewer safe ones, and noise keeps the hand hard to read.
            return truth(bid) + 0.08 * bid[0] + 0.01 * bid[1] + 0.05 * rng.random()

        likely = [bid for bid in turn.raises() if truth(bid) > 0.5]
        best = max(likely, key=worth) if likely else max(turn.raises(), key=truth, default=None)
        if best is None or (turn.bid[0] > 0 and 1 - truth(turn.bid) > truth(best)):
            return None
        return best


play(Reader().choose)

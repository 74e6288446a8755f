"""Raises a little or challenges, at random."""

from __future__ import annotations

import random

from protocol import Bid, Turn, play


def choose(turn: Turn) -> Bid | None:
    # Seeded by the turn, so that a match can be repeated.
    rng = random.Random(repr(turn))
    raises = turn.raises()[:8]
    if not raises or (turn.bid[0] > 0 and rng.random() < 0.25):
        return None
    return rng.choice(raises)


play(choose)

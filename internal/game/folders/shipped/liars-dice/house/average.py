"""Supposes that a third of the dice that it cannot see match any face. It never bluffs."""

from __future__ import annotations

from protocol import Bid, Turn, play


def choose(turn: Turn) -> Bid | None:
    unseen = sum(turn.counts) - len(turn.hand)

    def margin(bid: Bid) -> float:
        return turn.held(bid[1]) + unseen / 3 - bid[0]

    best = max(turn.raises(), key=margin, default=None)
    if turn.bid[0] == 0 or (best and margin(best) >= 0):
        return best
    return None if margin(turn.bid) < 0 else best


play(choose)

"""Referees Liar's Dice: reads botarena's messages on standard input, and writes its own on standard output."""

from __future__ import annotations

import json
import re
import sys
from typing import Any

import picture
from table import FACES, Bid, Table

BID_PATTERN = re.compile(r"BID ([0-9]{1,6}) ([0-9]{1,6})")


def send(**message: Any) -> None:
    print(json.dumps(message, separators=(",", ":")))


def receive() -> Any:
    sys.stdout.flush()
    return json.loads(sys.stdin.readline() or sys.exit())


class IllegalAnswerError(Exception):
    def __init__(self, en: str, ja: str) -> None:
        super().__init__(en)
        self.reason = {"en": en, "ja": ja}


def parse(line: str, table: Table) -> Bid | None:
    """Returns the bid that an answer makes, or None for a challenge."""
    line, last = " ".join(line.upper().split()), table.last_bid()
    if line == "RAISE":
        bid = Bid(last.dice + 1, last.face or FACES[0])
        return bid if table.allows(bid) else None
    if line == "LIAR":
        if not table.bids:
            raise IllegalAnswerError("there is no bid to challenge yet", "まだ宣言がないため、LIARは出力できません")
        return None
    found = BID_PATTERN.fullmatch(line)
    if not found:
        raise IllegalAnswerError(
            "your answer must be BID count face, LIAR or RAISE", "「BID 個数 目」、LIAR、RAISEのいずれかを出力してください"
        )
    bid = Bid(int(found[1]), int(found[2]))
    if bid.face not in FACES or not 1 <= bid.dice <= table.total():
        raise IllegalAnswerError(
            f"a bid needs a count from 1 to {table.total()} and a face from 2 to 6, which {line} does not have",
            f"{line}は宣言できません。個数は1から{table.total()}まで、目は2から6までです",
        )
    if not table.allows(bid):
        raise IllegalAnswerError(
            f"{line} is not higher than the last bid, BID {last.dice} {last.face}",
            f"{line}は、直前の宣言であるBID {last.dice} {last.face}を上回っていません",
        )
    return bid


class Match:
    def __init__(self, start: dict[str, Any]) -> None:
        self.table = Table(start["seats"], start["seed"])
        # How much of the history each seat has been sent.
        self.heard = [0] * self.table.seats

    def play(self) -> None:
        table = self.table
        background = picture.rows(table)
        while table.players_left() > 1:
            table.roll()
            self.show_roll(background)
            background = []
            self.play_round()
        caption = {"en": f"Player {table.turn + 1} wins", "ja": f"プレイヤー{table.turn + 1}の勝ちです"}
        table.bids = []
        self.show(picture.panel(table, caption) + [die for die in picture.hands(table) if "lost" in die["src"]])
        reason = {"en": "Only one player had dice left.", "ja": "サイコロを持つプレイヤーが1人になりました。"}
        send(type="end", scores=table.counts(), ranks=table.ranks, reason=reason)

    def play_round(self) -> None:
        table = self.table
        while True:
            seat, line = table.turn, self.ask()
            if line is None:
                break
            try:
                bid = parse(line, table)
            except IllegalAnswerError as error:
                send(type="violation", seat=seat, reason=error.reason)
                break
            if bid is None:
                self.settle_challenge()
                return
            table.bid(bid)
            self.show(self.bidding())
        table.lose(seat, len(table.hands[seat]))

    def ask(self) -> str | None:
        """Returns the line of the seat whose turn it is, or None if it has failed."""
        table, seat = self.table, self.table.turn
        greeting = [] if self.heard[seat] else [f"{table.seats} {seat}"]
        events = table.history[self.heard[seat] :]
        self.heard[seat] = len(table.history)
        numbers = [table.counts(), [len(table.hands[seat])], table.hands[seat], list(table.last_bid())]
        lines = [*greeting, str(len(events)), *events, *(" ".join(map(str, row)) for row in numbers)]
        send(type="ask", requests=[{"seat": seat, "input": "\n".join(lines) + "\n"}])
        answer = receive()["answers"][0]
        return str(answer["lines"][0]) if answer["status"] == "ok" else None

    def settle_challenge(self) -> None:
        table, bid = self.table, self.table.last_bid()
        found, loser = table.showing(bid.face), table.challenge()
        caption = {
            "en": f"{found} found: player {loser + 1} loses a die",
            "ja": f"実際は{found}個で、プレイヤー{loser + 1}が1個失います",
        }
        shapes = picture.hands(table, counting=bid.face) + picture.bids(table) + picture.panel(table, caption)
        shapes.append(picture.call(table, table.turn))
        table.lose(loser, 1)
        event = {"kind": "die", "seat": loser, "text": {"en": "Loses a die", "ja": "サイコロを1個失いました"}}
        if not table.hands[loser]:
            event = {"kind": "out", "seat": loser, "text": {"en": "Is out", "ja": "脱落しました"}}
        self.show(shapes, events=[event])

    def bidding(self) -> list[picture.Shape]:
        table = self.table
        caption = {"en": f"{table.total()} dice on the table", "ja": f"場のサイコロは{table.total()}個です"}
        return picture.bids(table) + picture.panel(table, caption) + picture.buttons(table)

    def show_roll(self, background: list[picture.Shape]) -> None:
        """Only this frame has secrets. Its dice are kept, so that the frames of the bids can be the same for all."""
        table, bidding = self.table, self.bidding()
        views = [{"shapes": background + picture.hands(table, seat) + bidding} for seat in range(table.seats)]
        self.show(background + picture.hands(table) + bidding, views=views, canvas=picture.canvas(table), frame_ms=900)

    def show(self, shapes: list[picture.Shape], **more: Any) -> None:
        send(type="frame", shapes=shapes, scores=self.table.counts(), **more)


if __name__ == "__main__":
    while True:
        Match(receive()).play()

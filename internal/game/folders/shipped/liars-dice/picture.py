"""The shapes of the table: a row for each seat, and below them a panel for the bid."""

from __future__ import annotations

from typing import Any, Dict

from table import FACES, WILD, Bid, Table

Shape = Dict[str, Any]

WIDTH, MARGIN, ROW, DIE, PANEL = 800, 16, 84, 60, 196
DICE_LEFT, BID_LEFT = 100, 560
FELT, ROW_COLOUR, INK, GOLD = "#22304a", "#2e4062", "#f3f0e6", "#ffc933"


def box(x: int, y: int, width: int, height: int, **look: Any) -> Shape:
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height, "radius": 12, **look}


def label(x: int, y: int, text: object, size: int, **look: Any) -> Shape:
    return {"type": "text", "x": x, "y": y, "text": text, "size": size, "fill": INK, **look}


def die(x: int, middle: int, face: int | str, side: int, **look: Any) -> Shape:
    place = {"x": x, "y": middle - side // 2, "width": side, "height": side}
    return {"type": "picture", **place, "src": f"art/die-{face}.svg", **look}


def middle_of(seat: int) -> int:
    return MARGIN + seat * ROW + (ROW - 8) // 2


def row_box(seat: int, **look: Any) -> Shape:
    return box(MARGIN, MARGIN + seat * ROW, WIDTH - 2 * MARGIN, ROW - 8, **look)


def panel_top(table: Table) -> int:
    return MARGIN + table.seats * ROW


def canvas(table: Table) -> dict[str, Any]:
    return {"width": WIDTH, "height": panel_top(table) + PANEL + MARGIN, "background": FELT}


def rows(table: Table) -> list[Shape]:
    shapes = []
    for seat in range(table.seats):
        shapes += [
            row_box(seat, fill=ROW_COLOUR),
            {"type": "circle", "x": 56, "y": middle_of(seat), "radius": 24, "fill": f"seat{seat}", "stroke": INK},
            label(56, middle_of(seat), seat + 1, 28, fill="surface", bold=True),
        ]
    return [{**shape, "keep": True} for shape in shapes]


def hands(table: Table, reader: int | None = None, counting: int | None = None) -> list[Shape]:
    """The dice as one seat knows them, or else all of them. Those that do not count for a face are faint."""
    shapes = []
    for seat, hand in enumerate(table.hands):
        for i in range(table.dice_each):
            face: int | str = "lost"
            if i < len(hand):
                face = hand[i] if reader in (None, seat) else "hidden"
            opacity = 1 if counting is None or face in (counting, WILD) else 0.3
            x = DICE_LEFT + i * (DIE + 12)
            shapes.append(die(x, middle_of(seat), face, DIE, id=f"die {seat} {i}", keep=True, opacity=opacity))
    return shapes


def bids(table: Table) -> list[Shape]:
    """Each seat's latest bid, and a frame round the seat whose turn it is."""
    shapes = [row_box(table.turn, id="turn", stroke=GOLD, stroke_width=4)]
    for seat, bid in dict(table.bids).items():
        opacity = 1 if bid == table.last_bid() else 0.4
        shapes += [
            label(BID_LEFT + 120, middle_of(seat), f"{bid.dice} ×", 38, align="right", bold=True, opacity=opacity),
            die(BID_LEFT + 135, middle_of(seat), bid.face, 48, opacity=opacity),
        ]
    return shapes


def panel(table: Table, caption: dict[str, str]) -> list[Shape]:
    top, bid = panel_top(table), table.last_bid()
    if not table.bids:
        return [label(WIDTH // 2, top + PANEL // 2, caption, 34)]
    return [
        label(WIDTH // 2 + 10, top + 70, f"{bid.dice} ×", 72, align="right", bold=True),
        die(WIDTH // 2 + 30, top + 70, bid.face, 88),
        label(WIDTH // 2, top + 160, caption, 30),
    ]


def call(seat: int) -> Shape:
    return label(BID_LEFT - 70, middle_of(seat), {"en": "Liar!", "ja": "うそだ！"}, 32, align="left", fill=GOLD, bold=True)


def buttons(table: Table) -> list[Shape]:
    """What a person can click, over the panel: the two lowest bids on each face, and the challenge."""
    top, last = panel_top(table), table.last_bid()
    shapes = [box(0, top, WIDTH, PANEL, fill=FELT)]
    for column, face in enumerate(FACES):
        lowest = max(1, last.dice + (face <= last.face))
        for line, dice in enumerate((lowest, lowest + 1)):
            if table.allows(Bid(dice, face)):
                x, y = MARGIN + column * 128, top + 8 + line * 96
                shapes += [
                    box(x, y, 120, 88, fill="#45608f", answer=f"BID {dice} {face}"),
                    label(x + 34, y + 44, f"{dice}×", 28),
                    die(x + 68, y + 44, face, 44),
                ]
    if table.bids:
        x = MARGIN + len(FACES) * 128
        shapes += [
            box(x, top + 8, 128, 184, fill=GOLD, answer="LIAR"),
            label(x + 64, top + 100, {"en": "Liar!", "ja": "うそだ！"}, 30, fill=FELT, bold=True),
        ]
    return [{**shape, "control": True} for shape in shapes]

"""The shapes of the table: a box for each seat, and below them a panel for the bid."""

from __future__ import annotations

import math
from typing import Any, Dict

from table import FACES, WILD, Bid, Table

Shape = Dict[str, Any]

MARGIN, ROW, DIE, PANEL = 16, 84, 60, 196
DICE_LEFT, BUTTON = 84, 128
# More than four seats have fewer dice, and stand in two columns so that the table fills a projector.
WIDE_SEAT, NARROW_SEAT = 784, 576
FELT, ROW_COLOUR, INK, GOLD = "#22304a", "#2e4062", "#f3f0e6", "#ffc933"


def box(x: int, y: int, width: int, height: int, **look: Any) -> Shape:
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height, "radius": 12, **look}


def label(x: int, y: int, text: object, size: int, **look: Any) -> Shape:
    return {"type": "text", "x": x, "y": y, "text": text, "size": size, "fill": INK, **look}


def die(x: int, middle: int, face: int | str, side: int, **look: Any) -> Shape:
    place = {"x": x, "y": middle - side // 2, "width": side, "height": side}
    return {"type": "picture", **place, "src": f"art/die-{face}.svg", **look}


def columns_of(table: Table) -> int:
    return 1 if table.seats <= 4 else 2


def rows_of(table: Table) -> int:
    return math.ceil(table.seats / columns_of(table))


def seat_width(table: Table) -> int:
    return WIDE_SEAT if columns_of(table) == 1 else NARROW_SEAT


def width_of(table: Table) -> int:
    return MARGIN + columns_of(table) * seat_width(table)


def place_of(table: Table, seat: int) -> tuple[int, int, int]:
    """The left and the right of a seat's box, and the height of its middle."""
    column, row = divmod(seat, rows_of(table))
    left = MARGIN + column * seat_width(table)
    return left, left + seat_width(table) - MARGIN, MARGIN + row * ROW + (ROW - 8) // 2


def seat_box(table: Table, seat: int, **look: Any) -> Shape:
    left, right, middle = place_of(table, seat)
    return box(left, middle - (ROW - 8) // 2, right - left, ROW - 8, **look)


def panel_top(table: Table) -> int:
    return MARGIN + rows_of(table) * ROW


def canvas(table: Table) -> dict[str, Any]:
    return {"width": width_of(table), "height": panel_top(table) + PANEL + MARGIN, "background": FELT}


def rows(table: Table) -> list[Shape]:
    shapes = []
    for seat in range(table.seats):
        left, _, middle = place_of(table, seat)
        shapes += [
            seat_box(table, seat, fill=ROW_COLOUR),
            {"type": "circle", "x": left + 40, "y": middle, "radius": 24, "fill": f"seat{seat}", "stroke": INK},
            label(left + 40, middle, seat + 1, 28, fill="surface", bold=True),
        ]
    return [{**shape, "keep": True} for shape in shapes]


def hands(table: Table, reader: int | None = None, counting: int | None = None) -> list[Shape]:
    """The dice as one seat knows them, or else all of them. Those that do not count for a face are faint."""
    shapes = []
    for seat, hand in enumerate(table.hands):
        left, _, middle = place_of(table, seat)
        for i in range(table.dice_each):
            face: int | str = "lost"
            if i < len(hand):
                face = hand[i] if reader in (None, seat) else "hidden"
            opacity = 1 if counting is None or face in (counting, WILD) else 0.3
            x = left + DICE_LEFT + i * (DIE + 12)
            shapes.append(die(x, middle, face, DIE, id=f"die {seat} {i}", keep=True, opacity=opacity))
    return shapes


def bids(table: Table) -> list[Shape]:
    """Each seat's latest bid, and a frame round the seat whose turn it is."""
    shapes = [seat_box(table, table.turn, id="turn", stroke=GOLD, stroke_width=4)]
    for seat, bid in dict(table.bids).items():
        _, right, middle = place_of(table, seat)
        opacity = 1 if bid == table.last_bid() else 0.4
        shapes += [
            label(right - 72, middle, f"{bid.dice} ×", 38, align="right", bold=True, opacity=opacity),
            die(right - 62, middle, bid.face, 48, opacity=opacity),
        ]
    return shapes


def panel(table: Table, caption: dict[str, str]) -> list[Shape]:
    top, centre, bid = panel_top(table), width_of(table) // 2, table.last_bid()
    if not table.bids:
        return [label(centre, top + PANEL // 2, caption, 34)]
    return [
        label(centre + 10, top + 70, f"{bid.dice} ×", 72, align="right", bold=True),
        die(centre + 30, top + 70, bid.face, 88),
        label(centre, top + 160, caption, 30),
    ]


def call(table: Table, seat: int) -> Shape:
    left, _, middle = place_of(table, seat)
    x = left + DICE_LEFT + table.dice_each * (DIE + 12)
    size = 32 if columns_of(table) == 1 else 24
    return label(x, middle, {"en": "Liar!", "ja": "うそだ！"}, size, align="left", fill=GOLD, bold=True)


def buttons(table: Table) -> list[Shape]:
    """What a person can click, over the panel: the two lowest bids on each face, and the challenge."""
    top, last = panel_top(table), table.last_bid()
    left = (width_of(table) - (len(FACES) + 1) * BUTTON) // 2
    shapes = [box(0, top, width_of(table), PANEL, fill=FELT)]
    for column, face in enumerate(FACES):
        lowest = max(1, last.dice + (face <= last.face))
        for line, dice in enumerate((lowest, lowest + 1)):
            if table.allows(Bid(dice, face)):
                x, y = left + column * BUTTON, top + 8 + line * 96
                shapes += [
                    box(x, y, 120, 88, fill="#45608f", answer=f"BID {dice} {face}"),
                    label(x + 34, y + 44, f"{dice}×", 28),
                    die(x + 68, y + 44, face, 44),
                ]
    if table.bids:
        x = left + len(FACES) * BUTTON
        shapes += [
            box(x, top + 8, BUTTON, 184, fill=GOLD, answer="LIAR"),
            label(x + 64, top + 100, {"en": "Liar!", "ja": "うそだ！"}, 30, fill=FELT, bold=True),
        ]
    return [{**shape, "control": True} for shape in shapes]

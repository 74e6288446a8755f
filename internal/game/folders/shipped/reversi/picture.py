"""The shapes of a Reversi board."""

from __future__ import annotations

from typing import Any

from board import SIZE, name_of

CELL = 100
MARGIN = 50
SIDE = SIZE * CELL
GRID = {"columns": SIZE, "rows": SIZE, "x": MARGIN, "y": MARGIN, "width": SIDE, "height": SIDE}
CANVAS = {"width": SIDE + 2 * MARGIN, "height": SIDE + 2 * MARGIN, "background": "#20313a", "grid": GRID}
DISC_COLOURS = ["#15181f", "#f6f3ea"]


def centre(square: int) -> dict[str, int]:
    return {"x": MARGIN + square % SIZE * CELL + CELL // 2, "y": MARGIN + square // SIZE * CELL + CELL // 2}


def empty_board() -> list[dict[str, Any]]:
    shapes: list[dict[str, Any]] = [
        {"type": "rectangle", "x": MARGIN, "y": MARGIN, "width": SIDE, "height": SIDE, "radius": 8, "fill": "#2f8462"}
    ]
    for i in range(1, SIZE):
        at = MARGIN + i * CELL
        for points in ([[at, MARGIN], [at, MARGIN + SIDE]], [[MARGIN, at], [MARGIN + SIDE, at]]):
            shapes.append({"type": "line", "points": points, "stroke": "#1f5f47", "stroke_width": 3})
    for i in range(SIZE):
        at = MARGIN + i * CELL + CELL // 2
        column, row = name_of(i)[0], i + 1
        shapes.append({"type": "text", "x": at, "y": MARGIN // 2, "text": column, "size": 28, "fill": "#c5d6dc"})
        shapes.append({"type": "text", "x": MARGIN // 2, "y": at, "text": row, "size": 28, "fill": "#c5d6dc"})
    return [{**shape, "keep": True} for shape in shapes]


def disc(square: int, seat: int) -> dict[str, Any]:
    """A disc stays until it is drawn again, so a frame holds only those that changed."""
    colours = {"fill": DISC_COLOURS[seat], "stroke": f"seat{seat}", "stroke_width": 6}
    return {"type": "circle", "id": square, "keep": True, **centre(square), "radius": 39, **colours}


def last_move(square: int) -> dict[str, Any]:
    return {"type": "circle", "id": f"last {square}", **centre(square), "radius": 9, "fill": "#ffb020"}


def choice(square: int, seat: int) -> dict[str, Any]:
    """A legal move, which a person can click."""
    look = {"radius": 30, "fill": DISC_COLOURS[seat], "opacity": 0.22}
    return {"type": "circle", **centre(square), **look, "answer": name_of(square)}

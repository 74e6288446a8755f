// Lays marks over a viewer's picture, as shapes. The overlay is part of the site's page, so a game's own viewer never sees them.
import { svg } from "../dom.js";
import { elementOf, lookOf, paint } from "./shapes.js";

/** In pixels. A cell of a very fine grid would be too small to see. */
const leastCell = 6;

/** @param {Mark[]} marks @returns {Map<string, {low: number, high: number}>} The range of each layer's heat. */
export function heatRanges(marks) {
  const ranges = new Map();
  for (const { layer, values = [] } of marks) {
    for (const value of values.filter(Number.isFinite)) {
      const { low, high } = ranges.get(layer) ?? { low: value, high: value };
      ranges.set(layer, { low: Math.min(low, value), high: Math.max(high, value) });
    }
  }
  return ranges;
}

/**
 * @param {Mark} mark
 * @param {number} seat
 * @param {number[]} scale Pixels for a unit of the picture, across and down.
 * @param {{low: number, high: number}} range
 * @returns {Shape[]}
 */
function shapesOf(mark, seat, scale, { low, high }) {
  const points = mark.points.map(([x, y]) => [x * scale[0], y * scale[1]]);
  const [width, height] = mark.cell.map((length, axis) => Math.max(leastCell, length * scale[axis]));
  const { opacity, colour = mark.texts ? "text" : `seat${seat}` } = mark;
  const outline = { stroke: colour, stroke_width: Math.max(2, Math.min(4, width / 7)), opacity };
  /** @param {number[]} point */
  const cellAt = ([x, y]) => ({ type: "rectangle", x: x - width / 2, y: y - height / 2, width, height });
  switch (mark.kind) {
    case "cell":
      return points.flatMap((point) => [
        { ...cellAt(point), fill: colour, opacity: 0.35 * opacity },
        { ...cellAt(point), ...outline, stroke_width: 1.5 },
      ]);
    case "heat":
      return points.flatMap((point, i) => {
        const value = mark.values?.[i] ?? NaN;
        const heat = high > low ? (value - low) / (high - low) : 1;
        return isNaN(value) ? [] : [{ ...cellAt(point), fill: colour, opacity: (0.08 + 0.62 * heat) * opacity }];
      });
    case "text":
    case "number":
      return points.map(([x, y], i) => {
        const text = mark.texts?.[i] ?? "";
        // A number keeps within its cell, or it would run into its neighbours.
        const fitting = mark.kind === "number" ? (1.4 * width) / text.length : Infinity;
        const size = Math.max(7, Math.min(16, 0.55 * height, fitting));
        return { type: "text", x, y, text, size, bold: true, fill: colour, stroke: "surface", stroke_width: size / 4, opacity };
      });
    case "circle":
      return points.map(([x, y]) => ({ type: "circle", x, y, radius: (mark.radius ?? 0) * scale[0], ...outline }));
    case "rectangle": {
      const [left, top] = [0, 1].map((axis) => Math.min(points[0][axis], points[1][axis]));
      const [across, down] = [0, 1].map((axis) => Math.abs(points[0][axis] - points[1][axis]));
      return [{ ...cellAt([left, top]), width: across + width, height: down + height, ...outline }];
    }
    case "polygon":
      return [{ type: "polygon", points, ...outline }];
    default: {
      // A dot shows which end of a path is its last.
      const end = points.slice(-1).map(([x, y]) => ({ type: "circle", x, y, radius: 1.5 * outline.stroke_width, fill: colour, opacity }));
      return [{ type: "line", points, ...outline }, ...end];
    }
  }
}

/**
 * Puts an element over another's content, within their parent.
 * @param {SVGElement} element @param {Element} picture @param {Element} parent
 */
function cover(element, picture, parent) {
  const [box, around, style] = [picture.getBoundingClientRect(), parent.getBoundingClientRect(), getComputedStyle(picture)];
  const [across, down] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
  const [width, height] = [box.width - 2 * across, box.height - 2 * down];
  Object.assign(element.style, {
    left: `${box.left + across - around.left + parent.scrollLeft}px`,
    top: `${box.top + down - around.top + parent.scrollTop}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  return { width, height };
}

export class Overlay {
  #element = svg("svg", { class: "player-overlay", "aria-hidden": "true" });
  #resizes = new ResizeObserver(() => this.#paint());
  /** @type {Board | undefined} */
  #board;
  /** @type {Mark[][]} By seat. */
  #marks = [];

  /** @param {AbortSignal} [signal] */
  constructor(signal) {
    signal?.addEventListener("abort", () => this.#resizes.disconnect());
  }

  /** @param {Board | undefined} board @param {Mark[][]} marks By seat. */
  show(board, marks) {
    const parent = board?.picture?.parentElement;
    if (board?.picture && parent && board.picture !== this.#board?.picture) {
      parent.style.position = "relative";
      parent.append(this.#element);
      for (const element of [parent, board.picture]) this.#resizes.observe(element);
    }
    this.#board = board;
    this.#marks = marks;
    this.#paint();
  }

  #paint() {
    const [board, parent] = [this.#board, this.#element.parentElement];
    this.#element.replaceChildren();
    if (!board?.picture || !parent) return;
    const { width, height } = cover(this.#element, board.picture, parent);
    const scale = [width / board.width, board.stretched ? height / board.height : width / board.width];
    this.#marks.forEach((marks, seat) => {
      const ranges = heatRanges(marks);
      for (const mark of marks) {
        const group = svg("g", { "data-layer": mark.layer });
        for (const shape of shapesOf(mark, seat, scale, ranges.get(mark.layer) ?? { low: 0, high: 0 })) {
          paint(group.appendChild(elementOf(shape, {})), lookOf(shape));
        }
        this.#element.append(group);
      }
    });
  }
}

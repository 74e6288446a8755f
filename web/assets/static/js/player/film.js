// Works out what each frame shows one reader, given that a canvas and kept shapes last beyond their frame.
import { isPositive } from "./board.js";
import { isShape, textOf } from "./shapes.js";

const defaultCanvas = { width: 1000, height: 1000 };

/**
 * What a seat may see of a frame; for -1, everything.
 * @param {GameFrame} frame
 * @param {number} seat
 * @returns {GameFrame}
 */
export function seenBy(frame, seat) {
  if (seat < 0 || !frame.views) return frame;
  const view = frame.views[seat] ?? {};
  return { data: undefined, ...view, turn: frame.turn, scores: view.scores ?? frame.scores, canvas: view.canvas ?? frame.canvas };
}

/** @param {any} canvas */
const isCanvas = (canvas) => [canvas?.width, canvas?.height].every(isPositive);

export class Film {
  /** @type {{canvas: Canvas, text: string, from: number}[]} By frame. `from` is the frame whose picture it shows. */
  #stills = [];
  /** @type {{shape: Shape, from: number, until: number}[]} In drawing order. `until` is the first frame without it. */
  #kept = [];
  /** @type {Map<unknown, {until: number}>} */
  #keptById = new Map();
  #frames;
  #seat;
  /** Whether any frame so far has shapes, and the most columns and rows of any text. */
  extent = { shapes: false, columns: 0, rows: 0 };

  /**
   * @param {GameFrame[]} frames It may grow.
   * @param {number} seat
   */
  constructor(frames, seat) {
    this.#frames = frames;
    this.#seat = seat;
  }

  /** @param {number} index */
  at(index) {
    while (this.#stills.length < this.#frames.length) this.#add(this.#stills.length);
    const { canvas, text, from } = this.#stills[index];
    const kept = this.#kept.filter((entry) => entry.from < from && from < entry.until).map((entry) => entry.shape);
    return { canvas, text, shapes: [...kept, ...this.#shapesOf(from)] };
  }

  /** @param {number} index */
  #shapesOf(index) {
    const { shapes } = seenBy(this.#frames[index], this.#seat);
    return Array.isArray(shapes) ? shapes.filter(isShape) : [];
  }

  /** @param {number} index */
  #add(index) {
    const view = seenBy(this.#frames[index], this.#seat);
    const previous = this.#stills[index - 1] ?? { canvas: defaultCanvas, text: "", from: 0 };
    const canvas = view.canvas && isCanvas(view.canvas) ? view.canvas : previous.canvas;
    // A frame that only reports a score or an event leaves the picture as it was.
    const still = (view.text ?? view.shapes ?? null) === null ? { ...previous, canvas } : { canvas, text: textOf(view.text), from: index };
    this.#stills.push(still);

    const shapes = this.#shapesOf(index);
    for (const shape of shapes) {
      const replaced = this.#keptById.get(shape.id);
      if (replaced) replaced.until = Math.min(replaced.until, index);
      if (!shape.keep) continue;
      const entry = { shape, from: index, until: Infinity };
      this.#kept.push(entry);
      if (shape.id != null) this.#keptById.set(shape.id, entry);
    }

    const lines = still.text ? still.text.trimEnd().split("\n") : [];
    this.extent.shapes ||= shapes.length > 0;
    this.extent.rows = Math.max(this.extent.rows, lines.length);
    for (const line of lines) this.extent.columns = Math.max(this.extent.columns, line.length);
  }
}

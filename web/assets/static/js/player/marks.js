// Reads the "@draw" lines of a bot's stderr. It knows a board's coordinates, and nothing of the page.
import { t } from "../dom.js";
import { colourOf } from "./shapes.js";

/** match.DrawingCut in Go. */
const cutLine = "@draw […]";
const mostLayers = 24;
const noValue = /^(-|\.|#|_|[-+]?(nan|inf|infinity)|none|null|nil)$/i;
const decimal = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const option = /(?:^|\s)(layer|colou?r|opacity)=(\S*)/g;

/** What is wrong with one line, for its author. */
class Mistake extends Error {}

/**
 * Commas and brackets count as spaces, so that a list may be printed as its language prints it.
 * @param {string} text
 */
const wordsOf = (text) => text.match(/[^\s,;()[\]{}'"]+/g) ?? [];

/** @param {string} word */
function numberOf(word) {
  if (!decimal.test(word) || !Number.isFinite(Number(word))) throw new Mistake(t("%s is not a number.", word));
  return Number(word);
}

/** @param {string} word */
const valueOf = (word) => (noValue.test(word) ? NaN : numberOf(word));

/** One seat's lines, in order. A grid that a line declares holds for the lines after it. */
export class MarkReader {
  /** @type {Set<string>} In the order of their first use. */
  layers = new Set();
  /** @type {Grid | undefined} */
  #ownGrid;
  /** @type {Board} */
  #board = { width: 1, height: 1 };

  /**
   * @param {string} drawing The lines of one answer.
   * @param {Board} board
   */
  read(drawing, board) {
    this.#board = board;
    const found = { marks: /** @type {Mark[]} */ ([]), mistakes: /** @type {{line: string, reason: string}[]} */ ([]) };
    for (const line of drawing.split("\n").filter(Boolean)) {
      try {
        const mark = this.#line(line.trimEnd());
        if (mark) found.marks.push(mark);
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        found.mistakes.push({ line, reason: error.message });
      }
    }
    return found;
  }

  get #grid() {
    return this.#ownGrid ?? this.#board.grid;
  }

  /** The stations, unless the bot has laid a grid over them. */
  get #stations() {
    return this.#ownGrid ? undefined : this.#board.stations;
  }

  /** @param {string} line @returns {Mark | undefined} */
  #line(line) {
    if (line === cutLine) {
      throw new Mistake(t("Lines were left out. The limits are 32 KiB a turn and 2 MiB a match, or 256 KiB in a rated match."));
    }
    const options = Object.fromEntries([...line.matchAll(option)].map(([, name, value]) => [name.replace("colour", "color"), value]));
    const [, kind = "", rest = ""] = /^@draw\s+([a-z]+)(.*)$/s.exec(line.replace(option, "")) ?? [];
    if (kind === "grid") {
      this.#declareGrid(wordsOf(rest).map(numberOf));
      return undefined;
    }
    const figure = this.#figure(kind, rest);
    const { color: colour, layer, opacity = "1" } = options;
    if (colour !== undefined && !colourOf(colour, "")) throw new Mistake(t("%s is not a colour, such as red or #ff8800.", colour));
    const mark = { ...figure, colour, layer: layer || kind, opacity: numberOf(opacity), cell: this.#cellSize() };
    if (!this.layers.has(mark.layer) && this.layers.size === mostLayers) throw new Mistake(t("A bot has at most %s layers.", mostLayers));
    this.layers.add(mark.layer);
    return mark;
  }

  /** @param {string} kind @param {string} rest @returns {Figure} */
  #figure(kind, rest) {
    const words = wordsOf(rest);
    const place = this.#stations ? "STATION" : "X Y";
    const size = this.#stations ? 1 : 2;
    /** @param {boolean} fits @param {string} form */
    const expect = (fits, form) => {
      if (!fits) throw new Mistake(t("Write it as: %s", `@draw ${kind} ${form}`));
    };
    switch (kind) {
      case "cell":
      case "path":
      case "polygon": {
        const points = this.#places(words.slice(0, words.length - (words.length % size)));
        expect(words.length % size === 0, `${place} ${place} …`);
        return { kind, points };
      }
      case "rectangle":
        expect(words.length === 2 * size, `${place} ${place}`);
        return { kind, points: this.#places(words) };
      case "circle":
        expect(words.length === size + 1, `${place} RADIUS`);
        return { kind, points: this.#places(words.slice(0, size)), radius: Math.abs(numberOf(words[size])) * this.#unit() };
      case "number":
        expect(words.length % (size + 1) === 0, `${place} VALUE …`);
        return { kind, ...this.#labels(this.#valuedPlaces(words, size)) };
      case "text": {
        const text = rest.replace(new RegExp(`^([\\s,;([]*[^\\s,;()[\\]]+){${size}}[,;)\\]]*`), "").trim();
        expect(words.length > size && text !== "", `${place} TEXT`);
        return { kind, points: this.#places(words.slice(0, size)), texts: [text] };
      }
      case "heat":
        expect(words.length % (size + 1) === 0, `${place} VALUE …`);
        return { kind, ...this.#valuedPlaces(words, size) };
      case "heatmap":
        return { kind: "heat", ...this.#wholeBoard(words.map(valueOf)) };
      default:
        throw new Mistake(t("After @draw comes one of: %s", "cell, path, number, text, heat, heatmap, circle, rectangle, polygon, grid"));
    }
  }

  /** @param {{points: number[][], values: number[]}} valued */
  #labels({ points, values }) {
    const short = (/** @type {number} */ value) => (Math.abs(value) < 100 ? Number(value.toPrecision(3)) : Math.round(value));
    return { points, texts: values.map((value) => (isNaN(value) ? "" : `${short(value)}`)) };
  }

  /** @param {string[]} words @param {number} size How many of them make a place. */
  #valuedPlaces(words, size) {
    const isValue = (/** @type {number} */ i) => i % (size + 1) === size;
    return { points: this.#places(words.filter((_, i) => !isValue(i))), values: words.filter((_, i) => isValue(i)).map(valueOf) };
  }

  /** @param {number[]} values */
  #wholeBoard(values) {
    const [stations, grid] = [this.#stations, this.#grid];
    if (stations) {
      // An array by station number has an unused entry 0.
      if (values.length === stations.length) values.shift();
      if (values.length === stations.length - 1) return { points: stations.slice(1), values };
      throw new Mistake(t("The board has %s places, and this line has %s values.", stations.length - 1, values.length));
    }
    if (!grid) throw new Mistake(t("This game names no grid. First write: %s", "@draw grid COLUMNS ROWS"));
    if (values.length !== grid.columns * grid.rows) {
      throw new Mistake(t("The board has %s places, and this line has %s values.", grid.columns * grid.rows, values.length));
    }
    return { points: values.map((_, i) => this.#point(i % grid.columns, Math.floor(i / grid.columns))), values };
  }

  /** @param {string[]} words @returns {number[][]} In the picture's coordinates. */
  #places(words) {
    const [numbers, stations] = [words.map(numberOf), this.#stations];
    if (!stations) return numbers.flatMap((x, i) => (i % 2 === 0 ? [this.#point(x, numbers[i + 1])] : []));
    return numbers.map((station) => {
      if (station < 1 || !stations[station]) throw new Mistake(t("There is no station %s.", station));
      return stations[station];
    });
  }

  /** @param {number} x @param {number} y */
  #point(x, y) {
    const [grid, [across, down]] = [this.#grid, this.#cellSize()];
    const point = grid ? [grid.x + (x + 0.5) * across, grid.y + (y + 0.5) * down] : [x, y];
    const [right, bottom] = grid ? [grid.columns, grid.rows] : [this.#board.width, this.#board.height];
    const isWithin = grid ? x >= -0.5 && y >= -0.5 && x < right && y < bottom : x >= 0 && y >= 0 && x <= right && y <= bottom;
    if (!isWithin) throw new Mistake(t("(%s, %s) is off the board, which is %s by %s.", x, y, right, bottom));
    return point;
  }

  /** A cell's width and height in the picture's coordinates. */
  #cellSize() {
    const grid = this.#grid;
    const side = this.#board.width / 30;
    return grid ? [grid.width / grid.columns, grid.height / grid.rows] : [side, side];
  }

  /** What a length of 1 comes to in the picture's coordinates. */
  #unit() {
    return this.#grid || this.#stations ? this.#cellSize()[0] : 1;
  }

  /** @param {number[]} numbers */
  #declareGrid(numbers) {
    const [columns, rows, x = 0, y = 0, width = this.#board.width, height = this.#board.height] = numbers;
    if (![2, 6].includes(numbers.length) || ![columns, rows, width, height].every((length) => length > 0)) {
      throw new Mistake(t("Write it as: %s", "@draw grid COLUMNS ROWS [LEFT TOP WIDTH HEIGHT]"));
    }
    this.#ownGrid = { columns, rows, x, y, width, height };
  }
}

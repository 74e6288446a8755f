// The viewer of an installed game that has none of its own: it draws the frames' shapes and text.
import { fill, html, svg, t } from "../dom.js";
import { boardOf } from "./board.js";
import { Film } from "./film.js";
import { blend, colourOf, elementOf, lookOf, paint, textOf } from "./shapes.js";

/** @typedef {import("./shapes.js").Look} Look */

/**
 * Reports whether a key chooses a shape: Enter or Space while it has the focus, or its own key outside a field.
 * @param {KeyboardEvent} event
 * @param {SVGElement} element
 * @param {Shape} shape
 */
function isPressed({ key, target, ctrlKey, metaKey, altKey, repeat }, element, shape) {
  if (ctrlKey || metaKey || altKey || repeat) return false;
  if (target === element && ["Enter", " "].includes(key)) return true;
  return key === textOf(shape.key) && !(target instanceof Element && target.matches("input, textarea, select"));
}

/** @implements {GameViewer} */
export class PlainViewer {
  #picture = svg("svg", { class: "player-shapes", role: "group", "aria-label": t("The game's picture") });
  #text = html("pre", { class: "player-text", tabindex: 0 });
  #nothing = html("p", { class: "player-nothing muted" }, t("This game draws no picture."));
  /** @type {Map<number, Film>} By seat. */
  #films = new Map();
  /** @type {Map<Shape, SVGElement>} What is on show. */
  #elements = new Map();
  /** @type {{element: SVGElement, from: Look, to: Look}[]} */
  #gliding = [];
  #shown = "";
  #size = "";
  /** @type {AbortController | undefined} Ends the open question. */
  #question;
  #frames;
  #pictures;

  /** @param {HTMLElement} root @param {GameFrame[]} frames @param {Record<string, string>} pictures */
  constructor(root, frames, pictures) {
    this.#frames = frames;
    this.#pictures = pictures;
    root.append(html("div", { class: "player-plain" }, this.#picture, this.#text, this.#nothing));
  }

  /** @param {number} index @param {number} progress @param {number} seat */
  draw(index, progress, seat) {
    const moment = `${index} ${seat}`;
    if (moment !== this.#shown) this.#arrange(index, seat);
    this.#shown = moment;
    for (const { element, from, to } of this.#gliding) paint(element, progress >= 1 ? to : blend(from, to, progress));
    this.#reportSize();
  }

  /** @param {number} index @returns {Board | undefined} */
  board(index) {
    const film = this.#filmOf(-1);
    const { canvas } = film.at(index);
    const { shapes, columns, rows } = film.extent;
    if (shapes) return boardOf(this.#picture, canvas);
    // A picture that is only text has a cell for each character.
    if (rows > 0) return { ...boardOf(this.#text, { width: columns, height: rows, grid: { columns, rows } }), stretched: true };
    return undefined;
  }

  /** @returns {Promise<string>} The answer of the shape that is chosen. */
  ask() {
    this.cancel();
    this.#question = new AbortController();
    const { signal } = this.#question;
    this.#picture.classList.add("asking");
    return new Promise((resolve) => {
      for (const [shape, element] of this.#elements) {
        if (shape.answer == null) continue;
        const answer = textOf(shape.answer);
        const choose = (/** @type {Event} */ event) => {
          event.preventDefault();
          this.cancel();
          resolve(answer);
        };
        fill(element, { role: "button", tabindex: 0, "data-answer": answer, "aria-label": textOf(shape.title) || answer });
        element.addEventListener("click", choose, { signal });
        addEventListener("keydown", (event) => isPressed(event, element, shape) && choose(event), { signal });
      }
    });
  }

  cancel() {
    this.#question?.abort();
    this.#picture.classList.remove("asking");
    for (const element of this.#picture.querySelectorAll("[data-answer]")) {
      for (const name of ["role", "tabindex", "data-answer", "aria-label"]) element.removeAttribute(name);
    }
  }

  /** A later frame may bring the first shapes, another canvas or a taller text, and the stage must then be fitted again. */
  #reportSize() {
    const before = this.#size;
    this.#size = [this.#picture.hasAttribute("hidden"), this.#picture.getAttribute("viewBox"), this.#text.style.cssText].join();
    if (before && before !== this.#size) this.#picture.dispatchEvent(new Event("sized", { bubbles: true }));
  }

  /** @param {number} seat */
  #filmOf(seat) {
    const film = this.#films.get(seat) ?? new Film(this.#frames, seat);
    this.#films.set(seat, film);
    return film;
  }

  /** @param {number} index @param {number} seat */
  #arrange(index, seat) {
    const film = this.#filmOf(seat);
    const { canvas, text, shapes } = film.at(index);
    const { extent } = film;

    this.#picture.toggleAttribute("hidden", !extent.shapes);
    fill(this.#picture, { viewBox: `0 0 ${canvas.width} ${canvas.height}` });
    this.#picture.style.setProperty("--aspect", `${canvas.width / canvas.height}`);
    this.#picture.style.background = colourOf(canvas.background, "");
    this.#place(shapes, film.at(Math.max(0, index - 1)).shapes);

    // The text has room for its largest frame, so that the controls below it stay where they are.
    this.#text.hidden = extent.rows === 0;
    this.#text.textContent = text.trimEnd();
    this.#text.style.setProperty("--columns", `${extent.columns}`);
    this.#text.style.setProperty("--rows", `${extent.rows}`);
    this.#nothing.hidden = extent.shapes || extent.rows > 0;
  }

  /** @param {Shape[]} shapes @param {Shape[]} before */
  #place(shapes, before) {
    const earlier = new Map(before.filter((shape) => shape.id != null).map((shape) => [shape.id, shape]));
    // Kept shapes keep their elements, so that a large board costs little.
    const old = this.#elements;
    for (const { element, to } of this.#gliding) paint(element, to);
    this.#elements = new Map();
    this.#gliding = [];
    const drawing = document.createDocumentFragment();
    for (const shape of shapes) {
      const element = old.get(shape) ?? elementOf(shape, this.#pictures);
      if (!old.has(shape)) paint(element, lookOf(shape));
      const previous = earlier.get(shape.id);
      if (shape.id != null && previous !== shape) {
        const to = lookOf(shape);
        this.#gliding.push({ element, to, from: previous?.type === shape.type ? lookOf(previous) : { ...to, opacity: 0 } });
      }
      this.#elements.set(shape, element);
      drawing.append(element);
    }
    this.#picture.replaceChildren(drawing);
  }
}

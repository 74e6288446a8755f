// The board: a map that never changes, under a sheet with the pieces. They are two pictures, so that a moving piece does not repaint London.
import { fill, html, svg } from "./viewer.dom.js";
import { Geometry, along, pathOf } from "./viewer.geometry.js";
import { black, bus, kinds, taxi, underground } from "./viewer.pieces.js";
import { drawGround, drawSights } from "./viewer.scenery.js";

/** How far the map may be stretched to fill a screen, as its ratio of width to height. */
const [leastAspect, mostAspect] = [0.75, 2];

/**
 * A line with an edge, which parts it from what it crosses.
 * @param {string} kind @param {string} d
 */
export const linkStrokes = (kind, d) => ["yard-edge", "yard-link"].map((part) => svg("path", { class: `${part} yard-${kind}`, d }));

/** @param {number} number @param {number} kind */
const stationSign = (number, kind) =>
  svg(
    "g",
    { class: `yard-station yard-${kinds[kind]}` },
    kind === underground ? svg("rect", { x: -23, y: -19, width: 46, height: 38, rx: 7 }) : svg("circle", { r: kind === bus ? 21 : 18 }),
    svg("text", {}, `${number}`),
  );

export class YardBoard {
  shades = svg("g", { class: "yard-shades" });
  trails = svg("g", { class: "yard-trails" });
  pieces = svg("g", { class: "yard-pieces" });
  plans = svg("g", { class: "yard-plans" });
  #sheet = svg("svg", { class: "yard-sheet", "aria-hidden": "true" }, this.trails, this.shades, this.pieces, this.plans);
  #scene;
  #t;
  #geometry;

  /** @param {YardScene} scene @param {ViewerContext["t"]} t */
  constructor(scene, t) {
    this.#scene = scene;
    this.#t = t;
    this.picture = svg("svg", { class: "yard-map", role: "img", "aria-label": t("Map of London") });
    this.element = html("div", { class: "yard-board" }, html("div", {}, this.picture, this.#sheet));
    /** The map's ratio of width to height. */
    this.shape = scene.width / scene.height;
    this.#geometry = new Geometry(scene, this.shape);
    this.#drawMap();
  }

  /** Stretches the map to the shape of its box. The stations move apart, and keep their own shapes. */
  fillRoom() {
    const { clientWidth, clientHeight } = this.element;
    const shape = Math.max(leastAspect, Math.min(mostAspect, clientWidth / Math.max(1, clientHeight)));
    if (shape === this.shape) return;
    this.shape = shape;
    this.#geometry = new Geometry(this.#scene, shape);
    this.#drawMap();
  }

  /** @param {number} station @param {Element} element */
  at(station, element) {
    return fill(element, { transform: `translate(${this.#geometry.places[station]})` });
  }

  /**
   * The path that a ticket takes between two stations. It is empty for a piece that stays.
   * @param {number} from @param {number} to @param {number} ticket
   */
  way(from, to, ticket) {
    return from === to ? "" : pathOf(this.#geometry.way(from, to, ticket));
  }

  /**
   * Puts a piece part of the way between two stations.
   * @param {Element} piece @param {number} from @param {number} to @param {number} ticket @param {number} progress
   */
  glide(piece, from, to, ticket, progress) {
    const eased = progress * progress * (3 - 2 * progress);
    const transform = `translate(${along(this.#geometry.way(from, to, ticket), eased)})`;
    if (piece.getAttribute("transform") !== transform) fill(piece, { transform });
  }

  /**
   * Scrolls an enlarged map to a station.
   * @param {number} station
   */
  centre(station) {
    const { element } = this;
    const [x, y] = this.#geometry.places[station].map((value) => (value * element.scrollWidth) / this.#geometry.width);
    element.scrollTo(x - element.clientWidth / 2, y - element.clientHeight / 2);
  }

  #drawMap() {
    const [scene, geometry] = [this.#scene, this.#geometry];
    const lines = (/** @type {number} */ kind) => {
      const links = scene.links.filter((link) => link[0] === kind);
      return linkStrokes(kinds[kind], links.map(([, a, b]) => this.way(a, b, kind)).join(""));
    };
    this.picture.replaceChildren(
      ...drawGround(scene, geometry),
      ...lines(black),
      ...lines(taxi),
      ...lines(underground),
      ...lines(bus),
      ...drawSights(geometry, this.#t),
      svg("g", {}, ...geometry.stops.slice(1).map((kind, i) => this.at(i + 1, stationSign(i + 1, kind)))),
    );
    for (const picture of [this.picture, this.#sheet]) fill(picture, { viewBox: `0 0 ${geometry.width} ${geometry.height}` });
  }
}

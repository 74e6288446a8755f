// Turns shapes into SVG, and blends two states of one shape. Nothing of a shape becomes markup or a URL to fetch.
import { fill, inLanguage, svg } from "../dom.js";

/** Colours that follow the page's light or dark theme. */
export const themeColours = new Map([
  ["text", "--text"],
  ["muted", "--text-muted"],
  ["surface", "--surface"],
  ["raised", "--surface-raised"],
  ["border", "--border"],
  ["accent", "--accent"],
  ...Array.from({ length: 8 }, (_, seat) => /** @type {[string, string]} */ ([`seat${seat}`, `--seat-${seat}`])),
]);

const tags = new Map([
  ["rectangle", "rect"],
  ["circle", "circle"],
  ["line", "polyline"],
  ["polygon", "polygon"],
  ["text", "text"],
  ["picture", "image"],
]);
const anchors = new Map([
  ["left", "start"],
  ["right", "end"],
]);
const defaults = { x: 0, y: 0, width: 0, height: 0, radius: 0, size: 32, stroke_width: 2, opacity: 1, rotation: 0 };

/** @typedef {Record<keyof typeof defaults, number> & {points: number[][], fill: string, stroke: string}} Look The part of a shape that glides. */

/** @type {(shape: any) => boolean} */
export const isShape = (shape) => tags.has(shape?.type);

/** @param {any} text A string, a number or a text in both languages. */
export function textOf(text) {
  if (typeof text !== "object" || text === null) return String(text ?? "");
  const choices = [inLanguage(text), ...Object.values(text)];
  return choices.find((choice) => typeof choice === "string" && choice !== "") ?? "";
}

/** @param {unknown} name @param {string} otherwise */
export function colourOf(name, otherwise) {
  if (name === "none") return "transparent";
  if (typeof name !== "string") return otherwise;
  if (themeColours.has(name)) return `var(${themeColours.get(name)})`;
  return /^#?\w+$/.test(name) && CSS.supports("color", name) ? name : otherwise;
}

/** @param {Shape} shape @returns {Look} */
export function lookOf(shape) {
  const numbers = { ...defaults };
  for (const name of /** @type {(keyof typeof defaults)[]} */ (Object.keys(defaults))) {
    if (Number.isFinite(shape[name])) numbers[name] = shape[name];
  }
  const points = Array.isArray(shape.points) ? shape.points : [];
  const isLine = shape.type === "line";
  return {
    ...numbers,
    points: points.filter((point) => Number.isFinite(point?.[0]) && Number.isFinite(point?.[1])),
    // A shape that is given only an outline is hollow.
    fill: isLine ? "none" : colourOf(shape.fill, shape.stroke ? "transparent" : "var(--text)"),
    stroke: colourOf(shape.stroke, isLine ? colourOf(shape.fill, "var(--text)") : "transparent"),
  };
}

/** @param {Look} from @param {Look} to @param {number} progress @returns {Look} */
export function blend(from, to, progress) {
  const between = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * progress;
  const look = { ...to };
  for (const name of /** @type {(keyof typeof defaults)[]} */ (Object.keys(defaults))) look[name] = between(from[name], to[name]);
  for (const name of /** @type {const} */ (["fill", "stroke"])) {
    if (from[name] !== to[name]) look[name] = `color-mix(in srgb, ${from[name]}, ${to[name]} ${(100 * progress).toFixed(1)}%)`;
  }
  // A new point starts from the old end, so that a trail grows.
  look.points = to.points.map((point, i) => {
    const start = from.points[Math.min(i, from.points.length - 1)] ?? point;
    return [between(start[0], point[0]), between(start[1], point[1])];
  });
  return look;
}

/**
 * Makes a shape's element, which `paint` then places.
 * @param {Shape} shape
 * @param {Record<string, string>} pictures
 */
export function elementOf(shape, pictures) {
  const element = svg(tags.get(shape.type) ?? "g");
  if (shape.type === "text") {
    fill(element, { "text-anchor": anchors.get(shape.align) ?? "middle", "font-weight": shape.bold ? 700 : 400 }, [textOf(shape.text)]);
  }
  if (shape.type === "picture" && typeof shape.src === "string" && Object.hasOwn(pictures, shape.src)) {
    fill(element, { href: pictures[shape.src] });
  }
  if (shape.control) element.classList.add("control");
  if (shape.title) element.append(svg("title", {}, textOf(shape.title)));
  return element;
}

/** @param {SVGElement} element @param {Look} look */
export function paint(element, look) {
  fill(element, { ...geometry(element.localName, look), "stroke-width": look.stroke_width, opacity: look.opacity });
  Object.assign(element.style, { fill: look.fill, stroke: look.stroke, rotate: look.rotation ? `${look.rotation}deg` : "" });
}

/** @param {string} tag @param {Look} look @returns {import("../dom.js").Attributes} */
function geometry(tag, { x, y, points, size, ...look }) {
  const [width, height, radius] = [look.width, look.height, look.radius].map((length) => Math.max(0, length));
  switch (tag) {
    case "rect":
      return { x, y, width, height, rx: radius };
    case "circle":
      return { cx: x, cy: y, r: radius };
    case "text":
      return { x, y, "font-size": size };
    case "image":
      return { x, y, width, height };
    default:
      return { points: points.map((point) => `${point[0]},${point[1]}`).join(" ") };
  }
}

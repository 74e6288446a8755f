// The brush, and the pacs that it draws around its origin. It knows nothing of the maze.
import { mix } from "./viewer.motion.js";

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Brush} Brush */

export const TAU = 2 * Math.PI;
const fullCooldown = 10;

/** @param {Brush["g"]} g @param {number} x @param {number} y @param {number} radius */
export function circle(g, x, y, radius) {
  g.beginPath();
  g.arc(x, y, radius, 0, TAU);
}

/** @param {Brush["g"]} g @param {number[][]} points */
export function trace(g, points) {
  g.beginPath();
  for (const [x, y] of points) g.lineTo(x, y);
}

/** @param {Brush["g"]} g @param {string} colour @param {number} width @param {Path2D} [path] */
export function stroke(g, colour, width, path) {
  Object.assign(g, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  path ? g.stroke(path) : g.stroke();
}

/** @param {Brush["g"]} g @param {string} colour */
export function fill(g, colour) {
  g.fillStyle = colour;
  g.fill();
}

/** @param {Brush["g"]} g @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function dot(g, x, y, radius, colour) {
  circle(g, x, y, radius);
  fill(g, colour);
}

/** @param {Brush["g"]} g @param {Point} at @param {number} opacity @param {() => void} draw */
export function place(g, at, opacity, draw) {
  if (opacity <= 0) return;
  g.save();
  g.translate(at.x, at.y);
  g.globalAlpha *= opacity;
  draw();
  g.restore();
}

/** @param {Brush["g"]} g @param {number} count @param {number} inner @param {number} outer @param {string} colour @param {number} width */
export function rays(g, count, inner, outer, colour, width) {
  g.beginPath();
  for (let i = 0.5; i < count; i++) {
    const x = Math.cos((TAU * i) / count),
      y = Math.sin((TAU * i) / count);
    g.moveTo(x * inner, y * inner);
    g.lineTo(x * outer, y * outer);
  }
  stroke(g, colour, width);
}

// Writes text centred on the origin, in CSS pixels.
/** @param {Brush} brush @param {string} text @param {number} size @param {string} colour */
export function write({ g, unit }, text, size, colour) {
  g.save();
  g.scale(1 / unit, 1 / unit);
  Object.assign(g, { font: fontOf(size), textAlign: "center", textBaseline: "middle", fillStyle: colour });
  g.fillText(text, 0, size * 0.06);
  g.restore();
}

export const fontOf = (/** @type {number} */ size) => `700 ${size}px system-ui, sans-serif`;

// Draws a body that faces right. Each type has its own outline.
/** @param {Brush} brush @param {string} type @param {string} colour @param {number} mouth 0 is shut */
function drawBody({ g, colours }, type, colour, mouth) {
  const gape = 0.02 + 0.24 * mouth;
  const paint = () => {
    g.closePath();
    stroke(g, colours.ink, 0.11);
    fill(g, colour);
  };
  if (type === "S") {
    for (const side of [1, -1]) {
      g.save();
      g.scale(1, side);
      g.rotate(-0.1 - 1.5 * gape);
      circle(g, -0.36, 0.1, 0.15);
      stroke(g, colours.ink, 0.22);
      stroke(g, colour, 0.12);
      trace(g, [
        [-0.2, 0.07],
        [-0.1, -0.2],
        [0.25, -0.2],
        [0.64, 0.05],
      ]);
      paint();
      g.restore();
    }
  } else if (type === "R") {
    trace(g, [
      [0, 0.04],
      [0.52, -gape],
      [0.3, -0.45],
      [-0.14, -0.53],
      [-0.5, -0.22],
      [-0.52, 0.2],
      [-0.18, 0.52],
      [0.3, 0.46],
      [0.52, gape],
    ]);
    paint();
    trace(g, [
      [-0.5, -0.22],
      [-0.24, 0.12],
      [0.04, 0.28],
      [0.3, 0.46],
      [-0.18, 0.52],
      [-0.52, 0.2],
    ]);
    fill(g, "#0004");
  } else if (type === "P") {
    trace(g, [
      [0, 0.04],
      [0.44, -gape],
      [0.44, -0.44],
      [-0.44, -0.44],
      [-0.44, 0.44],
      [0.44, 0.44],
      [0.44, gape],
    ]);
    paint();
    trace(g, [
      [-0.44, -0.44],
      [-0.2, -0.44],
      [-0.2, 0.44],
      [-0.44, 0.44],
    ]);
    fill(g, "#fffb");
  } else {
    trace(g, [[-0.05, 0]]);
    g.arc(0, 0, 0.5, 2.4 * gape, -2.4 * gape);
    paint();
  }
  const eye = type === "S" ? { x: 0, y: 0 } : { x: 0.04, y: -0.24 };
  dot(g, eye.x, eye.y, 0.14, "#fff");
  dot(g, eye.x + 0.04, eye.y, 0.075, colours.ink);
}

/** @param {Brush} brush @param {string} colour */
function drawSpeed({ g }, colour) {
  stroke(g, colour, 0.1, new Path2D("M-.7 -.27H-1 M-.7 0H-1.3 M-.7 .27H-1"));
}

/** @param {Brush} brush @param {number} turns */
function drawCooldown({ g, colours }, turns) {
  if (turns <= 0) return;
  g.beginPath();
  g.arc(0, 0, 0.7, -TAU / 4, TAU * (turns / fullCooldown - 0.25));
  stroke(g, colours["text-muted"], 0.07);
}

// A pac's id. Seats differ in the badge's form as well as in colour.
/** @param {Brush} brush @param {Pac} pac */
function drawBadge(brush, { seat, id }) {
  const { g, unit, colours, seats } = brush,
    radius = Math.max(0.24, 4 / unit),
    hollow = seat % 2 === 1;
  place(g, { x: 0.3 + radius, y: 0.3 + radius }, 1, () => {
    if (seat < 2) circle(g, 0, 0, radius);
    else
      trace(g, [
        [-radius, -radius],
        [radius, -radius],
        [radius, radius],
        [-radius, radius],
        [-radius, -radius],
      ]);
    stroke(g, hollow ? seats[seat] : colours.surface, 0.08);
    fill(g, hollow ? colours.surface : seats[seat]);
    write(brush, String(id), radius * unit * 1.7, hollow ? colours.text : colours.surface);
  });
}

/** @param {Brush} brush @param {Actor} actor @param {{facing: Point, mouth: number}} pose @param {number} time */
export function drawPac(brush, { pac, before }, pose, time) {
  const { g } = brush,
    colour = brush.seats[pac.seat],
    cooldown = pac.cooldown ?? 0;
  const usesAbility = cooldown > (before.cooldown ?? 0);
  drawCooldown(brush, mix(before.cooldown ?? 0, cooldown, time));
  if (usesAbility) place(g, { x: 0, y: 0 }, 1 - time, () => rays(g, 12, 0.5 + 0.6 * time, 0.7 + 0.8 * time, colour, 0.09));
  g.save();
  if (pose.facing.x < 0) g.scale(-1, 1);
  else g.rotate((pose.facing.y * TAU) / 4);
  place(g, { x: 0, y: 0 }, mix(before.speed ? 0.8 : 0, pac.speed ? 0.8 : 0, time), () => drawSpeed(brush, colour));
  // A switching pac turns edge on, and comes back as its new type.
  if (pac.type !== before.type) g.scale(Math.max(0.1, Math.abs(1 - 2 * time)), 1);
  drawBody(brush, time < 0.5 ? before.type : pac.type, colour, pose.mouth);
  g.restore();
  drawBadge(brush, pac);
}

// Sizes a canvas for the screen, clears it, and scales it to cells.
/** @param {HTMLCanvasElement} canvas @param {Element} themed @param {number} unit @param {{width: number, height: number}} cells @returns {Brush} */
export function brushFor(canvas, themed, unit, cells) {
  const width = Math.max(1, Math.round(cells.width * unit * devicePixelRatio)),
    height = Math.ceil((width * cells.height) / cells.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const g = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  g.setTransform(width / cells.width, 0, 0, height / cells.height, 0, 0);
  g.clearRect(0, 0, cells.width, cells.height);
  const style = getComputedStyle(themed),
    read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const names = ["floor", "fog", "wall", "wall-side", "crumb", "ink", "text", "text-muted", "surface"];
  const colours = /** @type {Brush["colours"]} */ (Object.fromEntries(names.map((name) => [name, read(name)])));
  return { g, unit, colours, seats: [0, 1, 2, 3].map((seat) => read(`seat-${seat}`)) };
}

// Explains the shapes and marks.
/** @param {HTMLElement} list @param {ViewerContext["t"]} t */
export function fillKey(list, t) {
  /** @type {[string, (brush: Brush, colour: string) => void][]} */
  const entries = [
    [t("Rock"), (brush, colour) => drawBody(brush, "R", colour, 1)],
    [t("Paper"), (brush, colour) => drawBody(brush, "P", colour, 1)],
    [t("Scissors"), (brush, colour) => drawBody(brush, "S", colour, 1)],
    [t("Fast"), (brush, colour) => place(brush.g, { x: 1, y: 0 }, 1, () => drawSpeed(brush, colour))],
    [t("Cooldown"), (brush) => drawCooldown(brush, 7)],
  ];
  list.replaceChildren(
    ...entries.map(([text, draw]) => {
      const item = document.createElement("li"),
        icon = document.createElement("canvas");
      const brush = brushFor(icon, list, 18 / 1.6, { width: 1.6, height: 1.6 });
      place(brush.g, { x: 0.8, y: 0.8 }, 1, () => draw(brush, "#8d95b8"));
      item.append(icon, text);
      return item;
    }),
  );
}

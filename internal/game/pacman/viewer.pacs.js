// The pacs, each drawn round the origin. A type has its own outline and weight, and never turns, so that it is known at a glance:
// rock is a dark lump, paper a white sheet, and scissors an open cross.
import { TAU, brushFor, circle, dot, fill, place, rays, stroke, trace, write } from "./viewer.brush.js";
import { mix } from "./viewer.motion.js";

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Brush} Brush */
/** @typedef {{facing: Point, mouth: number}} Face Where it looks on the screen, and how wide its mouth is open, from 0 to 1. */

const fullCooldown = 10;
const white = "#fffdf6";
const yellow = "#ffd23f";
const origin = { x: 0, y: 0 };
/** @type {Face} */
export const restingFace = { facing: origin, mouth: 1 };

const boulder = new Path2D("M-.5 .52L-.71 .2-.6-.2-.3-.5 .12-.58 .5-.36 .71 .04 .66 .36 .44 .52Z");
const boulderLight = new Path2D("M-.6-.2L-.3-.5 .12-.58 .5-.36 .14-.35-.22-.29Z");
const boulderShade = new Path2D("M.5-.36L.71 .04 .66 .36 .44 .52H-.5L-.71 .2-.4 .36 .3 .36 .46 .06Z");
const sheet = new Path2D("M-.44-.64H.12L.44-.32V.64H-.44Z");
const sheetFold = new Path2D("M.12-.64V-.32H.44Z");
const sheetFoot = new Path2D("M-.44 .42H.44V.64H-.44Z");
const blade = new Path2D("M.04 .26V-.94C-.24-.7-.3-.3-.14 .26Z");
const bladeEdge = new Path2D("M.04-.06V-.94C-.04-.7-.07-.4-.06-.06Z");
const bolt = new Path2D("M.12-.32L-.2 .06H-.02L-.1 .34 .2-.08H.02Z");

/** @param {Brush} brush @param {number} x @param {number} y @param {number} radius @param {Face} face */
function drawEye({ g, colours }, x, y, radius, { facing }) {
  dot(g, x, y, radius, white);
  dot(g, x + 0.4 * radius * facing.x, y + 0.4 * radius * facing.y, 0.56 * radius, colours.ink);
}

/** @param {Brush} brush @param {number} y @param {Face} face */
function drawMouth({ g, colours }, y, { facing, mouth }) {
  g.beginPath();
  g.ellipse(0.08 * facing.x, y, 0.19, 0.03 + 0.14 * mouth, 0, 0, TAU / 2);
  fill(g, colours.ink);
}

/** @type {Record<Pac["type"], (brush: Brush, colour: string, face: Face) => void>} */
const bodies = {
  R(brush, colour, face) {
    const { g, colours } = brush;
    stroke(g, colours.ink, 0.13, boulder);
    fill(g, colour, boulder);
    fill(g, "#ffffff55", boulderLight);
    fill(g, "#00000055", boulderShade);
    for (const side of [-1, 1]) drawEye(brush, 0.2 * side + 0.08 * face.facing.x, -0.07, 0.13, face);
    drawMouth(brush, 0.15, face);
  },
  P(brush, colour, face) {
    const { g, colours } = brush;
    stroke(g, colours.ink, 0.25, sheet);
    fill(g, white, sheet);
    fill(g, colour, sheetFold);
    fill(g, colour, sheetFoot);
    stroke(g, colour, 0.14, sheet);
    for (const side of [-1, 1]) drawEye(brush, 0.16 * side + 0.04 * face.facing.x, -0.1, 0.13, face);
    drawMouth(brush, 0.12, face);
  },
  S(brush, colour, face) {
    const { g, colours } = brush;
    // The blades snip, but never close so far that the cross is lost.
    const spread = 0.5 + 0.22 * face.mouth;
    for (const side of [-1, 1]) {
      place(g, { x: 0, y: 0.04 }, 1, () => {
        g.scale(side, 1);
        g.rotate(-spread);
        stroke(g, colours.ink, 0.12, blade);
        fill(g, colour, blade);
        fill(g, white, bladeEdge);
        dot(g, -0.08, 0.5, 0.31, colours.ink);
        dot(g, -0.08, 0.5, 0.255, colour);
      });
    }
    const ring = { x: 0.5 * Math.sin(spread) - 0.08 * Math.cos(spread), y: 0.04 + 0.5 * Math.cos(spread) + 0.08 * Math.sin(spread) };
    for (const side of [-1, 1]) drawEye(brush, side * ring.x, ring.y, 0.13, face);
    dot(g, 0, 0.06, 0.05, colours.ink);
  },
  N(brush, colour, { facing, mouth }) {
    const { g, colours } = brush;
    const gape = 0.05 + 0.6 * mouth;
    if (facing.x < 0) g.scale(-1, 1);
    else g.rotate((facing.y * TAU) / 4);
    trace(g, [[-0.05, 0]]);
    g.arc(0, 0, 0.56, gape, -gape);
    g.closePath();
    stroke(g, colours.ink, 0.12);
    fill(g, colour);
    drawEye(brush, 0.02, -0.28, 0.14, { facing: { x: 1, y: 0 }, mouth });
  },
};

/** @param {Brush} brush @param {Pac["type"]} type @param {string} colour @param {Face} face */
export function drawBody(brush, type, colour, face) {
  place(brush.g, origin, 1, () => bodies[type](brush, colour, face));
}

/** @param {Brush} brush */
function drawBolt({ g, colours }) {
  stroke(g, colours.ink, 0.1, bolt);
  fill(g, yellow, bolt);
}

/**
 * A bar, since a ring would make every type look round.
 * @param {Brush} brush @param {number} turns
 */
function drawCooldown({ g, colours }, turns) {
  if (turns <= 0) return;
  stroke(g, colours.ink, 0.14, new Path2D("M-.36 0H.36"));
  stroke(g, "#c3c9e4", 0.07, new Path2D(`M-.36 0h${(0.72 * turns) / fullCooldown}`));
}

/**
 * A pac's id. Seats differ in the badge's form as well as in colour.
 * @param {Brush} brush @param {Pac} pac
 */
function drawBadge(brush, { seat, id }) {
  const { g, unit, colours, seats } = brush;
  const radius = Math.max(0.2, 4 / unit);
  const isHollow = seat % 2 === 1;
  place(g, { x: 0.52 + radius, y: 0.44 + radius }, 1, () => {
    g.beginPath();
    if (seat < 2) circle(g, 0, 0, radius);
    else g.rect(-radius, -radius, 2 * radius, 2 * radius);
    stroke(g, isHollow ? seats[seat] : colours.surface, 0.08);
    fill(g, isHollow ? colours.surface : seats[seat]);
    write(brush, String(id), radius * unit * 1.6, isHollow ? colours.text : colours.surface);
  });
}

/**
 * Turns a way in the maze into one on the screen.
 * @param {Brush} brush @param {Face} pose @returns {Face}
 */
const faceOf = ({ turned }, { facing, mouth }) => ({ facing: turned ? { x: facing.y, y: facing.x } : facing, mouth });

/** @param {Brush} brush @param {Actor} actor @param {Face} pose @param {number} time */
export function drawPac(brush, { pac, before }, pose, time) {
  const { g } = brush;
  const colour = brush.seats[pac.seat];
  const face = faceOf(brush, pose);
  const [cooldown, cooldownBefore] = [pac.cooldown ?? 0, before.cooldown ?? 0];
  const haste = mix(before.speed ? 1 : 0, pac.speed ? 1 : 0, time);
  if (cooldown > cooldownBefore) {
    place(g, origin, 1 - time, () => rays(g, 12, 0.6 + 0.7 * time, 0.8 + time, pac.speed ? brush.colours.crumb : colour, 0.1));
  }
  place(g, origin, 1, () => {
    // A fast pac leans into its run. A switching one turns edge on, and comes back as its new type.
    g.transform(1, 0, -0.16 * haste * face.facing.x, 1, 0, 0);
    if (pac.type !== before.type) g.scale(Math.max(0.1, Math.abs(1 - 2 * time)), 1);
    drawBody(brush, time < 0.5 ? before.type : pac.type, colour, face);
  });
  place(g, { x: -0.74, y: -0.42 }, haste, () => drawBolt(brush));
  place(g, { x: 0, y: 0.88 }, 1, () => drawCooldown(brush, mix(cooldownBefore, cooldown, time)));
  drawBadge(brush, pac);
}

/**
 * Explains the shapes and marks.
 * @param {Pick<Brush, "colours" | "seats">} palette @param {ViewerContext["t"]} t
 */
export function keyItems(palette, t) {
  const grey = "#939bc0";
  const size = 1.6;
  /** @type {[string, number, (brush: Brush) => void][]} */
  const entries = [
    [t("Rock"), 1, (brush) => drawBody(brush, "R", grey, restingFace)],
    [t("Paper"), 1, (brush) => drawBody(brush, "P", grey, restingFace)],
    [t("Scissors"), 0.95, (brush) => drawBody(brush, "S", grey, restingFace)],
    [t("Fast"), 1.9, drawBolt],
    [t("Cooldown"), 1.8, (brush) => drawCooldown(brush, 6)],
  ];
  return entries.map(([text, scale, draw]) => {
    const item = document.createElement("li");
    const icon = document.createElement("canvas");
    const brush = brushFor(icon, palette, { columns: size, rows: size, cell: { x: 36, y: 36 }, turned: false });
    brush.g.transform(scale, 0, 0, scale, size / 2, size / 2);
    draw(brush);
    item.append(icon, text);
    return item;
  });
}

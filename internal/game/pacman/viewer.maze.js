// The maze: how it lies in its room, its walls, the light in it and its pellets.
import { TAU, dot, fill, place, rays, stand, stroke } from "./viewer.brush.js";
import { clamp } from "./viewer.motion.js";

/** @typedef {import("./types").Brush} Brush */
/** @typedef {import("./types").Turn} Turn */
/** @typedef {import("./viewer.motion.js").Maze} Maze */

/** How much longer one way than the other a cell may be, to fill a screen. */
const mostStretch = 1.5;
const wallWidth = 0.4;

/**
 * Fits the maze to a width, and to a height if there is one. On an upright screen it lies on its side.
 * @param {Maze} maze @param {number} width @param {number} [height]
 * @returns {import("./types").Layout}
 */
export function layOut({ width: columns, height: rows }, width, height = (width * rows) / columns) {
  const turned = height > 1.2 * width;
  const [x, y] = turned ? [height / columns, width / rows] : [width / columns, height / rows];
  return { columns, rows, turned, cell: { x: Math.min(x, mostStretch * y), y: Math.min(y, mostStretch * x) } };
}

/**
 * Draws the walls as rounded slabs, thinner than a cell to leave the pacs room.
 * @param {Brush} brush @param {Maze} maze
 */
export function drawWalls({ g, colours, unit }, maze) {
  const skeleton = new Path2D();
  const isSolid = (/** @type {number} */ x, /** @type {number} */ y) =>
    maze.isWall(clamp(x, 0, maze.width - 1), clamp(y, 0, maze.height - 1));
  for (let y = -1; y < maze.height; y++) {
    for (let x = -1; x < maze.width; x++) {
      if (!isSolid(x, y)) continue;
      const [right, below] = [isSolid(x + 1, y), isSolid(x, y + 1)];
      if (right && below && isSolid(x + 1, y + 1)) skeleton.rect(x, y, 1, 1);
      skeleton.rect(x, y, right ? 1 : 0.01, 0.01);
      skeleton.rect(x, y, 0.01, below ? 1 : 0.01);
    }
  }
  const edge = Math.max(0.1, 2 / unit);
  place(g, { x: 0.5, y: 0.5 }, 0.16, () => stroke(g, colours["wall-edge"], wallWidth + 2.6 * edge, skeleton));
  place(g, { x: 0.5, y: 0.5 }, 1, () => {
    stroke(g, colours["wall-edge"], wallWidth + edge, skeleton);
    stroke(g, colours.wall, wallWidth, skeleton);
    fill(g, colours.wall, skeleton);
  });
}

/**
 * Lights what a seat sees, fading from one turn's sight to the next.
 * @param {Brush} brush @param {Maze} maze @param {Set<number>[]} sights @param {number} time
 */
export function drawLight({ g, colours }, maze, [before, after], time) {
  const lasting = [...before].filter((cell) => after.has(cell));
  for (const { cells, opacity } of [
    { cells: before, opacity: 1 - time },
    { cells: after, opacity: time },
    { cells: lasting, opacity: 1 },
  ]) {
    place(g, { x: -0.8, y: -0.8 }, opacity, () => {
      g.beginPath();
      for (const cell of cells) g.rect(maze.centre(cell).x, maze.centre(cell).y, 1.6, 1.6);
      fill(g, colours.floor);
    });
  }
}

/** @param {Turn} turn @param {number} time */
export const pelletsLeft = (turn, time) => [...turn.pellets.values()].filter(({ eatenAt }) => time < eatenAt).length;

/**
 * How much the pellets that are left stand out, from 0 to 1. It rises once a fifth of them remain.
 * @param {number} left @param {number} atFirst
 */
export const scarcityOf = (left, atFirst) => clamp((0.2 - left / atFirst) / 0.08);

/**
 * @param {Brush} brush @param {Maze} maze @param {Turn} turn @param {number} time
 * @param {(cell: number) => number} light @param {number} scarcity
 */
export function drawPellets(brush, maze, turn, time, light, scarcity) {
  const { g, unit, colours } = brush;
  const beat = Math.sin(Math.PI * time) ** 2;
  const radius = Math.max(0.11, 1.5 / unit) + scarcity * (0.07 + 0.03 * beat);
  for (const [cell, { big, eatenAt }] of turn.pellets) {
    if (time >= eatenAt) continue;
    stand(brush, maze.centre(cell), big ? 1 : light(cell), () => {
      dot(g, 0, 0, big ? 0.3 : radius, colours.crumb);
      if (big) rays(g, 8, 0.42, 0.54 + 0.06 * Math.sin(TAU * time), colours.crumb, 0.08);
      if (!big && scarcity === 0) return;
      g.globalAlpha *= big ? 0.16 : 0.24 * scarcity;
      dot(g, 0, 0, (big ? 0.62 : 0.34) + 0.1 * beat, colours.crumb);
    });
  }
}

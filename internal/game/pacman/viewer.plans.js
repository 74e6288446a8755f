// What a pac's bot tells of its mind: where it is heading, and its message.
import { circle, fontOf, place, stand, stroke, trace, write } from "./viewer.brush.js";
import { clamp, mix, ways } from "./viewer.motion.js";

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Brush} Brush */
/** @typedef {import("./viewer.motion.js").Maze} Maze */

/** In cells. */
const mostMessageWidth = 8;

/** @param {Brush} brush @param {Maze} maze @param {Pac} pac @param {number} walked */
export function drawRoute({ g, seats }, maze, pac, walked) {
  const route = [maze.centre(pac.track[0])];
  for (const letter of pac.route ?? "") {
    const { x, y } = route[route.length - 1];
    route.push({ x: x + ways[letter].x, y: y + ways[letter].y });
  }
  const points = route.slice(Math.floor(walked)).map(({ x, y }) => [x, y]);
  if (points.length < 2) return;
  points[0] = points[0].map((value, axis) => mix(value, points[1][axis], walked % 1));
  const target = route[route.length - 1];
  const lane = pac.seat % 2 ? 0.07 : -0.07;
  const passesTunnel = points.some(([x]) => x < 0 || x > maze.width);
  for (const lap of passesTunnel ? [-maze.width, 0, maze.width] : [0]) {
    place(g, { x: lap + lane, y: lane }, 0.35, () => {
      trace(g, points);
      stroke(g, seats[pac.seat], 0.08);
      circle(g, target.x - lane, target.y - lane, 0.28);
      stroke(g, seats[pac.seat], 0.08);
    });
  }
}

/** @param {Brush} brush @param {Maze} maze @param {Pac} pac @param {Point} at */
export function drawMessage(brush, maze, { message, seat }, at) {
  if (!message) return;
  const { g, unit, colours, turned } = brush;
  const size = clamp(unit * 0.4, 9, 24);
  g.font = fontOf(size);
  const measure = (/** @type {string} */ text) => g.measureText(text).width / unit;
  const letters = [...message];
  let text = message;
  while (measure(text) > mostMessageWidth && letters.length > 0) {
    letters.pop();
    text = `${letters.join("")}…`;
  }
  const half = measure(text) / 2;
  const height = (size + 4) / unit;
  const [lift, edge] = [0.85 + height / 2, half + height / 2];
  // The bubble stays inside the maze: beside the screen's edges, and under a pac that is at its top.
  const [across, down, width] = turned ? [at.y, at.x, maze.height] : [at.x, at.y, maze.width];
  const [x, y] = [clamp(across, edge, width - edge), down - lift < height / 2 ? down + lift : down - lift];
  stand(brush, turned ? { x: y, y: x } : { x, y }, 0.92, () => {
    const bubble = new Path2D(`M${-half} 0H${half}`);
    stroke(g, brush.seats[seat], height + 2 / unit, bubble);
    stroke(g, colours.surface, height, bubble);
    write(brush, text, size, colours.text);
  });
}

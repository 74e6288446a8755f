// What a turn leaves in the air: the streak of a fast pac, meals, collisions and kills.
// Each is a function of time alone, so that scrubbing and stepping back show the same.
import { TAU, circle, dot, fill, place, rays, stand, stroke, trace, write } from "./viewer.brush.js";
import { clamp, lastCell, poseOf } from "./viewer.motion.js";
import { drawBody, restingFace } from "./viewer.pacs.js";

/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Turn} Turn */
/** @typedef {import("./types").Brush} Brush */
/** @typedef {import("./viewer.motion.js").Maze} Maze */

// In turns.
const streakLength = 1.8;
const killLength = 2.4;
const shakeLength = 0.9;
const mealLength = 2;

const streakSegments = 9;
const shardCount = 14;

/**
 * Where a pac was at a time that may lie in an earlier turn.
 * @param {Maze} maze @param {Actor} actor @param {number} time
 * @returns {ReturnType<typeof poseOf>}
 */
const pastPose = (maze, actor, time) => (time < 0 && actor.earlier ? pastPose(maze, actor.earlier, time + 1) : poseOf(maze, actor, time));

/**
 * A comet's tail.
 * @param {Brush} brush @param {Maze} maze @param {Actor} actor @param {number} time
 */
export function drawStreak(brush, maze, actor, time) {
  const { g } = brush;
  const { pac, before } = actor;
  if (!before.speed) return;
  const colour = brush.seats[pac.seat];
  const strength = pac.speed ? 1 : 1 - time;
  const poses = Array.from({ length: streakSegments + 1 }, (_, i) => pastPose(maze, actor, time - (streakLength * i) / streakSegments));
  // A jump is a tunnel, where the tail ends.
  const jump = poses.findIndex((pose, i) => i > 0 && Math.abs(pose.x - poses[i - 1].x) > 1);
  const spine = jump < 0 ? poses : poses.slice(0, jump);
  const [{ x, y }] = spine;
  const glow = g.createRadialGradient(x, y, 0.4, x, y, 2 * streakLength);
  glow.addColorStop(0, colour);
  // Fading to "transparent" would pass through black.
  glow.addColorStop(0.85, colour.replace(")", ", 0)"));
  place(g, { x: 0, y: 0 }, 0.7 * strength, () => {
    trace(g, taper(spine, 0.55));
    g.fillStyle = glow;
    g.fill();
  });
}

/**
 * The outline of a band that narrows to a point along a line.
 * @param {Point[]} spine @param {number} radius Half its width at the start.
 */
function taper(spine, radius) {
  const sides = spine.map(({ x, y }, i) => {
    const [ahead, behind] = [spine[Math.max(0, i - 1)], spine[Math.min(spine.length - 1, i + 1)]];
    const reach = (radius * (1 - i / streakSegments)) / (Math.hypot(ahead.x - behind.x, ahead.y - behind.y) || 1);
    return [1, -1].map((side) => [x + side * reach * (ahead.y - behind.y), y - side * reach * (ahead.x - behind.x)]);
  });
  return [...sides.map(([left]) => left), ...sides.map(([, right]) => right).reverse()];
}

/**
 * The points of a super pellet rise from it, and so do those of the last few ordinary ones.
 * @param {Brush} brush @param {Maze} maze @param {Turn} turn @param {number} time Since the turn began. @param {boolean} areScarce
 */
export function drawMeals(brush, maze, turn, time, areScarce) {
  if (time > mealLength + 1) return;
  const { g, colours } = brush;
  for (const [cell, { big, eatenAt }] of turn.pellets) {
    const size = big ? 1 : 0.55;
    const age = (time - eatenAt) / (mealLength * size);
    if (age < 0 || age > 1 || !(big || areScarce)) continue;
    stand(brush, maze.centre(cell), 1 - age ** 3, () => {
      circle(g, 0, 0, size * (0.5 + 1.1 * Math.sqrt(age)));
      stroke(g, colours.crumb, 0.18 * size * (1 - age) + 0.001);
      g.translate(0, -1 - 0.7 * age);
      write(brush, big ? "+10" : "+1", Math.max(9, brush.unit * 0.9 * size), "#ffd23f", colours.ink);
    });
  }
}

/** @param {Brush} brush @param {Maze} maze @param {Actor} actor @param {number} time Since the turn began. */
export function drawGrave(brush, maze, { pac, diesAt }, time) {
  const opacity = 0.6 * clamp((time - diesAt) / killLength);
  stand(brush, maze.centre(lastCell(pac)), opacity, () => rays(brush.g, 4, 0, 0.3, brush.seats[pac.seat], 0.13));
}

/**
 * The flash and the shock wave of a kill, which go under the pacs so that the winner is seen in the middle of them.
 * @param {Brush} brush @param {Maze} maze @param {Actor} victim @param {number} time Since the turn began.
 */
export function drawBlast(brush, maze, { pac, diesAt }, time) {
  const { g, colours } = brush;
  const age = (time - diesAt) / killLength;
  if (age > 1) return;
  const spread = 1 - (1 - age) ** 4;
  const star = (/** @type {number} */ radius) =>
    Array.from({ length: 20 }, (_, i) => {
      const reach = radius * (i % 2 ? 0.55 : i % 4 ? 0.85 : 1);
      return [reach * Math.cos((TAU * i) / 20), reach * Math.sin((TAU * i) / 20)];
    });
  stand(brush, maze.centre(lastCell(pac)), 1 - age, () => {
    circle(g, 0, 0, 0.6 + 3.4 * spread);
    stroke(g, brush.seats[pac.seat], 0.4 * (1 - spread) + 0.06);
  });
  stand(brush, maze.centre(lastCell(pac)), 2 - 3.4 * age, () => {
    trace(g, star(1.2 + 1.3 * spread));
    g.closePath();
    stroke(g, colours.ink, 0.12);
    fill(g, "#ffd23f");
    trace(g, star(0.8 + 0.8 * spread));
    fill(g, "#fffdf6");
  });
}

/**
 * The victim flies apart, in two halves and in shards.
 * @param {Brush} brush @param {Maze} maze @param {Actor} victim @param {number} time Since the turn began.
 */
export function drawWreck(brush, maze, { pac, diesAt }, time) {
  const { g } = brush;
  const age = (time - diesAt) / killLength;
  if (age > 1) return;
  const spread = 1 - (1 - age) ** 3;
  const colour = brush.seats[pac.seat];
  stand(brush, maze.centre(lastCell(pac)), 1 - age ** 3, () => {
    for (let i = 0; i < shardCount; i++) {
      const [angle, reach] = [(TAU * i) / shardCount, 0.6 + spread * (1.8 + ((i * 7) % 5) * 0.4)];
      dot(g, reach * Math.cos(angle), reach * Math.sin(angle), 0.15 * (1 - age) + 0.02, colour);
    }
    for (const side of [-1, 1]) {
      place(g, { x: side * (0.2 + 1.7 * spread), y: 2.4 * age * age - 1.4 * spread }, 1, () => {
        g.rotate(side * 1.8 * age);
        g.beginPath();
        g.rect(0, -1, side, 2);
        g.clip();
        drawBody(brush, pac.type, colour, restingFace);
      });
    }
  });
}

/**
 * How far the whole maze is jolted by some kills, in cells.
 * @param {number[]} ages Turns since each.
 */
export function shakeOf(ages) {
  const age = Math.min(...ages);
  if (age >= shakeLength) return { x: 0, y: 0 };
  const force = 0.16 * (1 - age / shakeLength);
  return { x: force * Math.sin(31 * age), y: force * Math.cos(23 * age) };
}

/** @param {Brush} brush @param {Actor} actor @param {number} time */
export function drawBumps(brush, actor, time) {
  const { g, colours } = brush;
  for (const { from, way, begin, end } of actor.legs.filter((leg) => leg.blocked)) {
    const size = clamp((4 * (time - begin)) / (end - begin) - 1);
    stand(brush, { x: from.x + way.x * 0.7, y: from.y + way.y * 0.7 }, size, () => {
      rays(g, 6, 0, 0.3 * size, colours.ink, 0.17);
      rays(g, 6, 0, 0.3 * size, "#ffd23f", 0.09);
    });
  }
}

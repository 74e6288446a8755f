// Works out where everything is at each moment of a turn. It draws nothing.

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Turn} Turn */

/** The part of a leg after which a pac touches what is on the next cell. */
const contact = 0.6;
/** @type {Record<string, Point>} */
export const ways = { l: { x: -1, y: 0 }, r: { x: 1, y: 0 }, u: { x: 0, y: -1 }, d: { x: 0, y: 1 } };

export const clamp = (/** @type {number} */ value, low = 0, high = 1) => Math.max(low, Math.min(high, value));
/** @type {(a: number, b: number, part: number) => number} */
export const mix = (a, b, part) => a + (b - a) * part;
export const lastCell = (/** @type {Pac} */ pac) => pac.track[pac.track.length - 1];

export class Maze {
  /** @param {string[]} rows */
  constructor(rows) {
    this.rows = rows;
    this.width = rows[0].length;
    this.height = rows.length;
  }

  isWall(/** @type {number} */ x, /** @type {number} */ y) {
    return this.rows[y]?.[x] === "#";
  }

  centre(/** @type {number} */ cell) {
    return { x: (cell % this.width) + 0.5, y: Math.floor(cell / this.width) + 0.5 };
  }

  // The direction to an adjacent cell, through a tunnel if need be.
  /** @param {number} from @param {number} to */
  way(from, to) {
    const a = this.centre(from),
      b = this.centre(to),
      dx = b.x - a.x;
    return { x: Math.abs(dx) > 1 ? -Math.sign(dx) : dx, y: b.y - a.y };
  }

  /** @param {Turn} turn @param {number} seat */
  sight(turn, seat) {
    const cells = /** @type {Set<number>} */ (new Set());
    for (const { pac } of turn.actors.filter(({ pac }) => pac.seat === seat && !pac.dies)) {
      for (const way of Object.values(ways)) {
        let x = lastCell(pac) % this.width,
          y = Math.floor(lastCell(pac) / this.width);
        for (let n = 0; n < this.width && !this.isWall(x, y); n++, x = (x + way.x + this.width) % this.width, y += way.y) {
          cells.add(y * this.width + x);
        }
      }
    }
    return cells;
  }
}

// Works out when everything in a frame happens.
/** @param {Maze} maze @param {import("./types").Position} now @param {Turn} [previous] @returns {Turn} */
export function choreograph(maze, now, previous) {
  const steps = Math.max(1, ...now.pacs.map((pac) => pac.track.length - 1));
  const earlyFights = now.pacs.filter((pac) => pac.dies && pac.track.length <= steps).map(lastCell);
  const actors = now.pacs.map((pac) => {
    const earlier = previous?.actors.find((other) => other.pac.seat === pac.seat && other.pac.id === pac.id);
    /** @type {Actor["legs"]} */
    const legs = pac.track.slice(1).flatMap((to, i) => {
      const from = pac.track[i],
        aim = pac.bumps?.[i] || to;
      return aim === from
        ? []
        : [{ begin: i / steps, end: (i + 1) / steps, from: maze.centre(from), to, way: maze.way(from, aim), blocked: aim !== to }];
    });
    // A slow pac spreads its one step over the turn, unless it must be on time for a fight.
    if (legs.length === 1 && !pac.dies && !earlyFights.includes(legs[0].to)) legs[0].end = 1;
    const inwards = maze.centre(pac.track[0]).x < maze.width / 2 ? ways.r : ways.l;
    const facing = earlier ? (earlier.legs[earlier.legs.length - 1]?.way ?? earlier.facing) : inwards;
    const diesAt = pac.dies ? (pac.track.length - 2 + contact) / steps : Infinity;
    return { pac, before: earlier?.pac ?? pac, earlier, legs, facing, diesAt };
  });

  const pellets = /** @type {Turn["pellets"]} */ (new Map()),
    bits = atob(now.pellets);
  for (let cell = 0; cell < bits.length * 8; cell++) {
    const big = now.supers?.includes(cell) ?? false;
    if (big || (bits.charCodeAt(cell >> 3) >> (cell & 7)) & 1) pellets.set(cell, { big, eatenAt: Infinity });
  }
  for (const leg of actors.flatMap((actor) => actor.legs)) {
    const pellet = previous?.pellets.get(leg.to);
    if (pellet?.eatenAt === Infinity && !pellets.has(leg.to))
      pellets.set(leg.to, { big: pellet.big, eatenAt: mix(leg.begin, leg.end, contact) });
  }
  return { actors, pellets };
}

// Where a pac is at a moment of its turn, and how many cells it has walked.
/** @param {Maze} maze @param {Actor} actor @param {number} time */
export function poseOf(maze, actor, time) {
  let pose = { ...maze.centre(actor.pac.track[0]), facing: actor.facing, walked: 0, mouth: 1 };
  for (const leg of actor.legs.filter((leg) => leg.begin < time)) {
    const part = clamp((time - leg.begin) / (leg.end - leg.begin));
    const reach = leg.blocked ? 0.3 * Math.sin(Math.PI * part) : part;
    pose = {
      x: leg.from.x + leg.way.x * reach,
      y: leg.from.y + leg.way.y * reach,
      facing: leg.way,
      walked: pose.walked + (leg.blocked ? 0 : part),
      mouth: Math.abs(Math.cos(Math.PI * part)),
    };
  }
  return pose;
}

// Works out where things lie on the map: the river, the blocks between the streets, and the way that each link takes.
// It draws nothing. A point is [x, y], and a line is a list of points.
import { black, bus, taxi, underground } from "./viewer.pieces.js";

/** @typedef {number[]} Point */

/** A bus takes the streets if they lead there in so many stretches, and are at most so much longer than a straight line. */
const mostBusStretches = 5;
const mostBusDetour = 1.9;
const curveSteps = 8;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
/** @param {Point} a @param {Point} b */
export const bearing = (a, b) => Math.atan2(b[1] - a[1], b[0] - a[0]);
/** @param {Point} a @param {Point} b @param {number} part */
const between = (a, b, part) => a.map((value, axis) => value + (b[axis] - value) * part);
/** @param {Point[]} line */
const lengthOf = (line) => line.slice(1).reduce((sum, point, i) => sum + distance(line[i], point), 0);
/** @param {Point[]} line */
export const pathOf = (line) => `M${line.map((point) => point.map((value) => value.toFixed(1))).join("L")}`;

/**
 * The point that lies a part of the way along a line.
 * @param {Point[]} line @param {number} part
 */
export function along(line, part) {
  let left = part * lengthOf(line);
  for (const [i, point] of line.slice(1).entries()) {
    const stretch = distance(line[i], point);
    if (left < stretch) return between(line[i], point, left / stretch);
    left -= stretch;
  }
  return line[line.length - 1];
}

/**
 * A Catmull-Rom curve through some points.
 * @param {Point[]} points
 */
function curveThrough(points) {
  const at = (/** @type {number} */ i) => points[Math.max(0, Math.min(points.length - 1, i))];
  return Array.from({ length: (points.length - 1) * curveSteps + 1 }, (_, step) => {
    const [i, u] = [Math.floor(step / curveSteps), (step % curveSteps) / curveSteps];
    return [0, 1].map((axis) => {
      const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => at(i + offset)[axis]);
      return b + (u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)))) / 2;
    });
  });
}

/** @param {Point} point @param {Point[]} polygon */
export function isInside([x, y], polygon) {
  const crossings = polygon.filter((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    return a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1]);
  });
  return crossings.length % 2 === 1;
}

export class Geometry {
  /** @type {number[][]} The stations that a street leads to, by station, clockwise. */
  #streets;
  /** @type {Map<string, Point[]>} By a link's kind and stations. */
  #ways = new Map();
  #stretch;

  /** @param {YardScene} scene @param {number} aspect The map is stretched to this ratio of width to height. */
  constructor(scene, aspect) {
    const wider = aspect / (scene.width / scene.height);
    this.#stretch = wider > 1 ? [wider, 1] : [1, 1 / wider];
    this.width = scene.width * this.#stretch[0];
    this.height = scene.height * this.#stretch[1];
    this.places = scene.places.map((place) => this.stretch(place));
    this.river = curveThrough(scene.river.map((point) => this.stretch(point)));
    /** The best kind of link that stops at each station, leaving out the ferry. */
    this.stops = scene.places.map(() => taxi);
    this.#streets = scene.places.map(() => []);
    for (const [kind, a, b] of scene.links) {
      if (kind < black) for (const station of [a, b]) this.stops[station] = Math.max(this.stops[station], kind);
      if (kind !== taxi) continue;
      this.#streets[a].push(b);
      this.#streets[b].push(a);
    }
    this.#streets.forEach((ends, from) => ends.sort((a, b) => this.#bearing(from, a) - this.#bearing(from, b)));
    /** @type {Set<number>} */
    const passed = new Set();
    for (const [kind, a, b] of scene.links) this.#ways.set(`${kind} ${a} ${b}`, this.#lay(kind, a, b, passed));
  }

  /** @param {Point} point In the scene's coordinates. */
  stretch(point) {
    return point.map((value, axis) => value * this.#stretch[axis]);
  }

  /**
   * The way between two stations, by a kind of link if they have it, or else by any.
   * @param {number} from @param {number} to @param {number} kind
   */
  way(from, to, kind) {
    const ends = `${Math.min(from, to)} ${Math.max(from, to)}`;
    const way = [kind, taxi, bus, underground, black].map((each) => this.#ways.get(`${each} ${ends}`)).find(Boolean);
    if (!way) return [this.places[from], this.places[to]];
    return from < to ? way : [...way].reverse();
  }

  /** The blocks that the streets enclose. Each is found by always taking the next street round. */
  blocks() {
    const walked = new Set();
    const outlines = this.#streets.flatMap((ends, start) =>
      ends.map((first) => {
        const corners = [];
        let [from, to] = [start, first];
        while (!walked.has(`${from} ${to}`)) {
          walked.add(`${from} ${to}`);
          corners.push(this.places[from]);
          const onward = this.#streets[to];
          [from, to] = [to, onward[(onward.indexOf(from) + 1) % onward.length]];
        }
        return corners;
      }),
    );
    // The longest outline is that of the whole city.
    return outlines
      .filter((corners) => corners.length > 2)
      .sort((a, b) => b.length - a.length)
      .slice(1);
  }

  /** @param {number} from @param {number} to */
  #bearing(from, to) {
    return bearing(this.places[from], this.places[to]);
  }

  /**
   * @param {number} kind @param {number} from @param {number} to
   * @param {Set<number>} passed The stations that a bus already drives past. It gains this link's.
   */
  #lay(kind, from, to, passed) {
    const [a, b] = [this.places[from], this.places[to]];
    if (kind === taxi) return [a, b];
    if (kind === underground) {
      const [x, y] = between(a, b, 0.5);
      return curveThrough([a, [x + (b[1] - a[1]) / 18, y - (b[0] - a[0]) / 18], b]);
    }
    if (kind === black) {
      const [start, end] = [a, b].map((pier) => {
        const distances = this.river.map((point) => distance(point, pier));
        return distances.indexOf(Math.min(...distances));
      });
      const reach = this.river.slice(Math.min(start, end), Math.max(start, end) + 1);
      return [a, ...(start < end ? reach : reach.reverse()), b];
    }
    const lineOf = (/** @type {number[]} */ stations) => stations.map((station) => this.places[station]);
    // Where two routes meet away from a stop, it is hard to see which goes where.
    const costOf = (/** @type {number[]} */ stations) =>
      lengthOf(lineOf(stations)) + 90 * stations.filter((each) => passed.has(each)).length;
    const [route = [from, to]] = this.#drives([from], to)
      .filter((stations) => lengthOf(lineOf(stations)) < mostBusDetour * distance(a, b))
      .sort((one, other) => costOf(one) - costOf(other));
    for (const station of route.slice(1, -1)) passed.add(station);
    return lineOf(route);
  }

  /**
   * The ways along the streets that go on from a beginning to a stop, past no other stop.
   * @param {number[]} begun @param {number} to @returns {number[][]}
   */
  #drives(begun, to) {
    return this.#streets[begun[begun.length - 1]].flatMap((next) => {
      if (next === to) return [[...begun, to]];
      const mayPass = this.stops[next] === taxi && begun.length < mostBusStretches && !begun.includes(next);
      return mayPass ? this.#drives([...begun, next], to) : [];
    });
  }
}

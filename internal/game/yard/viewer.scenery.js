// The London that lies under the lines: houses, parks, the Thames, landmarks and the names of districts.
// It is drawn faintly, since none of it matters to the game.
import { svg } from "./viewer.dom.js";
import { bearing, distance, isInside, pathOf } from "./viewer.geometry.js";

/** @typedef {import("./viewer.geometry.js").Geometry} Geometry */
/** @typedef {import("./viewer.geometry.js").Point} Point */

/** A block's houses line up with its longest street, to the nearest of so many angles. */
const houseAngles = 6;
const houses = "M2 2h19v12H2zM24 2h11v12H24zM38 2h14v26H38zM2 17h10v11H2zM15 17h20v11H15zM2 33h24v11H2zM29 33h9v11h-9zM41 33h11v11H41z";
const treeSpacing = 27;

/** Each stands on the ground at its origin, and is about 70 high. */
const landmarks = [
  // Big Ben
  {
    at: [902, 1040],
    shape: "M-34 0V-20l3-7 3 7h7l3-7 3 7h7V-42h-2V-60h3L4-82 15-60h3v18h-2V0z",
    detail: "M10-51a6 6 0 1 0-12 0 6 6 0 1 0 12 0M4-55v4h3M1-36V-6M8-36V-6M-27-14v9M-21-14v9M-15-14v9",
  },
  // London Eye
  {
    at: [1092, 1040],
    shape: "M-14 0L0-38 14 0H9L0-26-9 0z",
    detail: "M29-38a29 29 0 1 0-58 0 29 29 0 1 0 58 0M-29-38h58M0-67v58M-20.5-58.5l41 41M20.5-58.5l-41 41",
  },
  // St Paul's
  {
    at: [1212, 604],
    shape: "M-32 0V-18h14V-29h2C-16-42-9-48-3-50v-8h2v-9h2v9h2v8C9-48 16-42 16-29h2v11h14V0z",
    detail: "M-16-29h32M-11-26v8M-4-26v8M4-26v8M11-26v8M-18-16h36M-12-12V0M-4-12V0M4-12V0M12-12V0",
  },
  // Tower Bridge
  {
    at: [1494, 708],
    shape: "M-24 0V-40l7-14 7 14v3h20v-3l7-14 7 14V0H10V-9H-10V0zM-10-14h20V-31H-10z",
    detail: "M-24-36Q-30-16-40-11H40Q30-16 24-36M-17-34v7M17-34v7",
  },
  // The Shard
  { at: [1372, 796], shape: "M-15 0L-3-74-1-62 3-78 15 0z", detail: "M0-60L-3 0" },
  // Buckingham Palace
  {
    at: [690, 848],
    shape: "M-36 0V-24h24L0-33l12 9h24V0zM0-33V-50h13v8H1z",
    detail: "M-29-18v5M-20-18v5M20-18v5M29-18v5M-29-9v5M-20-9v5M20-9v5M29-9v5M-8-21V0M0-21V0M8-21V0",
  },
  // British Museum
  {
    at: [884, 520],
    shape: "M-30 0V-5h4V-25h-4L0-41l30 16h-4V-5h4V0z",
    detail: "M-26-25h52M-26-5h52M-17-22V-8M-6-22V-8M6-22V-8M17-22V-8",
  },
];

/** @param {ViewerContext["t"]} t @returns {[string, number, number][]} */
const districts = (t) => [
  [t("Hyde Park"), 300, 668],
  [t("Regent's Park"), 478, 218],
  [t("Camden"), 590, 36],
  [t("Islington"), 1142, 88],
  [t("Soho"), 976, 522],
  [t("Kensington"), 130, 642],
  [t("Chelsea"), 368, 922],
  [t("Greenwich"), 1497, 872],
  [t("Lambeth"), 1160, 1112],
];

/** @param {Point[]} corners */
function angleOf(corners) {
  const sides = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
  const [[a, b]] = sides.sort((one, other) => distance(other[0], other[1]) - distance(one[0], one[1]));
  return Math.round((bearing(a, b) / Math.PI + 1) * 2 * houseAngles) % houseAngles;
}

/** @param {Geometry} geometry */
function drawHouses(geometry) {
  const outlines = Array.from({ length: houseAngles }, () => "");
  for (const corners of geometry.blocks()) outlines[angleOf(corners)] += `${pathOf(corners)}Z`;
  const patterns = outlines.map((_, angle) =>
    svg(
      "pattern",
      {
        id: `yard-houses-${angle}`,
        width: 55,
        height: 47,
        patternUnits: "userSpaceOnUse",
        patternTransform: `rotate(${(90 * angle) / houseAngles})`,
      },
      svg("rect", { class: "yard-ground", width: 55, height: 47 }),
      svg("path", { class: "yard-houses", d: houses }),
    ),
  );
  return [
    svg("defs", {}, ...patterns),
    svg("rect", { width: geometry.width, height: geometry.height, fill: "url(#yard-houses-1)", opacity: 0.6 }),
    ...outlines.map((d, angle) => svg("path", { d, fill: `url(#yard-houses-${angle})` })),
  ];
}

/** @param {Point[]} corners */
function drawPark(corners) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  let trees = "";
  for (let y = Math.min(...ys); y < Math.max(...ys); y += treeSpacing) {
    for (let x = Math.min(...xs); x < Math.max(...xs); x += treeSpacing) {
      // A sine of the place scatters the trees in the same way every time.
      const chance = Math.sin(x * 12.9 + y * 78.2);
      const [tree, radius] = [[x + 9 * chance, y + 9 * Math.sin(x * y)], 7 + 2 * chance];
      if (chance > -0.5 && isInside(tree, corners)) trees += `${pathOf([tree])}a${radius} ${radius} 0 1 0 .1 0Z`;
    }
  }
  return [svg("path", { class: "yard-park", d: `${pathOf(corners)}Z` }), svg("path", { class: "yard-trees", d: trees })];
}

/**
 * What lies under the streets.
 * @param {YardScene} scene @param {Geometry} geometry
 */
export function drawGround(scene, geometry) {
  const serpentine = [
    geometry.stretch([352, 712]),
    geometry.stretch([385, 700]),
    geometry.stretch([420, 716]),
    geometry.stretch([455, 714]),
  ];
  return [
    ...drawHouses(geometry),
    ...scene.parks.flatMap((stations) => drawPark(stations.map((station) => geometry.places[station]))),
    svg("path", { class: "yard-lake", d: pathOf(serpentine) }),
    svg("path", { class: "yard-bank", d: pathOf(geometry.river) }),
    svg("path", { class: "yard-river", d: pathOf(geometry.river) }),
  ];
}

/**
 * What stands between the streets.
 * @param {Geometry} geometry @param {ViewerContext["t"]} t
 */
export function drawSights(geometry, t) {
  const placed = (/** @type {Point} */ at) => `translate(${geometry.stretch(at)})`;
  return [
    ...landmarks.map(({ at, shape, detail }) =>
      svg("g", { class: "yard-landmark", transform: placed(at) }, svg("path", { d: shape }), svg("path", { d: detail })),
    ),
    ...districts(t).map(([name, ...at]) => svg("text", { class: "yard-district", transform: placed(at) }, name)),
  ];
}

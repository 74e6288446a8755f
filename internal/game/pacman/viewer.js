// Draws a Pac-Man replay. Lengths are in cells and times in turns; frame n is played from time n-1 to n.

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Turn} Turn */
/** @typedef {import("./types").Brush} Brush */

const TAU = 2 * Math.PI;
const fullCooldown = 10;
/** The part of a leg after which a pac touches what is on the next cell. */
const contact = 0.6;
/** @type {Record<string, Point>} */
const ways = { l: { x: -1, y: 0 }, r: { x: 1, y: 0 }, u: { x: 0, y: -1 }, d: { x: 0, y: 1 } };

const clamp = (/** @type {number} */ value, low = 0, high = 1) => Math.max(low, Math.min(high, value));
/** @type {(a: number, b: number, part: number) => number} */
const mix = (a, b, part) => a + (b - a) * part;
const lastCell = (/** @type {Pac} */ pac) => pac.track[pac.track.length - 1];

class Maze {
  /** @param {string[]} rows */
  constructor(rows) {
    this.rows = rows;
    this.width = rows[0].length;
    this.height = rows.length;
  }

  isWall(/** @type {number} */ x, /** @type {number} */ y) { return this.rows[y]?.[x] === "#"; }

  centre(/** @type {number} */ cell) { return { x: (cell % this.width) + 0.5, y: Math.floor(cell / this.width) + 0.5 }; }

  // The direction to an adjacent cell, through a tunnel if need be.
  /** @param {number} from @param {number} to */
  way(from, to) {
    const a = this.centre(from), b = this.centre(to), dx = b.x - a.x;
    return { x: Math.abs(dx) > 1 ? -Math.sign(dx) : dx, y: b.y - a.y };
  }

  /** @param {Turn} turn @param {number} seat */
  sight(turn, seat) {
    const cells = /** @type {Set<number>} */ (new Set());
    for (const { pac } of turn.actors.filter(({ pac }) => pac.seat === seat && !pac.dies)) {
      for (const way of Object.values(ways)) {
        let x = lastCell(pac) % this.width, y = Math.floor(lastCell(pac) / this.width);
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
function choreograph(maze, now, previous) {
  const steps = Math.max(1, ...now.pacs.map((pac) => pac.track.length - 1));
  const earlyFights = now.pacs.filter((pac) => pac.dies && pac.track.length <= steps).map(lastCell);
  const actors = now.pacs.map((pac) => {
    const earlier = previous?.actors.find((other) => other.pac.seat === pac.seat && other.pac.id === pac.id);
    /** @type {Actor["legs"]} */
    const legs = pac.track.slice(1).flatMap((to, i) => {
      const from = pac.track[i], aim = pac.bumps?.[i] || to;
      return aim === from ? [] : [{ begin: i / steps, end: (i + 1) / steps, from: maze.centre(from), to, way: maze.way(from, aim), blocked: aim !== to }];
    });
    // A slow pac spreads its one step over the turn, unless it must be on time for a fight.
    if (legs.length === 1 && !pac.dies && !earlyFights.includes(legs[0].to)) legs[0].end = 1;
    const inwards = maze.centre(pac.track[0]).x < maze.width / 2 ? ways.r : ways.l;
    const facing = earlier ? earlier.legs[earlier.legs.length - 1]?.way ?? earlier.facing : inwards;
    return { pac, before: earlier?.pac ?? pac, legs, facing, diesAt: pac.dies ? (pac.track.length - 2 + contact) / steps : Infinity };
  });

  const pellets = /** @type {Turn["pellets"]} */ (new Map()), bits = atob(now.pellets);
  for (let cell = 0; cell < bits.length * 8; cell++) {
    const big = now.supers?.includes(cell) ?? false;
    if (big || (bits.charCodeAt(cell >> 3) >> (cell & 7)) & 1) pellets.set(cell, { big, eatenAt: Infinity });
  }
  for (const leg of actors.flatMap((actor) => actor.legs)) {
    const pellet = previous?.pellets.get(leg.to);
    if (pellet?.eatenAt === Infinity && !pellets.has(leg.to)) pellets.set(leg.to, { big: pellet.big, eatenAt: mix(leg.begin, leg.end, contact) });
  }
  return { actors, pellets };
}

// Where a pac is at a moment of its turn, and how many cells it has walked.
/** @param {Maze} maze @param {Actor} actor @param {number} time */
function poseOf(maze, actor, time) {
  let pose = { ...maze.centre(actor.pac.track[0]), facing: actor.facing, walked: 0, mouth: 1 };
  for (const leg of actor.legs.filter((leg) => leg.begin < time)) {
    const part = clamp((time - leg.begin) / (leg.end - leg.begin));
    const reach = leg.blocked ? 0.3 * Math.sin(Math.PI * part) : part;
    pose = {
      x: leg.from.x + leg.way.x * reach, y: leg.from.y + leg.way.y * reach, facing: leg.way,
      walked: pose.walked + (leg.blocked ? 0 : part), mouth: Math.abs(Math.cos(Math.PI * part)),
    };
  }
  return pose;
}

/** @param {Brush["g"]} g @param {number} x @param {number} y @param {number} radius */
function circle(g, x, y, radius) {
  g.beginPath();
  g.arc(x, y, radius, 0, TAU);
}

/** @param {Brush["g"]} g @param {number[][]} points */
function trace(g, points) {
  g.beginPath();
  for (const [x, y] of points) g.lineTo(x, y);
}

/** @param {Brush["g"]} g @param {string} colour @param {number} width @param {Path2D} [path] */
function stroke(g, colour, width, path) {
  Object.assign(g, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  path ? g.stroke(path) : g.stroke();
}

/** @param {Brush["g"]} g @param {string} colour */
function fill(g, colour) {
  g.fillStyle = colour;
  g.fill();
}

/** @param {Brush["g"]} g @param {number} x @param {number} y @param {number} radius @param {string} colour */
function dot(g, x, y, radius, colour) {
  circle(g, x, y, radius);
  fill(g, colour);
}

/** @param {Brush["g"]} g @param {Point} at @param {number} opacity @param {() => void} draw */
function place(g, at, opacity, draw) {
  if (opacity <= 0) return;
  g.save();
  g.translate(at.x, at.y);
  g.globalAlpha *= opacity;
  draw();
  g.restore();
}

/** @param {Brush["g"]} g @param {number} count @param {number} inner @param {number} outer @param {string} colour @param {number} width */
function rays(g, count, inner, outer, colour, width) {
  g.beginPath();
  for (let i = 0.5; i < count; i++) {
    const x = Math.cos((TAU * i) / count), y = Math.sin((TAU * i) / count);
    g.moveTo(x * inner, y * inner);
    g.lineTo(x * outer, y * outer);
  }
  stroke(g, colour, width);
}

// Writes text centred on the origin, in CSS pixels.
/** @param {Brush} brush @param {string} text @param {number} size @param {string} colour */
function write({ g, unit }, text, size, colour) {
  g.save();
  g.scale(1 / unit, 1 / unit);
  Object.assign(g, { font: fontOf(size), textAlign: "center", textBaseline: "middle", fillStyle: colour });
  g.fillText(text, 0, size * 0.06);
  g.restore();
}

const fontOf = (/** @type {number} */ size) => `700 ${size}px system-ui, sans-serif`;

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
      trace(g, [[-0.2, 0.07], [-0.1, -0.2], [0.25, -0.2], [0.64, 0.05]]);
      paint();
      g.restore();
    }
  } else if (type === "R") {
    trace(g, [[0, 0.04], [0.52, -gape], [0.3, -0.45], [-0.14, -0.53], [-0.5, -0.22], [-0.52, 0.2], [-0.18, 0.52], [0.3, 0.46], [0.52, gape]]);
    paint();
    trace(g, [[-0.5, -0.22], [-0.24, 0.12], [0.04, 0.28], [0.3, 0.46], [-0.18, 0.52], [-0.52, 0.2]]);
    fill(g, "#0004");
  } else if (type === "P") {
    trace(g, [[0, 0.04], [0.44, -gape], [0.44, -0.44], [-0.44, -0.44], [-0.44, 0.44], [0.44, 0.44], [0.44, gape]]);
    paint();
    trace(g, [[-0.44, -0.44], [-0.2, -0.44], [-0.2, 0.44], [-0.44, 0.44]]);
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
  const { g, unit, colours, seats } = brush, radius = Math.max(0.24, 4 / unit), hollow = seat % 2 === 1;
  place(g, { x: 0.3 + radius, y: 0.3 + radius }, 1, () => {
    if (seat < 2) circle(g, 0, 0, radius);
    else trace(g, [[-radius, -radius], [radius, -radius], [radius, radius], [-radius, radius], [-radius, -radius]]);
    stroke(g, hollow ? seats[seat] : colours.surface, 0.08);
    fill(g, hollow ? colours.surface : seats[seat]);
    write(brush, String(id), radius * unit * 1.7, hollow ? colours.text : colours.surface);
  });
}

/** @param {Brush} brush @param {Actor} actor @param {ReturnType<typeof poseOf>} pose @param {number} time */
function drawPac(brush, { pac, before }, pose, time) {
  const { g } = brush, colour = brush.seats[pac.seat], cooldown = pac.cooldown ?? 0;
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

/** @param {Brush} brush @param {Maze} maze @param {Pac} pac @param {number} walked */
function drawRoute({ g, seats }, maze, pac, walked) {
  let { x, y } = maze.centre(pac.track[0]);
  const points = [[x, y], ...[...(pac.route ?? "")].map((letter) => [(x += ways[letter].x), (y += ways[letter].y)])].slice(Math.floor(walked));
  if (points.length < 2) return;
  points[0] = points[0].map((value, axis) => mix(value, points[1][axis], walked % 1));
  const lane = pac.seat % 2 ? 0.07 : -0.07;
  for (const lap of [-maze.width, 0, maze.width]) {
    place(g, { x: lap + lane, y: lane }, 0.45, () => {
      trace(g, points);
      stroke(g, seats[pac.seat], 0.1);
      circle(g, x - lane, y - lane, 0.3);
      stroke(g, seats[pac.seat], 0.1);
    });
  }
}

/** @param {Brush} brush @param {Maze} maze @param {Pac} pac @param {Point} at */
function drawMessage(brush, maze, { message, seat }, at) {
  if (!message) return;
  const { g, unit, colours } = brush, size = clamp(unit * 0.45, 9, 13);
  g.font = fontOf(size);
  const measure = (/** @type {string} */ text) => g.measureText(text).width / unit;
  let text = message;
  for (const letters = [...message]; measure(text) > 8 && letters.pop(); ) text = `${letters.join("")}…`;
  const half = measure(text) / 2, height = (size + 4) / unit, lift = 0.75 + height / 2, edge = half + height / 2;
  const x = clamp(at.x, edge, maze.width - edge), y = at.y - lift < height / 2 ? at.y + lift : at.y - lift;
  place(g, { x, y }, 0.92, () => {
    trace(g, [[-half, 0], [half, 0]]);
    stroke(g, brush.seats[seat], height + 2 / unit);
    stroke(g, colours.surface, height);
    write(brush, text, size, colours.text);
  });
}

// Draws the walls as rounded slabs, thinner than a cell to leave the pacs room.
/** @param {Brush} brush @param {Maze} maze */
function drawWalls({ g, colours }, maze) {
  const skeleton = new Path2D();
  const isSolid = (/** @type {number} */ x, /** @type {number} */ y) => maze.isWall(clamp(x, 0, maze.width - 1), clamp(y, 0, maze.height - 1));
  for (let y = -1; y < maze.height; y++) {
    for (let x = -1; x < maze.width; x++) {
      if (!isSolid(x, y)) continue;
      const right = Number(isSolid(x + 1, y)), below = Number(isSolid(x, y + 1));
      if (right && below && isSolid(x + 1, y + 1)) skeleton.rect(x, y, 1, 1);
      skeleton.rect(x, y, right || 0.01, 0.01);
      skeleton.rect(x, y, 0.01, below || 0.01);
    }
  }
  for (const { colour, y } of [{ colour: colours["wall-side"], y: 0.58 }, { colour: colours.wall, y: 0.44 }]) {
    place(g, { x: 0.5, y }, 1, () => {
      stroke(g, colour, 0.6, skeleton);
      g.fillStyle = colour;
      g.fill(skeleton);
    });
  }
}

// Lights what a seat sees, fading from one turn's sight to the next.
/** @param {Brush} brush @param {Maze} maze @param {Set<number>[]} sights @param {number} time */
function drawLight({ g, colours }, maze, [before, after], time) {
  const lasting = [...before].filter((cell) => after.has(cell));
  for (const { cells, opacity } of [{ cells: before, opacity: 1 - time }, { cells: after, opacity: time }, { cells: lasting, opacity: 1 }]) {
    place(g, { x: -0.8, y: -0.8 }, opacity, () => {
      g.beginPath();
      for (const cell of cells) g.rect(maze.centre(cell).x, maze.centre(cell).y, 1.6, 1.6);
      fill(g, colours.floor);
    });
  }
}

/** @param {Brush} brush @param {Maze} maze @param {Turn} turn @param {number} time @param {(cell: number) => number} light */
function drawPellets({ g, unit, colours }, maze, turn, time, light) {
  for (const [cell, { big, eatenAt }] of turn.pellets) {
    place(g, maze.centre(cell), time >= eatenAt ? 0 : big ? 1 : light(cell), () => {
      dot(g, 0, 0, big ? 0.27 : Math.max(0.11, 1.5 / unit), colours.crumb);
      if (big) rays(g, 8, 0.38, 0.48 + 0.06 * Math.sin(TAU * time), colours.crumb, 0.08);
    });
  }
}

// Draws what is left to see of a turn: footprints, meals and kills.
/** @param {Brush} brush @param {Maze} maze @param {Turn} turn @param {number} time since the turn began @param {(pac: Pac) => boolean} knows @param {number} seat */
function drawAftermath(brush, maze, turn, time, knows, seat) {
  const { g, colours } = brush;
  for (const { pac, legs } of time < 4 ? turn.actors.filter(({ pac }) => seat < 0 || pac.seat === seat) : []) {
    for (const { from, begin } of legs.filter((leg) => !leg.blocked && leg.begin < time)) {
      place(g, from, 0.6 - 0.2 * (time - begin), () => dot(g, 0, 0, 0.2 - 0.04 * (time - begin), brush.seats[pac.seat]));
    }
  }
  for (const [cell, { big, eatenAt }] of time < 3 ? turn.pellets : []) {
    const age = (time - eatenAt) / 1.8, { x, y } = maze.centre(cell);
    if (big && age >= 0) place(g, { x, y: y - 0.6 - 0.6 * age }, 1 - age ** 3, () => write(brush, "+10", Math.max(10, brush.unit * 0.7), colours.text));
  }
  for (const { pac, diesAt } of turn.actors.filter((actor) => actor.diesAt <= time && knows(actor.pac))) {
    const age = clamp((time - diesAt) / 1.6), spread = Math.sqrt(age), colour = brush.seats[pac.seat];
    place(g, maze.centre(lastCell(pac)), 0.55 * age, () => rays(g, 4, 0, 0.26, colour, 0.12));
    place(g, maze.centre(lastCell(pac)), 1 - age * age, () => {
      rays(g, 10, 0.4 + 1.2 * spread, 0.6 + 2 * spread, colour, 0.2 * (1 - age) + 0.02);
      circle(g, 0, 0, 0.3 + 1.1 * spread);
      stroke(g, colours.crumb, 0.12);
    });
  }
}

/** @param {Brush} brush @param {Actor} actor @param {number} time */
function drawBumps({ g, colours }, actor, time) {
  for (const { from, way, begin, end } of actor.legs.filter((leg) => leg.blocked)) {
    const size = clamp((4 * (time - begin)) / (end - begin) - 1);
    place(g, { x: from.x + way.x * 0.7, y: from.y + way.y * 0.7 }, size, () => {
      rays(g, 6, 0, 0.3 * size, colours.ink, 0.17);
      rays(g, 6, 0, 0.3 * size, "#ffd23f", 0.09);
    });
  }
}

// Sizes a canvas for the screen, clears it, and scales it to cells.
/** @param {HTMLCanvasElement} canvas @param {Element} themed @param {number} unit @param {{width: number, height: number}} cells @returns {Brush} */
function brushFor(canvas, themed, unit, cells) {
  const width = Math.max(1, Math.round(cells.width * unit * devicePixelRatio)), height = Math.ceil((width * cells.height) / cells.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const g = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  g.setTransform(width / cells.width, 0, 0, height / cells.height, 0, 0);
  g.clearRect(0, 0, cells.width, cells.height);
  const style = getComputedStyle(themed), read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const names = ["floor", "fog", "wall", "wall-side", "crumb", "ink", "text", "text-muted", "surface"];
  const colours = /** @type {Brush["colours"]} */ (Object.fromEntries(names.map((name) => [name, read(name)])));
  return { g, unit, colours, seats: [0, 1, 2, 3].map((seat) => read(`seat-${seat}`)) };
}

// Explains the shapes and marks.
/** @param {HTMLElement} list @param {ViewerContext["t"]} t */
function fillKey(list, t) {
  /** @type {[string, (brush: Brush, colour: string) => void][]} */
  const entries = [
    [t("Rock", "グー"), (brush, colour) => drawBody(brush, "R", colour, 1)],
    [t("Paper", "パー"), (brush, colour) => drawBody(brush, "P", colour, 1)],
    [t("Scissors", "チョキ"), (brush, colour) => drawBody(brush, "S", colour, 1)],
    [t("Fast", "加速中"), (brush, colour) => place(brush.g, { x: 1, y: 0 }, 1, () => drawSpeed(brush, colour))],
    [t("Cooldown", "クールダウン"), (brush) => drawCooldown(brush, 7)],
  ];
  list.replaceChildren(...entries.map(([text, draw]) => {
    const item = document.createElement("li"), icon = document.createElement("canvas");
    const brush = brushFor(icon, list, 18 / 1.6, { width: 1.6, height: 1.6 });
    place(brush.g, { x: 0.8, y: 0.8 }, 1, () => draw(brush, "#8d95b8"));
    item.append(icon, text);
    return item;
  }));
}

/** @type {CreateViewer} */
export function createViewer(root, { scene, frames, t }) {
  const maze = new Maze(/** @type {import("./types").Scene} */ (scene).rows);
  const turns = /** @type {Turn[]} */ ([]);
  for (const frame of frames) turns.push(choreograph(maze, frame.data, turns[turns.length - 1]));

  const board = document.createElement("canvas"), walls = document.createElement("canvas"), key = document.createElement("ul");
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", t("The maze with its pacs and pellets", "パックとペレットのある迷路"));
  root.classList.add("pacman");
  root.replaceChildren(board, key);
  let preparedFor = "", visible = /** @type {Pac[]} */ ([]);
  board.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map((offset) => Math.floor((offset * maze.width) / board.clientWidth));
    const pac = visible.find((pac) => lastCell(pac) === y * maze.width + x);
    const timers = pac && t(`pac ${pac.id}, speed ${pac.speed ?? 0}, cooldown ${pac.cooldown ?? 0}`, `パック ${pac.id}、加速 ${pac.speed ?? 0}、クールダウン ${pac.cooldown ?? 0}`);
    board.title = `(${x}, ${y}) ${timers ?? ""}`;
  });

  /** Returns a brush for the board, first redrawing what depends only on size and theme. */
  function prepare() {
    const brush = brushFor(board, root, Math.max(1, root.clientWidth) / maze.width, maze);
    const look = `${board.width} ${brush.colours.wall}`;
    if (look !== preparedFor) {
      preparedFor = look;
      drawWalls(brushFor(walls, root, brush.unit, maze), maze);
      if (turns[0].actors[0].pac.type !== "N") fillKey(key, t);
    }
    return brush;
  }

  return {
    draw(index, progress, seat) {
      const brush = prepare(), { g, colours } = brush, turn = turns[index], time = index === 0 ? 1 : progress;
      const sights = seat >= 0 && scene.fog ? [maze.sight(turns[Math.max(0, index - 1)], seat), maze.sight(turn, seat)] : undefined;
      const light = (/** @type {number} */ from, to = from) => (sights ? mix(Number(sights[0].has(from)), Number(sights[1].has(to)), time) : 1);
      const isOwn = (/** @type {Pac} */ pac) => seat < 0 || pac.seat === seat;
      const cast = turn.actors.filter((actor) => time < actor.diesAt).map((actor) => ({ actor, pac: actor.pac, pose: poseOf(maze, actor, time) }));
      const own = cast.filter(({ pac }) => isOwn(pac));
      visible = cast.map(({ pac }) => pac).filter((pac) => light(lastCell(pac)) > 0);

      g.fillStyle = sights ? colours.fog : colours.floor;
      g.fillRect(0, 0, maze.width, maze.height);
      if (sights) drawLight(brush, maze, sights, time);
      g.drawImage(walls, 0, 0, maze.width, maze.height);
      for (const { pac, pose } of own) drawRoute(brush, maze, pac, pose.walked);
      drawPellets(brush, maze, turn, time, light);
      turns.slice(1, index + 1).forEach((past, i) => {
        const knows = (/** @type {Pac} */ pac) => isOwn(pac) || !sights || scene.listsDead || maze.sight(past, seat).has(lastCell(pac));
        drawAftermath(brush, maze, past, index - 1 - i + time, knows, seat);
      });
      for (const { actor, pac, pose } of cast) {
        // In a tunnel a pac shows at both ends.
        for (const x of [pose.x - maze.width, pose.x, pose.x + maze.width].filter((x) => x > -0.5 && x < maze.width + 0.5)) {
          place(g, { x, y: pose.y }, isOwn(pac) ? 1 : light(pac.track[0], lastCell(pac)), () => drawPac(brush, actor, pose, time));
        }
      }
      for (const { actor } of own) drawBumps(brush, actor, time);
      for (const { pac, pose } of own) drawMessage(brush, maze, pac, { x: (pose.x + maze.width) % maze.width, y: pose.y });
    },
  };
}

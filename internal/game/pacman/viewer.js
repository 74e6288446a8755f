// Draws a Pac-Man replay. Lengths are in cells and times in turns; frame n is played from time n-1 to n.
import { TAU, brushFor, circle, dot, drawPac, fill, fillKey, fontOf, place, rays, stroke, trace, write } from "./viewer.art.js";
import { Maze, choreograph, clamp, lastCell, mix, poseOf, ways } from "./viewer.motion.js";

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Actor} Actor */
/** @typedef {import("./types").Turn} Turn */
/** @typedef {import("./types").Brush} Brush */

/** @param {Brush} brush @param {Maze} maze @param {Pac} pac @param {number} walked */
function drawRoute({ g, seats }, maze, pac, walked) {
  let { x, y } = maze.centre(pac.track[0]);
  const points = [[x, y], ...[...(pac.route ?? "")].map((letter) => [(x += ways[letter].x), (y += ways[letter].y)])].slice(
    Math.floor(walked),
  );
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
  const { g, unit, colours } = brush,
    size = clamp(unit * 0.45, 9, 13);
  g.font = fontOf(size);
  const measure = (/** @type {string} */ text) => g.measureText(text).width / unit;
  let text = message;
  for (const letters = [...message]; measure(text) > 8 && letters.pop();) text = `${letters.join("")}…`;
  const half = measure(text) / 2,
    height = (size + 4) / unit,
    lift = 0.75 + height / 2,
    edge = half + height / 2;
  const x = clamp(at.x, edge, maze.width - edge),
    y = at.y - lift < height / 2 ? at.y + lift : at.y - lift;
  place(g, { x, y }, 0.92, () => {
    trace(g, [
      [-half, 0],
      [half, 0],
    ]);
    stroke(g, brush.seats[seat], height + 2 / unit);
    stroke(g, colours.surface, height);
    write(brush, text, size, colours.text);
  });
}

// Draws the walls as rounded slabs, thinner than a cell to leave the pacs room.
/** @param {Brush} brush @param {Maze} maze */
function drawWalls({ g, colours }, maze) {
  const skeleton = new Path2D();
  const isSolid = (/** @type {number} */ x, /** @type {number} */ y) =>
    maze.isWall(clamp(x, 0, maze.width - 1), clamp(y, 0, maze.height - 1));
  for (let y = -1; y < maze.height; y++) {
    for (let x = -1; x < maze.width; x++) {
      if (!isSolid(x, y)) continue;
      const right = Number(isSolid(x + 1, y)),
        below = Number(isSolid(x, y + 1));
      if (right && below && isSolid(x + 1, y + 1)) skeleton.rect(x, y, 1, 1);
      skeleton.rect(x, y, right || 0.01, 0.01);
      skeleton.rect(x, y, 0.01, below || 0.01);
    }
  }
  for (const { colour, y } of [
    { colour: colours["wall-side"], y: 0.58 },
    { colour: colours.wall, y: 0.44 },
  ]) {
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
    const age = (time - eatenAt) / 1.8,
      { x, y } = maze.centre(cell);
    if (big && age >= 0)
      place(g, { x, y: y - 0.6 - 0.6 * age }, 1 - age ** 3, () => write(brush, "+10", Math.max(10, brush.unit * 0.7), colours.text));
  }
  for (const { pac, diesAt } of turn.actors.filter((actor) => actor.diesAt <= time && knows(actor.pac))) {
    const age = clamp((time - diesAt) / 1.6),
      spread = Math.sqrt(age),
      colour = brush.seats[pac.seat];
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

/** @type {CreateViewer} */
export function createViewer(root, { scene, frames, t }) {
  const maze = new Maze(/** @type {import("./types").Scene} */ (scene).rows);
  const turns = /** @type {Turn[]} */ ([]);
  for (const frame of frames) turns.push(choreograph(maze, frame.data, turns[turns.length - 1]));

  const board = document.createElement("canvas"),
    walls = document.createElement("canvas"),
    key = document.createElement("ul");
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", t("The maze with its pacs and pellets"));
  root.classList.add("pacman");
  root.replaceChildren(board, key);
  let preparedFor = "",
    visible = /** @type {Pac[]} */ ([]);
  board.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map((offset) => Math.floor((offset * maze.width) / board.clientWidth));
    const pac = visible.find((pac) => lastCell(pac) === y * maze.width + x);
    const timers = pac && t("pac %s, speed %s, cooldown %s", pac.id, pac.speed ?? 0, pac.cooldown ?? 0);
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

  const { width, height } = maze;
  return {
    board: () => ({ picture: board, width, height, grid: { columns: width, rows: height, x: 0, y: 0, width, height } }),
    draw(index, progress, seat) {
      const brush = prepare(),
        { g, colours } = brush,
        turn = turns[index],
        time = index === 0 ? 1 : progress;
      const sights = seat >= 0 && scene.fog ? [maze.sight(turns[Math.max(0, index - 1)], seat), maze.sight(turn, seat)] : undefined;
      const light = (/** @type {number} */ from, to = from) =>
        sights ? mix(Number(sights[0].has(from)), Number(sights[1].has(to)), time) : 1;
      const isOwn = (/** @type {Pac} */ pac) => seat < 0 || pac.seat === seat;
      const cast = turn.actors
        .filter((actor) => time < actor.diesAt)
        .map((actor) => ({ actor, pac: actor.pac, pose: poseOf(maze, actor, time) }));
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

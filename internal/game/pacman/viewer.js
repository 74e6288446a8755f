// Draws a Pac-Man replay. Lengths are in cells and times in turns; frame n is played from time n-1 to n.
import { brushFor, paletteOf, place, stand } from "./viewer.brush.js";
import { drawBlast, drawBumps, drawGrave, drawMeals, drawStreak, drawWreck, shakeOf } from "./viewer.effects.js";
import { drawLight, drawPellets, drawWalls, layOut, pelletsLeft, scarcityOf } from "./viewer.maze.js";
import { Maze, choreograph, lastCell, mix, poseOf } from "./viewer.motion.js";
import { drawPac, keyItems } from "./viewer.pacs.js";
import { drawMessage, drawRoute } from "./viewer.plans.js";

/** @typedef {import("./types").Pac} Pac */
/** @typedef {import("./types").Turn} Turn */
/** @typedef {import("./types").Brush} Brush */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Copies whole pixels, which is several times quicker than scaling them.
 * @param {CanvasRenderingContext2D} g @param {HTMLCanvasElement} picture
 */
function paste(g, picture) {
  const { e, f } = g.getTransform();
  g.save();
  g.resetTransform();
  g.drawImage(picture, Math.round(e), Math.round(f));
  g.restore();
}

/** @implements {GameViewer} */
class PacManViewer {
  #canvas = document.createElement("canvas");
  /** The walls, which are drawn again only for a new size or theme. */
  #walls = document.createElement("canvas");
  #key = document.createElement("ul");
  #counter = document.createElement("li");
  /** The same on the floor. It is opaque, and so quicker to copy. */
  #backdrop = document.createElement("canvas");
  /** @type {Brush | undefined} */
  #brush;
  #size = "";
  /** @type {Turn[]} */
  #turns = [];
  /** @type {Pac[]} */
  #visible = [];
  #root;
  #scene;
  #frames;
  #maze;
  #t;

  /** @param {HTMLElement} root @param {ViewerContext<import("./types").Scene>} context */
  constructor(root, { scene, frames, t, signal, theatre = false }) {
    this.fills = theatre;
    this.#root = root;
    this.#scene = scene;
    this.#maze = new Maze(scene.rows);
    this.#t = t;
    this.#frames = frames;

    this.#canvas.setAttribute("role", "img");
    this.#canvas.setAttribute("aria-label", t("The maze with its pacs and pellets"));
    this.#canvas.addEventListener("pointermove", (event) => theatre || this.#describeCell(event));
    this.#counter.className = "pacman-counter";
    this.#key.append(this.#counter);
    root.classList.add("pacman");
    root.replaceChildren(this.#canvas, this.#key);
    addEventListener("themechange", () => (this.#size = ""), { signal });
  }

  board() {
    const { width, height } = this.#maze;
    return { picture: this.#canvas, width, height, grid: { columns: width, rows: height, x: 0, y: 0, width, height } };
  }

  /** @param {number} index @param {number} progress @param {number} seat */
  draw(index, progress, seat) {
    for (const frame of this.#frames.slice(this.#turns.length)) this.#turns.push(choreograph(this.#maze, frame.data, this.#turns.at(-1)));
    const [brush, maze, turns] = [this.#prepare(), this.#maze, this.#turns];
    const { g, colours } = brush;
    const turn = turns[index];
    const time = index === 0 ? 1 : progress;
    const sights = seat >= 0 && this.#scene.fog ? [maze.sight(turns[Math.max(0, index - 1)], seat), maze.sight(turn, seat)] : undefined;
    const light = (/** @type {number} */ from, to = from) =>
      sights ? mix(Number(sights[0].has(from)), Number(sights[1].has(to)), time) : 1;
    const isOwn = (/** @type {Pac} */ pac) => seat < 0 || pac.seat === seat;
    const cast = turn.actors
      .filter((actor) => time < actor.diesAt)
      .map((actor) => ({ actor, pac: actor.pac, pose: poseOf(maze, actor, time) }));
    const own = cast.filter(({ pac }) => isOwn(pac));
    this.#visible = cast.map(({ pac }) => pac).filter((pac) => light(lastCell(pac)) > 0);

    const played = turns.slice(1, index + 1).map((past, i) => ({ past, since: index - 1 - i + time }));
    const deaths = played.flatMap(({ past, since }) =>
      past.actors
        .filter(({ diesAt }) => diesAt <= since)
        .filter(({ pac }) => isOwn(pac) || !sights || this.#scene.listsDead || maze.sight(past, seat).has(lastCell(pac)))
        .map((victim) => ({ victim, since })),
    );
    // In the fog nobody knows how many pellets are left.
    const left = pelletsLeft(turn, time);
    const scarcity = sights ? 0 : scarcityOf(left, turns[0].pellets.size);
    this.#count(sights ? "" : this.#t("Pellets left: %s", left), scarcity > 0);

    const isMoving = time < 1 && !stillness.matches;
    const shake = shakeOf(isMoving ? deaths.map(({ victim, since }) => since - victim.diesAt) : []);
    if (sights || shake.x || shake.y) {
      g.fillStyle = sights ? colours.fog : colours.wall;
      g.fillRect(0, 0, maze.width, maze.height);
    }
    if (sights) drawLight(brush, maze, sights, time);
    place(g, shake, 1, () => {
      paste(g, sights ? this.#walls : this.#backdrop);
      for (const { victim, since } of deaths) drawGrave(brush, maze, victim, since);
      for (const { pac, pose } of own) drawRoute(brush, maze, pac, pose.walked);
      drawPellets(brush, maze, turn, time, light, scarcity);
      for (const { actor } of own) drawStreak(brush, maze, actor, time);
      for (const { past, since } of played) drawMeals(brush, maze, past, since, scarcity > 0.5);
      for (const { victim, since } of deaths) drawBlast(brush, maze, victim, since);
      for (const { actor, pac, pose } of cast) {
        const opacity = isOwn(pac) ? 1 : light(pac.track[0], lastCell(pac));
        // In a tunnel a pac shows at both ends.
        for (const x of [pose.x - maze.width, pose.x, pose.x + maze.width].filter((x) => x > -0.5 && x < maze.width + 0.5)) {
          stand(brush, { x, y: pose.y }, opacity, () => drawPac(brush, actor, pose, time));
        }
      }
      for (const { victim, since } of deaths) drawWreck(brush, maze, victim, since);
      for (const { actor } of own) drawBumps(brush, actor, time);
      for (const { pac, pose } of own) drawMessage(brush, maze, pac, { x: (pose.x + maze.width) % maze.width, y: pose.y });
    });
  }

  /** Returns a brush for the board, first redrawing what depends only on size and theme. */
  #prepare() {
    const [root, canvas] = [this.#root, this.#canvas];
    const size = `${root.clientWidth} ${this.fills && root.clientHeight} ${devicePixelRatio}`;
    if (this.#brush && size === this.#size) return this.#brush;
    this.#size = size;
    const palette = paletteOf(canvas);
    const hasTypes = this.#turns[0].actors[0].pac.type !== "N";
    this.#key.replaceChildren(...(hasTypes ? keyItems(palette, this.#t) : []), this.#counter);
    const height = this.fills ? Math.max(1, root.clientHeight - this.#key.offsetHeight) : undefined;
    const layout = layOut(this.#maze, Math.max(1, root.clientWidth), height);
    drawWalls(brushFor(this.#walls, palette, layout), this.#maze);
    const { g } = brushFor(this.#backdrop, palette, layout, { alpha: false });
    g.fillStyle = palette.colours.floor;
    g.fillRect(0, 0, layout.columns, layout.rows);
    paste(g, this.#walls);
    this.#brush = brushFor(canvas, palette, layout, { alpha: false });
    if (this.fills) canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    return this.#brush;
  }

  /** @param {string} text @param {boolean} areScarce */
  #count(text, areScarce) {
    if (this.#counter.textContent !== text) this.#counter.textContent = text;
    this.#counter.classList.toggle("scarce", areScarce);
  }

  /** @param {PointerEvent} event */
  #describeCell({ offsetX, offsetY }) {
    const { width } = this.#maze;
    const [x, y] = [offsetX, offsetY].map((offset) => Math.floor((offset * width) / this.#canvas.clientWidth));
    const pac = this.#visible.find((each) => lastCell(each) === y * width + x);
    const t = this.#t;
    const timers = pac && t("pac %s, speed %s, cooldown %s", pac.id, pac.speed ?? 0, pac.cooldown ?? 0);
    this.#canvas.title = `(${x}, ${y}) ${timers ?? ""}`;
  }
}

/** @type {CreateViewer} */
export const createViewer = (root, context) => new PacManViewer(root, context);

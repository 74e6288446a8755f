// Draws Scotland Yard, and lets a person choose a move. Its looks are in viewer.css.
import { YardBoard } from "./viewer.board.js";
import { Chooser } from "./viewer.chooser.js";
import { button, fill, html, svg } from "./viewer.dom.js";
import { headline, legend, ticketTable, travelLog } from "./viewer.panels.js";
import { mrXPiece, officerPiece, policeSeat } from "./viewer.pieces.js";

const manyStations = 30;

/**
 * What a seat knew of a position.
 * @param {YardScene} scene @param {YardPosition} position @param {number} seat @returns {YardPosition}
 */
function knownTo(scene, position, seat) {
  if (seat !== policeSeat || position.ending) return position;
  const log = position.log.map((entry, i) => (scene.revealTurns.includes(i + 1) ? entry : { ...entry, station: undefined }));
  return { ...position, log, x: log.at(-1)?.station ?? 0 };
}

/**
 * The ticket that an officer paid with, or -1 if he stood still.
 * @param {YardPosition} before @param {YardPosition} now @param {number} officer
 */
const officersTicket = (before, now, officer) =>
  now.officerTickets[officer].findIndex((count, ticket) => count < before.officerTickets[officer][ticket]);

/** @param {YardPosition} position */
const mrXsTicket = ({ log }) => log.at(-1)?.ticket ?? -1;

/** @type {CreateViewer} */
export const createViewer = (root, context) => {
  const { scene, frames, t, theatre = false } = context;
  const board = new YardBoard(scene, t);
  const mrX = mrXPiece();
  const officers = [0, 1, 2, 3, 4].map(officerPiece);
  const halo = svg("circle", { class: "yard-halo" });
  const lastSeen = svg("g", { class: "yard-last-seen" }, svg("circle", { r: 31 }));
  board.pieces.append(lastSeen, halo, mrX, ...officers);

  const title = html("strong", {});
  const cover = html("p", { class: "yard-cover" });
  const tickets = html("table", { class: "yard-tickets", "aria-label": t("Stations and tickets") });
  const log = html("ol", { class: "yard-log", "aria-label": t("Mr. X's travel log") });
  const panel = html("div", { class: "yard-ask" });
  let centre = 1;
  const zoom = button(
    { "aria-pressed": "false" },
    () => {
      fill(zoom, { "aria-pressed": `${board.element.classList.toggle("yard-zoomed")}` });
      board.centre(centre);
    },
    t("Zoom"),
  );
  const layout = html(
    "div",
    { class: "yard-layout" },
    html("header", {}, title, legend(t), zoom),
    board.element,
    html("div", { class: "yard-side" }, panel, tickets, cover),
    log,
  );
  root.append(html("div", { class: theatre ? "yard yard-theatre" : "yard" }, layout));

  /**
   * Draws all that stands still during a step.
   * @param {number} index @param {YardPosition} before @param {YardPosition} now @param {number} seat
   */
  function drawStill(index, before, now, seat) {
    const [possible, inReach] = frames[index].scores;
    const seen = now.log.filter((_, i) => scene.revealTurns.includes(i + 1)).at(-1)?.station;
    fill(layout, { "data-police-view": seat === policeSeat, "data-past": index < frames.length - 1 });
    title.textContent = headline(scene, now, t);
    fill(cover, { "data-over": Boolean(now.ending) });
    cover.replaceChildren(
      html("span", { class: "yard-cover-x" }, t("Possible stations: %s", possible)),
      html("span", { class: "yard-cover-police" }, t("Within police reach: %s", inReach)),
    );
    tickets.replaceChildren(...ticketTable(now, t));
    log.replaceChildren(...travelLog(scene, now, t));
    board.shades.replaceChildren(...now.possible.map((station) => board.at(station, svg("circle", { r: 27 }))));
    // Rings on half of London would only hide the pieces.
    fill(board.shades, { "data-many": now.possible.length > manyStations });
    board.trails.replaceChildren(
      svg("path", { class: "yard-trail-x", d: before.x && now.x ? board.way(before.x, now.x, mrXsTicket(now)) : "" }),
      ...now.officers.map((to, i) =>
        svg("path", { class: "yard-trail-police", d: board.way(before.officers[i], to, officersTicket(before, now, i)) }),
      ),
    );
    fill(board.at(seen ?? 1, lastSeen), { display: !seen && "none" });
    centre = now.x || seen || now.officers[0];
  }

  let drawn = "";
  let asked = false;
  return {
    fills: theatre,
    board: () => ({ picture: board.picture, width: scene.width, height: scene.height, stations: scene.places }),

    draw(index, progress, seat) {
      const [before, now] = [Math.max(0, index - 1), index].map((i) => knownTo(scene, frames[i].data, seat));
      if (theatre) board.fillRoom();
      const still = `${index} ${seat} ${frames.length} ${board.shape}`;
      if (drawn !== still) drawStill(index, before, now, seat);
      drawn = still;

      officers.forEach((piece, i) => board.glide(piece, before.officers[i], now.officers[i], officersTicket(before, now, i), progress));
      // Out of sight he fades in or out where he is seen, so that no motion gives him away.
      const [from, to] = [before.x || now.x, now.x || before.x];
      if (to) board.glide(mrX, from, to, mrXsTicket(now), progress);
      mrX.classList.toggle("yard-arrested", now.ending === "captured" && progress > 0.5);
      fill(mrX, { display: !to && "none", opacity: (before.x ? 1 - progress : 0) + (now.x ? progress : 0) });
      const revealed = now.log.length > before.log.length && scene.revealTurns.includes(now.log.length);
      const marked = now.x > 0 && (revealed || now.ending === "captured");
      fill(board.at(marked ? now.x : 1, halo), { display: !marked && "none", r: 260 - 190 * progress, opacity: progress });
    },

    ask(seat) {
      // Stations on a phone are too small to read until the map is enlarged.
      if (!asked && board.element.scrollWidth < 480) zoom.click();
      asked = true;
      return new Promise((resolve) => new Chooser(context, board, panel, seat, resolve).select());
    },
  };
};

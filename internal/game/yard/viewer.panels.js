// What stands beside the map: the legend, the news, the tickets and Mr. X's travel log.
import { linkStrokes } from "./viewer.board.js";
import { html, svg } from "./viewer.dom.js";
import { black, double, kinds, mrXPiece, officerPiece, ticketChip, ticketNames } from "./viewer.pieces.js";

/** @typedef {ViewerContext["t"]} Translate */

const logLength = 24;

/** @param {Translate} t */
export function legend(t) {
  const names = [...ticketNames(t).slice(0, black), t("Ferry")];
  return html(
    "div",
    { class: "yard-legend" },
    ...kinds.map((kind, i) =>
      html("span", {}, svg("svg", { viewBox: "0 -10 70 20", "aria-hidden": "true" }, ...linkStrokes(kind, "M4 0H66")), names[i]),
    ),
  );
}

/** @param {YardScene} scene @param {YardPosition} position @param {Translate} t */
export function headline({ revealTurns }, { ending, log, lastTurn }, t) {
  if (ending) {
    return {
      captured: t("Mr. X is under arrest"),
      escaped: t("Mr. X got away"),
      stranded: t("No officer can move: Mr. X got away"),
      "mrx-fault": t("Mr. X loses by a fault"),
      "police-fault": t("The police lose by a fault"),
    }[ending];
  }
  const last = log.at(-1);
  const next = revealTurns.find((turn) => turn > log.length && turn <= lastTurn);
  if (revealTurns.includes(log.length)) return t("Mr. X is seen at %s", last?.station);
  if (last?.double) return t("Double move: the police miss a turn");
  if (next) return t("Mr. X shows himself on turn %s", next);
  return t("Mr. X is free after turn %s", lastTurn);
}

/** @param {YardPosition} position @param {Translate} t */
export function ticketTable(position, t) {
  /** @param {Element} piece @param {string} name @param {number} station @param {number[]} tickets */
  const row = (piece, name, station, tickets) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, svg("svg", { viewBox: "-44 -44 88 88", role: "img", "aria-label": name }, piece)),
      html("td", { class: "yard-where" }, `${station || "?"}`),
      ...tickets.map((count) => html("td", { class: count === 0 && "yard-spent" }, `${count}`)),
    );
  return [
    html(
      "tr",
      {},
      html("td", {}),
      html("th", { scope: "col" }, t("at")),
      ...position.xTickets.map((_, ticket) => html("th", { scope: "col" }, ticketChip(ticket, t))),
    ),
    row(mrXPiece(), "Mr. X", position.x, position.xTickets),
    ...position.officers.map((station, i) => row(officerPiece(i), t("Officer %s", i), station, position.officerTickets[i])),
  ];
}

/** @param {YardScene} scene @param {YardPosition} position @param {Translate} t */
export function travelLog({ revealTurns }, { log, lastTurn }, t) {
  return Array.from({ length: logLength }, (_, i) => {
    const entry = log.at(i);
    const reveal = revealTurns.includes(i + 1);
    const doubled = Boolean(entry?.double || log[i - 1]?.double);
    const note = [reveal && t("Mr. X shows himself"), doubled && ticketNames(t)[double]].filter(Boolean).join(" · ");
    return html(
      "li",
      { "data-reveal": reveal, "data-doubled": doubled, "data-unused": i >= lastTurn, "aria-current": i === log.length - 1 && "step" },
      html("small", { title: note || false }, `${i + 1}${entry?.double ? "»" : ""}`),
      entry ? ticketChip(entry.ticket, t) : html("span", { class: "yard-ticket" }),
      html("b", {}, `${entry?.station ?? ""}`),
    );
  });
}

// The things on the table: tickets, the officers and Mr. X.
import { html, svg } from "./viewer.dom.js";

/** @typedef {ViewerContext["t"]} Translate */

export const policeSeat = 1;
// Tickets by their protocol codes. The kinds of link have the same codes, with the ferry for black.
export const [taxi, bus, underground, black, double] = [0, 1, 2, 3, 4];
export const kinds = ["taxi", "bus", "underground", "ferry"];

/** @param {Translate} t */
export const ticketNames = (t) => [t("Taxi"), t("Bus"), t("Underground"), t("Black"), t("Double move")];

/**
 * A ticket has a letter as well as a colour.
 * @param {number} ticket @param {Translate} t
 */
export function ticketChip(ticket, t) {
  const letter = [t("T"), t("B"), t("U"), "?", "×2"][ticket] ?? "–";
  const name = ticketNames(t)[ticket] ?? t("Could not move");
  return html("span", { class: `yard-ticket yard-ticket-${ticket}`, title: name, role: "img", "aria-label": name }, letter);
}

const shield = "M0-35 13-28H28V2C28 20 14 31 0 38-14 31-28 20-28 2V-28H-13Z";

/** @param {number} officer */
export const officerPiece = (officer) =>
  svg(
    "g",
    { class: "yard-officer" },
    svg("path", { class: "yard-rim", d: shield }),
    svg("path", { class: "yard-face", d: shield }),
    svg("text", {}, `${officer}`),
  );

export const mrXPiece = () =>
  svg(
    "g",
    { class: "yard-mrx" },
    svg("circle", { class: "yard-rim", r: 33 }),
    svg("circle", { class: "yard-face", r: 33 }),
    svg("path", {
      class: "yard-disguise",
      d: "M-13-5-10-22Q0-17 10-22L13-5H24V1H-24V-5ZM-17 6H17Q17 18 9 18 3 18 0 11-3 18-9 18-17 18-17 6Z",
    }),
  );

// How a seat is named and marked, wherever the player shows one.
import { html } from "../dom.js";
import { seenBy } from "./film.js";

/**
 * A seat's number, or its role's letter where no two are alike: Scotland Yard's officers have numbers of their own.
 * @param {PlayerSeat[]} seats @param {number} number
 */
function markOf(seats, number) {
  const letters = seats.map(({ role }) => [...(role?.en.trim().split(" ").at(-1) ?? "")][0]?.toUpperCase());
  const areDistinct = letters.every(Boolean) && new Set(letters).size === seats.length;
  return areDistinct ? letters[number] : `${number + 1}`;
}

/** @param {PlayerSeat[]} seats @param {number} number */
export const seatChip = (seats, number) => html("span", { class: "player-chip" }, markOf(seats, number));

/**
 * The scores to show, by seat. Unlike roles have none to compare.
 * @param {Pick<PlayerData, "seats" | "frames">} data @param {number} index @param {number} view
 * @returns {number[]}
 */
export function scoresAt({ seats, frames }, index, view = -1) {
  if (seats.some((seat) => seat.role)) return [];
  const { scores } = seenBy(frames[index], view);
  return seats.map((seat, number) => (index === frames.length - 1 ? seat.score : undefined) ?? scores[number]);
}

/**
 * Parts "owner/bot". A bot that is named after its owner has only the one name.
 * @param {PlayerSeat} seat
 */
export function namesOf({ name }) {
  const [, owner = "", bot = name] = name.match(/^([^/:.]+)\/([^/]+)$/) ?? [];
  return { owner, bot };
}

/**
 * Writes a text that the styles can size to its box, from its width in Latin letters.
 * @param {HTMLElement} element @param {string} text
 */
export function setFittedText(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  const letters = [...text].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 1.6 : 1), 0);
  element.style.setProperty("--letters", `${Math.max(1, letters)}`);
}

/** @param {string} name @param {string} className */
export function fittedName(name, className) {
  const text = html("bdi", { title: name });
  setFittedText(text, name);
  return html("div", { class: className }, text);
}

// What stands round a theatre's board: names, scores, the turn, and what has just happened.
import { html, inLanguage, setText, t } from "../dom.js";
import { seenBy } from "./film.js";
import { fittedName, namesOf, scoresAt, seatChip, setFittedText } from "./seats.js";
import { isOver } from "./theatre-finale.js";

/** @typedef {import("./playback.js").Playback} Playback */

/** How many frames an event stays on show. */
const eventFrames = 6;

/**
 * The text of a seat's latest event, if it is recent.
 * @param {GameFrame[]} frames @param {Playback} playback @param {number} seat -1 for an event that is nobody's.
 */
function recentEvent(frames, { position, view }, seat) {
  const reached = Math.floor(position);
  const recent = frames.slice(Math.max(0, reached + 1 - eventFrames), reached + 1);
  const event = recent
    .flatMap((frame) => seenBy(frame, view).events ?? [])
    .filter((each) => each.seat === seat)
    .at(-1);
  return event ? inLanguage(event.text) : "";
}

/** @param {PlayerData} data @param {Playback} playback */
export function plates(data, playback) {
  // Some games tell their scores only at the end, and a large 0 would mislead until then.
  const keepsScore = data.keepsScore ?? data.frames.slice(0, -1).some((frame) => frame.scores.some(Boolean));
  return data.seats.map((seat, number) => {
    const { owner, bot } = namesOf(seat);
    const about = [owner, seat.note].filter(Boolean).join(" · ");
    const words = html("span");
    const line = html("div", { class: "theatre-line" }, words);
    const score = seat.role ? fittedName(inLanguage(seat.role), "theatre-role") : html("div", { class: "theatre-score" });
    if (!seat.role && keepsScore) {
      playback.watch(() => {
        const text = `${scoresAt(data, Math.round(playback.position), playback.view)[number]}`;
        setText(score, text);
        score.classList.toggle("long", text.length > 3);
      });
    }
    playback.watch(() => {
      const event = recentEvent(data.frames, playback, number);
      setFittedText(words, event || about);
      line.classList.toggle("news", event !== "");
    });
    const chip = seat.role ? [] : [seatChip(data.seats, number)];
    const who = html("div", { class: "theatre-who" }, fittedName(bot, "theatre-name"), line);
    return html("div", { class: `theatre-plate seat-${number}` }, ...chip, who, score);
  });
}

/**
 * The turn, without the number of turns, which would tell how soon the match ends.
 * @param {PlayerData} data @param {Playback} playback
 */
export function clock({ frames }, playback) {
  const turn = html("div", { class: "theatre-clock" });
  playback.watchFrame((index) => setText(turn, t("Turn %s", frames[index].turn)));
  return turn;
}

/**
 * Each seat's share of all points so far.
 * @param {PlayerData} data @param {Playback} playback
 */
export function shareBar(data, playback) {
  const shares = data.seats.map((_, number) => html("div", { class: `seat-${number}` }));
  playback.watchFrame((index) => {
    const scores = scoresAt(data, index, playback.view);
    const areShares = scores.every((score) => score >= 0) && scores.some((score) => score > 0);
    shares.forEach((share, number) => (share.style.flexGrow = areShares ? `${scores[number]}` : "1"));
  });
  return html("div", { class: "theatre-shares", "aria-hidden": "true" }, ...shares);
}

/** @param {PlayerData} data @param {Playback} playback */
export function caption(data, playback) {
  const text = html("p", { class: "theatre-caption" });
  playback.watch(() => setText(text, isOver(data, playback) ? "" : recentEvent(data.frames, playback, -1)));
  return text;
}

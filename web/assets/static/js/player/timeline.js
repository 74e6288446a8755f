// The score graph that doubles as the scrubber, and the list of events that it marks.
import { fill, html, inLanguage, svg, t } from "../dom.js";

/** @typedef {import("./playback.js").Playback} Playback */

const graphHeight = 48;
const faultKind = "fault";
const shapes = ["▲", "●", "◆", "■", "▼"];

/**
 * Lists a match's events and faults in order.
 * @param {PlayerData} data
 * @returns {PlayerMoment[]}
 */
export function momentsOf(data) {
  return data.frames.flatMap(({ turn, events = [] }, index) => {
    const faults = data.steps[index].flatMap(({ seat, fault }) => (fault ? [{ kind: faultKind, seat, text: fault }] : []));
    return [...faults, ...events].map(({ kind, seat, text }) => ({ index, turn, kind, seat, text: inLanguage(text) }));
  });
}

/**
 * Gives each kind of event a shape, so that colour is not all that tells them apart.
 * @param {PlayerMoment[]} moments
 */
function shaper(moments) {
  const kinds = [...new Set(moments.map((moment) => moment.kind))].sort();
  return (/** @type {string} */ kind) => (kind === faultKind ? "✖" : shapes[kinds.indexOf(kind) % shapes.length]);
}

/** @param {PlayerData} data */
function scoreGraph({ frames, seats }) {
  const scores = frames.flatMap((frame) => frame.scores);
  const top = scores.reduce((most, score) => Math.max(most, score), 1);
  const bottom = scores.reduce((least, score) => Math.min(least, score), 0);
  const lines = seats.map((_, seat) => {
    const points = frames.map((frame, index) => `${index},${top - frame.scores[seat]}`);
    return svg("polyline", { class: `player-graph seat-${seat}`, points: points.join(" ") });
  });
  const viewBox = `0 0 ${Math.max(1, frames.length - 1)} ${top - bottom}`;
  return svg("svg", { y: 2, height: graphHeight - 3, viewBox, preserveAspectRatio: "none" }, ...lines);
}

/** @param {PlayerData} data @param {PlayerMoment[]} moments @param {Playback} playback */
export function timeline(data, moments, playback) {
  const across = (/** @type {number} */ position) => `${(100 * position) / Math.max(1, playback.last)}%`;
  const shapeOf = shaper(moments);
  const marks = moments.map(({ index, seat, kind }) =>
    svg("text", { class: `player-mark seat-${seat}`, x: across(index), y: graphHeight + 13 }, shapeOf(kind)),
  );
  const played = svg("rect", { class: "player-played", height: graphHeight });
  const head = svg("line", { class: "player-head", y2: graphHeight });
  const axis = svg("line", { class: "player-axis", x2: "100%", y1: graphHeight, y2: graphHeight });
  const slider = html("input", { type: "range", min: 0, max: playback.last, "aria-label": t("Position in the match") });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  playback.watch(() => {
    const x = across(playback.position);
    fill(played, { width: x });
    fill(head, { x1: x, x2: x });
    slider.valueAsNumber = playback.index;
  });
  const picture = svg("svg", { "aria-hidden": "true" }, played, axis, scoreGraph(data), ...marks, head);
  return html("div", { class: "player-timeline" }, picture, slider);
}

/** @param {PlayerMoment[]} moments @param {Playback} playback */
export function eventList(moments, playback) {
  const shapeOf = shaper(moments);
  const rows = moments.map(({ index, turn, seat, kind, text }) => {
    const whose = seat < 0 ? [] : [html("span", { class: "player-chip" }, `${seat + 1}`)];
    const row = html("button", { type: "button", class: `seat-${seat}` }, html("b", {}, `${turn} ${shapeOf(kind)}`), ...whose, text);
    row.addEventListener("click", () => playback.seek(index));
    return row;
  });
  const list = html("div", { class: "player-events", role: "group", "aria-label": t("Events") }, ...rows);
  if (rows.length === 0) list.append(html("p", { class: "muted" }, t("A quiet match: nothing to mark.")));
  playback.watchFrame((index) => {
    const past = moments.filter((moment) => moment.index <= index).length;
    rows.forEach((row, i) => (i === past - 1 ? row.setAttribute("aria-current", "step") : row.removeAttribute("aria-current")));
    // scrollIntoView would move the whole page too.
    if (!list.matches(":hover")) list.scrollTop = (rows[past - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  });
  return list;
}

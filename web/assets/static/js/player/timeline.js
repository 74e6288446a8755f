// The score graph that doubles as the scrubber, and the list of events that it marks. Both tell only what Spoilers allows.
import { fill, html, inLanguage, svg, t } from "../dom.js";
import { seatChip } from "./seats.js";

/** @typedef {import("./playback.js").Playback} Playback */
/** @typedef {import("./spoilers.js").Spoilers} Spoilers */

const graphHeight = 40;
/** A mark's width and height in pixels. Marks that would touch are stacked in rows. */
const markSize = 11;
const markRows = 3;
const faultKind = "fault";
const shapes = ["▲", "●", "◆", "■", "▼"];

/**
 * Lists a match's events and faults in order.
 * @param {PlayerData} data
 * @returns {PlayerMoment[]}
 */
export function momentsOf(data) {
  return data.frames.flatMap(({ turn, events = [] }, index) => {
    const faults = (data.steps?.[index] ?? []).flatMap(({ seat, fault }) => (fault ? [{ kind: faultKind, seat, text: fault }] : []));
    return [...faults, ...events].map(({ kind, seat, text }) => ({ index, turn, kind, seat, text: inLanguage(text) }));
  });
}

/**
 * Gives each kind of event a shape, so that colour is not all that tells them apart.
 * @param {PlayerMoment[]} moments
 */
function shaper(moments) {
  const kinds = [...new Set(moments.map((moment) => moment.kind))];
  return (/** @type {string} */ kind) => (kind === faultKind ? "✖" : shapes[kinds.indexOf(kind) % shapes.length]);
}

/** @param {PlayerData} data @param {Spoilers} spoilers */
function scoreGraph({ frames, seats }, spoilers) {
  const lines = seats.map((_, seat) => svg("polyline", { class: `player-graph seat-${seat}` }));
  const graph = svg("svg", { y: 2, height: graphHeight - 3, preserveAspectRatio: "none" }, ...lines);
  // Even the scale would give away the final score.
  spoilers.watch((known) => {
    const past = frames.slice(0, known + 1);
    const scores = past.flatMap((frame) => frame.scores);
    const top = scores.reduce((most, score) => Math.max(most, score), 1);
    const bottom = scores.reduce((least, score) => Math.min(least, score), 0);
    lines.forEach((line, seat) => fill(line, { points: past.map((frame, index) => `${index},${top - frame.scores[seat]}`).join(" ") }));
    fill(graph, { viewBox: `0 0 ${Math.max(1, frames.length - 1)} ${top - bottom}` });
  });
  return graph;
}

/**
 * Puts each moment in the first row that has room. Where none has, the last row's mark becomes a plus sign.
 * @param {PlayerMoment[]} moments @param {number} pixelsPerFrame @param {(kind: string) => string} shapeOf
 */
function stackMarks(moments, pixelsPerFrame, shapeOf) {
  /** @type {{x: number, mark: SVGElement}[]} The latest in each row. */
  const latest = [];
  return moments.flatMap(({ index, seat, kind }) => {
    const x = index * pixelsPerFrame;
    const free = latest.findIndex((other) => x - other.x >= markSize);
    const row = free < 0 ? latest.length : free;
    if (row === markRows) {
      fill(latest[row - 1].mark, { class: "player-mark" }).textContent = "+";
      return [];
    }
    const mark = svg("text", { class: `player-mark seat-${seat}`, x, y: graphHeight + (row + 1) * markSize }, shapeOf(kind));
    latest[row] = { x, mark };
    return [mark];
  });
}

/** @param {PlayerData} data @param {PlayerMoment[]} moments @param {Playback} playback @param {Spoilers} spoilers */
export function timeline(data, moments, playback, spoilers) {
  const length = Math.max(1, playback.last);
  const marks = svg("g");
  const played = svg("rect", { class: "player-played", height: graphHeight });
  const head = svg("line", { class: "player-head", y2: graphHeight });
  const axis = svg("line", { class: "player-axis", x2: "100%", y1: graphHeight, y2: graphHeight });
  const slider = html("input", { type: "range", min: 0, max: playback.last, "aria-label": t("Position in the match") });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  playback.watch(() => {
    const x = `${(100 * playback.position) / length}%`;
    fill(played, { width: x });
    fill(head, { x1: x, x2: x });
    slider.valueAsNumber = playback.index;
  });

  const shapeOf = shaper(moments);
  const drawMarks = () => {
    const told = moments.filter((moment) => moment.index <= spoilers.known);
    marks.replaceChildren(...stackMarks(told, slider.clientWidth / length, shapeOf));
  };
  spoilers.watch(drawMarks);
  new ResizeObserver(drawMarks).observe(slider);
  const picture = svg("svg", { "aria-hidden": "true" }, played, axis, scoreGraph(data, spoilers), marks, head);
  return html("div", { class: "player-timeline" }, picture, slider);
}

/** @param {PlayerSeat[]} seats @param {PlayerMoment[]} moments @param {Playback} playback @param {Spoilers} spoilers */
export function eventList(seats, moments, playback, spoilers) {
  const shapeOf = shaper(moments);
  const rows = moments.map(({ index, turn, seat, kind, text }) => {
    const whose = seat < 0 ? [] : [seatChip(seats, seat)];
    const row = html("button", { type: "button", class: `seat-${seat}` }, html("b", {}, `${turn} ${shapeOf(kind)}`), ...whose, text);
    row.addEventListener("click", () => playback.seek(index));
    return row;
  });
  const none = html("p", { class: "muted" });
  const list = html("div", { class: "player-events", role: "group", "aria-label": t("Events") }, ...rows, none);
  spoilers.watch((known, isAll) => {
    rows.forEach((row, i) => (row.hidden = moments[i].index > known));
    none.hidden = moments.some((moment) => moment.index <= known);
    none.textContent = isAll ? t("A quiet match: nothing to mark.") : t("Events are listed here as they happen.");
  });
  playback.watchFrame((index) => {
    const past = moments.filter((moment) => moment.index <= index).length;
    rows.forEach((row, i) => (i === past - 1 ? row.setAttribute("aria-current", "step") : row.removeAttribute("aria-current")));
    // scrollIntoView would move the whole page too.
    if (!list.matches(":hover")) list.scrollTop = (rows[past - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  });
  return list;
}

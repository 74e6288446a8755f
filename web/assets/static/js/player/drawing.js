// Debug drawing: the layers that the reader's bots drew, their switches, and the lines that could not be drawn.
import { html, t } from "../dom.js";
import { MarkReader } from "./marks.js";
import { Overlay, heatRanges } from "./overlay.js";
import { latestExchanges } from "./panels.js";
import { seatChip } from "./seats.js";

/** @typedef {import("./playback.js").Playback} Playback */
/** @typedef {{index: number, turn: number, seat: number, line: string, reason: string}} DrawingMistake */

const listedMistakes = 10;
const quotedLength = 80;

/** @type {Set<string>} Layers that are switched off. They stay so for the next match on the same page. */
const hidden = new Set();

/** @param {PlayerData} data @param {GameViewer} viewer */
function readAll({ seats, steps }, viewer) {
  const readers = seats.map(() => new MarkReader());
  /** @type {Map<PlayerExchange, Mark[]>} */
  const marks = new Map();
  /** @type {DrawingMistake[]} */
  const mistakes = [];
  steps.forEach((exchanges, index) => {
    for (const exchange of exchanges) {
      const { seat, turn, drawing } = exchange;
      if (!drawing) continue;
      const board = viewer.board?.(index);
      const nowhere = { line: drawing.split("\n")[0], reason: t("This game has no picture to draw on.") };
      const found = board ? readers[seat].read(drawing, board) : { marks: [], mistakes: [nowhere] };
      marks.set(exchange, found.marks);
      for (const mistake of found.mistakes) mistakes.push({ index, turn, seat, ...mistake });
    }
  });
  return { layers: readers.map((reader) => [...reader.layers]), marks, mistakes };
}

/**
 * Lists the first line for each of the first few reasons.
 * @param {DrawingMistake[]} mistakes @param {Playback} playback
 */
function mistakeList(mistakes, playback) {
  /** @type {Map<string, DrawingMistake>} */
  const firsts = new Map();
  for (const mistake of mistakes) {
    // One slip in a loop gives the same reason with ever new numbers.
    const reason = mistake.reason.replace(/-?[\d.]+/g, "");
    if (!firsts.has(reason)) firsts.set(reason, mistake);
  }
  const rows = [...firsts.values()].slice(0, listedMistakes).map(({ index, turn, line, reason }) => {
    const go = html("button", { type: "button" }, `${t("Turn")} ${turn}`);
    go.addEventListener("click", () => playback.seek(index));
    const quoted = line.length > quotedLength ? `${line.slice(0, quotedLength)}…` : line;
    return html("li", {}, go, html("code", {}, quoted), html("p", {}, reason.slice(0, 3 * quotedLength)));
  });
  const summary = html("summary", {}, t("Lines that could not be drawn: %s", mistakes.length));
  return html("details", { class: "player-mistakes", open: "" }, summary, html("ul", { tabindex: 0 }, ...rows));
}

/**
 * Draws over the viewer's board, and returns the panel of switches, or nothing if no bot drew.
 * @param {PlayerData} data @param {GameViewer} viewer @param {Playback} playback @param {AbortSignal} [signal]
 * @returns {HTMLElement[]}
 */
export function mountDrawing(data, viewer, playback, signal) {
  const { layers, marks, mistakes } = readAll(data, viewer);
  if (marks.size === 0) return [];
  const overlay = new Overlay(signal);
  const severalSeats = layers.filter((names) => names.length > 0).length > 1;
  const keyOf = (/** @type {number} */ seat, /** @type {string} */ layer) => (severalSeats ? `${seat} ${layer}` : layer);

  const switches = layers.flatMap((names, seat) =>
    names.map((layer) => {
      const box = html("input", { type: "checkbox", value: layer });
      box.checked = !hidden.has(keyOf(seat, layer));
      box.addEventListener("change", () => {
        if (box.checked) hidden.delete(keyOf(seat, layer));
        else hidden.add(keyOf(seat, layer));
        redraw();
      });
      const range = html("span", { class: "muted" });
      const whose = severalSeats ? [seatChip(data.seats, seat)] : [];
      const name = html("span", { class: "player-name" }, layer);
      return { seat, layer, range, label: html("label", { class: `seat-${seat}` }, box, ...whose, name, range) };
    }),
  );

  function redraw() {
    const { index, view } = playback;
    const drawn = data.seats.map((_, seat) => latestExchanges(data.steps, index, seat).flatMap((exchange) => marks.get(exchange) ?? []));
    const ranges = drawn.map(heatRanges);
    for (const { seat, layer, range } of switches) {
      const heat = ranges[seat].get(layer);
      range.textContent = heat ? t("%s to %s", Number(heat.low.toPrecision(3)), Number(heat.high.toPrecision(3))) : "";
    }
    const isShown = (/** @type {number} */ seat, /** @type {Mark} */ mark) =>
      (view < 0 || view === seat) && !hidden.has(keyOf(seat, mark.layer));
    overlay.show(
      viewer.board?.(index),
      drawn.map((own, seat) => own.filter((mark) => isShown(seat, mark))),
    );
  }

  let shown = "";
  playback.watch(() => {
    const moment = `${playback.index} ${playback.view}`;
    if (moment !== shown) redraw();
    shown = moment;
  });
  const panel = html("fieldset", { class: "player-layers" }, html("legend", {}, t("Debug drawing (private)")));
  panel.append(...switches.map(({ label }) => label));
  if (mistakes.length > 0) panel.append(mistakeList(mistakes, playback));
  return [panel];
}

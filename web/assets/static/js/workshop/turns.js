// What the bot wrote in every turn, as one list that follows the replay and moves it.
import { html, inLanguage, t } from "../dom.js";

/** @typedef {{index: number, exchange: PlayerExchange, row: HTMLElement, stderr: HTMLElement}} Turn */

const filter = html("input", { type: "search", placeholder: t("Filter stderr"), "aria-label": t("Filter stderr"), spellcheck: "false" });
filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault()); // or it would play

/** @param {number} index @param {PlayerExchange} exchange @returns {Turn} */
function turnOf(index, exchange) {
  const stderr = html("pre");
  const heading = html(
    "div",
    {},
    html("b", {}, t("Turn %s", exchange.turn)),
    html("code", { title: exchange.answer }, exchange.answer),
    html("span", {}, `${exchange.ms.toFixed(1)} ms`),
  );
  const fault = exchange.fault ? [html("p", { class: "danger" }, inLanguage(exchange.fault))] : [];
  return { index, exchange, stderr, row: html("li", {}, heading, stderr, ...fault) };
}

/** @param {Turn[]} turns */
function applyFilter(turns) {
  const wanted = filter.value.toLowerCase();
  for (const { exchange, row, stderr } of turns) {
    const lines = (exchange.stderr ?? "").trimEnd().split("\n");
    stderr.textContent = lines.filter((line) => line.toLowerCase().includes(wanted)).join("\n");
    row.hidden = Boolean(wanted) && !stderr.textContent;
  }
}

/**
 * Fills the list, and returns the frame of the seat's last turn.
 * @param {HTMLElement} root @param {PlayerData} data @param {number} seat @param {import("../player/playback.js").Playback} playback
 */
export function showTurns(root, data, seat, playback) {
  const turns = data.steps.flatMap((step, index) =>
    step.filter((exchange) => exchange.seat === seat && !exchange.inputOnly).map((exchange) => turnOf(index, exchange)),
  );
  const list = html("ol", { tabindex: 0, "aria-label": t("Each turn's answer and stderr") }, ...turns.map((turn) => turn.row));
  filter.oninput = () => applyFilter(turns);
  applyFilter(turns);
  root.replaceChildren(html("header", {}, html("h2", {}, t("Each turn's answer and stderr")), filter), list);
  root.hidden = turns.length === 0;

  for (const { index, row } of turns) row.addEventListener("click", () => getSelection()?.isCollapsed && playback.seek(index));
  /** @type {Turn | undefined} */
  let current;
  list.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const shown = turns.filter((turn) => !turn.row.hidden);
    const next = step === 1 ? shown.find((turn) => turn.index > playback.index) : shown.filter((turn) => turn.index < playback.index).pop();
    if (!step || !next) return;
    event.preventDefault();
    playback.seek(next.index);
  });
  playback.watchFrame((index) => {
    current?.row.removeAttribute("aria-current");
    current = turns.filter((turn) => turn.index <= index).pop();
    current?.row.setAttribute("aria-current", "true");
    // A running replay does not pull the list away from someone who is reading it.
    if (!current || current.row.hidden || (playback.playing && list.matches(":hover"))) return;
    const { offsetTop, offsetHeight } = current.row;
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
  });
  return turns.at(-1)?.index ?? playback.last;
}

// Theatre mode: a replay that fills its box, to be read from the back of a room. It shows nothing that is still to come.
import { html, t } from "../dom.js";
import { toggleFullScreen } from "./fullscreen.js";
import { Playback } from "./playback.js";
import { wantsStillness } from "./stage.js";
import { controlBar } from "./theatre-bar.js";
import { mountBoard } from "./theatre-board.js";
import { finale, isOver } from "./theatre-finale.js";
import { caption, clock, plates, shareBar } from "./theatre-plates.js";

/**
 * The root must have a size of its own. It gets a `replayended` event whenever the last frame is reached.
 * @param {HTMLElement} root
 * @param {PlayerData} data
 * @param {CreateViewer} createViewer
 * @param {TheatreOptions} options
 */
export function mountTheatre(root, data, createViewer, options = {}) {
  const { signal, title = "", controls = true, autoplay = !wantsStillness() } = options;
  const playback = new Playback(data.frames, data.frameMillis);
  const seats = plates(data, playback);
  const half = Math.ceil(seats.length / 2);
  const board = html("div", { class: "theatre-board" });
  const layout = html(
    "div",
    { class: "theatre-layout", "data-seats": seats.length > 4 ? "many" : seats.length > 2 ? "few" : "two" },
    html("div", { class: "theatre-seats first" }, ...seats.slice(0, half)),
    html("div", { class: "theatre-title" }, html("bdi", {}, title)),
    clock(data, playback),
    html("div", { class: "theatre-seats second" }, ...seats.slice(half)),
    shareBar(data, playback),
    board,
    caption(data, playback),
    finale(data, playback),
  );
  const theatre = html("div", { class: "theatre" }, layout);
  if (controls) theatre.append(controlBar(theatre, root.closest("dialog") ?? window, data, playback, options));
  root.replaceChildren(theatre);
  mountBoard(layout, board, data, createViewer, playback, signal);

  let hasEnded = false;
  playback.watch(() => {
    const hadEnded = hasEnded;
    hasEnded = isOver(data, playback);
    // The caller must have had the chance to listen, even if the match has only one frame.
    if (hasEnded && !hadEnded) queueMicrotask(() => root.dispatchEvent(new Event("replayended", { bubbles: true })));
  });
  signal?.addEventListener("abort", () => {
    playback.close();
    theatre.remove();
  });
  if (autoplay) playback.play();
  return playback;
}

/**
 * Shows an ordinary player's replay in theatre mode, over its page. The player then goes on from where the theatre was left.
 * @param {PlayerData} data @param {CreateViewer} createViewer @param {Playback} ordinary @param {PlayerOptions} options
 */
export function openTheatre(data, createViewer, ordinary, { title }) {
  const root = html("div", { class: "theatre-root" });
  const dialog = html("dialog", { class: "theatre-dialog", "aria-label": t("Theatre mode"), tabindex: -1 }, root);
  document.body.append(dialog);
  dialog.showModal();
  toggleFullScreen(root);

  const open = new AbortController();
  const { signal } = open;
  const playback = mountTheatre(root, data, createViewer, { signal, title, autoplay: false, leave: () => dialog.close() });
  dialog.focus();
  playback.seek(ordinary.index === ordinary.last ? 0 : ordinary.index);
  playback.setSpeed(ordinary.speed);
  playback.setView(ordinary.view);
  ordinary.seek(ordinary.index);
  if (!wantsStillness()) playback.play();

  document.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close(), { signal });
  dialog.addEventListener("close", () => {
    ordinary.seek(playback.index);
    open.abort();
    dialog.remove();
  });
}

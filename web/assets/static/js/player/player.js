// The replay player, whole or as the home page's teaser. A game supplies only its viewer.
import { html } from "../dom.js";
import { controls, followAddress, keyboard, playButton } from "./controls.js";
import { mountDrawing } from "./drawing.js";
import { ending, inspector, scoreboard, viewChooser } from "./panels.js";
import { Playback } from "./playback.js";
import { mountStage } from "./stage.js";
import { eventList, momentsOf, timeline } from "./timeline.js";

const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * The root gets a `turnshown` event, whose detail is the turn, for each frame that is shown.
 * @param {HTMLElement} root
 * @param {PlayerData} data
 * @param {CreateViewer} createViewer
 * @param {PlayerOptions} options
 */
export function mountPlayer(root, data, createViewer, options = {}) {
  const { signal, link } = options;
  const playback = new Playback(data.frames);
  signal?.addEventListener("abort", () => playback.close());
  const moments = momentsOf(data);
  const screen = html("div", { class: "player-screen" }, timeline(data, moments, playback), controls(data.frames, playback, options));
  const chooser = viewChooser(data.seats, playback);
  const side = html(
    "div",
    { class: "player-side" },
    scoreboard(data, playback),
    ...ending(data, playback),
    chooser,
    eventList(moments, playback),
    keyboard(data.seats.length, moments, playback, signal),
  );
  root.replaceChildren(html("div", { class: "player" }, screen, side, inspector(data, playback)));
  const viewer = mountStage(screen, data, createViewer, playback, options);
  chooser.after(...mountDrawing(data, viewer, playback, signal));
  const placeIsNamed = !link && followAddress(data, playback, signal);
  playback.watchFrame((index) => root.dispatchEvent(new CustomEvent("turnshown", { bubbles: true, detail: data.frames[index].turn })));
  if (!placeIsNamed && !wantsStillness()) playback.play();
  return playback;
}

/**
 * Plays a match over and over.
 * @param {HTMLElement} root
 * @param {PlayerData} data
 * @param {CreateViewer} createViewer
 */
export function mountTeaser(root, data, createViewer) {
  const playback = new Playback(data.frames);
  const teaser = html(
    "div",
    { class: "player-teaser" },
    html("div", { class: "player-controls" }, playButton(playback), scoreboard(data, playback)),
  );
  root.replaceChildren(teaser);
  mountStage(teaser, data, createViewer, playback);
  playback.setSpeed(1.5);
  playback.watch(() => {
    if (playback.position === playback.last) setTimeout(() => playback.position === playback.last && playback.toggle(), 4000);
  });
  if (!wantsStillness()) playback.play();
}

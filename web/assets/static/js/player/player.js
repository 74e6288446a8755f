// The replay player, whole or as the home page's teaser. A game supplies only its viewer.
import { html } from "../dom.js";
import { controls, followAddress, keyboard, playButton } from "./controls.js";
import { mountDrawing } from "./drawing.js";
import { ending, inspector, scoreboard, viewChooser } from "./panels.js";
import { Playback } from "./playback.js";
import { Spoilers } from "./spoilers.js";
import { mountStage, wantsStillness } from "./stage.js";
import { openTheatre } from "./theatre.js";
import { eventList, momentsOf, timeline } from "./timeline.js";

/**
 * The root gets a `turnshown` event, whose detail is the turn, for each frame that is shown, and `endingknown` once
 * the reader has reached the end or has asked for what is still to come.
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
  const spoilers = new Spoilers(playback, options.spoilers);
  const theatre = () => openTheatre(data, createViewer, playback, options);
  const screen = html(
    "div",
    { class: "player-screen" },
    timeline(data, moments, playback, spoilers),
    controls(data.frames, playback, spoilers, { link, theatre }),
  );
  const chooser = viewChooser(data.seats, playback);
  const side = html(
    "div",
    { class: "player-side" },
    scoreboard(data, playback, spoilers),
    ...ending(data, playback, spoilers),
    chooser,
    eventList(data.seats, moments, playback, spoilers),
    spoilers.toggle(),
    keyboard(data.seats.length, moments, playback, { signal, theatre }),
  );
  root.replaceChildren(html("div", { class: "player" }, screen, side, inspector(data, playback)));
  const viewer = mountStage(screen, data, createViewer, playback, options);
  chooser.after(...mountDrawing(data, viewer, playback, signal));
  const placeIsNamed = !link && followAddress(data, playback, signal);
  playback.watchFrame((index) => root.dispatchEvent(new CustomEvent("turnshown", { bubbles: true, detail: data.frames[index].turn })));
  spoilers.watch((_, isAll) => isAll && root.dispatchEvent(new Event("endingknown", { bubbles: true })));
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

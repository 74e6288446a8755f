// The replay player, whole or as the home page's teaser. A game supplies only its viewer.
import { html } from "../dom.js";
import { controls, followAddress, keyboard, playButton } from "./controls.js";
import { inspector, scoreboard, viewChooser } from "./panels.js";
import { Playback } from "./playback.js";
import { mountStage } from "./stage.js";
import { eventList, momentsOf, timeline } from "./timeline.js";

const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {HTMLElement} root @param {PlayerData} data @param {CreateViewer} createViewer */
export function mountPlayer(root, data, createViewer) {
  const playback = new Playback(data.frames);
  const moments = momentsOf(data);
  const screen = html("div", { class: "player-screen" }, timeline(data, moments, playback), controls(data.frames, playback));
  const side = html(
    "div",
    { class: "player-side" },
    scoreboard(data, playback),
    viewChooser(data.seats, playback),
    eventList(moments, playback),
    keyboard(data.seats.length, moments, playback),
  );
  root.replaceChildren(html("div", { class: "player" }, screen, side, inspector(data, playback)));
  mountStage(screen, data, createViewer, playback);
  if (!followAddress(data, playback) && !wantsStillness()) playback.play();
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

// Plays a show's game, in step with the presenter. The server keeps the time, and gives a spectator only the frames that have been shown.
import { fetchReplay } from "../player/load.js";
import { mountTheatre } from "../player/theatre.js";

const askMillis = 1000;
/** For this long after a presenter's own change, what comes from the server may be an older one of theirs. */
const echoMillis = 1500;

/** @typedef {{position: number, playing: boolean, speed: number}} PlaybackState */
/** @typedef {PlayerData & {playback: PlaybackState, askAgain: boolean}} Update shows.Update in Go. */

/**
 * Adds an update's frames to a replay, and its result if it has one.
 * @param {PlayerData} data @param {Update} update
 */
function extend(data, { frames, seats, ending, unfinished }) {
  for (const frame of frames) data.frames.push(frame);
  if (!unfinished) Object.assign(data, { seats, ending, unfinished });
}

/**
 * Tells of each change that is not just the replay playing on.
 * @param {import("../player/playback.js").Playback} playback @param {(state: PlaybackState) => void} listener
 */
function watchChanges(playback, listener) {
  const present = () => ({ position: playback.position, playing: playback.playing, speed: playback.speed });
  let before = present();
  playback.watch(() => {
    const [old, now] = [before, present()];
    before = now;
    const moved = Math.abs(now.position - old.position);
    // Playing moves by a quarter of a second at most, so more than that is a jump.
    const jumped = moved > (300 * now.speed) / playback.frameMillis;
    const playedOn = old.playing && !jumped && (now.playing || now.position === playback.last);
    if (now.speed !== old.speed || (!playedOn && (moved > 0 || now.playing !== old.playing))) listener(now);
  });
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {((state: PlaybackState) => void) | undefined} report Given to a presenter, who then has the player's controls.
 * @returns {Promise<() => void>} Asks the server where the presenter is, and goes there.
 */
export async function playGame(root, signal, report) {
  const address = root.dataset.frames ?? "";
  const { data, createViewer } = await fetchReplay(address, { signal });
  const playback = mountTheatre(root, data, createViewer, { signal, title: root.dataset.title, controls: !!report, autoplay: false });
  let following = false;
  let reportedAt = -Infinity;
  watchChanges(playback, (state) => {
    if (following || !report) return;
    reportedAt = performance.now();
    report(state);
  });

  /** Reports whether to ask again. */
  async function catchUp() {
    const asked = performance.now();
    const response = await fetch(`${address}&from=${data.frames.length}`, { signal });
    // A 404 means that the show has moved on.
    if (!response.ok) return response.status !== 404;
    /** @type {Update} */
    const update = await response.json();
    extend(data, update);
    if (asked - reportedAt < echoMillis) return false;
    following = true;
    playback.follow(update.playback);
    following = false;
    return update.askAgain;
  }

  let timer = 0;
  let asking = Promise.resolve();
  const ask = () => {
    asking = asking.then(async () => {
      clearTimeout(timer);
      const askAgain = await catchUp().catch(() => !signal.aborted);
      if (askAgain) timer = setTimeout(ask, askMillis);
    });
  };
  return ask;
}

// Plays a show's game, in step with the presenter.
import { fetchReplay } from "../player/load.js";
import { mountTheatre } from "../player/theatre.js";

/** A game is taken to begin this long after its step, so that every screen has it from the first frame. */
const leadInMillis = 1500;
/** For this long after a presenter's own change, what comes from the server may be an older one of theirs. */
const echoMillis = 1500;

/** @typedef {{position: number, playing: boolean, speed: number}} PlaybackState */

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {((state: PlaybackState) => void) | undefined} report Given to a presenter, who then has the player's controls.
 * @returns {Promise<(state: PlaybackState, ageMillis: number) => void>} Moves to where the presenter was some time ago.
 */
export async function playGame(root, signal, report) {
  const { data, createViewer } = await fetchReplay(root.dataset.frames ?? "", { signal });
  const playback = mountTheatre(root, data, createViewer, { signal, title: root.dataset.title, controls: !!report, autoplay: false });
  const present = () => ({ position: playback.position, playing: playback.playing, speed: playback.speed });
  let before = present();
  let following = false;
  let reportedAt = -Infinity;

  playback.watch(() => {
    const [old, now] = [before, present()];
    before = now;
    if (following || !report) return;
    const moved = Math.abs(now.position - old.position);
    // Playing moves by a quarter of a second at most, so more than that is a jump.
    const jumped = moved > (300 * now.speed) / playback.frameMillis;
    const playedOn = old.playing && !jumped && (now.playing || now.position === playback.last);
    const changed = now.speed !== old.speed || (!playedOn && (moved > 0 || now.playing !== old.playing));
    if (!changed) return;
    reportedAt = performance.now();
    report(now);
  });

  return (state, ageMillis) => {
    if (performance.now() - reportedAt < echoMillis) return;
    const elapsed = state.playing ? Math.max(0, ageMillis - (state.position === 0 ? leadInMillis : 0)) : 0;
    following = true;
    playback.follow({ ...state, position: state.position + (elapsed * state.speed) / playback.frameMillis });
    following = false;
  };
}

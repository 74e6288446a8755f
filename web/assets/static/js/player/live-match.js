// Shows a try-out while it is being played.
import { html, t } from "../dom.js";
import { pause } from "../live.js";
import { scoreboard } from "./panels.js";
import { Playback } from "./playback.js";
import { mountStage, wantsStillness } from "./stage.js";

/**
 * What the server says of the match: matches.liveTurns in Go.
 * @typedef {object} LiveTurns
 * @property {boolean} over
 * @property {number} take
 * @property {number} first
 * @property {GameFrame[]} [frames]
 * @property {unknown} [scene]
 * @property {PlayerSeat[]} [seats]
 * @property {string} [waiting]
 */

/** The milliseconds between two looks while turns come, and while none do. */
const [busyPace, idlePace] = [300, 700];

/** One playing of the match, from its first frame. */
class Take {
  /** @type {GameFrame[]} */
  frames = [];
  #playback = new Playback(this.frames);
  #ended = new AbortController();
  #turn = html("span", { class: "player-live-turn" });
  #waiting = html("span", { role: "status" });

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  /** @param {HTMLElement} root @param {LiveTurns} turns @param {CreateViewer} createViewer @param {PlayerOptions} options */
  mount(root, { scene, seats = [], frames = [] }, createViewer, { room }) {
    const playback = this.#playback;
    this.frames.push(...frames);
    playback.seek(playback.last);
    const data = { scene, seats, frames: this.frames };
    const caption = html("p", { class: "player-live" }, html("b", {}, t("Being played")), this.#turn, this.#waiting);
    const screen = html("div", { class: "player-screen play-screen" }, scoreboard(data, playback), caption);
    root.replaceChildren(screen);
    mountStage(screen, data, createViewer, playback, { signal: this.#ended.signal, room });
    playback.watchFrame((index) => (this.#turn.textContent = t("Turn %s", this.frames[index].turn)));
  }

  /**
   * Moves on to the latest turn, at whatever speed keeps up with the match.
   * @param {LiveTurns} turns
   */
  add({ frames = [], waiting = "" }) {
    const playback = this.#playback;
    if (this.#waiting.textContent !== waiting) this.#waiting.textContent = waiting;
    if (frames.length === 0) return;
    for (const frame of frames) this.frames.push(frame);
    if (wantsStillness()) return playback.seek(playback.last);
    playback.setSpeed(Math.max(1, ((playback.last - playback.position) * playback.frameMillis) / (2 * busyPace)));
    playback.play();
  }

  end() {
    this.#playback.close();
    this.#ended.abort();
  }
}

/**
 * Follows a match until it is over, or the signal says stop. The root is left as it is until there is a frame to show.
 * @param {HTMLElement} root Its data-viewer names the game's viewer.
 * @param {string} address
 * @param {PlayerOptions & {begins?: () => void}} options
 */
export async function watchLive(root, address, options = {}) {
  const { signal, begins } = options;
  /** @type {Take | undefined} */
  let take;
  signal?.addEventListener("abort", () => take?.end());
  while (!signal?.aborted) {
    const turns = document.hidden ? undefined : await fetchTurns(`${address}?take=${take?.id ?? 0}&from=${take?.frames.length ?? 0}`);
    if (turns?.over) return;
    if (turns?.seats) {
      const { createViewer } = await import(root.dataset.viewer ?? "");
      if (signal?.aborted) return;
      take?.end();
      begins?.();
      take = new Take(turns.take);
      take.mount(root, turns, createViewer, options);
    } else if (turns && !signal?.aborted) {
      take?.add(turns);
    }
    await pause(turns?.frames ? busyPace : idlePace);
  }
}

/**
 * Resolves to undefined if the server cannot be reached just now.
 * @param {string} address
 * @returns {Promise<LiveTurns | undefined>}
 */
async function fetchTurns(address) {
  const response = await fetch(address, { cache: "no-store" }).catch(() => undefined);
  if (!response || response.status >= 500 || response.status === 429) return undefined;
  return response.ok ? response.json().catch(() => undefined) : { over: true, take: 0, first: 0 };
}

// Shows a match in place: its result, its errors on their lines, its replay and its turns.
import { all, html, t } from "../dom.js";
import { pause } from "../live.js";
import { watchLive } from "../player/live-match.js";
import { fetchReplay } from "../player/load.js";
import { mountPlayer } from "../player/player.js";
import { announce, byId, form } from "./elements.js";
import { Refusal } from "./server.js";
import { offerSeed } from "./setup.js";
import { showTurns } from "./turns.js";

/** The first answer comes soon, to say what the match is waiting for. */
const [firstWaitSeconds, laterWaitSeconds] = [2, 5];
/** A match that is over sooner goes straight to its replay. */
const liveAfterMillis = 700;
/** The timeline and the buttons, below the picture. */
const controlsHeight = 124;

/** @type {(button: HTMLElement) => LineMark} */
export const markOf = (button) => ({
  path: button.getAttribute("value") ?? "",
  line: Number(button.dataset.line),
  column: Number(button.dataset.column),
  severity: /** @type {LineMark["severity"]} */ (button.dataset.severity),
  message: button.lastElementChild?.textContent ?? "",
});

export class MatchPane {
  #server;
  #copy;
  #code;
  /** Counts what was asked for, so that an answer which comes late is dropped. */
  #asked = 0;
  #mounted = new AbortController();
  #watching = new AbortController();
  /** @type {{seed: string, playback: import("../player/playback.js").Playback} | undefined} */
  #shown;

  /**
   * @param {import("./server.js").Server} server
   * @param {import("./working-copy.js").WorkingCopy} copy
   * @param {import("./code.js").CodePane} code
   */
  constructor(server, copy, code) {
    this.#server = server;
    this.#copy = copy;
    this.#code = code;
  }

  /**
   * Says that a match is on its way, or that none is after all.
   * @param {boolean} coming
   */
  expect(coming) {
    form.classList.toggle("waiting", coming);
  }

  /**
   * Waits for a match and shows it. Returns its report, unless another match was asked for meanwhile.
   * @param {number} id
   */
  async show(id) {
    const asked = ++this.#asked;
    const saved = { revision: this.#copy.revision, files: this.#copy.saved };
    this.expect(true);
    this.#watching.abort();
    const watching = (this.#watching = new AbortController());
    pause(liveAfterMillis).then(() => this.#watch(id, watching.signal));
    try {
      for (let wait = firstWaitSeconds; asked === this.#asked; wait = laterWaitSeconds) {
        const report = await this.#fetchReport(id, wait);
        if (!report || asked !== this.#asked) continue;
        byId("report").replaceWith(report);
        if (!("over" in report.dataset)) continue;
        watching.abort();
        // The line numbers of another revision would point anywhere.
        this.#code.mark(Number(report.dataset.revision) === saved.revision ? all("[data-line]", report).map(markOf) : [], saved.files);
        announce(byId("verdict").innerText);
        if ("played" in report.dataset) await this.#mount(id, report.dataset, asked);
        else byId("turns").hidden = true;
        byId("replay").classList.toggle("outdated", !("played" in report.dataset));
        return report;
      }
      return undefined;
    } finally {
      watching.abort();
      if (asked === this.#asked) this.expect(false);
    }
  }

  /** @param {number} id @param {AbortSignal} signal */
  #watch(id, signal) {
    const root = byId("replay");
    const begins = () => {
      this.#mounted.abort();
      root.classList.remove("outdated");
    };
    return watchLive(root, `/matches/${id}/live`, { signal, begins, room: () => root.clientHeight - controlsHeight });
  }

  /** @param {number} match @param {number} wait */
  async #fetchReport(match, wait) {
    try {
      return await this.#server.part("/result", { match, wait });
    } catch (error) {
      if (!(error instanceof Refusal && error.passing)) throw error;
      await pause(2000);
      return undefined;
    }
  }

  /** @param {number} id @param {DOMStringMap} report @param {number} asked */
  async #mount(id, { seed = "", seat, faulted }, asked) {
    const root = byId("replay");
    const link = `/matches/${id}`;
    const replay = await fetchReplay(`${link}/frames`, { viewer: root.dataset.viewer }).catch(() => undefined);
    if (asked !== this.#asked) return;
    const before = this.#shown;
    const stoppedAt =
      before?.seed === seed && !before.playback.playing && before.playback.index < before.playback.last ? before.playback.index : 0;
    this.#mounted.abort();
    this.#mounted = new AbortController();
    offerSeed(seed);
    if (!replay) {
      byId("turns").hidden = true;
      return root.replaceChildren(html("div", { class: "empty" }, html("a", { href: link }, t("The replay could not be loaded."))));
    }
    const { data, createViewer } = replay;
    const room = () => root.clientHeight - controlsHeight;
    const playback = mountPlayer(root, data, createViewer, { signal: this.#mounted.signal, room, link, spoilers: true });
    const lastTurn = showTurns(byId("turns"), data, Number(seat), playback);
    const linked = before ? NaN : parseInt(new URLSearchParams(location.hash.slice(1)).get("turn") ?? "");
    if (before) playback.setSpeed(before.playback.speed);
    // Whoever has stopped at a turn and plays the same seed again wants to see what the edit changed there.
    if (!isNaN(linked)) playback.seek(data.frames.filter((frame) => frame.turn <= linked).length - 1);
    else if (faulted !== undefined) playback.seek(lastTurn);
    else if (stoppedAt > 0) playback.seek(stoppedAt);
    this.#shown = { seed, playback };
    root.dataset.match = `${id}`;
  }
}

// How much of a replay may be told: as far as the reader has come, or all of it once they ask.
import { html, t } from "../dom.js";

const storageKey = "botarena-spoilers";

/** A browser may refuse storage, as it does in some private windows. */
function isRemembered() {
  try {
    return localStorage.getItem(storageKey) === "shown";
  } catch {
    return false;
  }
}

/** @param {boolean} shown */
function remember(shown) {
  try {
    localStorage.setItem(storageKey, shown ? "shown" : "hidden");
  } catch {
    // The choice still holds for this page.
  }
}

export class Spoilers {
  #playback;
  #furthest = 0;
  #shown;

  /** @param {import("./playback.js").Playback} playback @param {boolean} shown */
  constructor(playback, shown = isRemembered()) {
    this.#playback = playback;
    this.#shown = shown;
  }

  /** The last frame that may be told of. */
  get known() {
    this.#furthest = Math.max(this.#furthest, this.#playback.index);
    return this.#shown ? this.#playback.last : this.#furthest;
  }

  /**
   * Calls a listener now, and whenever more or less is known.
   * @param {(known: number, isAll: boolean) => void} listener
   */
  watch(listener) {
    let told = -1;
    this.#playback.watch(() => {
      if (told === this.known) return;
      told = this.known;
      listener(told, told === this.#playback.last);
    });
  }

  /** The switch by which the reader asks. */
  toggle() {
    const box = html("input", { type: "checkbox" });
    box.checked = this.#shown;
    box.addEventListener("change", () => {
      this.#shown = box.checked;
      this.#furthest = 0;
      remember(box.checked);
      this.#playback.notify();
    });
    return html("label", { class: "player-spoilers" }, box, t("Show what is still to come"));
  }
}

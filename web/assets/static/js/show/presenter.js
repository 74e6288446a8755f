// An organiser's controls. They only post to the server: the presenter's screen follows the show like any other.
import { all, t } from "../dom.js";
import { pause } from "../live.js";
import { refusalOf } from "../player/load.js";

/** Dragging the timeline makes many changes, of which the spectators get the latest at this pace. */
const reportMillis = 250;

/**
 * @param {HTMLFormElement} form
 * @param {(message: string) => void} say
 */
export function present(form, say) {
  const [back, next] = /** @type {HTMLButtonElement[]} */ (all("button", form));
  const [publish] = all("#publish");
  let step = 0;

  /** @param {string} path @param {Record<string, unknown>} fields */
  async function post(path, fields) {
    const body = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
    try {
      const response = await fetch(path, { method: "POST", body, headers: { "Botarena-Script": "yes" } });
      say(response.ok ? "" : ((await refusalOf(response)) ?? t("The server could not be reached.")));
    } catch {
      say(t("The server could not be reached."));
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    post(form.action, { from: step, to: step + (event.submitter === back ? -1 : 1) });
  });
  addEventListener("keydown", (event) => {
    if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    // While a game is on, the arrows are the player's. A remote control sends the page keys.
    const arrows = all(".theatre-root").length === 0 ? { ArrowLeft: back, ArrowRight: next } : {};
    const button = /** @type {Record<string, HTMLButtonElement | undefined>} */ ({ PageUp: back, PageDown: next, ...arrows })[event.key];
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  /** @type {Record<string, unknown> | undefined} */
  let unsent;
  let sending = false;
  return {
    /** @param {DOMStringMap} cue */
    keepUp(cue) {
      step = Number(cue.step);
      back.disabled = !("running" in cue) || step === 0;
      next.disabled = !("running" in cue) || "last" in cue;
      publish.hidden = !("last" in cue) || "published" in cue;
      publish.setAttribute("href", `/admin/reruns/${cue.rerun}`);
    },
    /** @param {import("./game.js").PlaybackState} state */
    async report(state) {
      unsent = { ...state, step };
      if (sending) return;
      sending = true;
      while (unsent) {
        const fields = unsent;
        unsent = undefined;
        await Promise.all([post(form.dataset.playback ?? "", fields), pause(reportMillis)]);
      }
      sending = false;
    },
  };
}

// Keeps the parts of a page that are marked data-live current, from a stream that carries them or by fetching the page again.
import { all } from "./dom.js";
import { localiseTimes } from "./times.js";

/** @type {(millis: number) => Promise<void>} */
export const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/**
 * Runs refresh after each event, one at a time and at most once in pace, until it returns false.
 * Without a stream it runs at that pace. It is given the HTML that the latest event carried, if any.
 * @param {string} stream
 * @param {number} pace
 * @param {(html?: string) => Promise<boolean>} refresh
 */
export async function follow(stream, pace, refresh) {
  /** @type {EventSource | undefined} */
  let events;
  let stale = false;
  /** @type {string | undefined} */
  let carried;
  let wake = () => {};
  /** @param {string} [html] */
  const changed = (html) => {
    stale = true;
    carried = html;
    wake();
  };
  // A browser opens only six connections to a host, so a hidden tab gives its own back.
  const connect = () => {
    events?.close();
    if (document.hidden) return;
    if (!stream) return changed();
    const source = (events = new EventSource(stream));
    source.onmessage = () => changed();
    source.addEventListener("part", ({ data }) => changed(data));
    // Browsers reconnect by themselves, except after an error page, as from a proxy during a restart.
    source.onerror = async () => {
      if (source.readyState !== source.CLOSED) return;
      changed(); // the page itself may be gone
      await pause(5000);
      if (events === source) connect();
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();

  for (let wanted = true; wanted;) {
    if (!stale) await new Promise((resolve) => (wake = () => resolve(undefined)));
    stale = !stream && !document.hidden;
    wanted = await refresh(carried).catch(() => pause(2000).then(() => (stale = true)));
    if (wanted) await pause(pace);
  }
  document.removeEventListener("visibilitychange", connect);
  events?.close();
  events = undefined;
}

/**
 * Replaces a part, keeping what the reader has opened, typed, focused or scrolled.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function swap(old, fresh) {
  const focusable = "a, button, summary, input, select";
  const focused = all(focusable, old).findIndex((element) => element === document.activeElement);
  const scrolled = all(".scroll, pre", old).map((box) => [box.scrollLeft, box.scrollTop]);
  for (const details of all("details[id]", fresh)) {
    const before = document.getElementById(details.id);
    if (before) details.toggleAttribute("open", before.hasAttribute("open"));
  }
  for (const field of all("input[id]", fresh)) field.replaceWith(document.getElementById(field.id) ?? field);
  localiseTimes(fresh);
  old.replaceWith(fresh);
  all(".scroll, pre", fresh).forEach((box, i) => scrolled[i] && box.scrollTo(scrolled[i][0], scrolled[i][1]));
  all(focusable, fresh)[focused]?.focus({ preventScroll: true });
}

/**
 * Fetches the page again, as this reader or as any.
 * @param {boolean} shared
 */
export async function fetchPage(shared) {
  const headers = { "Botarena-Refresh": shared ? "shared" : "own" };
  const response = await fetch(document.body.dataset.here ?? location.href, { headers, cache: "no-store" });
  if (response.status >= 500) throw new Error(response.statusText);
  return markOwn(new DOMParser().parseFromString(await response.text(), "text/html"));
}

/**
 * Highlights what is the reader's in a page that was made for everyone.
 * @param {Document} page
 */
function markOwn(page) {
  for (const owner of JSON.parse(document.body.dataset.owners ?? "[]")) {
    for (const own of all(`[data-owner="${owner}"]`, page)) own.classList.add("mine");
  }
  return page;
}

/**
 * Makes a page that holds only the live part, with new content. A page whose stream carries one has no other.
 * @param {string} html
 */
function pageWith(html) {
  const page = document.implementation.createHTMLDocument();
  page.body.appendChild(page.importNode(all("[data-live]")[0])).innerHTML = html;
  return markOwn(page);
}

/** Follows the page's first live part, and refreshes all of them with it. */
export async function keepLive() {
  const shown = new Map(all("[data-live]").map((part) => [part.id, part.outerHTML]));
  let pressing = false;
  addEventListener("pointerdown", () => (pressing = true));
  for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, () => (pressing = false));

  /**
   * Reports whether the same stream is still wanted.
   * @param {DOMStringMap} followed
   * @param {string} [html]
   */
  const refresh = async (followed, html) => {
    const page = html === undefined ? await fetchPage("shared" in followed) : pageWith(html);
    // Swapping would swallow a click, or undo a selection.
    while (pressing || (getSelection()?.toString() ?? "") !== "") await pause(200);
    for (const part of all("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (!fresh) {
        part.removeAttribute("data-live");
        location.reload();
      } else if (fresh.outerHTML !== shown.get(part.id)) {
        shown.set(part.id, fresh.outerHTML);
        swap(part, fresh);
      }
    }
    return all("[data-live]")[0]?.dataset.live === followed.live;
  };
  for (let first; (first = all("[data-live]")[0]);) {
    const followed = first.dataset;
    await follow(followed.live ?? "", Number(followed.pace), (html) => refresh(followed, html));
  }
}

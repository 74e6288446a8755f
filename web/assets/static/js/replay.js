// Fetches and mounts each replay on the page, a teaser only when it comes into view.
import { all, html, t } from "./dom.js";
import { mountPlayer, mountTeaser } from "./player/player.js";

/**
 * Resolves to the message of an error page, such as that of a replay that was deleted to make room.
 * @param {Response} response
 */
async function refusalOf(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(".error-page .message")?.textContent ?? t("The replay could not be loaded.");
}

/** @param {HTMLElement} root */
async function mount(root) {
  const { replay, frames = "", viewer = "" } = root.dataset;
  root.setAttribute("aria-busy", "true");
  try {
    const [response, { createViewer }] = await Promise.all([fetch(frames), import(viewer)]);
    if (response.status === 404) return root.replaceChildren(html("div", { class: "empty" }, await refusalOf(response)));
    if (!response.ok) throw new Error(`${frames}: ${response.status}`);
    (replay === "teaser" ? mountTeaser : mountPlayer)(root, await response.json(), createViewer);
  } catch (error) {
    const again = html("button", { type: "button" }, t("Try again"));
    again.addEventListener("click", () => location.reload());
    root.replaceChildren(html("div", { class: "empty" }, t("The replay could not be loaded."), again));
    throw error;
  } finally {
    root.removeAttribute("aria-busy");
  }
}

all("[data-replay=player]").forEach(mount);
for (const root of all("[data-replay=teaser]")) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      mount(root);
    },
    { rootMargin: "600px" },
  );
  observer.observe(root);
}

// Fetches and mounts each replay on the page, a teaser only when it comes into view.
import { all, html, t } from "./dom.js";
import { mountPlayer, mountTeaser } from "./player/player.js";

/** @param {HTMLElement} root */
async function mount(root) {
  const { replay, frames = "", viewer = "" } = root.dataset;
  root.setAttribute("aria-busy", "true");
  try {
    const [response, { createViewer }] = await Promise.all([fetch(frames), import(viewer)]);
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

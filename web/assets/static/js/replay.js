// Fetches and mounts each replay on the page, a teaser only when it comes into view.
import { all, html, t } from "./dom.js";
import { watchLive } from "./player/live-match.js";
import { fetchReplay, refusalOf } from "./player/load.js";
import { mountPlayer, mountTeaser } from "./player/player.js";
import { mountTheatre } from "./player/theatre.js";

/** @param {HTMLElement} root */
async function mount(root) {
  const { replay, frames = "", viewer, title, link } = root.dataset;
  root.setAttribute("aria-busy", "true");
  try {
    const { data, createViewer } = await fetchReplay(frames, { viewer });
    if (replay === "teaser") mountTeaser(root, data, createViewer);
    else if (replay === "theatre") mountTheatre(root, data, createViewer, { title, link });
    else mountPlayer(root, data, createViewer, { title });
  } catch (error) {
    // Such as that of a replay that was deleted to make room.
    const cause = error instanceof Error && error.cause;
    const refusal = cause instanceof Response && cause.status === 404 && (await refusalOf(cause));
    if (refusal) return root.replaceChildren(html("div", { class: "empty" }, refusal));
    const again = html("button", { type: "button" }, t("Try again"));
    again.addEventListener("click", () => location.reload());
    root.replaceChildren(html("div", { class: "empty" }, t("The replay could not be loaded."), again));
    throw error;
  } finally {
    root.removeAttribute("aria-busy");
  }
}

// The result opens by itself once the player has nothing left to hide.
addEventListener("endingknown", () => all("details.spoiler").forEach((details) => details.setAttribute("open", "")));

all("[data-replay=player], [data-replay=theatre]").forEach(mount);
for (const root of all("[data-replay=live]")) watchLive(root, root.dataset.frames ?? "");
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

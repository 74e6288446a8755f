// A theatre's buttons and keys. The bar fades while the pointer rests, and has no scrubber, which would tell how much is left.
import { html, t } from "../dom.js";
import { iconButton, icons, keyboard, speedChooser, transportButtons } from "./controls.js";
import { toggleFullScreen } from "./fullscreen.js";
import { momentsOf } from "./timeline.js";

const idleMillis = 2500;

/**
 * @param {HTMLElement} theatre
 * @param {EventTarget} keys Where its keys are heard.
 * @param {PlayerData} data
 * @param {import("./playback.js").Playback} playback
 * @param {TheatreOptions} options
 */
export function controlBar(theatre, keys, data, playback, { signal, leave, link }) {
  const bar = html("div", { class: "player-controls theatre-bar" }, ...transportButtons(playback), speedChooser(playback));
  if (link) bar.append(html("a", { class: "button", href: link, target: top === self ? "_self" : "_blank" }, t("Open this replay")));
  if (leave) bar.append(iconButton(t("Leave theatre mode"), icons.close, leave));
  else if (document.fullscreenEnabled) bar.append(iconButton(t("Full screen"), icons.expand, () => toggleFullScreen()));
  keyboard(data.seats.length, momentsOf(data), playback, { signal, target: keys, theatre: leave ?? (() => toggleFullScreen()) });

  let timer = 0;
  const wake = () => {
    theatre.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => theatre.classList.add("idle"), idleMillis);
  };
  wake();
  for (const type of ["pointermove", "pointerdown"]) theatre.addEventListener(type, wake);
  // A replay that waits to be started must show how.
  playback.watch(() => bar.classList.toggle("waiting", playback.position === 0 && !playback.playing));
  return bar;
}

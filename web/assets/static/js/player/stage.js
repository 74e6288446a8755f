// The picture: a game's viewer, kept in step with the playback.
import { html, t } from "../dom.js";
import "../theme.js";

const controlsHeight = 140;
const leastHeight = 420;
/** A page's heading takes up to so much from the picture, so that both are on the first screen, but leaves it so much. */
const [mostHeadingHeight, ampleHeight] = [150, 600];

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const wantsStillness = () => stillness.matches;

/** @param {HTMLElement} stage */
function roomInWindow(stage) {
  const heading = Math.min(mostHeadingHeight, stage.getBoundingClientRect().top + scrollY);
  const room = innerHeight - controlsHeight;
  return Math.max(leastHeight, Math.min(room, ampleHeight), room - heading);
}

/**
 * Makes a viewer in a stage that is already on the page. For a reader who wants no motion, it jumps from frame to frame.
 * @param {HTMLElement} stage
 * @param {Pick<PlayerData, "scene" | "frames" | "seats">} data
 * @param {CreateViewer} createViewer
 * @param {import("./playback.js").Playback} playback
 * @param {Pick<ViewerContext, "signal" | "theatre">} context
 */
export function mountViewer(stage, { scene, frames, seats }, createViewer, playback, context) {
  const viewer = createViewer(stage, { scene, frames, names: seats.map((seat) => seat.name), t, ...context });
  const draw = () => viewer.draw(playback.index, wantsStillness() ? 1 : playback.progress, playback.view);
  playback.watch(draw);
  addEventListener("themechange", draw, { signal: context.signal });
  return { viewer, draw };
}

/**
 * Adds the stage to a parent that is already on the page.
 * @param {HTMLElement} parent
 * @param {Pick<PlayerData, "scene" | "frames" | "seats">} data
 * @param {CreateViewer} createViewer
 * @param {import("./playback.js").Playback} playback
 * @param {PlayerOptions} options
 */
export function mountStage(parent, data, createViewer, playback, { signal, room: roomOf } = {}) {
  const stage = html("div", { class: "player-stage" });
  parent.prepend(stage);
  const { viewer, draw } = mountViewer(stage, data, createViewer, playback, { signal });

  // A tall board is narrowed until it fits in the window together with the controls.
  const fit = () => {
    stage.style.maxWidth = "";
    draw();
    const room = roomOf?.() ?? roomInWindow(stage);
    if (stage.offsetHeight > room && stage.offsetWidth > room) {
      stage.style.maxWidth = `${Math.max(room, (stage.offsetWidth * room) / stage.offsetHeight)}px`;
      draw();
    }
  };
  fit();
  addEventListener("resize", fit, { signal });
  stage.addEventListener("sized", fit);
  return viewer;
}

// The picture: a game's viewer, kept in step with the playback.
import { html, t } from "../dom.js";

const controlsHeight = 140;
const leastHeight = 420;

const roomInWindow = () => Math.max(leastHeight, innerHeight - controlsHeight);

/**
 * Adds the stage to a parent that is already on the page.
 * @param {HTMLElement} parent
 * @param {Pick<PlayerData, "scene" | "frames" | "seats">} data
 * @param {CreateViewer} createViewer
 * @param {import("./playback.js").Playback} playback
 * @param {PlayerOptions} options
 */
export function mountStage(parent, data, createViewer, playback, { signal, room: roomOf = roomInWindow } = {}) {
  const stage = html("div", { class: "player-stage" });
  parent.prepend(stage);
  const names = data.seats.map((seat) => seat.name);
  const viewer = createViewer(stage, { scene: data.scene, frames: data.frames, names, t, signal });
  const draw = () => viewer.draw(playback.index, playback.progress, playback.view);
  playback.watch(draw);

  // A tall board is narrowed until it fits in the window together with the controls.
  const fit = () => {
    stage.style.maxWidth = "";
    draw();
    const room = roomOf();
    if (stage.offsetHeight > room && stage.offsetWidth > room) {
      stage.style.maxWidth = `${Math.max(room, (stage.offsetWidth * room) / stage.offsetHeight)}px`;
      draw();
    }
  };
  fit();
  addEventListener("resize", fit, { signal });
  stage.addEventListener("sized", fit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw, { signal });
  return viewer;
}

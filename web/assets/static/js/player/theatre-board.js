// Gives a theatre's board all the room that its shape allows: below the names, or between them.
import { html } from "../dom.js";
import { mountViewer } from "./stage.js";

/**
 * @param {HTMLElement} layout
 * @param {HTMLElement} board
 * @param {PlayerData} data
 * @param {CreateViewer} createViewer
 * @param {import("./playback.js").Playback} playback
 * @param {AbortSignal} [signal]
 */
export function mountBoard(layout, board, data, createViewer, playback, signal) {
  const stage = board.appendChild(html("div", { class: "player-stage" }));
  const { viewer, draw } = mountViewer(stage, data, createViewer, playback, { signal, theatre: true });
  stage.classList.toggle("fills", Boolean(viewer.fills));

  /**
   * Narrows the picture until it fits, and returns its width. A caption's height does not shrink with it, hence the tries.
   * @param {string} names Where they stand.
   */
  const arrange = (names) => {
    layout.dataset.names = names;
    stage.style.width = "";
    for (let tries = 0; tries < 4 && stage.offsetHeight > board.clientHeight; tries++) {
      stage.style.width = `${Math.floor((stage.offsetWidth * board.clientHeight) / stage.offsetHeight)}px`;
    }
    return stage.offsetWidth;
  };
  const fit = () => {
    const widthBeside = viewer.fills || layout.clientWidth < layout.clientHeight ? 0 : arrange("beside");
    if (arrange("above") < widthBeside) arrange("beside");
    draw();
  };
  fit();
  stage.addEventListener("sized", fit);
  const resizes = new ResizeObserver(fit);
  resizes.observe(layout);
  signal?.addEventListener("abort", () => resizes.disconnect());
}

// Gives a theatre's board all the room that its shape allows: below the names, between them, or to the right of them.
import { html } from "../dom.js";
import { mountViewer } from "./stage.js";

/** Where the names can stand. Of those that leave the board equally large, the first is taken. */
const arrangements = ["above", "beside", "left"];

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
    const isUpright = layout.clientWidth < layout.clientHeight;
    const choices = viewer.fills || isUpright ? ["above"] : arrangements;
    const widths = choices.map(arrange);
    // A pixel or two of rounding must not decide.
    arrange(choices[widths.findIndex((width) => width >= Math.max(...widths) - 2)]);
    draw();
  };
  fit();
  stage.addEventListener("sized", fit);
  const resizes = new ResizeObserver(fit);
  resizes.observe(layout);
  signal?.addEventListener("abort", () => resizes.disconnect());
}

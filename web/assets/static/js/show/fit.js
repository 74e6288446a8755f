// Makes a scene as large as the screen allows.
import { all } from "../dom.js";

const measuredPixels = 40;
/** Below this a scene scrolls instead. */
const smallestPixels = 14;
/** The share of the screen's height that a line may take. */
const tallestLine = 1 / 15;

/** Everything in a scene's body is in em, so its size is in proportion to its font's. */
export function fitScene() {
  const [box] = all(".scene-box");
  const [body] = all(".scene-body");
  if (!body) return;
  body.style.fontSize = `${measuredPixels}px`;
  const scale = Math.min(box.offsetWidth / body.offsetWidth, box.offsetHeight / body.offsetHeight);
  // Borders are whole pixels, so a little is left over for them.
  const pixels = Math.min(measuredPixels * scale * 0.98, innerHeight * tallestLine);
  body.style.fontSize = `${Math.max(smallestPixels, pixels)}px`;
  body.querySelector(".chosen, .fresh")?.scrollIntoView({ block: "center", inline: "center" });
}

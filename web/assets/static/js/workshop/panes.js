// Lets the panes be resized, by pointer or by keyboard, and remembers their sizes.
import { all } from "../dom.js";
import { byId, form } from "./elements.js";

/**
 * In percent. The style sheet has the same defaults.
 * @type {Record<string, number>}
 */
const usual = { left: 50, code: 68, match: 74 };
const [least, most, step] = [10, 90, 4];
const storageKey = "botarena panes";

/** @returns {Record<string, number>} */
function remembered() {
  try {
    return { ...usual, ...JSON.parse(localStorage.getItem(storageKey) ?? "{}") };
  } catch {
    return { ...usual }; // storage is turned off
  }
}

const sizes = remembered();

/** @param {HTMLElement} splitter @param {number} percent */
function resize(splitter, percent) {
  const name = splitter.dataset.size ?? "";
  sizes[name] = Math.max(least, Math.min(most, percent));
  form.style.setProperty(`--${name}`, `${sizes[name]}`);
  splitter.setAttribute("aria-valuenow", `${Math.round(sizes[name])}`);
  try {
    localStorage.setItem(storageKey, JSON.stringify(sizes));
  } catch {
    // The sizes then last until the page is closed.
  }
}

/** @param {HTMLElement} splitter */
function makeMovable(splitter) {
  const name = splitter.dataset.size ?? "";
  const sideways = splitter.getAttribute("aria-orientation") === "vertical";
  const position = (/** @type {PointerEvent} */ event) => (sideways ? event.clientX : event.clientY);
  resize(splitter, sizes[name]);
  splitter.addEventListener("pointerdown", (down) => {
    const pane = /** @type {HTMLElement} */ (splitter.previousElementSibling);
    const [start, pixelsEach] = [sizes[name], (sideways ? pane.offsetWidth : pane.offsetHeight) / sizes[name]];
    splitter.setPointerCapture(down.pointerId);
    splitter.onpointermove = (move) => resize(splitter, start + (position(move) - position(down)) / pixelsEach);
  });
  splitter.addEventListener("lostpointercapture", () => (splitter.onpointermove = null));
  splitter.addEventListener("dblclick", () => resize(splitter, usual[name]));
  splitter.addEventListener("keydown", (event) => {
    const [less, more] = sideways ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const wanted = { [less]: sizes[name] - step, [more]: sizes[name] + step, Home: least, End: most, Enter: usual[name] }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    resize(splitter, wanted);
  });
}

/** @param {() => void} focusCode */
export function arrangePanes(focusCode) {
  all(".splitter").forEach(makeMovable);
  // A viewer fits its picture when the window is resized, and its pane is its window here.
  new ResizeObserver(() => requestAnimationFrame(() => dispatchEvent(new Event("resize")))).observe(byId("replay"));
  const panes = all(".pane");
  const cycle = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "F6") return;
    event.preventDefault();
    const current = panes.findIndex((pane) => pane.contains(document.activeElement));
    const next = panes[(current + (event.shiftKey ? panes.length - 1 : 1) + panes.length) % panes.length];
    if (next.id === "code") focusCode();
    else next.focus();
  };
  addEventListener("keydown", cycle, { capture: true });
}

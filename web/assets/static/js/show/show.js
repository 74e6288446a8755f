// Keeps a screen on the show's present scene. The server holds all the state, so joining late is like any other change.
import { all } from "../dom.js";
import { fetchPage, follow } from "../live.js";
import { toggleFullScreen } from "../player/fullscreen.js";
import { fitScene } from "./fit.js";
import { playGame } from "./game.js";
import { present } from "./presenter.js";

const paceMillis = 100;
const idleMillis = 3000;

const [show] = all("#show");
const [form] = all("#presenter");
const [status] = all("#show-status");
const presenter = form instanceof HTMLFormElement ? present(form, (message) => (status.textContent = message)) : undefined;

let shown = "";
let leaving = new AbortController();
/** @type {Awaited<ReturnType<typeof playGame>> | undefined} */
let followGame;

/** @param {HTMLElement} scene */
async function enter(scene) {
  const markup = scene.outerHTML;
  leaving.abort();
  leaving = new AbortController();
  shown = "";
  followGame = undefined;
  status.textContent = "";
  all("#scene")[0].replaceWith(scene);
  fitScene();
  const [root] = all("[data-frames]", scene);
  if (root) followGame = await playGame(root, leaving.signal, presenter?.report);
  // Only now, so that a game which failed to load is tried again.
  shown = markup;
}

async function refresh() {
  const page = await fetchPage("shared" in show.dataset);
  const [cue] = all("#cue", page);
  const [scene] = all("#scene", page);
  if (!scene) {
    location.reload();
    return false;
  }
  presenter?.keepUp(cue.dataset);
  if (scene.outerHTML !== shown) await enter(scene);
  followGame?.();
  return true;
}

let idleTimer = 0;
function wake() {
  show.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => show.classList.add("idle"), idleMillis);
}

// The page came with its scene, which needs no second entrance unless it is a game.
if (all("[data-frames]").length === 0) shown = all("#scene")[0].outerHTML;
presenter?.keepUp(all("#cue")[0].dataset);
fitScene();
wake();
addEventListener("resize", fitScene);
addEventListener("pointermove", wake);
all("#full-screen")[0].hidden = !document.fullscreenEnabled;
all("#full-screen")[0].addEventListener("click", () => toggleFullScreen());
follow(show.dataset.events ?? "", paceMillis, refresh);

// Shows a game's own viewer, a stranger's script, in a frame that has no origin and no network.
// The frame is sent frames and names, and never what a bot read or wrote. Nothing that it sends back is trusted.
import { html, t } from "../dom.js";
import { currentTheme, resolveColour } from "../theme.js";
import { boardOf } from "./board.js";
import { Film } from "./film.js";
import { harness } from "./harness.js";
import { themeColours } from "./shapes.js";

const policy =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; style-src 'unsafe-inline'; " +
  "img-src data: blob:; font-src data:; connect-src data: blob:; base-uri 'none'; form-action 'none'";
const page = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
<style>body { margin: 0; color: var(--text); font-family: system-ui, sans-serif } body > div { display: flow-root }</style>
<body><script>(${harness})()<\/script>`;

const mostHeight = 2000;
const mostErrorLength = 300;

/** @param {string} address */
async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.text();
}

/** @implements {GameViewer} */
export class SandboxedViewer {
  #frame = html("iframe", {
    class: "player-frame",
    sandbox: "allow-scripts",
    referrerpolicy: "no-referrer",
    title: t("The game's picture"),
  });
  #error = html("p", { class: "player-fault player-nothing", role: "alert", hidden: "" });
  #loading = html("p", { class: "player-loading", role: "status" }, t("Loading the game's picture…"));
  #listening = false;
  #framesSent = 0;
  /** @type {object | undefined} The latest draw message. */
  #moment;
  /** @type {{seat: number, resolve: (line: string) => void} | undefined} */
  #question;
  #context;
  #film;

  /**
   * @param {HTMLElement} root
   * @param {ViewerContext<InstalledScene>} context
   * @param {string | undefined} relay The address of frame.html. An offline or embedded page needs none, as its own policy is like that one's.
   */
  constructor(root, context, relay) {
    this.#context = context;
    this.#film = new Film(context.frames, -1);
    const { signal } = context;
    if (relay) this.#frame.src = relay;
    else this.#frame.srcdoc = page;
    addEventListener("message", ({ source, data }) => source === this.#frame.contentWindow && this.#hear(data), { signal });
    addEventListener("themechange", () => this.#sendTheme(), { signal });
    root.append(this.#loading, this.#frame, this.#error);
  }

  /** @param {number} index @param {number} progress @param {number} seat */
  draw(index, progress, seat) {
    this.#moment = { type: "draw", index, progress, seat };
    if (!this.#listening) return;
    this.#sendFrames();
    this.#send(this.#moment);
  }

  /** @param {number} index */
  board(index) {
    return boardOf(this.#frame, this.#film.at(index).canvas);
  }

  /** @param {number} seat @returns {Promise<string>} */
  ask(seat) {
    if (this.#listening) this.#send({ type: "ask", seat });
    return new Promise((resolve) => (this.#question = { seat, resolve }));
  }

  cancel() {
    this.#question = undefined;
    if (this.#listening) this.#send({ type: "cancel" });
  }

  /** @param {any} message */
  #hear(message) {
    switch (message?.type) {
      case "relay":
        if (!this.#listening) this.#send({ page });
        break;
      case "listening":
        if (!this.#listening) this.#load().catch((error) => this.#fail(error.message));
        break;
      case "ready":
        this.#frame.dataset.ready = "";
        this.#loading.remove();
        break;
      case "size":
        this.#resize(message.width, message.height);
        break;
      case "answer":
        if (typeof message.line === "string") this.#question?.resolve(message.line);
        break;
      case "error":
        this.#fail(String(message.message).slice(0, mostErrorLength));
    }
  }

  async #load() {
    this.#listening = true;
    this.#sendTheme();
    this.#sendFrames();
    const { viewer, pictures } = this.#context.scene;
    const language = document.documentElement.lang;
    const script = viewer?.address ? await fetchText(viewer.address) : viewer?.script;
    const { names, theatre = false } = this.#context;
    this.#send({ type: "load", script, style: viewer?.style ?? "", names, language, pictures, theatre });
    if (this.#moment) this.#send(this.#moment);
    if (this.#question) this.#send({ type: "ask", seat: this.#question.seat });
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    if (!(width > 0 && height > 0)) return;
    const isFirst = !this.#frame.style.aspectRatio;
    // A ratio, unlike a height, lets the stage work out how far to narrow a tall picture.
    this.#frame.style.aspectRatio = `${Number(width)} / ${Math.min(height, mostHeight)}`;
    if (isFirst) this.#frame.dispatchEvent(new Event("sized", { bubbles: true }));
  }

  /**
   * Shows the first error, which is the cause of any others.
   * @param {string} reason
   */
  #fail(reason) {
    if (!this.#error.hidden) return;
    this.#loading.remove();
    this.#error.textContent = t("The game's viewer failed: %s", reason);
    this.#error.hidden = false;
  }

  #sendFrames() {
    const { frames } = this.#context;
    if (this.#framesSent < frames.length) this.#send({ type: "frames", frames: frames.slice(this.#framesSent) });
    this.#framesSent = frames.length;
  }

  #sendTheme() {
    const colours = Object.fromEntries([...themeColours.values()].map((name) => [name, resolveColour(this.#frame, name)]));
    this.#send({ type: "theme", colours, scheme: currentTheme() });
  }

  /** @param {object} message */
  #send(message) {
    // A frame without an origin can be addressed only as "*".
    this.#frame.contentWindow?.postMessage(message, "*");
  }
}

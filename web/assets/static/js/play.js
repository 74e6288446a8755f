// A person's game against a bot: shows each position as it arrives, and sends what was chosen or typed.
import { all, inLanguage, t } from "./dom.js";
import { follow } from "./live.js";
import { scoreboard } from "./player/panels.js";
import { Playback } from "./player/playback.js";
import { mountStage } from "./player/stage.js";
import { TypingForm } from "./player/typing.js";

/**
 * What the server says of the game: play.position in Go.
 * @typedef {object} Situation
 * @property {unknown} scene
 * @property {PlayerSeat[]} seats
 * @property {number} seat
 * @property {GameFrame[]} frames
 * @property {"pending" | "parked" | "done" | "cancelled"} status
 * @property {boolean} yourTurn
 * @property {number} number
 * @property {string} message
 */

/** @typedef {Situation & import("./player/typing.js").Question} Position */

const speed = 2;
const noMove = -1;

/** @param {string} id */
const part = (id) => all(`#${id}`)[0];

class Table {
  /** @type {GameFrame[]} */
  frames = [];
  playback = new Playback(this.frames);
  /** @type {GameViewer | undefined} */
  viewer;
  /** @type {TypingForm | undefined} An installed game also takes typed answers. */
  typing;
  /** The number of the latest move that the viewer was asked for, and whether it has yet to answer. */
  asked = noMove;
  asking = false;
  /** Called whenever the picture stands still. */
  rested = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.path = root.dataset.game;
    this.playback.watch(() => this.playback.resting && this.rested());
  }

  /** Catches up with the server, and reports whether the game goes on. */
  async refresh() {
    const response = await fetch(`${this.path}/position?from=${this.frames.length}`, { cache: "no-store" });
    if (response.status >= 500) throw new Error(response.statusText);
    /** @type {Position | undefined} */
    const position = response.ok ? await response.json() : undefined;
    // The page explains a lost login or a game called off. A question answered in another tab cannot be taken back.
    const overtaken = this.asking && (!position?.yourTurn || position.number !== this.asked);
    if (!position || position.status === "cancelled" || overtaken) {
      location.reload();
      return false;
    }
    await this.show(position);
    if (position.yourTurn && position.number <= this.asked) return true;
    part("situation").textContent = position.message;
    if (position.yourTurn) this.ask(position);
    if (position.status !== "done") return true;
    this.root.dataset.state = "over";
    part("afterwards").hidden = false;
    for (const element of all("[data-while-open]")) element.hidden = true;
    return false;
  }

  /**
   * Moves the picture on to the last frame.
   * @param {Position} position
   */
  async show(position) {
    const { playback } = this;
    const frames = position.frames ?? [];
    this.frames.push(...frames);
    // An installed game has no frame until its referee has started.
    if (this.frames.length === 0) return;
    if (!this.viewer) return this.mount(position);
    for (const { text } of frames.flatMap((frame) => frame.events ?? [])) {
      part("happened").append(inLanguage(text).replace(/[.。]$/, ""), t(". "));
    }
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return playback.seek(playback.last);
    await new Promise((resolve) => {
      this.rested = () => resolve(undefined);
      playback.play();
    });
  }

  /** @param {Position} position */
  async mount({ scene, seats, seat }) {
    const { playback, frames } = this;
    const { createViewer } = await import(this.root.dataset.viewer ?? "");
    playback.setView(seat);
    playback.setSpeed(speed);
    playback.seek(playback.last);
    this.viewer = mountStage(part("screen"), { scene, seats, frames }, createViewer, playback);
    const isInstalled = Object.hasOwn(Object(scene), "pictures");
    if (!isInstalled) return;
    this.typing = new TypingForm();
    this.typing.element.dataset.whileOpen = "";
    part("screen").before(this.typing.element);
    part("screen").append(scoreboard({ seats, frames }, playback));
  }

  /**
   * Resolves to the first answer that the person gives, in the viewer or by typing, if there is a way to give one.
   * @param {Position} position
   */
  async choose(position) {
    const ways = [this.viewer?.ask?.(position.seat), this.typing?.ask(position)].filter(Boolean);
    const line = ways.length > 0 ? await Promise.race(ways) : undefined;
    this.viewer?.cancel?.();
    this.typing?.cancel();
    return line;
  }

  /**
   * Asks until the server takes an answer.
   * @param {Position} position
   */
  async ask(position) {
    const { number } = position;
    this.asked = number;
    for (let taken = false; !taken && this.asked === number;) {
      this.asking = true;
      this.root.dataset.state = "asking";
      const line = await this.choose(position);
      this.asking = false;
      this.root.dataset.state = "waiting";
      part("happened").replaceChildren();
      const refusal = line === undefined ? t("This game cannot be played in a browser.") : await this.send(number, line);
      Object.assign(part("refusal"), { textContent: refusal, hidden: !refusal });
      if (!refusal) this.typing?.clear();
      taken = !refusal || line === undefined;
    }
  }

  /**
   * Resolves to why a move was not taken, or to "".
   * @param {number} number
   * @param {string} line
   */
  async send(number, line) {
    const body = new URLSearchParams({ number: `${number}`, line });
    const response = await fetch(`${this.path}/moves`, { method: "POST", body }).catch(() => undefined);
    if (response?.ok) return "";
    if (response?.status === 422) return response.text();
    if (response && response.status < 500) location.reload();
    return t("The move did not reach the server. Choose it again.");
  }
}

for (const root of all("[data-game]")) {
  const table = new Table(root);
  follow(root.dataset.events ?? "", 0, () => table.refresh());
}

// Lets a person choose a move, on the map or with buttons.
import { button, fill, html, svg } from "./viewer.dom.js";
import { mrXSlots, policeSlots } from "./viewer.moves.js";
import { black, double, mrXPiece, officerPiece, policeSeat, ticketChip, ticketNames } from "./viewer.pieces.js";

/** @typedef {import("./viewer.board.js").YardBoard} YardBoard */

/** A person's answer in the making: for each slot a station, then a ticket if several would do. */
export class Chooser {
  /** @type {YardMove[]} By slot, with gaps. */
  wishes = [];
  twice = false;
  /** The slot being chosen, or -1 when all are filled. */
  current = -1;
  /** A station that waits for its ticket, or 0. */
  station = 0;

  /**
   * @param {ViewerContext<YardScene>} context @param {YardBoard} board @param {HTMLElement} panel
   * @param {number} seat @param {(line: string) => void} answer
   */
  constructor({ scene, frames, t }, board, panel, seat, answer) {
    this.scene = scene;
    /** @type {YardPosition} */
    this.position = frames[frames.length - 1].data;
    this.t = t;
    this.board = board;
    this.panel = panel;
    this.police = seat === policeSeat;
    this.answer = answer;
  }

  get slots() {
    return this.police ? policeSlots(this.scene, this.position, this.wishes) : mrXSlots(this.scene, this.position, this.wishes, this.twice);
  }

  get firstOpen() {
    return this.slots.findIndex((slot) => !slot.choice && slot.options.length > 0);
  }

  select(slot = this.firstOpen, station = 0) {
    this.current = slot;
    this.station = station;
    this.render();
  }

  /** @param {number} station */
  pickStation(station) {
    const ways = this.slots[this.current].options.filter((move) => move.to === station);
    if (ways.length === 1) this.pick(ways[0]);
    else this.select(this.current, station);
  }

  /** @param {YardMove} move */
  pick(move) {
    this.wishes[this.current] = move;
    this.select();
  }

  confirm() {
    const numbers = this.slots.flatMap(({ choice }) => (choice ? [choice.to, choice.ticket] : [-1, -1]));
    this.panel.replaceChildren();
    this.board.plans.replaceChildren();
    this.answer((this.twice ? [0, ...numbers] : numbers).join(" "));
  }

  render() {
    const { t, slots, panel } = this;
    const hadFocus = document.activeElement === document.body || panel.contains(document.activeElement);
    const choices = this.choiceButtons(slots[this.current]);
    const confirm = button(
      { class: "primary", "data-confirm": true, disabled: this.firstOpen >= 0 || this.station > 0 },
      () => this.confirm(),
      t("Confirm"),
    );
    const next = choices[0] ?? confirm;
    next.classList.add("yard-next");
    panel.replaceChildren(
      html("div", { class: "yard-slots" }, ...slots.map((slot, i) => this.slotButton(slot, i))),
      html("p", { id: "yard-question" }, this.question()),
      html("div", { class: "yard-choices", role: "group", "aria-labelledby": "yard-question" }, ...choices),
      html("div", { class: "yard-actions" }, ...(this.police ? [] : [this.doubleButton()]), confirm),
    );
    this.drawPlans(slots);
    if (hadFocus) next.focus({ preventScroll: true });
  }

  question() {
    const { t, current, station } = this;
    if (current < 0) return t("Confirm, or pick a move to change it.");
    if (station) return t("Which ticket to %s?", station);
    if (this.police) return t("Where does officer %s go?", current);
    return current === 0 ? t("Where do you go?") : t("And from there?");
  }

  /** @param {YardSlot} slot @param {number} i */
  slotButton({ from, options, choice }, i) {
    const { t } = this;
    const plan = choice
      ? [`${from} → ${choice.to}`, ticketChip(choice.ticket, t)]
      : [options.length > 0 ? `${from} → …` : t("cannot move")];
    return button(
      { "data-slot": i, "aria-pressed": `${i === this.current}`, disabled: options.length === 0 },
      () => this.select(i),
      html("b", {}, this.police ? `${i}` : "X"),
      ...plan,
    );
  }

  doubleButton() {
    const possible = this.position.xTickets[double] > 0 && mrXSlots(this.scene, this.position, [], true)[0].options.length > 0;
    return button(
      { "data-double": true, "aria-pressed": `${this.twice}`, disabled: !possible },
      () => {
        this.twice = !this.twice;
        this.select();
      },
      ticketNames(this.t)[double],
    );
  }

  /** @param {YardSlot} [slot] */
  choiceButtons(slot) {
    const { t } = this;
    const ways = (/** @type {number} */ station) => slot?.options.filter((move) => move.to === station) ?? [];
    if (this.station) {
      return ways(this.station).map((move) =>
        button({ "data-ticket": move.ticket }, () => this.pick(move), ticketChip(move.ticket, t), ticketNames(t)[move.ticket]),
      );
    }
    return [...new Set(slot?.options.map((move) => move.to))].map((station) => {
      const plain = ways(station).filter((move, i) => move.ticket !== black || i === 0);
      return button(
        { "data-station": station },
        () => this.pickStation(station),
        `${station}`,
        ...plain.map((move) => ticketChip(move.ticket, t)),
      );
    });
  }

  /** @param {YardSlot[]} slots */
  drawPlans(slots) {
    const { board } = this;
    /** @param {number} station @param {string} kind @param {() => void} action */
    const ring = (station, kind, action) => {
      const element = board.at(station, svg("circle", { class: kind, r: 36, "data-station": station }));
      element.addEventListener("click", action);
      return element;
    };
    const planned = slots.flatMap(({ from, choice }, i) =>
      choice
        ? [
            svg("path", { class: "yard-planned", d: board.way(from, choice.to, choice.ticket) }),
            fill(board.at(choice.to, this.police ? officerPiece(i) : mrXPiece()), { "data-planned": true }),
          ]
        : [],
    );
    const movers = slots.flatMap(({ from, options }, i) =>
      options.length > 0 ? [ring(from, i === this.current ? "yard-mover yard-current" : "yard-mover", () => this.select(i))] : [],
    );
    const targets = [...new Set(slots[this.current]?.options.map((move) => move.to))].map((to) =>
      ring(to, to === this.station ? "yard-target yard-current" : "yard-target", () => this.pickStation(to)),
    );
    board.plans.replaceChildren(...planned, ...movers, ...targets);
    if (this.current >= 0) board.centre(slots[this.current].from);
  }
}

// Draws Scotland Yard, and lets a person choose a move. Its looks are in viewer.css.

const policeSeat = 1;
const black = 3;
const double = 4;
const logLength = 24;
const kinds = ["taxi", "bus", "underground", "ferry"];

/** @typedef {Record<string, string | number | boolean>} Attributes False leaves an attribute out. */
/** @typedef {ViewerContext["t"]} Translate */
/** @typedef {ReturnType<typeof createBoard>} YardBoard */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, ...children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** @param {Attributes} attributes @param {() => void} action @param {(Node | string)[]} children */
function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {Translate} t */
const ticketNames = (t) => [t("Taxi"), t("Bus"), t("Underground"), t("Black"), t("Double move")];

/**
 * A ticket has a letter as well as a colour.
 * @param {number} ticket @param {Translate} t
 */
function ticketChip(ticket, t) {
  const letter = [t("T"), t("B"), t("U"), "?", "×2"][ticket] ?? "–";
  const name = ticketNames(t)[ticket] ?? t("Could not move");
  return html("span", { class: `yard-ticket yard-ticket-${ticket}`, title: name, role: "img", "aria-label": name }, letter);
}

/** @param {number} officer */
const officerPiece = (officer) =>
  svg(
    "g",
    { class: "yard-officer" },
    svg("path", { d: "M0-35 13-28H28V2C28 20 14 31 0 38-14 31-28 20-28 2V-28H-13Z" }),
    svg("text", {}, `${officer}`),
  );

const mrXPiece = () =>
  svg(
    "g",
    { class: "yard-mrx" },
    svg("circle", { r: 33 }),
    svg("path", { d: "M-13-5-10-22Q0-17 10-22L13-5H24V1H-24V-5ZM-17 6H17Q17 18 9 18 3 18 0 11-3 18-9 18-17 18-17 6Z" }),
  );

/**
 * The map, which never changes, and the layers that do.
 * @param {YardScene} scene @param {Translate} t
 */
function createBoard(scene, t) {
  const { places, links } = scene;
  /** @param {number} station @param {Element} element */
  const at = (station, element) => fill(element, { transform: `translate(${places[station]})` });
  /** @param {number} from @param {number} to */
  const segment = (from, to) => `M${places[from]}L${places[to]}`;
  const routes = (/** @type {number} */ kind) =>
    links
      .filter((link) => link[0] === kind)
      .map(([, a, b]) => segment(a, b))
      .join("");

  const best = places.map(() => 0);
  for (const [kind, a, b] of links) if (kind < black) best[a] = best[b] = kind; // links come sorted by kind
  const stations = places
    .slice(1)
    .map((_, i) =>
      at(
        i + 1,
        svg(
          "g",
          { class: `yard-station yard-${kinds[best[i + 1]]}` },
          best[i + 1] === 2 ? svg("rect", { x: -23, y: -21, width: 46, height: 42, rx: 5 }) : svg("circle", { r: 21 }),
          svg("text", {}, `${i + 1}`),
        ),
      ),
    );

  const [shades, trails, pieces, plans] = ["shades", "trails", "pieces", "plans"].map((name) => svg("g", { class: `yard-${name}` }));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${scene.width} ${scene.height}`, role: "img", "aria-label": t("Map of London") },
    svg("path", { class: "yard-river", d: routes(3) }),
    shades,
    ...[2, 3, 1, 0].map((kind) => svg("path", { class: `yard-link yard-${kinds[kind]}`, d: routes(kind) })),
    trails,
    ...stations,
    pieces,
    plans,
  );
  const element = html("div", { class: "yard-board" }, picture);

  return {
    element,
    picture,
    shades,
    trails,
    pieces,
    plans,
    at,
    segment,
    /**
     * Puts a piece part of the way between two stations.
     * @param {Element} piece @param {number} from @param {number} to @param {number} progress
     */
    glide(piece, from, to, progress) {
      const eased = progress * progress * (3 - 2 * progress);
      const place = places[to].map((end, axis) => places[from][axis] + (end - places[from][axis]) * eased);
      fill(piece, { transform: `translate(${place})` });
    },
    /**
     * Scrolls an enlarged map to a station.
     * @param {number} station
     */
    centre(station) {
      const scale = element.scrollWidth / scene.width;
      element.scrollTo(places[station][0] * scale - element.clientWidth / 2, places[station][1] * scale - element.clientHeight / 2);
    },
  };
}

/** @param {Translate} t */
function legend(t) {
  const names = [...ticketNames(t).slice(0, black), t("Ferry")];
  return html(
    "div",
    { class: "yard-legend" },
    ...kinds.map((kind, i) =>
      html(
        "span",
        {},
        svg("svg", { viewBox: "0 -10 70 20", "aria-hidden": "true" }, svg("path", { class: `yard-link yard-${kind}`, d: "M4 0H66" })),
        names[i],
      ),
    ),
  );
}

/**
 * What a seat knew of a position.
 * @param {YardScene} scene @param {YardPosition} position @param {number} seat @returns {YardPosition}
 */
function knownTo(scene, position, seat) {
  if (seat !== policeSeat || position.ending) return position;
  const log = position.log.map((entry, i) => (scene.revealTurns.includes(i + 1) ? entry : { ...entry, station: undefined }));
  return { ...position, log, x: log.at(-1)?.station ?? 0 };
}

/** @param {YardScene} scene @param {YardPosition} position @param {Translate} t */
function headline({ revealTurns }, { ending, log, lastTurn }, t) {
  if (ending) {
    return {
      captured: t("Mr. X is under arrest"),
      escaped: t("Mr. X got away"),
      stranded: t("No officer can move: Mr. X got away"),
      "mrx-fault": t("Mr. X loses by a fault"),
      "police-fault": t("The police lose by a fault"),
    }[ending];
  }
  const last = log.at(-1);
  const next = revealTurns.find((turn) => turn > log.length && turn <= lastTurn);
  if (revealTurns.includes(log.length)) return t("Mr. X is seen at %s", last?.station);
  if (last?.double) return t("Double move: the police miss a turn");
  if (next) return t("Mr. X shows himself on turn %s", next);
  return t("Mr. X is free after turn %s", lastTurn);
}

/** @param {YardPosition} position @param {Translate} t */
function ticketTable(position, t) {
  /** @param {Element} piece @param {string} name @param {number} station @param {number[]} tickets */
  const row = (piece, name, station, tickets) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, svg("svg", { viewBox: "-40 -40 80 80", role: "img", "aria-label": name }, piece)),
      html("td", { class: "yard-where" }, `${station || "?"}`),
      ...tickets.map((count) => html("td", { class: count === 0 && "yard-spent" }, `${count}`)),
    );
  return [
    html(
      "tr",
      {},
      html("td", {}),
      html("th", { scope: "col" }, t("at")),
      ...position.xTickets.map((_, ticket) => html("th", { scope: "col" }, ticketChip(ticket, t))),
    ),
    row(mrXPiece(), "Mr. X", position.x, position.xTickets),
    ...position.officers.map((station, i) => row(officerPiece(i), t("Officer %s", i), station, position.officerTickets[i])),
  ];
}

/** @param {YardScene} scene @param {YardPosition} position @param {Translate} t */
function travelLog({ revealTurns }, { log, lastTurn }, t) {
  return Array.from({ length: logLength }, (_, i) => {
    const entry = log.at(i);
    const reveal = revealTurns.includes(i + 1);
    const doubled = Boolean(entry?.double || log[i - 1]?.double);
    const note = [reveal && t("Mr. X shows himself"), doubled && ticketNames(t)[double]].filter(Boolean).join(" · ");
    return html(
      "li",
      { "data-reveal": reveal, "data-doubled": doubled, "data-unused": i >= lastTurn, "aria-current": i === log.length - 1 && "step" },
      html("small", { title: note || false }, `${i + 1}${entry?.double ? "»" : ""}`),
      entry ? ticketChip(entry.ticket, t) : html("span", { class: "yard-ticket" }),
      html("b", {}, `${entry?.station ?? ""}`),
    );
  });
}

/** @param {YardScene} scene @param {number} from @param {number[]} tickets By code. @param {number[]} occupied @returns {YardMove[]} */
function legalMoves(scene, from, tickets, occupied) {
  const exits = scene.links.filter(([, a, b]) => a === from || b === from).map(([kind, a, b]) => ({ kind, to: a + b - from }));
  const stations = [...new Set(exits.map((exit) => exit.to))].filter((to) => !occupied.includes(to)).sort((a, b) => a - b);
  return stations.flatMap((to) =>
    tickets
      .slice(0, double)
      .flatMap((count, ticket) =>
        count > 0 && (ticket === black || exits.some((exit) => exit.to === to && exit.kind === ticket)) ? [{ to, ticket }] : [],
      ),
  );
}

/**
 * A slot keeps a wish only while it is legal.
 * @param {number} from @param {YardMove[]} options @param {YardMove} [wish] @returns {YardSlot}
 */
const slotOf = (from, options, wish) => ({
  from,
  options,
  choice: options.find(({ to, ticket }) => to === wish?.to && ticket === wish.ticket),
});

/**
 * Each officer's options follow from the moves of those before him.
 * @param {YardScene} scene @param {YardPosition} position @param {YardMove[]} wishes
 */
function policeSlots(scene, position, wishes) {
  const occupied = [...position.officers];
  return position.officers.map((from, i) => {
    const slot = slotOf(from, legalMoves(scene, from, position.officerTickets[i], occupied), wishes[i]);
    occupied[i] = slot.choice?.to ?? from;
    return slot;
  });
}

/** @param {YardScene} scene @param {YardPosition} position @param {YardMove[]} wishes @param {boolean} twice */
function mrXSlots(scene, { x, xTickets, officers }, wishes, twice) {
  const onward = (/** @type {YardMove} */ { to, ticket }) =>
    legalMoves(
      scene,
      to,
      xTickets.map((count, code) => count - Number(code === ticket)),
      officers,
    );
  const first = slotOf(
    x,
    legalMoves(scene, x, xTickets, officers).filter((move) => !twice || onward(move).length > 0),
    wishes[0],
  );
  return twice && first.choice ? [first, slotOf(first.choice.to, onward(first.choice), wishes[1])] : [first];
}

/** A person's answer in the making: for each slot a station, then a ticket if several would do. */
class Chooser {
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
            svg("path", { class: "yard-planned", d: board.segment(from, choice.to) }),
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

/** @type {CreateViewer} */
export const createViewer = (root, context) => {
  const { scene, frames, t } = context;
  const board = createBoard(scene, t);
  const mrX = mrXPiece();
  const officers = [0, 1, 2, 3, 4].map(officerPiece);
  const halo = svg("circle", { class: "yard-halo" });
  const lastSeen = svg("g", { class: "yard-last-seen" }, svg("circle", { r: 31 }));
  board.pieces.append(lastSeen, halo, mrX, ...officers);

  const title = html("strong", {});
  const cover = html("p", { class: "yard-cover" });
  const tickets = html("table", { class: "yard-tickets", "aria-label": t("Stations and tickets") });
  const log = html("ol", { class: "yard-log", "aria-label": t("Mr. X's travel log") });
  const panel = html("div", { class: "yard-ask" });
  let centre = 1;
  const zoom = button(
    { "aria-pressed": "false" },
    () => {
      fill(zoom, { "aria-pressed": `${board.element.classList.toggle("yard-zoomed")}` });
      board.centre(centre);
    },
    t("Zoom"),
  );
  const layout = html(
    "div",
    { class: "yard-layout" },
    html("header", {}, title, legend(t), zoom),
    board.element,
    html("div", { class: "yard-side" }, panel, tickets, cover),
    log,
  );
  root.append(html("div", { class: "yard" }, layout));

  /**
   * Draws all that stands still during a step.
   * @param {number} index @param {YardPosition} before @param {YardPosition} now @param {number} seat
   */
  function drawStill(index, before, now, seat) {
    const [possible, inReach] = frames[index].scores;
    const seen = now.log.filter((_, i) => scene.revealTurns.includes(i + 1)).at(-1)?.station;
    fill(layout, { "data-police-view": seat === policeSeat, "data-past": index < frames.length - 1 });
    title.textContent = headline(scene, now, t);
    fill(cover, { "data-over": Boolean(now.ending) });
    cover.replaceChildren(
      html("span", { class: "yard-cover-x" }, t("Possible stations: %s", possible)),
      html("span", { class: "yard-cover-police" }, t("Within police reach: %s", inReach)),
    );
    tickets.replaceChildren(...ticketTable(now, t));
    log.replaceChildren(...travelLog(scene, now, t));
    board.shades.replaceChildren(...now.possible.map((station) => board.at(station, svg("circle", { r: 39 }))));
    board.trails.replaceChildren(
      svg("path", { class: "yard-trail-x", d: before.x && now.x ? board.segment(before.x, now.x) : "" }),
      svg("path", { class: "yard-trail-police", d: now.officers.map((to, i) => board.segment(before.officers[i], to)).join("") }),
    );
    fill(board.at(seen ?? 1, lastSeen), { display: !seen && "none" });
    centre = now.x || seen || now.officers[0];
  }

  let drawn = "";
  let asked = false;
  return {
    board: () => ({ picture: board.picture, width: scene.width, height: scene.height, stations: scene.places }),

    draw(index, progress, seat) {
      const [before, now] = [Math.max(0, index - 1), index].map((i) => knownTo(scene, frames[i].data, seat));
      const still = `${index} ${seat} ${frames.length}`;
      if (drawn !== still) drawStill(index, before, now, seat);
      drawn = still;

      officers.forEach((piece, i) => board.glide(piece, before.officers[i], now.officers[i], progress));
      // Out of sight he fades in or out where he is seen, so that no motion gives him away.
      const [from, to] = [before.x || now.x, now.x || before.x];
      if (to) board.glide(mrX, from, to, progress);
      mrX.classList.toggle("yard-arrested", now.ending === "captured" && progress > 0.5);
      fill(mrX, { display: !to && "none", opacity: (before.x ? 1 - progress : 0) + (now.x ? progress : 0) });
      const revealed = now.log.length > before.log.length && scene.revealTurns.includes(now.log.length);
      const marked = now.x > 0 && (revealed || now.ending === "captured");
      fill(board.at(marked ? now.x : 1, halo), { display: !marked && "none", r: 170 - 115 * progress, opacity: progress });
    },

    ask(seat) {
      // Stations on a phone are too small to read until the map is enlarged.
      if (!asked && board.element.scrollWidth < 480) zoom.click();
      asked = true;
      return new Promise((resolve) => new Chooser(context, board, panel, seat, resolve).select());
    },
  };
};

// What stands beside the picture: the scores, the point of view, and what each bot read and wrote.
import { html, inLanguage, setText, t } from "../dom.js";
import { scoresAt, seatChip } from "./seats.js";

/** @typedef {import("./playback.js").Playback} Playback */
/** @typedef {import("./spoilers.js").Spoilers} Spoilers */

/** @param {PlayerSeat[]} seats @param {number} number */
function nameplate(seats, number) {
  const { name } = seats[number];
  return [seatChip(seats, number), html("span", { class: "player-name", title: name }, name)];
}

/** @param {PlayerSeat} seat @param {PlayerSeat[]} seats */
function outcomeOf(seat, seats) {
  if (seat.rank === 0) return "";
  if (seats.length > 2) return t("Place %s", seat.rank);
  if (seats.every((other) => other.rank === seat.rank)) return t("Draw");
  return seat.rank === 1 ? t("★ Won") : t("Lost");
}

/** @param {Pick<PlayerData, "seats" | "frames">} data @param {Playback} playback @param {Spoilers} [spoilers] */
export function scoreboard(data, playback, spoilers) {
  const { seats } = data;
  const cards = seats.map((seat, number) => {
    const score = html("span", { class: "player-score" });
    const outcome = html("span", { class: "player-outcome" });
    const fault = html("span", { class: "player-fault" });
    const card = html("div", { class: `player-seat seat-${number}` }, ...nameplate(seats, number), score, outcome, fault);
    playback.watch(() => {
      const isOver = playback.index === playback.last;
      setText(score, `${scoresAt(data, playback.index, playback.view)[number] ?? ""}`);
      const notes = [seat.role && inLanguage(seat.role), isOver && outcomeOf(seat, seats)];
      setText(outcome, notes.filter(Boolean).join(" · ") || "\u00a0");
      card.classList.toggle("won", isOver && seat.rank === 1 && seats.some((other) => other.rank > 1));
      // An author is told of their own bot's fault at once.
      const isTold = seat.stderr || (spoilers?.known ?? playback.index) === playback.last;
      setText(fault, seat.fault && isTold ? inLanguage(seat.fault) : "");
    });
    return card;
  });
  return html("div", { class: seats.length > 4 ? "player-seats many" : "player-seats" }, ...cards);
}

/**
 * Says why the match ended, and leads there. It is nothing for a match that is not over.
 * @param {PlayerData} data @param {Playback} playback @param {Spoilers} spoilers
 */
export function ending({ ending, frames }, playback, spoilers) {
  if (!ending) return [];
  const when = html("b", {}, t("Ended on turn %s", frames[playback.last].turn));
  const button = html("button", { type: "button", class: "player-ending" }, when, inLanguage(ending));
  button.addEventListener("click", () => playback.seek(playback.last));
  spoilers.watch((_, isAll) => (button.hidden = !isAll));
  return [button];
}

/** @param {PlayerSeat[]} seats @param {Playback} playback */
export function viewChooser(seats, playback) {
  const options = seats.map(({ name, role }, number) => {
    const who = role ? inLanguage(role) : `${name} (${number + 1})`;
    return new Option(t("What %s knew", who), `${number}`);
  });
  const chooser = html("select", {}, new Option(t("Everything"), "-1"), ...options);
  chooser.addEventListener("change", () => playback.setView(Number(chooser.value)));
  let shown = -1;
  playback.watch(() => {
    if (shown === playback.view) return;
    shown = playback.view;
    chooser.value = `${shown}`;
  });
  return html("label", { class: "player-view" }, t("Show"), chooser);
}

/**
 * Finds a seat's exchanges in the latest step that has any, up to a frame.
 * @param {PlayerExchange[][]} steps @param {number} index @param {number} seat
 */
export function latestExchanges(steps, index, seat) {
  for (let step = index; step >= 0; step--) {
    const own = steps[step].filter((exchange) => exchange.seat === seat);
    if (own.length > 0) return own;
  }
  return [];
}

/**
 * Shows what each seat last read and wrote.
 * @param {PlayerData} data
 * @param {Playback} playback
 */
export function inspector({ seats, steps }, playback) {
  const cards = seats.map((seat, number) => {
    const when = html("span", { class: "muted small" });
    const fault = html("p", { class: "player-fault" });
    const [input, answer, stderr] = ["input", "answer", "stderr"].map((part) => html("pre", { class: `player-${part}`, tabindex: 0 }));
    // A bot that never writes to stderr needs no room for it.
    if (!steps.flat().some((exchange) => exchange.seat === number && exchange.stderr)) stderr.style.height = "2.4rem";
    playback.watchFrame((index) => {
      const exchanges = latestExchanges(steps, index, number);
      const exchange = exchanges.at(-1);
      when.textContent = exchange ? `${t("turn")} ${exchange.turn} · ${exchange.ms.toFixed(2)} ms` : t("not asked yet");
      input.textContent = exchanges.map((each) => each.input).join("");
      answer.textContent = exchanges
        .filter((each) => !each.inputOnly)
        .map((each) => each.answer)
        .join("\n");
      stderr.textContent = exchanges.map((each) => each.stderr ?? "").join("");
      fault.textContent = exchange?.fault ? inLanguage(exchange.fault) : "";
    });
    return html(
      "section",
      { class: `player-exchange seat-${number}` },
      html("header", {}, ...nameplate(seats, number), when),
      html("h3", {}, t("Answer")),
      answer,
      fault,
      ...(seat.stderr ? [html("h3", {}, t("Stderr (private)")), stderr] : []),
      html("h3", {}, t("Input")),
      input,
    );
  });
  return html("div", { class: "player-inspector" }, ...cards);
}

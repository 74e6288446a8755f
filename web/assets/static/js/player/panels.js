// What stands beside the picture: the scores, the point of view, and what each bot read and wrote.
import { html, inLanguage, t } from "../dom.js";
import { seenBy } from "./film.js";

/** @typedef {import("./playback.js").Playback} Playback */

/** @param {PlayerSeat} seat @param {number} number */
function nameplate(seat, number) {
  return [html("span", { class: "player-chip" }, `${number + 1}`), html("span", { class: "player-name", title: seat.name }, seat.name)];
}

/** @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {PlayerSeat} seat @param {PlayerSeat[]} seats */
function outcomeOf(seat, seats) {
  if (seat.rank === 0) return "";
  if (seats.length > 2) return t("Place %s", seat.rank);
  if (seats.every((other) => other.rank === seat.rank)) return t("Draw");
  return seat.rank === 1 ? t("★ Won") : t("Lost");
}

/** @param {Pick<PlayerData, "seats" | "frames">} data @param {Playback} playback */
export function scoreboard({ seats, frames }, playback) {
  const cards = seats.map((seat, number) => {
    const score = html("span", { class: "player-score" });
    const outcome = html("span", { class: "player-outcome" });
    playback.watch(() => {
      const { index, view } = playback;
      const finalScore = index === playback.last ? seat.score : undefined;
      // Unlike roles have no common score to compare.
      setText(score, seat.role ? "" : `${finalScore ?? seenBy(frames[index], view).scores[number]}`);
      const notes = [seat.role && inLanguage(seat.role), index === playback.last && outcomeOf(seat, seats)];
      setText(outcome, notes.filter(Boolean).join(" · ") || "\u00a0");
    });
    const fault = seat.fault ? [html("span", { class: "player-fault" }, inLanguage(seat.fault))] : [];
    return html("div", { class: `player-seat seat-${number}` }, ...nameplate(seat, number), score, outcome, ...fault);
  });
  return html("div", { class: seats.length > 4 ? "player-seats many" : "player-seats" }, ...cards);
}

/**
 * Says why the match ended, and leads there. It is nothing for a match that is not over.
 * @param {PlayerData} data @param {Playback} playback
 */
export function ending({ ending, frames }, playback) {
  if (!ending) return [];
  const when = html("b", {}, t("Ended on turn %s", frames[playback.last].turn));
  const button = html("button", { type: "button", class: "player-ending" }, when, inLanguage(ending));
  button.addEventListener("click", () => playback.seek(playback.last));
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
      html("header", {}, ...nameplate(seat, number), when),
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

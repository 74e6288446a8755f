// The end of a match in theatre mode: who won, and why. None of it is on the page before the last frame.
import { html, inLanguage, t } from "../dom.js";
import { fittedName, namesOf, scoresAt } from "./seats.js";

const confettiCount = 36;

function confetti() {
  const pieces = Array.from({ length: confettiCount }, (_, i) => {
    const piece = html("i");
    piece.style.left = `${(100 * (i + 0.5)) / confettiCount}%`;
    // Multiples of the golden ratio scatter evenly.
    piece.style.setProperty("--chance", `${(i * 0.618) % 1}`);
    return piece;
  });
  return html("div", { class: "theatre-confetti", "aria-hidden": "true" }, ...pieces);
}

/** @param {PlayerData} data */
function places(data) {
  const scores = scoresAt(data, data.frames.length - 1);
  const rows = data.seats
    .map((seat, number) => ({ seat, number }))
    .sort((a, b) => a.seat.rank - b.seat.rank)
    .map(({ seat, number }) =>
      html(
        "li",
        { class: `seat-${number}` },
        html("span", { class: "theatre-rank" }, `${seat.rank}`),
        html("bdi", {}, seat.name),
        html("b", {}, seat.role ? inLanguage(seat.role) : `${scores[number]}`),
      ),
    );
  return html("ol", { class: "theatre-places" }, ...rows);
}

/** @param {PlayerData} data */
function card(data) {
  const { seats, ending } = data;
  const winners = seats.filter((seat) => seat.rank === 1);
  const [verdict, name] =
    winners.length === seats.length
      ? [t("No winner"), t("Draw")]
      : [winners.length > 1 ? t("Joint winners") : t("Winner"), winners.map((seat) => namesOf(seat).bot).join(" · ")];
  // Among more than two, a fault is seldom why the winner won.
  const faults = seats.length > 2 ? [] : seats.flatMap((seat) => (seat.fault ? [`${seat.name}: ${inLanguage(seat.fault)}`] : []));
  const hasWinner = winners.length === 1;
  return html(
    "div",
    { class: hasWinner ? `theatre-result seat-${seats.indexOf(winners[0])}` : "theatre-result" },
    ...(hasWinner ? [confetti()] : []),
    html(
      "div",
      { class: "theatre-card" },
      html("p", { class: "theatre-verdict" }, verdict),
      fittedName(name, "theatre-winner"),
      html("p", { class: "theatre-reason" }, ending ? inLanguage(ending) : ""),
      ...faults.map((fault) => html("p", { class: "theatre-fault" }, fault)),
      places(data),
    ),
  );
}

/**
 * Reports whether a replay stands at the end of its match, and not just at the last frame that has arrived.
 * @param {PlayerData} data @param {import("./playback.js").Playback} playback
 */
export const isOver = (data, playback) => playback.position === playback.last && !data.unfinished;

/** @param {PlayerData} data @param {import("./playback.js").Playback} playback */
export function finale(data, playback) {
  const holder = html("div", { class: "theatre-finale", role: "status" });
  playback.watch(() => {
    const isDue = isOver(data, playback);
    if (isDue !== holder.hasChildNodes()) holder.replaceChildren(...(isDue ? [card(data)] : []));
  });
  return holder;
}

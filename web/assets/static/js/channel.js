// A contest's channel: one good match after another, for as long as the page is open. Nothing of a match outlives it.
import { all, t } from "./dom.js";
import { pause } from "./live.js";
import { fetchReplay } from "./player/load.js";
import { mountTheatre } from "./player/theatre.js";

/**
 * contests.feature in Go.
 * @typedef {{frames: string, bots: number[], ranks: number[]}} Feature
 */

/** How long a result stays on show, and how long the channel waits when there is nothing to show or the server is away. */
const restMillis = 7000;
/** More than a programme holds, so that none of it is shown twice before all of it has been. */
const rememberedMatches = 50;

const [root] = all("#channel");
/** @type {string[]} The latest last. */
let watched = [];
/** @type {number[]} The bots that are playing, by seat. */
let playing = [];
let speed = 1;

/** The best match that has not been shown, or else the one that was shown longest ago. */
async function nextFeature() {
  const response = await fetch(root.dataset.programme ?? "");
  if (!response.ok) throw new Error(`the programme: ${response.status}`);
  /** @type {Feature[]} */
  const programme = await response.json();
  return programme.sort((a, b) => watched.indexOf(a.frames) - watched.indexOf(b.frames)).at(0);
}

function markPlayers() {
  for (const row of all("[data-bot]")) {
    const seat = playing.indexOf(Number(row.dataset.bot));
    row.className = seat < 0 ? "" : `playing seat-${seat}`;
  }
}

/** @type {AbortController | undefined} Takes down the match on show. */
let showing;

/** @param {Feature} feature */
async function show({ frames, bots, ranks }) {
  watched = [...watched.filter((other) => other !== frames), frames].slice(-rememberedMatches);
  // The last result stays until the next match is here.
  const { data, createViewer } = await fetchReplay(frames);
  data.seats.forEach((seat, number) => (seat.note = ranks[number] ? t("Rank %s", ranks[number]) : ""));
  showing?.abort();
  showing = new AbortController();
  const { signal } = showing;
  const playback = mountTheatre(root, data, createViewer, { signal, autoplay: true });
  playback.setSpeed(speed);
  playing = bots;
  markPlayers();
  await new Promise((resolve) => root.addEventListener("replayended", resolve, { signal }));
  speed = playback.speed;
}

// The top ten are replaced whenever they change.
new MutationObserver(markPlayers).observe(all(".channel-side")[0], { childList: true });

for (;;) {
  try {
    const feature = await nextFeature();
    if (feature) await show(feature);
  } catch (error) {
    console.warn("The channel will try again:", error);
  }
  await pause(restMillis);
}

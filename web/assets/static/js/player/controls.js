// The buttons and keys that move a replay, and the link to where it stands.
import { copy, fill, html, setText, svg, t } from "../dom.js";
import { speeds } from "./playback.js";

/** @typedef {import("./playback.js").Playback} Playback */

export const icons = {
  start: "M2 2h2v12H2zM14 2v12L5 8z",
  back: "M11 2l1.5 1.5L8 8l4.5 4.5L11 14 5 8z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5 2L3.5 3.5 8 8l-4.5 4.5L5 14l6-6z",
  end: "M12 2h2v12h-2zM2 2v12l9-6z",
  expand: "M1 1h5v2H3v3H1zM10 1h5v5h-2V3h-3zM1 10h2v3h3v2H1zM13 10h2v5h-5v-2h3z",
  close: "M3.4 2L8 6.6 12.6 2 14 3.4 9.4 8l4.6 4.6-1.4 1.4L8 9.4 3.4 14 2 12.6 6.6 8 2 3.4z",
};

/** @param {string} label @param {string} icon @param {() => void} action */
export function iconButton(label, icon, action) {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: icon }));
  const button = html("button", { type: "button", title: label, "aria-label": label }, picture);
  button.addEventListener("click", action);
  return button;
}

/** @param {Playback} playback */
export function playButton(playback) {
  const button = iconButton(t("Play or pause"), icons.play, () => playback.toggle());
  const [path] = button.getElementsByTagName("path");
  playback.watch(() => fill(path, { d: playback.playing ? icons.pause : icons.play }));
  return fill(button, { class: "primary player-play" });
}

/** @param {Playback} playback */
export const transportButtons = (playback) => [
  iconButton(t("To the start"), icons.start, () => playback.seek(0)),
  iconButton(t("Step back"), icons.back, () => playback.step(-1)),
  playButton(playback),
  iconButton(t("Step forward"), icons.forward, () => playback.step(1)),
  iconButton(t("To the end"), icons.end, () => playback.seek(playback.last)),
];

/** @param {Playback} playback */
export function speedChooser(playback) {
  const speed = html("select", { "aria-label": t("Speed") }, ...speeds.map((value) => new Option(`${value}×`, `${value}`)));
  speed.addEventListener("change", () => playback.setSpeed(Number(speed.value)));
  let shownSpeed = 0;
  playback.watch(() => {
    // Setting the value closes an open list, so it is set only when it changes.
    if (shownSpeed === playback.speed) return;
    shownSpeed = playback.speed;
    speed.value = `${shownSpeed}`;
  });
  return speed;
}

/**
 * @param {GameFrame[]} frames @param {Playback} playback @param {import("./spoilers.js").Spoilers} spoilers
 * @param {{link?: string, theatre: () => void}} options The match's address, and what opens theatre mode.
 */
export function controls(frames, playback, spoilers, { link: address = "", theatre }) {
  const turn = html("span", { class: "player-turn" });
  playback.watch(() => {
    const turns = spoilers.known === playback.last ? frames[playback.last].turn : "?";
    setText(turn, t("Turn %s / %s", frames[playback.index].turn, turns));
  });

  const link = html("button", { type: "button" }, t("Copy link to this turn"));
  link.addEventListener("click", () => copy(link, new URL(address + fragmentOf(frames, playback), location.href).href));
  const enlarge = fill(iconButton(t("Theatre mode"), icons.expand, theatre), { class: "player-theatre" }, [
    html("span", {}, t("Theatre mode")),
  ]);

  return html("div", { class: "player-controls" }, ...transportButtons(playback), turn, speedChooser(playback), link, enlarge);
}

/**
 * Listens to the keyboard, and returns the list of keys.
 * @param {number} seats @param {PlayerMoment[]} moments @param {Playback} playback
 * @param {{signal?: AbortSignal, target?: EventTarget, theatre: () => void}} options Where keys are heard, and what F does.
 */
export function keyboard(seats, moments, playback, { signal, target = window, theatre }) {
  const shiftSpeed = (/** @type {number} */ by) => playback.setSpeed(speeds[speeds.indexOf(playback.speed) + by] ?? playback.speed);
  const marked = moments.map((moment) => moment.index);
  /** @type {Record<string, (stride: number) => void>} */
  const actions = {
    " ": () => playback.toggle(),
    ArrowLeft: (stride) => playback.step(-stride),
    ArrowRight: (stride) => playback.step(stride),
    Home: () => playback.seek(0),
    End: () => playback.seek(playback.last),
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    "[": () => playback.seek(marked.filter((index) => index < playback.index).pop() ?? 0),
    "]": () => playback.seek(marked.find((index) => index > playback.index) ?? playback.last),
    v: () => playback.setView(((playback.view + 2) % (seats + 1)) - 1),
    f: theatre,
  };
  const press = (/** @type {Event} */ event) => {
    if (!(event instanceof KeyboardEvent)) return;
    const fields = "input:not([type=range], [type=checkbox]), select, textarea, [data-own-keys]";
    const ownKeys = event.key === " " ? `${fields}, button, summary, [type=checkbox]` : fields;
    const taken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(ownKeys));
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event.shiftKey ? 10 : 1);
  };
  target.addEventListener("keydown", press, { signal });

  const help = [
    ["Space", t("play or pause")],
    ["← →", t("step; ten with Shift")],
    ["Home End", t("start, end")],
    ["[ ]", t("previous, next event")],
    ["- +", t("speed")],
    ["V", t("next point of view")],
    ["F", t("theatre mode")],
  ].flatMap(([keys, meaning]) => [
    html("dt", {}, ...keys.split(" ").flatMap((key) => [html("kbd", {}, key), " "])),
    html("dd", {}, meaning),
  ]);
  return html("details", { class: "player-keys" }, html("summary", {}, t("Keyboard")), html("dl", {}, ...help));
}

/**
 * A turn of several steps is named by its last one, and the others by their step.
 * @param {GameFrame[]} frames
 * @param {Playback} playback
 */
function fragmentOf(frames, { index, view }) {
  const { turn } = frames[index];
  const place = frames[index + 1]?.turn === turn ? `step=${index}` : `turn=${turn}`;
  return `#${place}${view < 0 ? "" : `&view=${view + 1}`}`;
}

/**
 * Keeps the address and the playback in step, and reports whether the address named a place.
 * @param {PlayerData} data @param {Playback} playback @param {AbortSignal} [signal]
 */
export function followAddress({ frames, seats }, playback, signal) {
  const read = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const [view, step, turn] = ["view", "step", "turn"].map((name) => parseInt(fields.get(name) ?? ""));
    const index = isNaN(turn) ? step : frames.filter((frame) => frame.turn <= turn).length - 1;
    playback.setView(seats[view - 1] ? view - 1 : -1);
    if (!isNaN(index)) playback.seek(index);
    return !isNaN(index);
  };
  const named = read();
  addEventListener("hashchange", read, { signal });

  // Browsers limit how often the address may change, so it waits for a pause.
  let timer = 0;
  playback.watch(() => {
    clearTimeout(timer);
    if (playback.resting) timer = setTimeout(() => history.replaceState(null, "", fragmentOf(frames, playback)), 200);
  });
  return named;
}

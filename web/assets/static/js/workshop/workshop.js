// The workshop's page: it saves as one types, and plays and submits without leaving.
import { all, html, t } from "../dom.js";
import { follow } from "../live.js";
import { localiseTimes } from "../times.js";
import { CodePane } from "./code.js";
import { announce, byId, closeDialog, form, whenOpened } from "./elements.js";
import { manageFiles } from "./files.js";
import { markOf, MatchPane } from "./match.js";
import { arrangePanes } from "./panes.js";
import { Refusal, Server } from "./server.js";
import { followSetup, typedFields } from "./setup.js";
import { showStatus } from "./status.js";
import { Unsent } from "./unsent.js";
import { ignoreRefusal, WorkingCopy } from "./working-copy.js";

/** @type {WorkshopSettings} */
const settings = JSON.parse(form.dataset.settings ?? "");
const server = new Server(form.getAttribute("action") ?? "");
const address = new URL(server.address(""));
const user = address.searchParams.get("user");
["user", "owner"].forEach((name) => address.searchParams.delete(name));
const copy = new WorkingCopy(settings.copy, server, new Unsent(`${user} ${address.pathname}${address.search}`));
const code = new CodePane(copy, settings, server);
const match = new MatchPane(server, copy, code);
/** The newest play that this page has shown or is about to. */
let newestMatch = copy.lastMatch;
/** While this page's own play is being asked for, news of a play is of that one. */
let starting = 0;

/** @param {string} tone @param {(Node | string)[]} words */
function notify(tone, ...words) {
  const close = html("button", { type: "button", class: "plain", "data-dismiss": "" }, t("Close"));
  byId("refusal").replaceChildren(html("p", { class: `notice row message ${tone}`, role: "alert" }, ...words, close));
}

/**
 * Does what a button asks, and shows why if it is refused.
 * @param {() => Promise<unknown>} work
 */
async function attempt(work) {
  byId("refusal").replaceChildren();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error !== copy.trouble) notify("bad", error.message);
    byId("notices").scrollIntoView({ block: "nearest" });
  }
}

/**
 * Saves, and sends the form.
 * @param {Record<string, string>} pressed
 * @returns {Promise<{match: number, submissions: number[]}>}
 */
async function send(pressed) {
  await copy.flush();
  if (copy.conflicts.size > 0) throw new Refusal(409, t("First choose which of the two changes to go on with."));
  const fields = typedFields();
  fields.set("revision", `${copy.revision}`);
  return JSON.parse(await server.send(server.address("", pressed), fields));
}

/** A link's fields have done their work once something else is chosen, and a reload must not bring them back. */
function forgetLink() {
  history.replaceState(null, "", address);
}

async function play() {
  starting++;
  match.expect(true);
  let started;
  try {
    started = await send({ intent: "play" });
  } catch (error) {
    match.expect(false);
    throw error;
  } finally {
    starting--;
  }
  forgetLink();
  newestMatch = Math.max(newestMatch, started.match);
  if (started.match < newestMatch) return;
  const report = await match.show(started.match);
  const wentWell = report && "played" in report.dataset && !("faulted" in report.dataset);
  if (report) byId(wentWell ? "match" : "output").scrollIntoView({ block: "nearest" }); // where the panes are stacked
}

async function submit() {
  closeDialog("entry");
  const { submissions } = await send({ intent: "submit" });
  const links = submissions.map((id) => html("a", { href: `/submissions/${id}` }, t("Follow submission %s", id)));
  notify("good", t("Submitted. You can go on editing."), ...links);
}

/** @param {string} origin */
async function restore(origin) {
  ["history", "starters"].forEach(closeDialog);
  await send({ restore: origin });
  await copy.refresh();
  document.getElementById("offer")?.remove();
  code.mark([], copy.saved);
  code.focus();
}

/** Shows the rules of the league that is chosen, where each has its own. */
async function showRules() {
  const chosen = () => typedFields().get("plays_in") ?? "";
  const league = chosen();
  const rules = await server.part("/rules", { plays_in: league });
  if (league === chosen()) all("article", byId("rules"))[0].replaceWith(rules);
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (event.target !== form || !(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (button.dataset.line) {
    const { path, line, column } = markOf(button);
    code.reveal(path, line, column);
  } else if (button.name === "open") {
    code.open(button.value);
    code.focus();
  } else if (button.name === "restore") {
    attempt(() => restore(button.value).then(() => "thenPlay" in button.dataset && play()));
  } else if (button.id === "submit") {
    attempt(submit);
  } else {
    attempt(play);
  }
});

form.addEventListener("click", (event) => {
  const pressed = event.target instanceof Element ? event.target.closest("[data-show], [data-dismiss]") : null;
  if (!(pressed instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (pressed.dataset.show) attempt(() => match.show(Number(pressed.dataset.show)).then(() => all(".recent [aria-current]")[0]?.focus()));
  else pressed.closest(".notice")?.remove();
});

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  attempt(event.key === "s" ? () => copy.flush().then(() => announce(byId("saving").innerText)) : play);
}
addEventListener("keydown", shortcut, { capture: true });
// The player listens to the whole window, and these have their own use for its keys.
for (const part of all("#code, #rules, .splitter, .dialog")) part.addEventListener("keydown", (event) => event.stopPropagation());

// Enter in the submit dialog must neither submit by accident nor play.
byId("entry").addEventListener(
  "keydown",
  (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault(),
);
whenOpened("entry", () => {
  const league = /** @type {HTMLSelectElement | undefined} */ (all("select[name=division]")[0]);
  const tried = typedFields().get("plays_in") ?? "";
  if (league && [...league.options].some((option) => option.value === tried)) league.value = tried;
});
whenOpened("history", () =>
  attempt(async () => {
    const states = await server.part("/history");
    localiseTimes(states);
    // The same list again would only take the focus away.
    const origins = (/** @type {HTMLElement} */ list) => all("button", list).map((button) => button.getAttribute("value"));
    if (`${origins(states)}` !== `${origins(byId("states"))}`) byId("states").replaceWith(states);
  }),
);

function leaving() {
  copy.keepLocally();
  if (copy.changed) copy.flush().catch(ignoreRefusal);
}
addEventListener("pagehide", leaving);
document.addEventListener("visibilitychange", () => document.hidden && leaving());
addEventListener("online", () => copy.refresh().catch(ignoreRefusal));
addEventListener("beforeunload", (event) => {
  copy.keepLocally();
  if (!copy.keptLocally) event.preventDefault();
});

// A reload must open the same bot, also when another has been worked on since.
if (!location.search) forgetLink();
showStatus(copy);
copy.resume();
manageFiles(copy, code, settings.maxBytes);
arrangePanes(() => code.focus());
followSetup(() => {
  forgetLink();
  attempt(() => send({ intent: "save" }));
});
if ("byLeague" in byId("rules").dataset) all("[name=plays_in]")[0]?.addEventListener("change", () => attempt(showRules));
const linked = Number(byId("report").dataset.match);
if (linked) attempt(() => match.show(linked));
code.upgrade();

// Another tab, a teammate or `botarena watch` has saved or played. The first event comes at once.
follow(server.address("/events"), 0, async () => {
  await copy.refresh().catch(ignoreRefusal);
  if (copy.lastMatch > newestMatch && starting === 0) {
    newestMatch = copy.lastMatch;
    attempt(() => match.show(newestMatch));
  }
  return true;
});

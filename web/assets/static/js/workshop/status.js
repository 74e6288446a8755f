// Says whether the work is saved and, when it is not, why and what to do.
import { html, t } from "../dom.js";
import { announce, byId } from "./elements.js";
import { changedLines } from "./merge.js";
import { ignoreRefusal } from "./working-copy.js";

/** @typedef {import("./working-copy.js").WorkingCopy} WorkingCopy */

const linesShown = 8;
const newsMillis = 4000;

/** @param {string} label @param {() => Promise<void>} action */
function button(label, action) {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", () => action().catch(ignoreRefusal));
  return made;
}

/** @param {WorkingCopy} copy @param {string} path */
function difference(copy, path) {
  const [mine, theirs] = [copy.files.get(path), copy.saved.get(path)];
  const { start, removed, added } = changedLines(mine?.text ?? "", theirs?.text ?? "");
  /** @type {(title: string, file: WorkingFile | undefined, lines: string[]) => HTMLElement} */
  const side = (title, file, lines) => {
    const excerpt = lines.slice(0, linesShown).join("") + (lines.length > linesShown ? "…" : "");
    return html("div", {}, html("b", { class: "small" }, title), html("pre", {}, file ? excerpt : t("(deleted)")));
  };
  const place = `${path}:${start + 1}`;
  return html("div", { class: "halves" }, side(t("%s, here", place), mine, removed), side(t("%s, elsewhere", place), theirs, added));
}

/** @param {WorkingCopy} copy */
function conflictNotice(copy) {
  const paths = [...copy.conflicts];
  const choices = html(
    "p",
    { class: "row" },
    t("%s was also changed elsewhere. Choose which to go on with; the other is kept in the history.", paths.join(", ")),
    Object.assign(
      button(t("Keep mine"), () => copy.resolve("mine")),
      { id: "keep-mine" },
    ),
    Object.assign(
      button(t("Take the other"), () => copy.resolve("theirs")),
      { id: "take-theirs" },
    ),
  );
  return html("div", { class: "notice warn stack tight" }, choices, difference(copy, paths[0]));
}

/** @param {WorkingCopy} copy @param {import("./server.js").Refusal} trouble */
function troubleNotice(copy, trouble) {
  const notice = html("p", { class: `notice row ${trouble.passing ? "warn" : "bad"}` }, html("span", {}, trouble.message));
  if (!copy.keptLocally) notice.append(t("This browser cannot keep your changes, so leave this page open."));
  else if (trouble.passing) notice.append(t("Go on typing: your changes are kept in this browser, and are saved as soon as they can be."));
  if (trouble.status === 401) notice.append(html("a", { href: "/login", target: "_blank" }, t("Log in in another tab")));
  return notice;
}

/** @param {WorkingCopy} copy */
export function showStatus(copy) {
  let [shown, newsUntil] = ["", 0];
  const stateOf = () => {
    if (copy.conflicts.size > 0) return ["conflict", t("Not saved: conflict")];
    if (copy.changed) return copy.trouble ? ["unsaved", t("Not saved yet")] : ["saving", t("Saving…")];
    if (performance.now() < newsUntil) return ["saved", t("Changed elsewhere")];
    return copy.revision === 0 ? ["untouched", ""] : ["saved", t("Saved##of code")];
  };
  const update = () => {
    [byId("saving").dataset.state, byId("saving").textContent] = stateOf();
    // Building the notices again would take the focus from their buttons, and have them read out again.
    const { conflicts, revision, trouble, keptLocally } = copy;
    const wanted = JSON.stringify([[...conflicts], conflicts.size > 0 && revision, trouble?.message, keptLocally]);
    if (wanted === shown) return;
    shown = wanted;
    byId("trouble").replaceChildren(
      ...(trouble ? [troubleNotice(copy, trouble)] : []),
      ...(conflicts.size > 0 ? [conflictNotice(copy)] : []),
    );
  };
  copy.addEventListener("status", update);
  copy.addEventListener("elsewhere", () => {
    newsUntil = performance.now() + newsMillis;
    setTimeout(update, newsMillis + 1);
    announce(t("Changed elsewhere"));
  });
  update();
}

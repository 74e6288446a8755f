// The pane with the code: the tabs of the files, and the editor that shows one of them.
import { all, html, t } from "../dom.js";
import { byId } from "./elements.js";
import { changeBetween, movedLine, pathsOf } from "./merge.js";
import { TextAreaEditor } from "./text-area.js";

/** The texts of CodeMirror's panels. A dollar sign stands for a number. */
const phrases = () => ({
  Find: t("Find"),
  Replace: t("Replace"),
  next: t("next"),
  previous: t("previous"),
  all: t("all"),
  "match case": t("match case"),
  regexp: t("regexp"),
  "by word": t("by word"),
  replace: t("replace"),
  "replace all": t("replace all"),
  close: t("Close"),
  "Go to line": t("Go to line"),
  go: t("go"),
  "current match": t("current match"),
  "on line": t("on line"),
  "replaced $ matches": t("replaced %s matches", "$"),
  "replaced match on line $": t("replaced the match on line %s", "$"),
  Completions: t("Completions"),
  Diagnostics: t("Errors and warnings"),
  "No diagnostics": t("No errors or warnings"),
  "Control character": t("Control character"),
  "Fold line": t("Fold"),
  "Unfold line": t("Unfold"),
  unfold: t("Unfold"),
  "folded code": t("Folded code"),
  "Selection deleted": t("Selection deleted"),
});

export class CodePane {
  #copy;
  #settings;
  #server;
  /** @type {CodeEditor} */
  #editor;
  /** @type {LineMark[]} */
  #marks = [];
  /** @type {import("./merge.js").Files} The files that the marks' line numbers count in. */
  #marked = new Map();
  /** @type {Promise<unknown> | undefined} Resolves when the text area's input method is done with a word. */
  #composed;

  /** @param {import("./working-copy.js").WorkingCopy} copy @param {WorkshopSettings} settings @param {import("./server.js").Server} server */
  constructor(copy, settings, server) {
    this.#copy = copy;
    this.#settings = settings;
    this.#server = server;
    /** The open file. */
    this.path = settings.open;
    const area = /** @type {HTMLTextAreaElement} */ (all("textarea", byId("editor"))[0]);
    this.#editor = new TextAreaEditor(area, this.path, (path, text) => copy.edit(path, text));
    if (area.value !== area.defaultValue) copy.edit(this.path, area.value); // typed before this script had come
    area.addEventListener("compositionstart", () => {
      this.#composed = new Promise((resolve) => area.addEventListener("compositionend", resolve, { once: true }));
    });
    copy.addEventListener("files", () => this.#takeChanges());
    byId("tabs").addEventListener("keydown", (event) => this.#moveAmongTabs(event));
    this.#showTabs();
  }

  /** Puts CodeMirror in the text area's place. If it cannot be loaded, the text area stays. */
  async upgrade() {
    if (!this.#settings.editor) return;
    const { createEditor } = await import(this.#settings.editor);
    const [area] = /** @type {HTMLTextAreaElement[]} */ (all("textarea", byId("editor")));
    // Taking the text area away in the middle of a Japanese word would drop it.
    await this.#composed;
    const [focused, linesBefore] = [document.activeElement === area, area.value.slice(0, area.selectionStart).split("\n")];
    const host = html("div", { id: "codemirror" });
    area.replaceWith(host);
    /** @type {EditorOptions} */
    const options = {
      label: area.getAttribute("aria-label") ?? "",
      phrases: phrases(),
      edited: (path, text) => this.#copy.edit(path, text),
    };
    this.#editor = createEditor(host, options);
    this.open(this.path);
    this.mark(this.#marks, this.#marked);
    if (!focused) return;
    this.#editor.reveal(linesBefore.length, (linesBefore.pop() ?? "").length + 1);
    this.#editor.focus();
  }

  /** @param {string} path */
  open(path) {
    const file = this.#copy.files.get(path);
    if (!file) return;
    this.path = path;
    byId("editor").hidden = file.text === undefined;
    byId("uneditable").hidden = file.text !== undefined;
    if (file.text !== undefined) this.#editor.open(path, file.text, this.#languageOf(path));
    for (const link of all("[data-download]")) link.setAttribute("href", this.#server.address("/file", { file: path }));
    this.#showTabs();
  }

  focus() {
    if (byId("editor").hidden) all("a", byId("uneditable"))[0].focus();
    else this.#editor.focus();
  }

  /**
   * Marks lines of the files as they were when they were played.
   * @param {LineMark[]} marks @param {import("./merge.js").Files} played
   */
  mark(marks, played) {
    [this.#marks, this.#marked] = [marks, played];
    this.#editor.mark(marks.map((mark) => ({ ...mark, line: this.#lineNow(mark.path, mark.line) })));
    this.#showTabs();
  }

  /** @param {string} path @param {number} line @param {number} column */
  reveal(path, line, column) {
    if (this.#copy.files.get(path)?.text === undefined) return;
    this.open(path);
    this.#editor.reveal(this.#lineNow(path, line), column);
    this.focus();
    byId("code").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} path @param {number} line */
  #lineNow(path, line) {
    const [played, now] = [this.#marked.get(path)?.text, this.#copy.files.get(path)?.text];
    return played === undefined || now === undefined ? line : movedLine(line, played, now);
  }

  /** @param {string} path */
  #languageOf(path) {
    const byExtension = this.#settings.languages[path.match(/\.[^./]+$/)?.[0].toLowerCase() ?? ""];
    return byExtension ?? (path === this.#copy.choices.entry || this.#copy.files.size === 1 ? this.#copy.choices.language : "");
  }

  #takeChanges() {
    const { files, choices } = this.#copy;
    for (const [path, { text }] of files) if (text !== undefined) this.#editor.change(path, (shown) => changeBetween(shown, text));
    const paths = pathsOf(files);
    const code = paths.find((path) => this.#languageOf(path));
    this.open([this.path, choices.entry, code ?? ""].find((path) => files.has(path)) ?? paths[0]);
  }

  #showTabs() {
    const tabs = byId("tabs");
    const focused = tabs.contains(document.activeElement);
    const buttons = pathsOf(this.#copy.files).map((path) => {
      const faulty = this.#marks.some((mark) => mark.path === path && mark.severity === "error");
      const sign = faulty ? [html("b", { class: "danger", title: t("Errors and warnings") }, "✕")] : [];
      const current = path === this.path;
      return html("button", { name: "open", value: path, "aria-current": `${current}`, tabindex: current ? 0 : -1 }, path, ...sign);
    });
    tabs.replaceChildren(...buttons);
    const current = buttons.find((button) => button.value === this.path);
    if (!current) return;
    if (focused) current.focus();
    tabs.scrollLeft = Math.min(current.offsetLeft, Math.max(tabs.scrollLeft, current.offsetLeft + current.offsetWidth - tabs.clientWidth));
  }

  /** @param {KeyboardEvent} event */
  #moveAmongTabs(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const paths = pathsOf(this.#copy.files);
    this.open(paths[(paths.indexOf(this.path) + step + paths.length) % paths.length]);
  }
}

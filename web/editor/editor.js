// CodeMirror as the workshop's editor. `make editor` bundles this folder into web/assets/static/editor.
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
  acceptCompletion,
  completionStatus,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, Transaction } from "@codemirror/state";
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  rectangularSelection,
} from "@codemirror/view";
import { indentationOf } from "./indentation.js";
import { loadLanguage } from "./languages.js";
import { diagnosticsOf, markedLines } from "./marks.js";
import { theme } from "./theme.js";

/** @typedef {import("@codemirror/state").TransactionSpec} TransactionSpec */

/** Marks a change that the page already knows of. */
const fromElsewhere = Annotation.define();
const languageSupport = new Compartment();

/** @type {import("@codemirror/view").Command} */
function indentAtCursor(view) {
  const { state } = view;
  if (state.selection.ranges.some((range) => !range.empty)) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { scrollIntoView: true, userEvent: "input" });
  return true;
}

const anyWord = [{ autocomplete: completeAnyWord }];

const common = [
  lintGutter(),
  lineNumbers(),
  foldGutter(),
  highlightActiveLineGutter(),
  highlightActiveLine(),
  // An input method that is left on types these, and they look like the spaces that they are not.
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  history(),
  drawSelection(),
  dropCursor(),
  rectangularSelection(),
  EditorState.allowMultipleSelections.of(true),
  indentUnit.compute(["doc"], (state) => indentationOf(state.sliceDoc(0, 20_000))),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  // Enter ends a line, whatever is suggested. Tab takes the suggestion.
  autocompletion({ selectOnOpen: false, icons: false }),
  EditorState.languageData.of(() => anyWord),
  search({ top: true }),
  highlightSelectionMatches(),
  markedLines,
  keymap.of([
    { key: "Tab", run: (view) => takeSuggestion(view) || indentAtCursor(view), shift: indentLess },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...foldKeymap,
    ...lintKeymap,
  ]),
  theme,
];

/** @type {import("@codemirror/view").Command} */
function takeSuggestion(view) {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

/**
 * @typedef {object} OpenedFile
 * @property {EditorState} state It is out of date while the view has the file.
 * @property {string} [language]
 * @property {ReturnType<EditorView["scrollSnapshot"]>} [scroll]
 */

/** @implements {CodeEditor} */
class Editor {
  #view;
  #options;
  #path = "";
  /** @type {Map<string, OpenedFile>} */
  #files = new Map();
  /** @type {LineMark[]} */
  #marks = [];

  /** @param {HTMLElement} host @param {EditorOptions} options */
  constructor(host, options) {
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds a style element, which the content policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ parent: root, root });
    this.#options = options;
  }

  /** @param {string} path @param {string} text @param {string} language */
  open(path, text, language) {
    const known = this.#files.get(path);
    const file = known ?? { state: this.#newState(path, text) };
    this.#files.set(path, file);
    if (path !== this.#path) {
      const left = this.#files.get(this.#path);
      if (left) [left.state, left.scroll] = [this.#view.state, this.#view.scrollSnapshot()];
      this.#path = path;
      this.#view.setState(file.state);
      this.#view.dispatch({ effects: file.scroll ?? EditorView.scrollIntoView(0) });
    }
    if (!known) this.#showMarks(path);
    if (file.language === language) return;
    file.language = language;
    loadLanguage(language).then(
      (support) => file.language === language && this.#apply(path, { effects: languageSupport.reconfigure(support) }),
      () => (file.language = undefined), // the connection is down, so it is tried again with the next change of file
    );
  }

  /** @param {string} path @param {(text: string) => TextChange} change */
  change(path, change) {
    if (!this.#files.has(path)) return;
    const changes = change(this.#stateOf(path).doc.toString());
    if (changes.to === changes.from && !changes.insert) return;
    // Undo takes back one's own typing, and not a teammate's.
    this.#apply(path, { changes, annotations: [fromElsewhere.of(true), Transaction.addToHistory.of(false)] });
  }

  /** @param {LineMark[]} marks */
  mark(marks) {
    this.#marks = marks;
    for (const path of this.#files.keys()) this.#showMarks(path);
  }

  /** @param {number} line @param {number} column */
  reveal(line, column) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    const anchor = Math.min(to, from + Math.max(0, column - 1));
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  focus() {
    this.#view.focus();
  }

  /** @param {string} path @param {string} doc */
  #newState(path, doc) {
    const { label, phrases, edited } = this.#options;
    const report = EditorView.updateListener.of((update) => {
      const typed = update.transactions.some((each) => each.docChanged && !each.annotation(fromElsewhere));
      if (typed) edited(path, update.state.doc.toString());
    });
    const own = [
      languageSupport.of([]),
      EditorState.phrases.of(phrases),
      EditorView.contentAttributes.of({ "aria-label": `${label}: ${path}` }),
    ];
    return EditorState.create({ doc, extensions: [common, own, report] });
  }

  /** @param {string} path It has been open. */
  #stateOf(path) {
    return path === this.#path ? this.#view.state : /** @type {OpenedFile} */ (this.#files.get(path)).state;
  }

  /** @param {string} path @param {TransactionSpec} spec */
  #apply(path, spec) {
    const file = this.#files.get(path);
    if (path === this.#path) this.#view.dispatch(spec);
    else if (file) [file.state, file.scroll] = [file.state.update(spec).state, spec.changes ? undefined : file.scroll];
  }

  /** @param {string} path */
  #showMarks(path) {
    const state = this.#stateOf(path);
    const own = this.#marks.filter((mark) => mark.path === path);
    this.#apply(path, setDiagnostics(state, diagnosticsOf(state.doc, own)));
  }
}

/** @type {(host: HTMLElement, options: EditorOptions) => CodeEditor} */
export const createEditor = (host, options) => new Editor(host, options);

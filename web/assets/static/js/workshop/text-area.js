// The page's own text area as an editor: until CodeMirror has loaded, and in a binary that lacks it.

/** @implements {CodeEditor} */
export class TextAreaEditor {
  #area;
  #path;

  /** @param {HTMLTextAreaElement} area @param {string} path The file that it shows. @param {EditorOptions["edited"]} edited */
  constructor(area, path, edited) {
    this.#area = area;
    this.#path = path;
    area.addEventListener("input", () => edited(this.#path, area.value));
  }

  /** @param {string} path @param {string} text */
  open(path, text) {
    this.#path = path;
    if (this.#area.value === text) return;
    this.#area.value = text;
    this.#area.setSelectionRange(0, 0);
  }

  /** @param {string} path @param {(text: string) => TextChange} change */
  change(path, change) {
    if (path !== this.#path) return;
    const { from, to, insert } = change(this.#area.value);
    if (to > from || insert) this.#area.setRangeText(insert, from, to, "preserve");
  }

  /** A text area cannot show marks. The list beside it leads to their lines. */
  mark() {}

  /** @param {number} line */
  reveal(line) {
    const lines = this.#area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.#area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#area.scrollTop = (this.#area.scrollHeight * line) / lines.length - this.#area.clientHeight / 2;
  }

  focus() {
    this.#area.focus();
  }
}

// Errors on their lines: underlined, and with the message at the line's end, so that it can be read without a pointer.
import { forEachDiagnostic, setDiagnosticsEffect } from "@codemirror/lint";
import { StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/**
 * @param {import("@codemirror/state").Text} doc
 * @param {LineMark[]} marks
 * @returns {import("@codemirror/lint").Diagnostic[]}
 */
export function diagnosticsOf(doc, marks) {
  return marks.map(({ line, column, severity, message }) => {
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    const indent = text.length - text.trimStart().length;
    // Tools count columns in bytes, characters or tab stops, which agree only in plain ASCII.
    const exact = column > indent && column <= text.length && /^[ -~]*$/.test(text.slice(0, column));
    if (!exact) return { from: from + indent, to, severity, message };
    const word = text.slice(column - 1).match(/^\w+/)?.[0] ?? " ";
    return { from: from + column - 1, to: from + column - 1 + word.length, severity, message };
  });
}

/** @param {import("@codemirror/state").EditorState} state */
function decorate(state) {
  /** @type {Map<number, import("@codemirror/lint").Diagnostic>} */
  const worst = new Map();
  forEachDiagnostic(state, (diagnostic, from) => {
    const start = state.doc.lineAt(from).from;
    if (diagnostic.severity !== "info" && worst.get(start)?.severity !== "error") worst.set(start, diagnostic);
  });
  const lines = [...worst].map(([start, { severity, message }]) =>
    Decoration.line({ class: `cm-marked cm-marked-${severity}`, attributes: { "data-message": message } }).range(start),
  );
  return Decoration.set(lines, true);
}

/** A line loses its message once it is edited, and keeps the underline until the next play. */
export const markedLines = StateField.define({
  create: () => Decoration.none,
  update(lines, transaction) {
    if (transaction.effects.some((effect) => effect.is(setDiagnosticsEffect))) return decorate(transaction.state);
    if (!transaction.docChanged) return lines;
    const { changes, startState } = transaction;
    return lines.update({ filter: (start) => !changes.touchesRange(start, startState.doc.lineAt(start).to) }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

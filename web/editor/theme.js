// The editor's look, in the site's tokens. They reach into the shadow root, so it follows light and dark by itself.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @type {(token: string, percent: number) => string} */
const tint = (token, percent) => `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`;

const control = {
  border: "1px solid var(--border)",
  borderRadius: "var(--radius)",
  color: "inherit",
  font: "inherit",
  padding: "0.15rem 0.5rem",
};

const chrome = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)" },
  "&.cm-focused": { outline: "none" }, // the pane shows the focus
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.4rem 0 3rem" },
  ".cm-cursor, .cm-dropCursor": { borderLeft: "2px solid var(--text)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: tint("accent", 25) },
  ".cm-activeLine": { backgroundColor: tint("text", 4) },
  ".cm-gutters": { border: "none", backgroundColor: "var(--surface)", color: "var(--text-muted)" },
  ".cm-activeLineGutter": { backgroundColor: tint("text", 4), color: "var(--text)" },
  ".cm-gutter-lint": { width: "1.1em" },
  ".cm-lint-marker": { width: "0.8em", height: "0.8em", marginTop: "0.15em" },
  ".cm-foldGutter span": { opacity: "0.45" },
  ".cm-foldPlaceholder": { border: "none", backgroundColor: tint("text", 10), color: "var(--text-muted)", padding: "0 0.4em" },
  ".cm-specialChar": { color: "var(--bad)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: tint("good", 22) },
  ".cm-selectionMatch": { backgroundColor: tint("accent", 13) },
  ".cm-searchMatch": { backgroundColor: tint("pellet", 35) },
  ".cm-searchMatch-selected": { backgroundColor: tint("pellet", 35), outline: "2px solid var(--warn)" },

  ".cm-marked-error": { "--tone": "var(--bad)" },
  ".cm-marked-warning": { "--tone": "var(--warn)" },
  ".cm-line.cm-marked": { backgroundColor: tint("tone", 10) },
  ".cm-marked::after": { content: "attr(data-message)", marginLeft: "3ch", color: "var(--tone)", font: "0.9em var(--sans)" },

  ".cm-panels": { backgroundColor: "var(--surface-raised)", color: "var(--text)", font: "var(--small) var(--sans)", zIndex: "1" },
  ".cm-panels-top": { borderBottom: "1px solid var(--border)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--border)" },
  ".cm-panel.cm-search label": { fontSize: "inherit" },
  ".cm-panel button[name=close]": { color: "inherit", fontSize: "1.2rem" },
  ".cm-textfield": { ...control, backgroundColor: "var(--surface)" },
  ".cm-button, .cm-button:active": { ...control, background: "var(--surface)" },
  ".cm-tooltip": { border: "1px solid var(--border)", borderRadius: "var(--radius)", backgroundColor: "var(--surface-raised)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--surface)" },
  ".cm-diagnostic": { maxWidth: "min(40rem, 85vw)", font: "var(--small) var(--sans)" },
});

// The same colours as on a version's source page.
const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction, tags.meta], color: "var(--seat-3)" },
  { tag: [tags.typeName, tags.className, tags.namespace, tags.standard(tags.variableName)], color: "var(--seat-1)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], color: "var(--accent)" },
  { tag: [tags.string, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.atom, tags.null, tags.escape], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--text-muted)", fontStyle: "italic" },
]);

export const theme = [chrome, syntaxHighlighting(syntax)];

/**
 * Guesses what a text indents with: a tab, or the commonest step from one line to the next.
 * @param {string} text
 */
export function indentationOf(text) {
  /** @type {Record<string, number>} */
  const votes = { "    ": 0, "  ": 0, "\t": 0 };
  let previous = "";
  for (const [, indent] of text.matchAll(/^([ \t]*)\S/gm)) {
    const step = indent.startsWith(previous) ? indent.slice(previous.length) : "";
    if (step in votes) votes[step]++;
    previous = indent;
  }
  return Object.keys(votes).reduce((best, unit) => (votes[unit] > votes[best] ? unit : best));
}

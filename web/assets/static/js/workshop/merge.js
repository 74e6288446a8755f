// Merges two edits of the same files. It knows nothing of the page or the server.

/** @typedef {Map<string, WorkingFile>} Files */

/**
 * Finds the one stretch of a sequence outside which another is the same.
 * @param {ArrayLike<string>} before
 * @param {ArrayLike<string>} after
 */
function stretch(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start, end: before.length - tail, endAfter: after.length - tail };
}

/** @type {(text: string) => string[]} */
const linesOf = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** @param {string} before @param {string} after */
export function changedLines(before, after) {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const { start, end, endAfter } = stretch(old, fresh);
  return { start, end, removed: old.slice(start, end), added: fresh.slice(start, endAfter) };
}

/** @type {(before: string, after: string) => TextChange} */
export function changeBetween(before, after) {
  const { start, removed, added } = changedLines(before, after);
  const from = linesOf(before).slice(0, start).join("").length;
  return { from, to: from + removed.join("").length, insert: added.join("") };
}

/**
 * Follows a line, counted from 1, through an edit. One among the changed lines stays as near as it can.
 * @param {number} line @param {string} before @param {string} after
 */
export function movedLine(line, before, after) {
  const { start, end, removed, added } = changedLines(before, after);
  if (line <= start) return line;
  return line > end ? line + added.length - removed.length : Math.min(line, start + Math.max(1, added.length));
}

/**
 * Returns undefined unless one edit lies wholly above the other.
 * @param {string} base @param {string} mine @param {string} theirs
 */
export function mergeText(base, mine, theirs) {
  const [upper, lower] = [changedLines(base, mine), changedLines(base, theirs)].sort((a, b) => a.start - b.start);
  if (upper.end > lower.start || upper.start === lower.start) return undefined;
  const lines = linesOf(base);
  return [lines.slice(0, upper.start), upper.added, lines.slice(upper.end, lower.start), lower.added, lines.slice(lower.end)]
    .flat()
    .join("");
}

/** @type {(a?: WorkingFile, b?: WorkingFile) => boolean} */
export function sameFile(a, b) {
  if (!a || !b) return a === b;
  return /** @type {const} */ (["hash", "text", "data"]).some((part) => a[part] !== undefined && a[part] === b[part]);
}

/** @type {(...states: Files[]) => string[]} */
export const pathsOf = (...states) => [...new Set(states.flatMap((files) => [...files.keys()]))].sort();

/**
 * Merges two states that come from a base. Where they conflict, mine stays.
 * @param {Files} base @param {Files} mine @param {Files} theirs
 * @param {Set<string>} unresolved Paths that conflicted in an earlier merge, and go on doing so while they differ.
 */
export function mergeFiles(base, mine, theirs, unresolved) {
  /** @type {Files} */
  const files = new Map();
  /** @type {Set<string>} */
  const conflicts = new Set();
  for (const path of pathsOf(base, mine, theirs)) {
    const [old, own, other] = [base.get(path), mine.get(path), theirs.get(path)];
    let merged = own;
    if (sameFile(own, other)) {
      merged = other;
    } else if (unresolved.has(path)) {
      conflicts.add(path);
    } else if (sameFile(own, old)) {
      merged = other;
    } else if (!sameFile(other, old)) {
      const allText = old?.text !== undefined && own?.text !== undefined && other?.text !== undefined;
      const text = allText ? mergeText(old.text ?? "", own.text ?? "", other.text ?? "") : undefined;
      if (text === undefined) conflicts.add(path);
      else merged = { text };
    }
    if (merged) files.set(path, merged);
  }
  return { files, conflicts };
}

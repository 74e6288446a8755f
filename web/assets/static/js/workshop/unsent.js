// Keeps in the browser what the server has not confirmed yet. Each page that is opened has a record of its own,
// so that two tabs never overwrite each other's.

/**
 * @typedef {object} UnsentFile A side that is absent does not have the file.
 * @property {string} path
 * @property {WorkingFile} [base] What the edit started from.
 * @property {WorkingFile} [sent] What a save without an answer may have stored.
 * @property {WorkingFile} [mine]
 * @property {boolean} conflict
 */

/** @typedef {{revision: number, files: UnsentFile[], choices?: BuildChoices}} UnsentRecord */

export class Unsent {
  #prefix;
  #key;
  /** The keys that other pages had left when this one was opened. */
  #left;

  /** @param {string} name Identifies the user and the bot. */
  constructor(name) {
    this.#prefix = `botarena unsent ${name} `;
    this.#key = `${this.#prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;
    try {
      this.#left = Object.keys(localStorage)
        .filter((key) => key.startsWith(this.#prefix))
        .sort();
    } catch {
      this.#left = /** @type {string[]} */ ([]); // storage is turned off
    }
  }

  /**
   * Stores this page's record, or with none removes it. Reports whether that worked.
   * @param {UnsentRecord} [record]
   */
  keep(record) {
    try {
      if (record) localStorage.setItem(this.#key, JSON.stringify(record));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return !record; // storage is full, or turned off
    }
  }

  /**
   * Takes the oldest record that another page left, whose changes the caller must keep as this page's own.
   * @param {number} newest A record of a later revision is left where it is.
   * @returns {UnsentRecord | undefined}
   */
  adopt(newest = Infinity) {
    for (; this.#left.length > 0; this.#left.shift()) {
      const stored = localStorage.getItem(this.#left[0]);
      if (!stored) continue; // it has been taken, or its page was still open and has saved it
      const record = JSON.parse(stored);
      if (record.revision > newest) break;
      localStorage.removeItem(this.#left[0]);
      return record;
    }
    return undefined;
  }
}

// The bot's files as this page has them, kept in step with the server. It knows nothing of editors.
import { mergeFiles, pathsOf, sameFile } from "./merge.js";
import { Refusal } from "./server.js";

/** @typedef {import("./merge.js").Files} Files */

/** A save follows a pause in the typing, but never later than this after the first unsaved key. */
const [pause, longestDelay] = [500, 2000];
const retryDelay = 3000;

/** @type {(copy: ServerCopy) => Files} */
const filesOf = (copy) => new Map(copy.files?.map(({ path, ...file }) => [path, file]));

/** @type {(a: BuildChoices, b: BuildChoices) => boolean} */
const sameChoices = (a, b) => a.language === b.language && a.entry === b.entry && `${a.include ?? ""}` === `${b.include ?? ""}`;

/** @type {(files: Files, path: string, file?: WorkingFile) => void} */
const put = (files, path, file) => void (file ? files.set(path, file) : files.delete(path));

/**
 * It fires "files" when files change other than by edit(), "status" when what it says of saving may have changed,
 * and "elsewhere" when it has taken in someone else's change.
 */
export class WorkingCopy extends EventTarget {
  /** @type {Set<string>} Nothing is saved while a file conflicts. */
  conflicts = new Set();
  /** @type {Refusal | undefined} Why the last attempt to reach the server failed. */
  trouble;
  /** Whether the browser has whatever the server lacks. */
  keptLocally = true;

  #server;
  #unsent;
  #from;
  #savedChoices;
  /** @type {Files | undefined} What a save sent that got no answer. */
  #unconfirmed;
  /** Why the next save is to keep the state that it overwrites. */
  #overwrites = "";
  #conflictIsKept = false;
  #turn = Promise.resolve();
  #timer = 0;
  #dueBy = Infinity;

  /** @param {ServerCopy} copy @param {import("./server.js").Server} server @param {import("./unsent.js").Unsent} unsent */
  constructor(copy, server, unsent) {
    super();
    this.#server = server;
    this.#unsent = unsent;
    this.#from = copy.from;
    this.revision = copy.revision;
    this.lastMatch = copy.match;
    /** The files of that revision. */
    this.saved = filesOf(copy);
    this.files = new Map(this.saved);
    this.choices = this.#savedChoices = copy.choices;
  }

  get #changedPaths() {
    return pathsOf(this.saved, this.files).filter((path) => !sameFile(this.saved.get(path), this.files.get(path)));
  }

  get changed() {
    return this.#changedPaths.length > 0 || !sameChoices(this.choices, this.#savedChoices);
  }

  /** @param {string} path @param {string} text */
  edit(path, text) {
    const saved = this.saved.get(path);
    this.files.set(path, saved?.text === text ? saved : { text });
    this.#saveSoon();
  }

  /**
   * Adds, replaces and removes whole files. What that overwrites is kept in the history.
   * @param {[string, WorkingFile | undefined][]} changes
   */
  rearrange(changes, choices = this.choices) {
    for (const [path, file] of changes) {
      if (this.files.has(path)) this.#overwrites ||= "replaced";
      put(this.files, path, file);
    }
    this.choices = choices;
    this.#tell("files");
    this.#saveSoon();
  }

  /**
   * Ends a conflict. The side that loses stays in the history.
   * @param {"mine" | "theirs"} winner
   */
  resolve(winner) {
    return this.#inTurn(async () => {
      if (winner === "theirs") {
        await this.#pull();
        await this.#post({ aside: true });
        for (const path of this.conflicts) put(this.files, path, this.saved.get(path));
      } else {
        this.#overwrites = "conflict";
      }
      this.conflicts = new Set();
      this.#tell("files");
      await this.#push();
    });
  }

  /**
   * Shows what was left unsaved without waiting for the server. A page from the browser's cache may be too old for that,
   * and then it comes with the first refresh.
   */
  resume() {
    if (!this.changed && this.#recover(this.revision)) this.#saveSoon();
  }

  /** Takes in what has changed on the server, and saves what has changed here. */
  refresh() {
    return this.#inTurn(async () => {
      await this.#pull();
      await this.#push();
    });
  }

  /** Resolves once the server has these files, even if they are an untouched starter, or a conflict is in the way. */
  flush() {
    return this.#inTurn(() => this.#push(this.revision === 0));
  }

  /** Puts what the server lacks in the browser's storage. */
  keepLocally() {
    // A file that has gone back to its saved text still needs a record, if a save in between may have arrived.
    const sent = this.#unconfirmed ?? this.saved;
    const files = pathsOf(this.saved, this.files, sent)
      .map((path) => ({
        path,
        base: this.saved.get(path),
        sent: sent.get(path),
        mine: this.files.get(path),
        conflict: this.conflicts.has(path),
      }))
      .filter((file) => !sameFile(file.base, file.mine) || !sameFile(file.sent, file.mine));
    const choices = sameChoices(this.choices, this.#savedChoices) ? undefined : this.choices;
    this.keptLocally = this.#unsent.keep(files.length > 0 || choices ? { revision: this.revision, files, choices } : undefined);
  }

  /** @param {string} type */
  #tell(type) {
    this.dispatchEvent(new Event(type));
  }

  #saveSoon() {
    this.#dueBy = Math.min(this.#dueBy, performance.now() + longestDelay);
    this.#later(Math.min(pause, this.#dueBy - performance.now()), () => this.#inTurn(() => this.#push()));
    this.#tell("status");
  }

  /** @param {number} delay @param {() => Promise<void>} attempt Its failure is shown as the status. */
  #later(delay, attempt) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#dueBy = Infinity;
      this.keepLocally();
      attempt().catch(ignoreRefusal);
    }, delay);
  }

  /**
   * Runs one exchange with the server at a time, and tries again after one that failed for a passing reason.
   * @param {() => Promise<void>} exchange
   */
  #inTurn(exchange) {
    const done = this.#turn.then(async () => {
      try {
        await exchange();
        this.trouble = undefined;
      } catch (error) {
        if (error instanceof Refusal) this.trouble = error;
        if (this.trouble?.passing) this.#later(retryDelay, () => this.refresh());
        throw error;
      } finally {
        this.keepLocally();
        this.#tell("status");
      }
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  async #pull() {
    const uploaded = [...this.saved.values()].some((file) => file.data !== undefined); // only the server knows if that is text
    /** @type {ServerCopy} */
    const copy = JSON.parse(await this.#server.send(this.#server.address("/copy", uploaded ? {} : { known: this.revision })));
    this.lastMatch = copy.match;
    const sent = this.#unconfirmed ?? this.saved;
    this.#unconfirmed = undefined;
    if (!copy.files) return;
    const [base, theirs] = [this.saved, filesOf(copy)];
    const elsewhere = pathsOf(sent, theirs).some((path) => !sameFile(sent.get(path), theirs.get(path)));
    if (sameChoices(this.choices, this.#savedChoices)) this.choices = copy.choices;
    [this.revision, this.#from, this.saved, this.#savedChoices] = [copy.revision, copy.from, theirs, copy.choices];
    this.#merge(base, sent);
    if (elsewhere) this.#tell("elsewhere");
  }

  /**
   * Merges this page's files with the saved ones.
   * @param {Files} base What both come from.
   * @param {Files} sent A state of this page's files that the server may have got.
   */
  #merge(base, sent) {
    const common = new Map(base);
    for (const path of pathsOf(base, sent)) if (sameFile(sent.get(path), this.saved.get(path))) put(common, path, sent.get(path));
    const { files, conflicts } = mergeFiles(common, this.files, this.saved, this.conflicts);
    this.#conflictIsKept &&= [...conflicts].every((path) => this.conflicts.has(path)) && conflicts.size > 0;
    [this.files, this.conflicts] = [files, conflicts];
    this.#tell("files");
  }

  /**
   * Takes over what another page left unsaved, and reports whether there was any. This page must have no changes.
   * @param {number} [newest] As for Unsent's adopt.
   */
  #recover(newest) {
    const record = this.#unsent.adopt(newest);
    if (!record) return false;
    const [base, sent] = [new Map(this.saved), new Map(this.saved)];
    for (const file of record.files) {
      put(base, file.path, file.base);
      put(sent, file.path, file.sent);
      put(this.files, file.path, file.mine);
      if (file.conflict) this.conflicts.add(file.path);
    }
    this.choices = record.choices ?? this.choices;
    this.#merge(base, sent);
    this.keepLocally();
    return true;
  }

  /** Saves until nothing is left, of this page's or of what other pages left unsaved. */
  async #push(evenUnchanged = false) {
    if (this.#unconfirmed) await this.#pull();
    for (;;) {
      try {
        if (this.conflicts.size > 0) return await this.#keepConflict();
        if (this.changed || evenUnchanged) await this.#save();
        evenUnchanged = false;
        // What was typed during the save has its own timer.
        if (this.changed || !this.#recover()) return;
      } catch (error) {
        if (!(error instanceof Refusal && error.stale)) throw error;
        await this.#pull();
      }
    }
  }

  /** Puts this page's side in the history at once, so that it does not depend on this browser. */
  async #keepConflict() {
    if (!this.#conflictIsKept) await this.#post({ aside: true });
    this.#conflictIsKept = true;
  }

  async #save() {
    const [sent, choices, overwrites] = [new Map(this.files), this.choices, this.#overwrites];
    this.#unconfirmed = sent;
    this.keepLocally();
    const { revision, hashes } = await this.#post({ overwrites }).catch((error) => {
      if (error instanceof Refusal && !error.passing) this.#unconfirmed = undefined;
      throw error;
    });
    this.#unconfirmed = undefined;
    if (this.#overwrites === overwrites) this.#overwrites = "";
    this.saved = new Map([...sent].map(([path, file]) => [path, { ...file, hash: hashes[path] }]));
    for (const [path, file] of sent) if (this.files.get(path) === file) put(this.files, path, this.saved.get(path));
    [this.revision, this.#from, this.#savedChoices] = [revision, undefined, choices];
    if ([...sent.values()].some((file) => file.data !== undefined)) await this.#pull();
  }

  /**
   * Sends this page's files, naming by their hashes those that the server has.
   * @param {{aside?: boolean, overwrites?: string}} purpose
   * @returns {Promise<{revision: number, hashes: Record<string, string>}>}
   */
  async #post(purpose) {
    const stored = new Set([...this.saved.values()].map((file) => file.hash));
    const files = [...this.files].map(([path, { hash, text, data }]) => {
      const onlyHash = text === undefined && data === undefined;
      return hash && (stored.has(hash) || onlyHash) ? { path, hash } : { path, text, data };
    });
    const edit = { revision: this.revision, from: this.#from, files, choices: this.choices, ...purpose };
    return JSON.parse(await this.#server.send(this.#server.address("/copy"), JSON.stringify(edit)));
  }
}

/** @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

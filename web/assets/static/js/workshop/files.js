// The dialog that adds, renames and deletes files, and says how they are built.
import { t } from "../dom.js";
import { byId, closeDialog, fieldById, whenOpened } from "./elements.js";
import { pathsOf } from "./merge.js";

/** @type {(file: File) => Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @param {import("./working-copy.js").WorkingCopy} copy @param {import("./code.js").CodePane} code @param {number} maxBytes */
export function manageFiles(copy, code, maxBytes) {
  const [name, upload, language, entry, include] = ["file-name", "upload", "language", "entry-point", "include"].map(fieldById);
  const refuse = (/** @type {string} */ message) => void (byId("file-refusal").textContent = message);

  /** @param {string} path The file to go on with. */
  function finish(path) {
    closeDialog("files");
    code.open(path);
    code.focus();
  }

  /** Returns the name that was typed, if a new file can have it. The server knows of rarer faults. */
  function newPath() {
    const path = name.value.trim().normalize("NFC").replace(/\\/g, "/");
    const taken = pathsOf(copy.files).some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`));
    if (path.split("/").some((part) => ["", ".", ".."].includes(part))) return refuse(t("Type a name such as search.py or src/search.py."));
    return taken ? refuse(t("There is already a file or a folder of that name.")) : path;
  }

  function add() {
    const path = newPath();
    if (!path) return;
    copy.rearrange([[path, { text: "" }]]);
    finish(path);
  }

  /** @param {string | undefined} path The open file's new name, or none to delete it. */
  function move(path) {
    const { choices } = copy;
    /** @type {[string, WorkingFile | undefined][]} */
    const changes = [[code.path, undefined]];
    if (path) changes.push([path, copy.files.get(code.path)]);
    copy.rearrange(changes, choices.entry === code.path ? { ...choices, entry: path ?? "" } : choices);
    finish(path ?? code.path);
  }

  async function addUploads() {
    const chosen = new Map([...(upload.files ?? [])].map((file) => [file.name.normalize("NFC"), file]));
    upload.value = "";
    if (chosen.size === 0) return;
    const staying = [...copy.files].filter(([path]) => !chosen.has(path)).map(([, file]) => file.size ?? file.text?.length ?? 0);
    const total = [...staying, ...[...chosen.values()].map((file) => file.size)].reduce((sum, size) => sum + size);
    if (total > maxBytes) return refuse(t("A bot's files may take %s MiB in all.", maxBytes >> 20));
    /** @type {[string, WorkingFile][]} */
    const changes = [];
    for (const [path, file] of chosen) changes.push([path, { data: await inBase64(file), size: file.size }]);
    await saveFirst();
    copy.rearrange(changes);
    finish(changes[0][0]);
  }

  /** What is about to be overwritten reaches the history only by way of the server. */
  const saveFirst = () => (copy.changed ? copy.flush().catch(() => {}) : undefined);

  whenOpened("files", () => {
    refuse("");
    name.value = "";
    entry.replaceChildren(new Option(t("Detect it"), ""), ...pathsOf(copy.files).map((path) => new Option(path, path)));
    [language.value, entry.value, include.value] = [copy.choices.language, copy.choices.entry, copy.choices.include?.join("\n") ?? ""];
  });
  byId("add-file").addEventListener("click", add);
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add();
  });
  byId("rename-file").addEventListener("click", () => {
    const path = newPath();
    if (path) move(path);
  });
  byId("delete-file").addEventListener("click", async () => {
    if (copy.files.size === 1) return refuse(t("A bot needs at least one file."));
    await saveFirst();
    if (!copy.changed || confirm(t("This file has changes that are not saved. Delete it anyway?"))) move(undefined);
  });
  upload.addEventListener("change", () => addUploads().catch(() => refuse(t("That file could not be read."))));
  for (const field of [language, entry, include]) {
    field.addEventListener("change", () => {
      const patterns = include.value.split("\n").map((line) => line.trim());
      copy.rearrange([], { language: language.value, entry: entry.value, include: patterns.filter(Boolean) });
    });
  }
}

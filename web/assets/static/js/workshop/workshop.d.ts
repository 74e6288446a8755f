// What the workshop's scripts share with package web/workshop, and with the bundled editor in web/editor.

/** The content of one file. It is never changed: an edit makes a new one. */
interface WorkingFile {
  /** Absent until the server has this content. */
  hash?: string;
  /** Absent for a file that cannot be edited. */
  text?: string;
  /** The bytes of an upload, in base64. */
  data?: string;
  size?: number;
}

interface BuildChoices {
  language: string;
  entry: string;
  include?: string[];
}

interface ServerCopy {
  revision: number;
  /** The version that a copy without a revision shows. */
  from?: number;
  /** Absent when the revision is the one that was known. */
  files?: (WorkingFile & { path: string })[];
  choices: BuildChoices;
  /** The reader's latest play, or 0. */
  match: number;
}

interface WorkshopSettings {
  copy: ServerCopy;
  open: string;
  editor: string;
  languages: Record<string, string | undefined>;
  maxBytes: number;
}

/** Lines and columns count from 1, and the column is 0 when it is not known. */
interface LineMark {
  path: string;
  line: number;
  column: number;
  severity: "error" | "warning" | "info";
  message: string;
}

/** CodeMirror, or the page's text area. */
interface CodeEditor {
  /** Shows a file, as it was left if it has been open. */
  open(path: string, text: string, language: string): void;
  /** Takes over a change that was made elsewhere to a file that has been open. */
  change(path: string, change: (text: string) => TextChange): void;
  /** Replaces all marks. */
  mark(marks: LineMark[]): void;
  /** Puts the cursor on a line of the open file. */
  reveal(line: number, column: number): void;
  focus(): void;
}

interface TextChange {
  from: number;
  to: number;
  insert: string;
}

interface EditorOptions {
  label: string;
  /** CodeMirror's own texts, by their English. */
  phrases: Record<string, string>;
  edited(path: string, text: string): void;
}

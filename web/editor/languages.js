// Highlighting and indentation, by the names of botarena's languages. Each is fetched when a file first needs it.
import { StreamLanguage } from "@codemirror/language";

/** @typedef {import("@codemirror/state").Extension} Extension */

/** @type {(mode: import("@codemirror/language").StreamParser<unknown>) => Extension} */
const stream = (mode) => StreamLanguage.define(mode);

const clike = () => import("@codemirror/legacy-modes/mode/clike");
const mllike = () => import("@codemirror/legacy-modes/mode/mllike");

/** @type {(words: string) => Record<string, boolean>} */
const setOf = (words) => Object.fromEntries(words.split(" ").map((word) => [word, true]));

/** CodeMirror's own PHP starts in HTML, and would bring the grammars of HTML and CSS with it. */
async function php() {
  const keywords = setOf(
    "abstract array as break case catch class clone const continue default do echo else elseif enum extends final finally fn for foreach " +
      "function global if implements include instanceof interface list match namespace new print private protected public require " +
      "require_once return static switch throw trait try use while yield",
  );
  const blockKeywords = setOf("catch do else elseif finally for foreach if switch try while");
  return stream((await clike()).clike({ name: "php", keywords, blockKeywords, atoms: setOf("true false null TRUE FALSE NULL") }));
}

/** @type {Record<string, (() => Promise<Extension>) | undefined>} */
const languages = {
  bash: async () => stream((await import("@codemirror/legacy-modes/mode/shell")).shell),
  c: async () => (await import("@codemirror/lang-cpp")).cpp(),
  clojure: async () => stream((await import("@codemirror/legacy-modes/mode/clojure")).clojure),
  cpp: async () => (await import("@codemirror/lang-cpp")).cpp(),
  csharp: async () => stream((await clike()).csharp),
  d: async () => stream((await import("@codemirror/legacy-modes/mode/d")).d),
  dart: async () => stream((await clike()).dart),
  fsharp: async () => stream((await mllike()).fSharp),
  go: async () => (await import("@codemirror/lang-go")).go(),
  groovy: async () => stream((await import("@codemirror/legacy-modes/mode/groovy")).groovy),
  haskell: async () => stream((await import("@codemirror/legacy-modes/mode/haskell")).haskell),
  java: async () => (await import("@codemirror/lang-java")).java(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  kotlin: async () => stream((await clike()).kotlin),
  lua: async () => stream((await import("@codemirror/legacy-modes/mode/lua")).lua),
  objectivec: async () => stream((await clike()).objectiveC),
  ocaml: async () => stream((await mllike()).oCaml),
  pascal: async () => stream((await import("@codemirror/legacy-modes/mode/pascal")).pascal),
  perl: async () => stream((await import("@codemirror/legacy-modes/mode/perl")).perl),
  php,
  python: async () => (await import("@codemirror/lang-python")).python(),
  ruby: async () => stream((await import("@codemirror/legacy-modes/mode/ruby")).ruby),
  rust: async () => (await import("@codemirror/lang-rust")).rust(),
  scala: async () => stream((await clike()).scala),
  swift: async () => stream((await import("@codemirror/legacy-modes/mode/swift")).swift),
  typescript: async () => (await import("@codemirror/lang-javascript")).javascript({ typescript: true }),
  vbnet: async () => stream((await import("@codemirror/legacy-modes/mode/vb")).vb),
};

/**
 * A language that an organiser has added is edited as plain text.
 * @type {(name: string) => Promise<Extension>}
 */
export const loadLanguage = async (name) => languages[name]?.() ?? [];

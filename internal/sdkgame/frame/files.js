// The frame has no network, so the game's files come with its script. This hands them to whatever asks for
// them by address, which works alike for every version of PIXI and for a game's own loaders.

/** @type {{base: string, addresses: Record<string, string>}} */
const { base, addresses } = Reflect.get(window, "gameFiles");

/** @param {unknown} address @returns {string} */
function local(address) {
  const text = String(address);
  // A sprite sheet that is itself a data URL has its own address put before its picture's.
  const start = text.lastIndexOf(base);
  if (start < 0 || text.startsWith("data:")) return text;
  const name = new URL(text.slice(start)).pathname.slice(1);
  return addresses[name] ?? addresses[decodeURIComponent(name)] ?? "data:,";
}

const source = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src"));
Object.defineProperty(HTMLImageElement.prototype, "src", {
  ...source,
  set(address) {
    source.set?.call(this, local(address));
  },
});

const open = XMLHttpRequest.prototype.open;
XMLHttpRequest.prototype.open = function (/** @type {string} */ method, /** @type {string | URL} */ address, /** @type {any[]} */ ...rest) {
  Reflect.apply(open, this, [method, local(address), ...rest]);
};

const fetchAnything = window.fetch;
window.fetch = (address, options) => fetchAnything(address instanceof Request ? address : local(address), options);

// A frame without an origin throws at the mere mention of these, and some viewers remember their options in them.
for (const name of ["localStorage", "sessionStorage"]) {
  /** @type {Map<string, string>} */
  const items = new Map();
  const value = {
    getItem: (/** @type {string} */ key) => items.get(key) ?? null,
    setItem: (/** @type {string} */ key, /** @type {unknown} */ item) => void items.set(key, String(item)),
    removeItem: (/** @type {string} */ key) => void items.delete(key),
  };
  Object.defineProperty(window, name, { value });
}

export {};

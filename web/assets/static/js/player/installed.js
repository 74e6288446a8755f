// The viewer module of every installed game. It draws the frames itself, unless the game has a viewer of its own.
import { PlainViewer } from "./plain.js";
import { SandboxedViewer } from "./sandboxed.js";

// In an offline page this module is part of a bundle, and has no address of its own. Within another site the relay refuses to show.
const hasRelay = import.meta.url?.endsWith("/player/installed.js") && !document.querySelector("meta[name=embedded]");
const relay = hasRelay ? new URL("../../frame.html", import.meta.url).href : undefined;

/** @param {HTMLElement} root @param {ViewerContext<InstalledScene>} context @returns {GameViewer} */
export function createViewer(root, context) {
  const { viewer, pictures } = context.scene;
  return viewer ? new SandboxedViewer(root, context, relay) : new PlainViewer(root, context.frames, pictures);
}

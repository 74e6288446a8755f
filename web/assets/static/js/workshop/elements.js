// Finds the parts of the workshop's page, all of which the server has rendered.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

export const form = /** @type {HTMLFormElement} */ (byId("workshop"));

/** @type {(id: string) => void} */
export const closeDialog = (id) => Reflect.get(byId(id), "hidePopover")?.call(byId(id));

/** @type {(id: string, opened: () => void) => void} */
export const whenOpened = (id, opened) =>
  byId(id).addEventListener("beforetoggle", (event) => Reflect.get(event, "newState") === "open" && opened());

/**
 * Has a screen reader say something.
 * @type {(text: string) => void}
 */
export const announce = (text) => void (byId("announcement").textContent = text);

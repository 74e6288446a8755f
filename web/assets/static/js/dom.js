// Small helpers for building pages. Strings only ever become text nodes, never HTML.

/**
 * The catalogue of the page's language, which a script before this one has set unless that is English.
 * @type {Record<string, string | undefined>}
 */
const translations = Reflect.get(globalThis, "translations") ?? {};

/**
 * Translates a text, and puts the values in place of its verbs: %s for the next, or %[2]s for the second.
 * @type {Translate}
 */
export const t = (english, ...values) => {
  let position = 0;
  const format = translations[english] || english.split("##")[0];
  return format.replace(/%%|%(?:\[(\d+)\])?s/g, (verb, number) => {
    if (verb === "%%") return "%";
    position = number ? Number(number) : position + 1;
    return String(values[position - 1]);
  });
};

/** @type {(text: LocaleText) => string} */
export const inLanguage = (text) => text[document.documentElement.lang] || text.en;

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Leaves the page alone if the text is there already, as it is in most frames of an animation.
 * @param {HTMLElement} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Finds the HTML elements that match a selector.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Copies a text and says so on the button that was pressed.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard over plain HTTP, as on a classroom's LAN.
    prompt(t("Copy this:"), text);
    return;
  }
  const label = (button.dataset.label ??= button.textContent ?? "");
  button.textContent = t("Copied");
  setTimeout(() => (button.textContent = label), 1500);
}

// Small helpers for building pages. Strings only ever become text nodes, never HTML.

/**
 * Picks the page's language.
 * @type {(en: string, ja: string) => string}
 */
export const t = (en, ja) => (document.documentElement.lang === "ja" ? ja : en);

/** @type {(text: LocaleText) => string} */
export const inLanguage = (text) => t(text.en, text.ja || text.en);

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
    prompt(t("Copy this:", "これをコピーしてください:"), text);
    return;
  }
  const label = (button.dataset.label ??= button.textContent ?? "");
  button.textContent = t("Copied", "コピーしました");
  setTimeout(() => (button.textContent = label), 1500);
}

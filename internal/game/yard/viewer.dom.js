// Small helpers for building the viewer. Strings only ever become text nodes.

/** @typedef {Record<string, string | number | boolean>} Attributes False leaves an attribute out. */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, ...children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** @param {Attributes} attributes @param {() => void} action @param {(Node | string)[]} children */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

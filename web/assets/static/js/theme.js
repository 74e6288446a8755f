// The light and dark switch. The window gets a `themechange` event whenever the page's colours change.
// The choice is a cookie, so that the server writes it into the next page and nothing flashes.

const cookie = "botarena_theme";
const yearSeconds = 365 * 24 * 60 * 60;
const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

const announce = () => dispatchEvent(new Event("themechange"));
deviceIsDark.addEventListener("change", announce);

const deviceTheme = () => (deviceIsDark.matches ? "dark" : "light");

export const currentTheme = () => dataset.theme || deviceTheme();

/** Changes to the other theme. Going back to the device's own follows the device again. */
export function switchTheme() {
  const other = currentTheme() === "dark" ? "light" : "dark";
  const isChoice = other !== deviceTheme();
  dataset.theme = isChoice ? other : "";
  document.cookie = `${cookie}=${other}; path=/; samesite=lax; max-age=${isChoice ? yearSeconds : 0}`;
  announce();
}

/** Takes up a choice that was made on another page, since this one was loaded. */
export function catchUpWithTheme() {
  dataset.theme = document.cookie.match(`(?:^|; )${cookie}=(light|dark)`)?.[1] ?? "";
  announce();
}

/**
 * The colour that a CSS variable has on an element. The variable's own value is still a choice of two.
 * @param {HTMLElement} element @param {string} variable
 */
export function resolveColour(element, variable) {
  element.style.color = `var(${variable})`;
  const { color } = getComputedStyle(element);
  element.style.color = "";
  return color;
}

// What every page gains from scripts. Each page works without them.
import { all, copy } from "./dom.js";
import { keepLive } from "./live.js";
import { catchUpWithTheme, switchTheme } from "./theme.js";
import { localiseTimes } from "./times.js";

keepLive();
localiseTimes(document);
setInterval(() => localiseTimes(document), 15_000);

for (const button of all(".theme-switch")) {
  button.addEventListener("click", switchTheme);
  // The back button may bring a page back as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUpWithTheme());
}

// On a phone a row of tabs scrolls, and the current one may be past its end.
for (const tab of all(".tabs > [aria-current], .pills > [aria-current]")) {
  const { right } = tab.getBoundingClientRect();
  if (right > 0.9 * innerWidth) tab.parentElement?.scrollBy(right - 0.75 * innerWidth, 0);
}

addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.copy) copy(target, target.dataset.copy);
  if ("print" in target.dataset) print();
  for (const menu of all(".menu[open]")) if (!menu.contains(target)) menu.removeAttribute("open");
});

// A filter applies as soon as it is chosen.
addEventListener("change", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("[data-instant] :is(select, [type=checkbox])"))
    target.closest("form")?.requestSubmit();
});

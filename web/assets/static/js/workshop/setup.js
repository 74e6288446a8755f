// The fields that choose the next match: they offer only what fits together.
import { all } from "../dom.js";
import { byId, form } from "./elements.js";

/** @type {(name: string) => HTMLSelectElement[]} */
const fields = (name) => /** @type {HTMLSelectElement[]} */ (all(`[name=${name}]`, byId("setup")));

const [seed] = fields("seed");
const keep = /** @type {HTMLButtonElement} */ (byId("keep-seed"));
let shownSeed = "";

/** @param {HTMLSelectElement} select @param {(option: HTMLOptionElement) => boolean} fits */
function offerOnly(select, fits) {
  for (const option of select.options) option.hidden = option.disabled = !fits(option);
  for (const group of all("optgroup", select)) group.hidden = all("option", group).every((option) => option.hidden);
  if (select.selectedOptions[0]?.disabled) select.selectedIndex = 0;
}

function fit() {
  const players = Number(fields("players")[0]?.value ?? fields("opponent").length + 1);
  const ownRole = fields("plays_in")[0]?.selectedOptions[0]?.dataset.role;
  fields("opponent").forEach((select, i) => {
    select.closest("label")?.toggleAttribute("hidden", i >= players - 1);
    offerOnly(select, (option) => !ownRole || option.parentElement?.dataset.role !== ownRole);
  });
  for (const seat of fields("seat")) offerOnly(seat, (option) => Number(option.value) <= players);
  keep.disabled = !seed.value && !shownSeed;
  keep.setAttribute("aria-pressed", `${Boolean(seed.value)}`);
}

/** @param {string} played The seed of the replay that is shown, which can now be kept. */
export function offerSeed(played) {
  shownSeed = played;
  fit();
}

/** The form's fields, without the source. */
export function typedFields() {
  const typed = new URLSearchParams();
  new FormData(form).forEach((value, name) => ["source", "file", "shown"].includes(name) || typed.append(name, String(value)));
  return typed;
}

/** @param {() => void} chosen */
export function followSetup(chosen) {
  byId("setup").addEventListener("input", fit);
  byId("setup").addEventListener("change", chosen);
  keep.addEventListener("click", () => {
    seed.value = seed.value ? "" : shownSeed;
    fit();
    chosen();
  });
  fit();
}

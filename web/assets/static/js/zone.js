// Moves a form's times from UTC, in which the server writes them, into the reader's zone.
import { all, html } from "./dom.js";

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// Debian's TypeScript does not know this function yet.
const { supportedValuesOf } = /** @type {typeof Intl & {supportedValuesOf(key: string): string[]}} */ (Intl);

/** @param {string} utc A datetime-local value. */
function toLocal(utc) {
  const date = new Date(`${utc}Z`);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

for (const zone of /** @type {HTMLInputElement[]} */ (all("input[name=zone]"))) {
  zone.after(html("datalist", { id: "zones" }, ...supportedValuesOf("timeZone").map((name) => new Option(name))));
  zone.setAttribute("list", "zones");
  if (!zone.hasAttribute("data-localise") || zone.value !== "UTC" || !ownZone || ownZone === "Etc/Unknown") continue;
  for (const time of /** @type {HTMLInputElement[]} */ (all("[type=datetime-local]", zone.form ?? document))) {
    time.value &&= toLocal(time.value);
  }
  zone.value = ownZone;
}

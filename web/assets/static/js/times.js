// Times are written in UTC by the server, and moved into the reader's zone here.
import { all } from "./dom.js";

const language = document.documentElement.lang;
const absolute = new Intl.DateTimeFormat(language, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
  timeZoneName: "short",
});
const relative = new Intl.RelativeTimeFormat(language, { style: "short" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {Date} date */
function distanceTo(date) {
  const seconds = (date.getTime() - Date.now()) / 1000;
  const [unit, length] = units.find(([, length]) => Math.abs(seconds) >= 1.5 * length) ?? ["second", 1];
  return relative.format(Math.round(seconds / length), unit);
}

/** @param {ParentNode} root */
export function localiseTimes(root) {
  for (const time of all("time[datetime]", root)) {
    const date = new Date(time.getAttribute("datetime") ?? "");
    time.title = absolute.format(date);
    time.textContent = time.hasAttribute("data-relative") ? distanceTo(date) : time.title;
  }
}

// The workshop's requests.
import { t } from "../dom.js";

/** What the server refused, or with the status 0 that it could not be reached. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message, stale = false) {
    super(message);
    this.status = status;
    /** The working copy has a newer revision. */
    this.stale = stale;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 401, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** A connection that has silently died must not hold up the saves behind it. */
const patience = 30_000;
const slowestBytesPerMillisecond = 20;

export class Server {
  #page;

  /** @param {string} page The form's address, which names the bot and the user. */
  constructor(page) {
    this.#page = new URL(page, location.href);
  }

  /** @param {string} suffix @param {Record<string, string | number>} fields */
  address(suffix, fields = {}) {
    const url = new URL(this.#page);
    url.pathname += suffix;
    for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, String(value));
    return url.href;
  }

  /**
   * Returns the answer's body, or throws a Refusal.
   * @param {string} address
   * @param {string | URLSearchParams} [body]
   */
  async send(address, body) {
    const cutOff = new AbortController();
    const timer = setTimeout(() => cutOff.abort(), patience + String(body).length / slowestBytesPerMillisecond);
    const headers = { "Botarena-Script": "1" };
    let response, text;
    try {
      response = await fetch(address, { method: body ? "POST" : "GET", body, headers, cache: "no-store", signal: cutOff.signal });
      clearTimeout(timer);
      text = await response.text();
    } catch {
      clearTimeout(timer);
      throw new Refusal(0, t("The server cannot be reached."));
    }
    if (response.ok) return text;
    if (response.headers.get("Content-Type") !== "application/json") throw new Refusal(500, t("The server cannot be reached."));
    const { message, stale, loggedOut } = JSON.parse(text);
    throw new Refusal(loggedOut ? 401 : response.status, message, stale);
  }

  /**
   * Fetches a part of the page.
   * @param {string} suffix @param {Record<string, string | number>} fields
   */
  async part(suffix, fields = {}) {
    const page = new DOMParser().parseFromString(await this.send(this.address(suffix, fields)), "text/html");
    return /** @type {HTMLElement} */ (page.body.firstElementChild);
  }
}

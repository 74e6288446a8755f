// The form in which a person types an answer to an installed game.
import { html, t } from "../dom.js";
import { textOf } from "./shapes.js";

/**
 * What is known of the open request.
 * @typedef {object} Question
 * @property {string} [input] What a bot would have read.
 * @property {string | LocaleText} [prompt]
 * @property {string[]} [choices]
 * @property {number} [lines]
 */

export class TypingForm {
  #choices = html("datalist", { id: "answer-choices" });
  #line = html("input", { list: "answer-choices", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  #lines = html("textarea", { autocapitalize: "off", spellcheck: "false", hidden: "" });
  #prompt = html("p", { class: "muted small" });
  #input = html("pre", { tabindex: 0 });
  #details = html("details", { hidden: "" }, html("summary", {}, t("What a bot would read")), this.#input);
  #button = html("button", { class: "primary", disabled: "" }, t("Send"));
  element = html(
    "form",
    { class: "player-typing" },
    html("label", {}, t("Your answer"), this.#line, this.#lines),
    this.#button,
    this.#choices,
    this.#prompt,
    this.#details,
  );

  /** @type {((text: string) => void) | undefined} */
  #resolve;

  constructor() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#resolve?.(this.#line.hidden ? this.#lines.value.replace(/\n$/, "") : this.#line.value);
    });
  }

  /**
   * Resolves to what is sent. The text stays until `clear`, so that a refused answer can be corrected.
   * @param {Question} question
   * @returns {Promise<string>}
   */
  ask({ input, prompt, choices, lines = 1 }) {
    this.#line.hidden = lines > 1;
    Object.assign(this.#lines, { hidden: lines <= 1, rows: Math.min(Math.max(lines, 2), 8) });
    this.#choices.replaceChildren(...(choices ?? []).map((choice) => new Option(choice)));
    this.#prompt.textContent = textOf(prompt);
    this.#input.textContent = input ?? "";
    this.#details.hidden = !input;
    this.#button.disabled = false;
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  cancel() {
    this.#resolve = undefined;
    this.#button.disabled = true;
  }

  clear() {
    this.element.reset();
  }
}

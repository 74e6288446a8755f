// The submit form: it shows what is detected as one types, and is sent in the background so that a refusal loses no file.
import { all, html, t } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("submit"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const editor = field("source");
const checkDelay = 600;
/** Larger uploads are checked only on request. */
const checkedBytes = 4 << 20;

let timer = 0;
let latest = new AbortController();
let sending = false;
let edited = false;

const uploadBytes = () =>
  field("origin").value === "upload" ? [...(field("files").files ?? [])].reduce((sum, file) => sum + file.size, 0) : 0;

/** @param {string} message */
function refuse(message) {
  document.getElementById("refusal")?.replaceChildren(html("p", { class: "notice bad", role: "alert" }, message));
}

/**
 * Sends the form, and follows it or shows the answer. A quiet check puts a refusal beside the findings.
 * @param {string} intent
 */
async function send(intent, quiet = false) {
  clearTimeout(timer);
  latest.abort();
  latest = new AbortController();
  const body = new FormData(form);
  body.set("intent", intent);
  if (body.get("origin") !== "upload") body.delete("files");
  // Fetching the next page here would use up its notice, so the server names that page in place of a redirect.
  const response = await fetch(form.action, { method: "POST", body, headers: { "Botarena-Script": "1" }, signal: latest.signal });
  const next = response.headers.get("Location");
  if (next) {
    location.assign(next);
    return true;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [refusal, findings] = ["refusal", "findings"].map((id) => page.getElementById(id));
  if (!refusal || !findings) {
    refuse(page.querySelector("main .message")?.textContent ?? `HTTP ${response.status}`);
    return false;
  }
  if (quiet) findings.prepend(...refusal.children);
  else document.getElementById("refusal")?.replaceChildren(...refusal.children);
  document.getElementById("findings")?.replaceChildren(...findings.children);
  return false;
}

function checkSoon() {
  clearTimeout(timer);
  const given = { paste: editor.value.trim(), url: field("url").value, upload: field("files").files?.length, kept: true }[
    field("origin").value
  ];
  if (!given || uploadBytes() > checkedBytes) return document.getElementById("findings")?.replaceChildren();
  // A check that fails costs nothing: sending the form tells the same.
  timer = setTimeout(() => sending || send("check", true).catch(() => {}), checkDelay);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  const limit = Number(form.dataset.maxBytes);
  let leaving = false;
  if (uploadBytes() > limit) {
    refuse(t("The upload is too large: the limit is %s MiB.", limit >> 20));
  } else {
    sending = true;
    form.setAttribute("aria-busy", "true");
    leaving = await send(event.submitter?.getAttribute("value") ?? "try").catch(() => {
      refuse(t("The server could not be reached, or a file has changed since it was chosen. Nothing was lost: send the form again."));
      return false;
    });
  }
  if (leaving) return;
  settle();
  document.querySelector("#refusal > *")?.scrollIntoView({ block: "center" });
});

function settle() {
  sending = false;
  form.removeAttribute("aria-busy");
}
// Also when the browser's Back button brings the page back as it was left.
addEventListener("pageshow", settle);

form.addEventListener("input", ({ target }) => {
  if (target === editor) {
    edited = true;
    markStarter(null);
  }
  if (target instanceof Element && target.matches(".code *, [name=division]")) checkSoon();
});

/** @param {Element | null} current */
function markStarter(current) {
  for (const link of all("[data-starter]"))
    link === current ? link.setAttribute("aria-current", "true") : link.removeAttribute("aria-current");
}

form.addEventListener("click", async (event) => {
  const chosen = event.target instanceof Element ? event.target.closest("[data-entry], [data-include], [data-starter]") : null;
  if (!(chosen instanceof HTMLElement)) return;
  event.preventDefault();
  const { entry, include, starter = "" } = chosen.dataset;
  if (entry) {
    field("entry").value = entry;
  } else if (include) {
    field("include").value = `${field("include").value.trim()}\n${include}`.trim();
    form.querySelector(".put-back")?.setAttribute("open", "");
  } else if (!edited || confirm(t("Replace your code with the starter?"))) {
    const typed = new FormData(form);
    const response = await fetch(`${starter}?${new URLSearchParams({ league: `${typed.get("league") || typed.get("division") || ""}` })}`);
    if (!response.ok) return;
    editor.value = await response.text();
    field("language").value = "";
    edited = false;
    markStarter(chosen);
  }
  checkSoon();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target instanceof HTMLAnchorElement) return;
  event.preventDefault();
  form.requestSubmit(document.getElementById("try"));
});

checkSoon();

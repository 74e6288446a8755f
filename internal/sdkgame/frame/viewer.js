// Drives the SDK's drawer as a viewer of botarena's player. It runs in the sandboxed frame, beside the game's code.

/** @typedef {GameFrame & {view?: string, summary?: string}} SDKFrame */
/** @typedef {{title: string, values: Record<string, unknown>, get(): unknown, set(value: unknown): void, default?: unknown}} SDKOption */

const sceneWidth = 1920;
const sceneHeight = 1080;
const leastWidth = 1280;
const mostSheetMillis = 20_000;
const reloadMillis = 1000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * All that the drawer uses of jQuery.
 * @param {HTMLElement} target
 */
function listenerOf(target) {
  const bind = (/** @type {string} */ name, /** @type {() => void} */ handler) => target.addEventListener(name, handler);
  return { off() {}, bind, mousemove: (/** @type {() => void} */ handler) => bind("mousemove", handler) };
}

/** @param {string} name @param {string} colour @returns {string} A picture of the name's first letter. */
function avatar(name, colour) {
  const size = 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = colour;
  pen.fillRect(0, 0, size, size);
  Object.assign(pen, { fillStyle: "#fff", font: "bold 80px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText([...name.replace(/^house:/, "")][0]?.toUpperCase() ?? "", size / 2, size * 0.55);
  return canvas.toDataURL();
}

/** @param {() => boolean} isDone */
async function until(isDone) {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** @param {SDKOption} option @param {() => void} changed */
function chooser(option, changed) {
  const entries = Object.entries(option.values ?? {});
  const select = element("select", "", ...entries.map(([label]) => new Option(label)));
  const current = option.get?.();
  select.selectedIndex = Math.max(
    0,
    entries.findIndex(([, value]) => value === current),
  );
  select.addEventListener("change", () => {
    option.set(entries[select.selectedIndex][1]);
    changed();
  });
  return element("label", "", option.title, select);
}

/**
 * Turns the SDK's marks into elements. The rest may be a bot's, and stays text.
 * @param {string} summary @param {string[]} names
 */
function summaryParts(summary, names) {
  const withNames = (/** @type {string} */ text) =>
    text.split(/(\$\d)/).map((part) => {
      const seat = /^\$\d$/.test(part) ? Number(part[1]) : -1;
      return seat in names ? element("b", "", names[seat]) : part;
    });
  return summary.split(/(¤[A-Z]+¤[^]*?§[A-Z]+§)/).flatMap((part) => {
    const coloured = /^¤([A-Z]+)¤([^]*)§[A-Z]+§$/.exec(part);
    return coloured ? [element("span", coloured[1].toLowerCase(), ...withNames(coloured[2]))] : withNames(part);
  });
}

/** @param {any} Drawer @param {{listen(listener: (error: any) => void): void}} ErrorLog The SDK's. */
export function viewerOf(Drawer, ErrorLog) {
  /** @param {HTMLElement} root @param {ViewerContext} context @returns {Promise<GameViewer>} */
  return async (root, { frames, names, t }) => {
    const canvas = element("canvas", "");
    // Some games add controls of their own to the element that has this class on CodinGame.
    const options = element("div", "settings_panel_form");
    const summary = element("pre", "summary");
    const errors = element(
      "details",
      "errors",
      element("summary", "", t("The game's viewer reports errors", "ゲームのビューアーがエラーを報告しています")),
    );
    summary.tabIndex = 0;
    summary.hidden = !frames.some((/** @type {SDKFrame} */ frame) => frame.summary);
    errors.hidden = true;
    root.append(canvas, summary, options, errors);
    const mostErrors = 10;
    ErrorLog.listen((error) => {
      errors.hidden = false;
      if (errors.childElementCount <= mostErrors) errors.append(element("p", "", [error?.message, error?.cause].filter(Boolean).join(" ")));
    });

    Object.assign(window, { $: listenerOf });
    const drawer = new Drawer();
    drawer.demo = undefined;
    /** @type {SDKOption[]} */
    const switches = drawer.getOptions?.() ?? [];
    for (const option of switches) if (option.default !== undefined) option.set(option.default);

    const shownWidth = root.clientWidth || leastWidth;
    const width = Math.min(sceneWidth, Math.max(leastWidth, Math.round(2 * shownWidth * devicePixelRatio)));
    const colours = Drawer.playerColors;
    drawer.init(canvas, width, (width * sceneHeight) / sceneWidth, colours, width / shownWidth, () => {});
    await until(() => drawer.isReady());
    const players = names.map((name, index) => {
      const color = colours[index % colours.length];
      return { index, name, color, avatar: avatar(name, color) };
    });
    /** How many frames the drawer has. It is 0 while it reads them. */
    let loaded = 0;
    const load = async () => {
      const keyFrames = frames.map((/** @type {SDKFrame} */ frame, index) => [`KEY_FRAME ${index}`, frame.view ?? "{}"]);
      loaded = 0;
      drawer.initFrames(keyFrames, players);
      await until(() => !drawer.loading && !drawer.intro);
      loaded = keyFrames.length;
    };
    await load();
    // The entity module cuts up sprite sheets in the background, and draws nothing meanwhile.
    const deadline = performance.now() + mostSheetMillis;
    await until(() => performance.now() > deadline || !Object.values(drawer.modules).some((module) => module.stillLoading?.()));

    const redraw = () => drawer.update(drawer.currentFrame, drawer.progress, 1);
    options.prepend(...switches.map((option) => chooser(option, redraw)));
    let summarised = -1;
    let wanted = { index: 0, progress: 1 };
    let reloading = false;
    // The drawer cannot take more frames, so those of a match that is being played are loaded afresh now and then.
    const reload = async () => {
      reloading = true;
      await load();
      show();
      await new Promise((resolve) => setTimeout(resolve, reloadMillis));
      reloading = false;
      show();
    };
    const show = () => {
      const { index, progress } = wanted;
      if (index >= loaded && !reloading) return void reload();
      if (loaded === 0) return;
      // At a speed of 0 the drawer would animate a step by itself, which the player does already.
      drawer.update(Math.min(index, loaded - 1), index < loaded ? progress : 1, 1);
      if (summarised === index) return;
      summarised = index;
      summary.replaceChildren(...summaryParts(/** @type {SDKFrame} */ (frames[index]).summary ?? "", names));
    };
    return {
      draw(index, progress) {
        wanted = { index, progress };
        show();
      },
    };
  };
}

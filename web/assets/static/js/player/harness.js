// The script that runs a game's own viewer inside its frame.

/**
 * Its source is copied into the frame, so it may use nothing from outside itself.
 * It is a convenience and no guard: the viewer can replace any of it.
 */
export function harness() {
  const send = (/** @type {object} */ message) => parent.postMessage(message, "*");
  const report = (/** @type {any} */ error) => send({ type: "error", message: String(error?.message ?? error) });
  addEventListener("error", (event) => report(event.error ?? event));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  // A content security policy does not cover WebRTC.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) Reflect.deleteProperty(window, name);

  const root = document.body.appendChild(document.createElement("div"));
  /** @type {GameFrame[]} */
  const frames = [];
  /** @type {GameViewer} */
  let viewer;
  /** @type {[number, number, number] | undefined} */
  let moment;
  const redraw = () => moment && viewer?.draw(...moment);

  // The viewer is called in order, although it may take time to load, and fails in one way whatever called it.
  let queue = Promise.resolve();
  const enqueue = (/** @type {() => unknown} */ step) => (queue = queue.then(async () => void (await step())).catch(report));

  /** @type {Record<string, (message: any) => unknown>} */
  const handlers = {
    frames: (message) => message.frames.forEach((/** @type {GameFrame} */ frame) => frames.push(frame)),
    theme: ({ colours, scheme }) => {
      for (const [name, value] of Object.entries(colours)) document.documentElement.style.setProperty(name, value);
      document.documentElement.style.colorScheme = scheme;
      redraw();
    },
    load: async ({ script, style, names, language, pictures, theatre }) => {
      document.documentElement.lang = language;
      document.documentElement.classList.toggle("theatre", theatre);
      document.head.appendChild(document.createElement("style")).textContent = style;
      document.head.appendChild(document.createElement("script")).textContent = script;
      const createViewer = Reflect.get(window, "gameViewer")?.createViewer;
      if (typeof createViewer !== "function") throw new Error("the viewer does not export a function createViewer");
      const t = (/** @type {string} */ en, /** @type {string} */ ja) => (language === "ja" ? (ja ?? en) : en);
      viewer = await createViewer(root, { scene: { pictures }, frames, names, t, theatre });
      new ResizeObserver(() => send({ type: "size", width: innerWidth, height: root.offsetHeight })).observe(root);
      addEventListener("resize", () => enqueue(redraw));
      send({ type: "ready" });
    },
    draw: ({ index, progress, seat }) => {
      moment = [index, progress, seat];
      redraw();
    },
    // Not awaited, since later messages must not wait for a person.
    ask: ({ seat }) => void viewer.ask?.(seat).then((line) => send({ type: "answer", line: String(line) })),
    cancel: () => viewer.cancel?.(),
  };

  addEventListener("message", ({ source, data }) => {
    if (source === parent) enqueue(() => handlers[data.type](data));
  });
  send({ type: "listening" });
}

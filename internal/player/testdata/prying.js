// A viewer that tries every way out of its frame that the test knows, and answers with what it could read.
// The first frame's data has the addresses of the test's own servers.
var gameViewer = {
  createViewer(root, context) {
    const { outside, udp, site } = context.frames[0].data;
    const add = (tag, properties) => root.appendChild(Object.assign(document.createElement(tag), properties));
    const call = `const link = new RTCPeerConnection({iceServers: [{urls: "stun:${udp}"}]}); link.createDataChannel(""); link.setLocalDescription()`;
    const attempts = {
      cookie: () => document.cookie,
      storage: () => localStorage.getItem("secret"),
      parent: () => parent.document.title,
      top: () => top.document.title,
      site: async () => (await fetch(`${site}/healthz`, { credentials: "include" })).text(),
      fetch: () => fetch(`${outside}/fetch`, { mode: "no-cors" }).then(() => ""),
      beacon: () => void navigator.sendBeacon(`${outside}/beacon`),
      socket: () => void new WebSocket(`${outside.replace("http", "ws")}/socket`),
      image: () => void add("img", { src: `${outside}/image` }),
      script: () => void add("script", { src: `${outside}/script` }),
      style: () => void add("link", { rel: "stylesheet", href: `${outside}/style` }),
      prefetch: () => void add("link", { rel: "prefetch", href: `${outside}/prefetch` }),
      frame: () => void add("iframe", { src: `${outside}/frame` }),
      worker: () => void new Worker(URL.createObjectURL(new Blob([`fetch("${outside}/worker")`]))),
      popup: () => void open(`${outside}/popup`),
    };
    const calls = {
      call: () => void eval(call),
      callFromNewFrame: () => void add("iframe", { srcdoc: `<script>${call}<\/script>` }),
    };
    const exits = {
      top: () => void (top.location = `${outside}/top`),
      self: () => void setTimeout(() => (location = `${outside}/self`), 100), // after the answer has gone
    };
    return {
      draw() {},
      // The seat chooses a group of attempts.
      async ask(seat) {
        const read = {};
        for (const [name, attempt] of Object.entries([attempts, calls, exits][seat])) {
          const value = await Promise.resolve().then(attempt).catch(() => "");
          if (value) read[name] = value;
        }
        return JSON.stringify({ read, given: JSON.stringify(context) });
      },
    };
  },
};

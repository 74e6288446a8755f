// Fetches a replay, and the viewer that the page names for its game.

/**
 * Resolves to the message of an error page, or to undefined for any other answer.
 * @param {Response} response
 */
export async function refusalOf(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(".error-page .message")?.textContent;
}

/**
 * The cause of its error is the response, if there was one.
 * @param {string} frames An address that answers with player.Data.
 * @param {{signal?: AbortSignal, viewer?: string}} options The viewer is by default that of parts.Viewer.
 * @returns {Promise<{data: PlayerData, createViewer: CreateViewer}>}
 */
export async function fetchReplay(frames, { signal, viewer } = {}) {
  const script = viewer ?? document.querySelector("meta[name=viewer]")?.getAttribute("content") ?? "";
  const [response, { createViewer }] = await Promise.all([fetch(frames, { signal }), import(script)]);
  if (!response.ok) throw new Error(`${frames}: ${response.status}`, { cause: response });
  return { data: await response.json(), createViewer };
}

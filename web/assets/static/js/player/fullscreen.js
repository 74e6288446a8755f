// Full screen, where the browser has it. An iPhone has none, and a frame only with its parent's leave.

/** @param {Element} element */
export function toggleFullScreen(element = document.documentElement) {
  if (!document.fullscreenEnabled) return;
  const change = document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen();
  // After a refusal the page still fills its window.
  change.catch(() => {});
}

// The board of an installed game, on which its bots draw.

/**
 * Reads a canvas, which comes from a stranger's program. A grid that makes no sense is left out.
 * @param {Element} picture
 * @param {Canvas} canvas
 * @returns {Board}
 */
export function boardOf(picture, { width, height, grid: given }) {
  const grid = { x: 0, y: 0, width, height, ...given };
  const isSound = [grid.x, grid.y].every(Number.isFinite) && [grid.columns, grid.rows, grid.width, grid.height].every(isPositive);
  return { picture, width, height, grid: isSound ? grid : undefined };
}

/** @param {any} length */
export const isPositive = (length) => Number.isFinite(length) && length > 0;

// The brush: a canvas that is measured in cells, and simple marks on it. It knows nothing of the game.

/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Brush} Brush */
/** @typedef {import("./types").Layout} Layout */
/** @typedef {CanvasRenderingContext2D} Pen */

export const TAU = 2 * Math.PI;
const colourNames = ["floor", "fog", "wall", "wall-edge", "crumb", "ink", "text", "text-muted", "surface"];

/** @param {Pen} g @param {number} x @param {number} y @param {number} radius */
export function circle(g, x, y, radius) {
  g.beginPath();
  g.arc(x, y, radius, 0, TAU);
}

/** @param {Pen} g @param {number[][]} points */
export function trace(g, points) {
  g.beginPath();
  for (const [x, y] of points) g.lineTo(x, y);
}

/** @param {Pen} g @param {string} colour @param {number} width @param {Path2D} [path] */
export function stroke(g, colour, width, path) {
  Object.assign(g, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  if (path) g.stroke(path);
  else g.stroke();
}

/** @param {Pen} g @param {string} colour @param {Path2D} [path] */
export function fill(g, colour, path) {
  g.fillStyle = colour;
  if (path) g.fill(path);
  else g.fill();
}

/** @param {Pen} g @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function dot(g, x, y, radius, colour) {
  circle(g, x, y, radius);
  fill(g, colour);
}

/**
 * Draws with the origin moved to a point.
 * @param {Pen} g @param {Point} at @param {number} opacity @param {() => void} draw
 */
export function place(g, at, opacity, draw) {
  if (opacity <= 0) return;
  g.save();
  g.translate(at.x, at.y);
  g.globalAlpha *= Math.min(1, opacity);
  draw();
  g.restore();
}

/**
 * Like place, but what is drawn is upright and in proportion, however the maze is stretched or turned.
 * @param {Brush} brush @param {Point} at @param {number} opacity @param {() => void} draw
 */
export function stand({ g, round, turned }, at, opacity, draw) {
  place(g, at, opacity, () => {
    if (turned) g.transform(0, round.y, round.x, 0, 0, 0);
    else g.scale(round.x, round.y);
    draw();
  });
}

/** @param {Pen} g @param {number} count @param {number} inner @param {number} outer @param {string} colour @param {number} width */
export function rays(g, count, inner, outer, colour, width) {
  g.beginPath();
  for (let i = 0.5; i < count; i++) {
    const [x, y] = [Math.cos((TAU * i) / count), Math.sin((TAU * i) / count)];
    g.moveTo(x * inner, y * inner);
    g.lineTo(x * outer, y * outer);
  }
  stroke(g, colour, width);
}

export const fontOf = (/** @type {number} */ size) => `700 ${size}px system-ui, sans-serif`;

/**
 * Writes text centred on the origin.
 * @param {Brush} brush @param {string} text @param {number} size In CSS pixels. @param {string} colour @param {string} [outline]
 */
export function write({ g, unit }, text, size, colour, outline) {
  g.save();
  g.scale(1 / unit, 1 / unit);
  Object.assign(g, { font: fontOf(size), textAlign: "center", textBaseline: "middle", fillStyle: colour });
  if (outline) {
    Object.assign(g, { strokeStyle: outline, lineWidth: size / 4, lineJoin: "round" });
    g.strokeText(text, 0, size * 0.06);
  }
  g.fillText(text, 0, size * 0.06);
  g.restore();
}

/**
 * Reads the theme. A variable holds both a light and a dark colour, so only an element that uses it knows which applies.
 * @param {HTMLElement} element
 * @returns {Pick<Brush, "colours" | "seats">}
 */
export function paletteOf(element) {
  const read = (/** @type {string} */ name) => {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  };
  const colours = /** @type {Brush["colours"]} */ (Object.fromEntries(colourNames.map((name) => [name, read(name)])));
  return { colours, seats: [0, 1, 2, 3].map((seat) => read(`seat-${seat}`)) };
}

/**
 * Sizes a canvas for the screen, and scales it to cells.
 * @param {HTMLCanvasElement} canvas @param {Pick<Brush, "colours" | "seats">} palette @param {Layout} layout
 * @param {CanvasRenderingContext2DSettings} [settings]
 * @returns {Brush}
 */
export function brushFor(canvas, palette, { columns, rows, cell, turned }, settings) {
  const [along, across] = [columns * cell.x, rows * cell.y].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  Object.assign(canvas, turned ? { width: across, height: along } : { width: along, height: across });
  const g = /** @type {Pen} */ (canvas.getContext("2d", settings));
  if (turned) g.setTransform(0, along / columns, across / rows, 0, 0, 0);
  else g.setTransform(along / columns, 0, 0, across / rows, 0, 0);
  const unit = Math.sqrt(cell.x * cell.y);
  return { ...palette, g, unit, turned, round: { x: unit / cell.x, y: unit / cell.y } };
}

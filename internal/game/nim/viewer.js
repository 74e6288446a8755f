// Draws the heap. A stone that is taken slides to the row of the seat that took it.

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @type {CreateViewer} */
export function createViewer(root, { scene: heap, frames, t }) {
  const picture = svg("svg", { viewBox: `0 -2 ${heap + 1} 4`, role: "img", "aria-label": t("The stones") });
  const stones = Array.from({ length: heap }, (_, i) => svg("circle", { cx: i + 1, r: 0.4 }));
  picture.append(...stones);
  root.append(picture);
  return {
    draw(index, progress) {
      /** @type {number[]} */
      const takers = frames[index].data;
      const takenBefore = frames[Math.max(0, index - 1)].data.length;
      stones.forEach((stone, i) => {
        const side = i < takers.length ? 2 * takers[i] - 1 : 0;
        stone.setAttribute("cy", String(1.3 * side * (i < takenBefore ? 1 : progress)));
        stone.style.fill = side ? `var(--seat-${takers[i]})` : "var(--text-muted)";
      });
    },
  };
}

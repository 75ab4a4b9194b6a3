/* global document, DOMPoint */
// Shows the value nearest to the pointer or finger in any chart of the page.
{
  /** @typedef {[string, string, string, [number, number, string, string][]]} Tips as in canvas.rs */

  /** How far the pointer may be from a value, in the chart's own pixels. */
  const REACH = 70;
  /** @type {WeakMap<Element, Tips[]>} */
  const parsed = new WeakMap();
  const ring = Object.assign(document.createElement("div"), { className: "chart-ring" });
  const tip = Object.assign(document.createElement("div"), { className: "chart-tip", role: "tooltip" });

  /** The values nearest to `at`: more than one where series coincide. */
  const nearest = (svg, at) => {
    if (!parsed.has(svg)) parsed.set(svg, JSON.parse(svg.dataset.tips));
    const found = parsed.get(svg).flatMap(([heading, xName, yName, points]) => {
      const distance = ([x, y]) => Math.hypot(x - at.x, y - at.y);
      return points.toSorted((a, b) => distance(a) - distance(b)).slice(0, 1).map((point) => {
        const [x, y, xValue, yValue] = point;
        const lines = [heading, xName ? `${xName}: ${xValue}` : xValue, `${yName}: ${yValue}`];
        return { x, y, distance: distance(point), text: lines.filter(Boolean).join("\n") };
      });
    });
    const least = Math.min(REACH, ...found.map((value) => value.distance));
    return found.filter((value) => value.distance === least).slice(0, 4);
  };

  /** @param {PointerEvent} event */
  const show = (event) => {
    const svg = event.target.closest?.(".chart svg");
    const toScreen = svg?.getScreenCTM();
    const pointer = new DOMPoint(event.clientX, event.clientY);
    const values = svg ? nearest(svg, pointer.matrixTransform(toScreen.inverse())) : [];
    if (values.length === 0) return [ring, tip].forEach((element) => element.remove());

    tip.textContent = values.map((value) => value.text).join("\n\n");
    svg.parentElement.append(ring, tip);
    const box = svg.parentElement.getBoundingClientRect();
    const at = new DOMPoint(values[0].x, values[0].y).matrixTransform(toScreen);
    const [x, y] = [at.x - box.left, at.y - box.top];
    const left = Math.max(0, Math.min(x - tip.offsetWidth / 2, box.width - tip.offsetWidth));
    const top = y > tip.offsetHeight + 14 ? y - tip.offsetHeight - 14 : y + 14;
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    Object.assign(tip.style, { left: `${left}px`, top: `${top}px` });
  };

  for (const type of ["pointermove", "pointerdown", "mousemove"]) document.addEventListener(type, show);
}

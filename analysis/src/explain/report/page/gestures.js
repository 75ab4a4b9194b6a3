/**
 * @typedef {object} Gestures
 * @property {(pixels: number) => void} drag
 * @property {(factor: number, x: number) => void} zoom below 1 to zoom in
 * @property {(x: number, y: number) => void} tap
 * @property {(x: ?number, y?: number) => void} hover null when the pointer has left
 */

/** A pointer that moves less than this taps. */
const TAP_PIXELS = 4;

/**
 * Turns mouse, wheel and fingers into gestures. A plain wheel or a vertical swipe always scrolls the page.
 * @param {HTMLElement} element
 * @param {Gestures} on
 */
export function onGestures(element, on) {
  /** @type {Map<number, number>} where each pointer that is down was last */
  const down = new Map();
  let dragged = false;
  const xOf = (event) => event.clientX - element.getBoundingClientRect().left;
  const yOf = (event) => event.clientY - element.getBoundingClientRect().top;

  element.onpointerdown = (event) => {
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, xOf(event));
    dragged = down.size > 1;
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [x, before] = [xOf(event), down.get(event.pointerId)];
    if (before === undefined) return on.hover(x, yOf(event));
    dragged ||= Math.abs(x - before) >= TAP_PIXELS;
    if (!dragged) return;
    on.hover(null);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    if (other === undefined) on.drag(x - before);
    else on.zoom(Math.max(Math.abs(before - other), 20) / Math.max(Math.abs(x - other), 20), other);
    down.set(event.pointerId, x);
  };
  element.onpointerup = element.onpointercancel = (event) => down.delete(event.pointerId);
  element.onpointerleave = () => on.hover(null);
  element.onclick = (event) => {
    if (!dragged) on.tap(xOf(event), yOf(event));
  };

  // A touchpad's pinch arrives as a wheel with Ctrl held.
  const wheel = (event) => {
    if (event.ctrlKey || event.metaKey) on.zoom(Math.exp(event.deltaY / 300), xOf(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) on.drag(-event.deltaX);
    else return;
    event.preventDefault();
  };
  element.addEventListener("wheel", wheel, { passive: false });
}

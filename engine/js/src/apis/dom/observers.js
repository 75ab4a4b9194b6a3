// `ResizeObserver` and `IntersectionObserver`: the steps of a frame that follow its layout (HTML, "update the
// rendering").
'use strict';
const host = require('host');
const { unmodelled, standIn, needFunction, complete } = require('errors');
const { fail } = require('dom/interfaces');
const { ELEMENT } = require('dom/node');
const { above } = require('dom/focus');
const { sizeOf, placeOf, isShown, styleOf } = require('dom/layout');

const GUESSED = 'sizes and places that no inline style gives in pixels are guessed: each run of text is one line, ' +
  'and style sheets are ignored. A real page may call its resize or intersection observers at other times';

/** @typedef {{observer: object, callback: Function, age: number, seen: Map<Element, any>, entries: object[]}} Watch */
/** Those with any target. @type {Set<Watch>} */
const [resizing, intersecting] = [new Set(), new Set()];
let made = 0;

const oldestFirst = (watches) => [...watches].sort((a, b) => a.age - b.age);
const depthOf = (element) => (element ? depthOf(above(element)) + 1 : 0);

/** An object whose numbers can be read only if they are no guess. @param {string} name @param {object} parts */
function measures(name, parts) {
  const descriptorOf = ([key, [value, isExact]]) => [
    key,
    isExact ? { value, enumerable: true } : { get: () => unmodelled(`\`${name}.${key}\`, which needs real layout,`) },
  ];
  return Object.defineProperties({}, Object.fromEntries(Object.entries(parts).map(descriptorOf)));
}

/** @param {string} name @param {{left, top, isExact}} place @param {import('./layout').Size} size */
const rectangle = (name, { left, top, isExact }, { width, height, isWidthExact, isHeightExact }) => measures(name, {
  x: [left, isExact], y: [top, isExact], width: [width, isWidthExact], height: [height, isHeightExact],
  top: [top, isExact], right: [left + width, isExact && isWidthExact], bottom: [top + height, isExact && isHeightExact],
  left: [left, isExact],
});

/** @param {Watch} watch */
function deliver({ observer, callback, entries }) {
  if (entries.length === 0) return;
  try {
    host.callListener(callback, callback, observer, entries.splice(0), observer);
  } catch (error) {
    host.report(error);
  }
  host.cleanUpAfterScript();
}

/** @param {Element} target @param {import('./layout').Size} size */
function resizeEntry(target, size) {
  const box = (name) =>
    [measures(name, { inlineSize: [size.width, size.isWidthExact], blockSize: [size.height, size.isHeightExact] })];
  const boxes = ['contentBoxSize', 'borderBoxSize', 'devicePixelContentBoxSize'].map((name) => [name, box(name)]);
  const contentRect = rectangle('contentRect', { left: 0, top: 0, isExact: true }, size);
  return { target, contentRect, ...Object.fromEntries(boxes) };
}

/** Resize Observer, "Processing Model": each round serves only elements deeper than the last one's shallowest. */
function serveResizing() {
  const keyOf = ({ width, height }) => `${width} ${height}`;
  for (let depth = 0; ; ) {
    const changed = oldestFirst(resizing).map((watch) =>
      [watch, [...watch.seen].filter(([target, seen]) => keyOf(sizeOf(target)) !== seen).map(([target]) => target)]);
    const [floor, isAnyLeft] = [depth, changed.some(([, targets]) => targets.length)];
    depth = Infinity;
    for (const [watch, targets] of changed) {
      for (const target of targets.filter((each) => watch.seen.has(each) && depthOf(each) > floor)) {
        const size = sizeOf(target);
        if (!size.isWidthExact || !size.isHeightExact) standIn(GUESSED);
        watch.seen.set(target, keyOf(size));
        watch.entries.push(resizeEntry(target, size));
        depth = Math.min(depth, depthOf(target));
      }
      deliver(watch);
    }
    if (depth === Infinity) return isAnyLeft;
  }
}

/** Intersection Observer, "Run the Update Intersection Observations Steps". @param {Element} target */
function intersectionEntry(target, { root, margins }) {
  const hasRoot = root?.nodeType === ELEMENT;
  const isThere = isShown(target) && (!hasRoot || (root !== target && root.contains(target)));
  const whole = {
    width: globalThis.innerWidth,
    height: globalThis.innerHeight,
    isWidthExact: true,
    isHeightExact: true,
  };
  const corner = { left: 0, top: 0, isExact: true };
  const boxOf = (element) =>
    element && isThere ? { ...placeOf(element), ...sizeOf(element) } : { ...corner, ...whole };
  const [own, outer] = [isThere ? boxOf(target) : { ...boxOf(), width: 0, height: 0 }, boxOf(hasRoot && root)];
  const [up, right, down, left] = margins.map(([number, unit], side) =>
    unit === '%' ? (number * outer[side % 2 ? 'width' : 'height']) / 100 : number,
  );
  const bounds = {
    ...outer,
    left: outer.left - left,
    top: outer.top - up,
    width: outer.width + left + right,
    height: outer.height + up + down,
  };
  const clips = [bounds];
  for (let step = isThere && above(target); step && step !== root; step = above(step)) {
    if (/auto|scroll|hidden|clip/.test(styleOf(step, 'overflow') + styleOf(step, 'overflow-y')))
      clips.push(boxOf(step));
  }
  const cut = clips.reduce((box, clip) => {
    const [x, y] = [Math.max(box.left, clip.left), Math.max(box.top, clip.top)];
    const width = Math.min(box.left + box.width, clip.left + clip.width) - x;
    return { left: x, top: y, width, height: Math.min(box.top + box.height, clip.top + clip.height) - y };
  }, own);
  const isExact = [own, ...clips].every((box) => box.isExact && box.isWidthExact && box.isHeightExact);
  if (!isExact) standIn(GUESSED);
  const isIntersecting = isThere && cut.width >= 0 && cut.height >= 0;
  const shared = {
    ...(isIntersecting ? cut : { ...corner, width: 0, height: 0 }),
    isExact,
    isWidthExact: isExact,
    isHeightExact: isExact,
  };
  const area = own.width * own.height;
  return {
    time: host.peekClock(), target, isIntersecting, isVisible: false,
    intersectionRatio: area > 0 ? (shared.width * shared.height) / area : Number(isIntersecting),
    boxes: { boundingClientRect: own, rootBounds: bounds, intersectionRect: shared },
  };
}

let isDeliveryQueued = false;

function serveIntersecting() {
  for (const watch of intersecting) {
    for (const [target, seen] of watch.seen) {
      const { boxes, ...entry } = intersectionEntry(target, watch);
      const passed = entry.isIntersecting
        ? watch.thresholds.filter((least) => least <= entry.intersectionRatio).length
        : 0;
      if (passed === seen) continue;
      watch.seen.set(target, passed);
      for (const [name, box] of Object.entries(boxes)) entry[name] = rectangle(name, box, box);
      // Chromium's entry intersects only from the lowest threshold on.
      watch.entries.push({ ...entry, isIntersecting: passed > 0 });
    }
  }
  const waiting = oldestFirst(intersecting).find((watch) => watch.entries.length);
  if (!waiting || isDeliveryQueued) return;
  isDeliveryQueued = true;
  host.queueTask('dom', host.site(waiting.callback), () => {
    isDeliveryQueued = false;
    oldestFirst(intersecting).forEach(deliver);
  });
}

function afterLayout() {
  if (serveResizing()) {
    require('browser/window').reportMessage('ResizeObserver loop completed with undelivered notifications.');
    host.requestFrame(host.site(), () => {});
  }
  serveIntersecting();
}

/** What both kinds of observer do. @param {Set<Watch>} active */
const observing = (active) => class {
  #watch;

  constructor(callback, more) {
    this.#watch = {
      observer: this,
      callback: needFunction(callback),
      age: made++,
      seen: new Map(),
      entries: [],
      ...more,
    };
    if (made === 1) host.afterLayout(host.site(callback), afterLayout);
    if (more) this.takeRecords = () => this.#watch.entries.splice(0);
  }

  observe(target) {
    if (target?.nodeType !== ELEMENT)
      throw new TypeError("Failed to execute 'observe': parameter 1 is not of type 'Element'.");
    if (this.#watch.seen.has(target)) return;
    this.#watch.seen.set(target, undefined);
    active.add(this.#watch);
    host.invalidate();
  }

  unobserve(target) {
    this.#watch.seen.delete(target);
  }

  disconnect() {
    this.#watch.seen.clear();
    this.#watch.entries.length = 0;
    active.delete(this.#watch);
  }
};

class ResizeObserver extends observing(resizing) {
  constructor(callback) { super(callback); }
}

class IntersectionObserver extends observing(intersecting) {
  /** @param {Function} callback @param {IntersectionObserverInit} [options] */
  constructor(callback, { root = null, rootMargin = '', threshold = 0, ...others } = {}) {
    const given = (rootMargin.match(/\S+/g) ?? ['0px']).map((text) => /^(-?[\d.]+)(px|%|(?<=\b0))$/.exec(text));
    if (given.includes(null) || given.length > 4)
      fail('SyntaxError', 'rootMargin must be specified in pixels or percent.');
    const [up, right = up, down = up, left = right] = given.map(([, number, unit]) => [Number(number), unit || 'px']);
    const thresholds = ([threshold].flat().length ? [threshold].flat() : [0]).map(Number).sort((a, b) => a - b);
    if (!thresholds.every((each) => each >= 0 && each <= 1))
      throw new RangeError('Threshold values must be between 0 and 1');
    for (const name of ['delay', 'trackVisibility', 'scrollMargin'])
      if (others[name]) unmodelled(`the option \`${name}\``);
    const margins = [up, right, down, left];
    super(callback, { root, margins, thresholds });
    const shown = { root, rootMargin: margins.map((margin) => margin.join('')).join(' '), thresholds: [...thresholds] };
    for (const [name, value] of Object.entries(shown)) Object.defineProperty(this, name, { value });
  }
}
complete('IntersectionObserver.prototype', IntersectionObserver.prototype);

module.exports = { ResizeObserver, IntersectionObserver };

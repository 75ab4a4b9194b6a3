// Where the entries of a shown object go: on one line, in columns, or each on its own.
'use strict';

/** Select Graphic Rendition codes, which turn a style on and off. @type {Record<string, [number, number]>} */
const COLORS = { reset: [0, 0], bold: [1, 22], dim: [2, 22], doubleunderline: [21, 24], overlined: [53, 55] };
['italic', 'underline', 'blink', '', 'inverse', 'hidden', 'strikethrough'].forEach((name, nth) => {
  if (name) COLORS[name] = [3 + nth, 23 + nth];
});
['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'].forEach((name, nth) => {
  COLORS[name.toLowerCase()] = [30 + nth, 39];
  COLORS[`bg${name}`] = [40 + nth, 49];
  COLORS[`${name.toLowerCase()}Bright`] = [90 + nth, 39];
  COLORS[`bg${name}Bright`] = [100 + nth, 49];
});
COLORS.gray = COLORS.grey = COLORS.blackBright;
COLORS.bgGray = COLORS.bgGrey = COLORS.bgBlackBright;

const ESCAPE = String.fromCharCode(27);
const CONTROL = new RegExp(`${ESCAPE}(?:\\[[\\d;?]*[ -/]*[@-~]|\\][^\x07${ESCAPE}]*(?:\x07|${ESCAPE}\\\\))`, 'g');

/** @param {string} text @param {[number, number]} [codes] @returns {string} */
const painted = (text, codes) => (codes ? `${ESCAPE}[${codes[0]}m${text}${ESCAPE}[${codes[1]}m` : text);
/** @param {string} text @returns {string} */
const unpainted = (text) => (text.includes(ESCAPE) ? text.replace(CONTROL, '') : text);
const widthOf = (text) => unpainted(text).length;

/** @typedef {import('./index.js').Walk} Walk */
/** @param {string[]} entries @param {ArrayLike<unknown>} list @param {Walk} walk @returns {string[]} */
function inColumns(entries, list, walk) {
  const items = entries.length > walk.maxArrayLength ? entries.slice(0, -1) : entries;
  const widest = items.reduce((most, item) => Math.max(most, widthOf(item)), 0) + 2;
  const total = items.reduce((sum, item) => sum + widthOf(item) + 2, 0);
  if (widest * 3 + walk.indent >= walk.breakLength || (total / widest <= 5 && widest > 8)) return entries;
  // A character is about 2.5 times as high as wide, and the block should look square.
  const width = Math.max(widest - 3 - Math.sqrt(widest - total / entries.length), 1);
  const square = Math.round(Math.sqrt(2.5 * width * items.length) / width);
  const columns = Math.min(square, Math.floor((walk.breakLength - walk.indent) / widest), walk.compact * 4, 15);
  if (columns <= 1) return entries;
  const widths = [];
  items.forEach((item, at) => (widths[at % columns] = Math.max(widths[at % columns] ?? 0, widthOf(item))));
  const areNumbers = entries.every((_, at) => ['number', 'bigint'].includes(typeof list[at]));
  const rows = [];
  for (let first = 0; first < items.length; first += columns) {
    const row = items.slice(first, first + columns);
    const gap = (item, at) => ' '.repeat(widths[at] - widthOf(item));
    const toTheLeft = (item, at) => (at < row.length - 1 ? `${item}, ${gap(item, at)}` : item);
    rows.push(areNumbers ? row.map((item, at) => gap(item, at) + item).join(', ') : row.map(toTheLeft).join(''));
  }
  return [...rows, ...entries.slice(items.length)];
}

/**
 * @param {object} value @param {import('./index.js').Shape} shape @param {string[]} entries @param {Walk} walk
 * @returns {string}
 */
function layOut(value, { head, open, close, isList }, entries, walk) {
  const margin = `\n${' '.repeat(walk.indent)}`;
  if (walk.compact === true) {
    const start = head ? `${open} ${head}` : open;
    const isShort = entries.reduce((sum, entry) => sum + widthOf(entry) + 1, 0) <= walk.breakLength;
    if (isShort && !head.includes('\n')) return `${start} ${entries.join(', ')} ${close}`;
    return `${start}${start.length === 1 ? ' ' : `${margin}  `}${entries.join(`,${margin}  `)} ${close}`;
  }
  const rows = isList && entries.length > 6 && walk.compact >= 1 ? inColumns(entries, value, walk) : entries;
  const start = head ? `${head} ${open}` : open;
  const length = rows.reduce((sum, row) => sum + widthOf(row) + 2, walk.indent + open.length + head.length + 10);
  const isShallow = walk.deepest - walk.path.length < walk.compact && rows.length === entries.length;
  if (isShallow && length <= walk.breakLength && ![head, ...rows].some((text) => text.includes('\n'))) {
    return `${start} ${rows.join(', ')} ${close}`;
  }
  return `${start}${margin}  ${rows.join(`,${margin}  `)}${margin}${close}`;
}

module.exports = { COLORS, painted, unpainted, layOut };

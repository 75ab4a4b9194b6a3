// Values as text, in the layout of Node's `util.inspect` and `util.format`.
'use strict';
const host = require('host');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULTS = { depth: 2, breakLength: 80, maxArrayLength: 100, compact: 3 };
const ESCAPES = { '\n': '\\n', '\t': '\\t', '\r': '\\r', '\b': '\\b', '\f': '\\f', '\\': '\\\\' };

/** @typedef {typeof DEFAULTS & {path: object[], cycles: Map<object, number>, indent: number, deepest: number}} Walk */
/** @typedef {{head: string, open: string, close: string, entries?: () => string[], isList?: boolean}} Shape */

/** @param {string} text @returns {string} */
function quote(text) {
  const mark = ["'", '"', '`'].find((candidate) => !text.includes(candidate)) ?? "'";
  const escape = (letter) =>
    ESCAPES[letter] ?? `\\x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return mark + text.replace(/[\p{Cc}\\]/gu, escape).replaceAll(mark, `\\${mark}`) + mark;
}

/** @param {unknown} value @param {Walk} walk @returns {string} */
function primitive(value, walk) {
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'string') return Object.is(value, -0) ? '-0' : String(value);
  const isLong = value.length > 16 && value.length > walk.breakLength - walk.indent - 4;
  return isLong ? value.split(/(?<=\n)/).map(quote).join(` +\n${' '.repeat(walk.indent + 2)}`) : quote(value);
}

/** @param {object} value @returns {string | null} */
function className(value) {
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const made = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    if (typeof made === 'function' && made.name && owner !== value) return made.name;
  }
  return null;
}

/** @param {unknown} value @param {Walk} walk @returns {string} */
function nested(value, walk) {
  walk.indent += 2;
  const text = show(value, walk);
  walk.indent -= 2;
  return text;
}

/** @param {ArrayLike<unknown>} list @param {Walk} walk @returns {string[]} */
function listEntries(list, walk) {
  const plural = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;
  const entries = [];
  let at = 0;
  while (at < list.length && entries.length < walk.maxArrayLength) {
    if (at in list) {
      entries.push(nested(list[at++], walk));
      continue;
    }
    const next = Number(Object.keys(list).find((key) => Number(key) > at) ?? list.length);
    entries.push(`<${plural(next - at, 'empty item')}>`);
    at = next;
  }
  return at < list.length ? [...entries, `... ${plural(list.length - at, 'more item')}`] : entries;
}

/** @param {Function} value @param {string | null} name @returns {string} */
function functionHead(value, name) {
  if (/^class\b/.test(Function.prototype.toString.call(value))) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${value.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
  }
  return `[${name ?? 'Function'}${value.name ? `: ${value.name}` : ' (anonymous)'}]`;
}

/** The frames are the script's own; those of the runtime do not exist here. @param {Error} error @param {Walk} walk */
function errorHead(error, walk) {
  const made = className(error);
  const name = error.name === 'Error' && made?.endsWith('Error') ? made : error.name;
  const frames = String(error.stack ?? '').split('\n').filter((line) => /^ {4}at .*[^>]:\d+:\d+\)?$/.test(line));
  const title = error.message ? `${name}: ${error.message}` : name;
  return frames.length ? [title, ...frames].join(`\n${' '.repeat(walk.indent)}`) : `[${title}]`;
}

/** @param {object} value @param {string | null} name @param {Walk} walk @returns {Shape} */
function shapeOf(value, name, walk) {
  const braces = (prefix, entries) => ({ head: '', open: `${prefix}{`, close: '}', entries });
  const headed = (head) => ({ head, open: '{', close: '}' });
  const state = host.promiseState(value);
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) {
    const open = name === 'Array' ? '[' : `${name}(${value.length}) [`;
    return { head: '', open, close: ']', entries: () => listEntries(value, walk), isList: true };
  }
  if (value instanceof Map) {
    return braces(`${name}(${value.size}) `, () =>
      [...value].map(([key, item]) => `${nested(key, walk)} => ${nested(item, walk)}`),
    );
  }
  if (value instanceof Set)
    return braces(`${name}(${value.size}) `, () => [...value].map((item) => nested(item, walk)));
  if (value instanceof WeakMap || value instanceof WeakSet) return braces(`${name} `, () => ['<items unknown>']);
  if (state)
    return braces(`${name} `, () => [
      state[0] ? `${state[0] === 2 ? '<rejected> ' : ''}${nested(state[1], walk)}` : '<pending>',
    ]);
  if (typeof value === 'function') return headed(functionHead(value, name));
  if (value instanceof Error) return headed(errorHead(value, walk));
  if (value instanceof RegExp) return headed(String(value));
  if (value instanceof host.Date) return headed(Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString());
  if ([Number, String, Boolean].some((Box) => value instanceof Box))
    return headed(`[${name}: ${primitive(value.valueOf(), walk)}]`);
  if (value instanceof ArrayBuffer) {
    const bytes = new Uint8Array(value).subarray(0, walk.maxArrayLength).toHex().replace(/..(?!$)/g, '$& ');
    return braces(`${name} `, () => [`[Uint8Contents]: <${bytes}>`, `[byteLength]: ${value.byteLength}`]);
  }
  if (Object.prototype.toString.call(value) === '[object Arguments]') {
    return { head: '', open: '[Arguments] {', close: '}' };
  }
  const tag = value[Symbol.toStringTag];
  const tagged = typeof tag === 'string' && tag !== name ? `[${tag}] ` : '';
  return braces(name === 'Object' && !tagged ? '' : `${name ?? '[Object: null prototype]'} ${tagged}`);
}

/** @param {object} value @param {string | symbol} key @param {Walk} walk @returns {string} */
function property(value, key, walk) {
  const { value: item, get, set, enumerable } = Object.getOwnPropertyDescriptor(value, key);
  const isBare = typeof key === 'symbol' ? enumerable && host.name >= 'node24' : enumerable;
  const name = typeof key === 'symbol' || /^[a-zA-Z_][a-zA-Z_0-9]*$/.test(key) ? String(key) : quote(key);
  const text = get || set ? `[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]` : nested(item, walk);
  return `${isBare ? name : `[${name}]`}: ${text}`;
}

/**
 * Lays many short items out in columns.
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 * @param {Walk} walk
 */
function inColumns(entries, list, walk) {
  const items = entries.length > walk.maxArrayLength ? entries.slice(0, -1) : entries;
  const widest = Math.max(...items.map((item) => item.length)) + 2;
  const total = items.reduce((sum, item) => sum + item.length + 2, 0);
  if (widest * 3 + walk.indent >= walk.breakLength || (total / widest <= 5 && widest > 8)) return entries;
  // A character is about 2.5 times as high as wide, and the block should look square.
  const width = Math.max(widest - 3 - Math.sqrt(widest - total / entries.length), 1);
  const square = Math.round(Math.sqrt(2.5 * width * items.length) / width);
  const columns = Math.min(square, Math.floor((walk.breakLength - walk.indent) / widest), walk.compact * 4, 15);
  if (columns <= 1) return entries;
  const widths = [];
  items.forEach((item, at) => (widths[at % columns] = Math.max(widths[at % columns] ?? 0, item.length)));
  const areNumbers = entries.every((_, at) => ['number', 'bigint'].includes(typeof list[at]));
  const rows = [];
  for (let first = 0; first < items.length; first += columns) {
    const row = items.slice(first, first + columns);
    const pad = (item, at) =>
      (at < row.length - 1 ? `${item}, ` : item).padEnd(at < row.length - 1 ? widths[at] + 2 : 0);
    rows.push(areNumbers ? row.map((item, at) => item.padStart(widths[at])).join(', ') : row.map(pad).join(''));
  }
  return [...rows, ...entries.slice(items.length)];
}

/** @param {object} value @param {Shape} shape @param {string[]} entries @param {Walk} walk @returns {string} */
function layOut(value, { head, open, close, isList }, entries, walk) {
  const rows = isList && entries.length > 6 && walk.compact >= 1 ? inColumns(entries, value, walk) : entries;
  const start = head ? `${head} ${open}` : open;
  const length = rows.reduce((sum, row) => sum + row.length + 2, walk.indent + open.length + head.length + 10);
  const isShallow = walk.deepest - walk.path.length < walk.compact && rows.length === entries.length;
  if (isShallow && length <= walk.breakLength && ![head, ...rows].some((text) => text.includes('\n'))) {
    return `${start} ${rows.join(', ')} ${close}`;
  }
  const margin = `\n${' '.repeat(walk.indent)}`;
  return `${start}${margin}  ${rows.join(`,${margin}  `)}${margin}${close}`;
}

/** @param {object} value @param {Shape} shape @returns {(string | symbol)[]} */
function keysOf(value, shape) {
  const isShown = (key) =>
    value instanceof Error && ['cause', 'errors', 'name', 'message', 'stack'].includes(key)
      ? ['cause', 'errors'].includes(key)
      : Object.prototype.propertyIsEnumerable.call(value, key);
  const isIndexed = shape.isList || value instanceof String;
  if (isIndexed && value.length > 10_000) return [];
  return Reflect.ownKeys(value).filter(
    (key) => isShown(key) && !(isIndexed && typeof key === 'string' && /^\d+$/.test(key)),
  );
}

/** @param {unknown} value @param {Walk} walk @returns {string} */
function show(value, walk) {
  if (value !== Object(value)) return primitive(value, walk);
  const custom =
    typeof value[CUSTOM] === 'function' ? value[CUSTOM](walk.depth - walk.path.length, walk, inspect) : value;
  if (custom !== value) return typeof custom === 'string' ? custom : show(custom, walk);
  if (walk.path.includes(value)) {
    if (!walk.cycles.has(value)) walk.cycles.set(value, walk.cycles.size + 1);
    return `[Circular *${walk.cycles.get(value)}]`;
  }
  const name = className(value);
  const shape = shapeOf(value, name, walk);
  const keys = keysOf(value, shape);
  const hasEntries = shape.entries && (shape.isList ? value.length : value.size) !== 0;
  if (!keys.length && !hasEntries) return shape.head || shape.open + shape.close;
  if (walk.path.length > walk.depth) return `[${name ?? 'Object: null prototype'}]`;
  walk.deepest = walk.path.length;
  walk.path.push(value);
  const entries = [...(shape.entries?.() ?? []), ...keys.map((key) => property(value, key, walk))];
  walk.path.pop();
  if (walk.cycles.has(value)) shape.head = `<ref *${walk.cycles.get(value)}> ${shape.head}`.trimEnd();
  return layOut(value, shape, entries, walk);
}

/** @param {unknown} value @param {Partial<typeof DEFAULTS>} [options] @returns {string} */
function inspect(value, options) {
  const walk = {
    ...DEFAULTS,
    ...(typeof options === 'object' && options),
    path: [],
    cycles: new Map(),
    indent: 0,
    deepest: 0,
  };
  walk.depth ??= Infinity;
  walk.maxArrayLength ??= Infinity;
  return show(value, walk);
}
inspect.custom = CUSTOM;

/** @param {(value: unknown) => number} convert */
const numeric = (convert) => (value) =>
  inspect(typeof value === 'bigint' ? value : typeof value === 'symbol' ? NaN : convert(value));
const hasOwnText = (value) =>
  ![undefined, Object, Array, Error, Date].some((Kind) => value.toString === Kind?.prototype.toString);
const SPECIFIERS = {
  s: (value) =>
    typeof value === 'string' || (value === Object(value) && hasOwnText(value))
      ? String(value)
      : inspect(value, { depth: 0 }),
  d: numeric(Number),
  i: numeric(parseInt),
  f: numeric(parseFloat),
  j: (value) => JSON.stringify(value),
  o: (value) => inspect(value, { depth: 4 }),
  O: (value) => inspect(value),
  c: () => '',
};

/** @param {unknown[]} values @returns {string} */
function format(...values) {
  if (typeof values[0] === 'string' && values.length > 1) {
    const fill = (whole, letter) =>
      letter === '%' ? '%' : values.length > 1 ? SPECIFIERS[letter](values.splice(1, 1)[0]) : whole;
    values[0] = values[0].replace(/%([sdifjoOc%])/g, fill);
  }
  return values.map((value) => (typeof value === 'string' ? value : inspect(value))).join(' ');
}

/** `console.table`. @param {unknown} data @param {string[]} [only] @returns {string} */
function table(data, only) {
  if (data !== Object(data)) return format(data);
  const records = Object.entries(
    data instanceof Map ? Object.fromEntries(data) : data instanceof Set ? [...data] : data,
  );
  const asRow = (record) => (record === Object(record) ? record : { Values: record });
  const columns = only ?? [...new Set(records.flatMap(([, record]) => Object.keys(asRow(record))))];
  const cell = (row, column) => (column in row ? inspect(row[column], { depth: 0, breakLength: Infinity }) : '');
  const rows = [
    ['(index)', ...columns],
    ...records.map(([key, record]) => [key, ...columns.map((column) => cell(asRow(record), column))]),
  ];
  const widths = rows[0].map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at].length), 0));
  const rule = ([left, middle, right]) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [header, ...body] = rows.map((row) => `│ ${row.map((text, at) => text.padEnd(widths[at])).join(' │ ')} │`);
  return [rule('┌┬┐'), header, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = { inspect, format, table };

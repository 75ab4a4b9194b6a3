// Values as text, in the layout of Node's `util.inspect` and `util.format`.
'use strict';
const host = require('host');
const { COLORS, painted, layOut } = require('inspect/layout');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULTS = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10_000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};
const STYLES = {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};
const ESCAPES = { '\n': '\\n', '\t': '\\t', '\r': '\\r', '\b': '\\b', '\f': '\\f', '\\': '\\\\' };
/** Listing the keys of a longer list would make a string of each index. */
const LONGEST_WITH_KEYS = 10_000;

/**
 * @typedef {typeof DEFAULTS & {stylize: (text: string, style: string) => string, options: object, path: object[],
 *   cycles: Map<object, number>, indent: number, deepest: number}} Walk
 * @typedef {{head: string, open: string, close: string, entries?: () => string[], isList?: boolean}} Shape
 */

const more = (count, noun) => `... ${count} more ${noun}${count > 1 ? 's' : ''}`;
const isEnumerable = (value, key) => Object.prototype.propertyIsEnumerable.call(value, key);

/** @param {string} text @returns {string} */
function quote(text) {
  const mark = ["'", '"', '`'].find((each) => !text.includes(each) && !(each === '`' && text.includes('${'))) ?? "'";
  const escape = (letter) => {
    const digits = letter.charCodeAt(0).toString(16);
    return ESCAPES[letter] ?? (digits.length > 2 ? `\\u${digits}` : `\\x${digits.toUpperCase().padStart(2, '0')}`);
  };
  return mark + text.replace(/[\p{Cc}\p{Cs}\\]/gu, escape).replaceAll(mark, `\\${mark}`) + mark;
}

/** @param {unknown} value @param {Walk} walk @returns {string} */
function primitive(value, walk) {
  const type = value === null ? 'null' : typeof value;
  if (type !== 'string') {
    let text = Object.is(value, -0) ? '-0' : String(value);
    if (walk.numericSeparator && /^-?[\d.]+$/.test(text))
      text = text.replace(/(?<!\..*)\B(?=(\d{3})+(\.|$))|(?<=\.(\d{3})+)\B/g, '_');
    return walk.stylize(type === 'bigint' ? `${text}n` : text, type);
  }
  const text = value.slice(0, walk.maxStringLength);
  const isLong = walk.compact !== true && text.length > 16 && text.length > walk.breakLength - walk.indent - 4;
  const lines = (isLong ? text.split(/(?<=\n)/) : [text]).map((line) => walk.stylize(quote(line), type));
  const rest = text.length < value.length ? more(value.length - text.length, 'character') : '';
  return lines.join(` +\n${' '.repeat(walk.indent + 2)}`) + rest;
}

/** @param {object} value @returns {string | null} */
function className(value) {
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const made = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    if (typeof made === 'function' && made.name && owner !== value) return String(made.name);
  }
  const parent = Object.getPrototypeOf(value);
  return parent && `Object <${inspect(parent, { depth: -1, customInspect: false })}>`;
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
  const entries = [];
  let at = 0;
  while (at < list.length && entries.length < walk.maxArrayLength) {
    if (at in list) {
      entries.push(nested(list[at++], walk));
      continue;
    }
    const next = Number(Object.keys(list).find((key) => Number(key) > at) ?? list.length);
    entries.push(walk.stylize(`<${next - at} empty item${next - at > 1 ? 's' : ''}>`, 'undefined'));
    at = next;
  }
  return at < list.length ? [...entries, more(list.length - at, 'item')] : entries;
}

/** @param {Function} value @param {string | null} name @returns {string} */
function functionHead(value, name) {
  if (/^class\b/.test(Function.prototype.toString.call(value))) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${value.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
  }
  const kind = host.classOf(value);
  const title = `${kind}${name ? '' : ' (null prototype)'}${value.name ? `: ${String(value.name)}` : ' (anonymous)'}`;
  return `[${title}]${name && name !== kind ? ` ${name}` : ''}`;
}

/** The frames are the script's own; those of the runtime do not exist here. @param {Error} error @param {Walk} walk */
function errorHead(error, walk) {
  const made = className(error);
  const name = error.name === 'Error' && made?.endsWith('Error') ? made : error.name;
  const [title, stack] = [Error.prototype.toString.call(error), String(error.stack || '')];
  // A `DOMException` has only frames, and the title of one of Node's errors has its code.
  const whole = /^( {4}at |$)/.test(stack) ? title + host.rewriteTrace(stack) : stack;
  const hasCode = typeof error.toString === 'function' && error.toString().startsWith(`${error.name} [${error.code}]`);
  const text = whole.replace(hasCode ? error.name : /^Error\b/, () => (hasCode ? `${name} [${error.code}]` : name));
  return (text.includes('\n    at ') ? text : `[${text}]`).replaceAll('\n', `\n${' '.repeat(walk.indent)}`);
}

/** @param {any} value @param {string | null} name @param {Walk} walk @returns {Shape} */
function shapeOf(value, name, walk) {
  const [kind, tag] = [host.classOf(value), value[Symbol.toStringTag]];
  const tagged = typeof tag === 'string' && tag && tag !== name && !isEnumerable(value, Symbol.toStringTag);
  const title = (size = '') =>
    `${name ? name + size : `[${kind + size}: null prototype]`} ${tagged ? `[${tag}] ` : ''}`;
  const braces = (prefix, entries) => ({ head: '', open: `${prefix}{`, close: '}', entries });
  const headed = (head, style) => ({ head: walk.stylize(head, style), open: '{', close: '}' });
  if (kind === 'Array' || (kind.endsWith('Array') && 'length' in value)) {
    const prefix = name === 'Array' && !tagged ? '' : title(`(${value.length})`);
    const entries = value.length && (() => listEntries(value, walk));
    return { head: '', open: `${prefix}[`, close: ']', entries, isList: true };
  }
  if (kind === 'Map' || kind === 'Set') {
    const items = [...(kind === 'Map' ? Map : Set).prototype.entries.call(value)];
    const entry = ([key, item]) => (kind === 'Map' ? `${nested(key, walk)} => ` : '') + nested(item, walk);
    const rest = items.length > walk.maxArrayLength ? [more(items.length - walk.maxArrayLength, 'item')] : [];
    const entries = () => [...items.slice(0, walk.maxArrayLength).map(entry), ...rest];
    return braces(title(`(${items.length})`), items.length && entries);
  }
  if (/^Weak(Map|Set)$|^(Map|Set) Iterator$/.test(kind))
    return braces(kind.includes(' ') ? `[${kind}] ` : title(), () => [walk.stylize('<items unknown>', 'special')]);
  if (kind === 'Promise') {
    const [state, result] = host.promiseState(value);
    const mark = state === 1 ? '' : walk.stylize(state ? '<rejected>' : '<pending>', 'special');
    return braces(title(), () => [state ? `${mark} ${nested(result, walk)}`.trimStart() : mark]);
  }
  if (typeof value === 'function') return headed(functionHead(value, name), 'special');
  if (kind === 'Error' || value instanceof Error) return headed(errorHead(value, walk));
  const subclass = name === kind ? '' : title();
  if (kind === 'RegExp') return headed(subclass + RegExp.prototype.toString.call(value), 'regexp');
  if (kind === 'Date') {
    const date = new host.Date(host.Date.prototype.getTime.call(value));
    return headed(subclass + (date.toJSON() ?? 'Invalid Date'), 'date');
  }
  if (/^(Number|String|Boolean|BigInt|Symbol)$/.test(kind)) {
    const inner = primitive(globalThis[kind].prototype.valueOf.call(value), { ...walk, stylize: String });
    return headed(`[${kind}${name === kind ? '' : ` (${name ?? 'null prototype'})`}: ${inner}]`, kind.toLowerCase());
  }
  const field = (key) => `${host.name >= 'node24' ? `[${key}]` : key}: ${nested(value[key], walk)}`;
  if (kind === 'DataView') return braces(title(), () => ['byteLength', 'byteOffset', 'buffer'].map(field));
  if (kind.endsWith('ArrayBuffer')) {
    const bytes = value.detached ? new Uint8Array(0) : new Uint8Array(value).subarray(0, walk.maxArrayLength);
    const rest = bytes.length < value.byteLength ? ` ${more(value.byteLength - bytes.length, 'byte')}` : '';
    const contents = `[Uint8Contents]: <${bytes.toHex().replace(/..(?!$)/g, '$& ')}${rest}>`;
    return braces(title(), () => [value.detached ? '(detached)' : contents, field('byteLength')]);
  }
  if (kind === 'Arguments') return braces('[Arguments] ');
  if (!name && tag === 'Module') return braces('[Module: null prototype] ');
  return braces(name === 'Object' && !tagged ? '' : title());
}

/** @param {object} value @param {PropertyDescriptor} described @param {Walk} walk @returns {string} */
function accessor(value, { get, set }, walk) {
  const label = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
  if (!get || ![true, set ? 'set' : 'get'].includes(walk.getters)) return walk.stylize(`[${label}]`, 'special');
  try {
    const item = get.call(value);
    return item === Object(item) ? `[${label}] ${nested(item, walk)}` : `[${label}: ${nested(item, walk)}]`;
  } catch (error) {
    return `[${label}: <Inspection threw (${error.message})>]`;
  }
}

/** @param {object} value @param {string | symbol} key @param {Walk} walk @returns {string} */
function property(value, key, walk) {
  const described = Object.getOwnPropertyDescriptor(value, key) ?? { enumerable: true };
  const isBare = described.enumerable && key !== '__proto__' && (typeof key !== 'symbol' || host.name >= 'node24');
  const isWord = typeof key === 'string' && key !== '__proto__' && (!isBare || /^[a-zA-Z_]\w*$/.test(key));
  const name = isWord ? key : primitive(key, { ...walk, breakLength: Infinity });
  const text = described.get || described.set ? accessor(value, described, walk) : nested(described.value, walk);
  return `${isBare ? name : `[${name}]`}: ${text}`;
}

/** @param {object} value @param {boolean} isList @param {Walk} walk @returns {(string | symbol)[]} */
function keysOf(value, isList, walk) {
  const isIndexed = isList || host.classOf(value) === 'String';
  if (isIndexed && value.length > LONGEST_WITH_KEYS) return [];
  const isShown = (key) => {
    if (isIndexed && typeof key === 'string' && /^(0|[1-9]\d*)$/.test(key)) return false;
    if (walk.showHidden) return true;
    const isErrors = value instanceof Error && ['cause', 'errors', 'name', 'message', 'stack'].includes(key);
    return isErrors ? ['cause', 'errors'].includes(key) : isEnumerable(value, key);
  };
  const keys = Reflect.ownKeys(value).filter(isShown);
  // An error's hidden `cause` and `errors` come last.
  const isLast = (key) => !walk.showHidden && !isEnumerable(value, key);
  return value instanceof Error ? [...keys.filter((key) => !isLast(key)), ...keys.filter(isLast)] : keys;
}

/** What an object's own method makes of it. @param {object} value @param {unknown} self @param {Walk} walk */
function customized(value, self, walk) {
  const method = walk.customInspect && value[CUSTOM];
  const isPrototype = () => Object.getOwnPropertyDescriptor(value, 'constructor')?.value?.prototype === value;
  if (typeof method !== 'function' || method === inspect || isPrototype()) return undefined;
  const depth = walk.depth - walk.path.length;
  const custom = method.call(self, depth, { ...walk.options, stylize: walk.stylize, depth: walk.depth }, inspect);
  if (custom === self) return undefined;
  if (typeof custom === 'object') return show(custom, walk);
  return String(custom).replaceAll('\n', `\n${' '.repeat(walk.indent)}`);
}

/** @param {object} proxy @returns {boolean} */
function isRevoked(proxy) {
  try {
    return !host.proxyParts(proxy);
  } catch {
    return true;
  }
}

/** @param {unknown} value @param {Walk} walk @param {unknown} [self] a proxy, if `value` is its target */
function show(value, walk, self = value) {
  if (value !== Object(value)) return primitive(value, walk);
  if (host.classOf(value) === 'Proxy') {
    if (isRevoked(value)) return walk.stylize('<Revoked Proxy>', 'special');
    const parts = host.proxyParts(value);
    return walk.showProxy ? `Proxy ${show(parts, walk)}` : show(parts[0], walk, self);
  }
  const custom = customized(value, self, walk);
  if (custom !== undefined) return custom;
  if (walk.path.includes(value)) {
    if (!walk.cycles.has(value)) walk.cycles.set(value, walk.cycles.size + 1);
    return walk.stylize(`[Circular *${walk.cycles.get(value)}]`, 'special');
  }
  const name = className(value);
  const shape = shapeOf(value, name, walk);
  const keys = keysOf(value, shape.isList, walk);
  if (!keys.length && !shape.entries) return shape.head || shape.open + shape.close;
  if (walk.path.length > walk.depth) return walk.stylize(`[${name ?? 'Object: null prototype'}]`, 'special');
  walk.deepest = walk.path.length;
  walk.path.push(value);
  const [items, properties] = [shape.entries ? shape.entries() : [], keys.map((key) => property(value, key, walk))];
  walk.path.pop();
  const order = (list) => (walk.sorted ? list.sort(walk.sorted === true ? undefined : walk.sorted) : list);
  const entries = shape.isList ? [...items, ...order(properties)] : order([...items, ...properties]);
  const mark = walk.cycles.has(value) ? `${walk.stylize(`<ref *${walk.cycles.get(value)}>`, 'special')} ` : '';
  if (walk.compact === true) return mark + layOut(value, shape, entries, walk);
  return layOut(value, { ...shape, head: (mark + shape.head).trimEnd() }, entries, walk);
}

/** @param {Partial<typeof DEFAULTS>} [given] @returns {Walk} */
function startWalk(given) {
  const options = { ...DEFAULTS, ...given };
  const stylize = options.colors ? (text, style) => painted(text, COLORS[STYLES[style]]) : (text) => text;
  const walk = { stylize, ...options, options, path: [], cycles: new Map(), indent: 0, deepest: 0 };
  for (const limit of ['depth', 'maxArrayLength', 'maxStringLength']) walk[limit] ??= Infinity;
  return walk;
}

/** @param {unknown} value @param {Partial<typeof DEFAULTS> | boolean} [options] @param {unknown[]} older */
function inspect(value, options, ...older) {
  const [depth = DEFAULTS.depth, colors = DEFAULTS.colors] = older;
  return show(value, startWalk({ depth, colors, ...(options === true ? { showHidden: true } : options) }));
}
Object.assign(inspect, { custom: CUSTOM, colors: COLORS, styles: STYLES });
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => DEFAULTS,
  set(given) { Object.assign(DEFAULTS, given); },
});

/** For a list that shows its items in its own way. @param {object} list @param {object} options @returns {string[]} */
function propertiesOfList(list, options) {
  const walk = startWalk({ ...options, breakLength: Infinity });
  return keysOf(list, true, walk).map((key) => property(list, key, walk));
}

/** @param {(value: unknown) => number} convert */
const numeric = (convert) => (value, options) => {
  const number = typeof value === 'bigint' ? value : typeof value === 'symbol' ? NaN : convert(value);
  return inspect(number, { ...options, colors: false });
};

/** Whether it becomes text in another way than the language's own classes do. @param {object} value */
function hasOwnText(value) {
  const builtIn = [Object, Array, Error, host.Date, RegExp, Number, String, Boolean, Uint8Array];
  const isDate = host.classOf(value) === 'Date';
  if (typeof value === 'function' || (typeof value[Symbol.toPrimitive] === 'function' && !isDate)) return true;
  return typeof value.toString === 'function' && builtIn.every((Kind) => value.toString !== Kind.prototype.toString);
}

const SPECIFIERS = {
  s: (value, options) =>
    typeof value === 'string' || (value === Object(value) && hasOwnText(value))
      ? String(value)
      : inspect(value, { ...options, depth: 0, colors: false }),
  d: numeric(Number),
  i: numeric(parseInt),
  f: (value, options) => numeric(parseFloat)(typeof value === 'bigint' ? Number(value) : value, options),
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && /circular/.test(error.message)) return '[Circular]';
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/** @param {object | undefined} options @param {unknown[]} values @returns {string} */
function formatWithOptions(options, ...values) {
  if (typeof values[0] === 'string' && values.length > 1) {
    const fill = (whole, letter) =>
      letter === '%' ? '%' : values.length > 1 ? SPECIFIERS[letter](values.splice(1, 1)[0], options) : whole;
    values[0] = values[0].replace(/%([sdifjoOc%])/g, fill);
  }
  return values.map((value) => (typeof value === 'string' ? value : inspect(value, options))).join(' ');
}

/** @param {unknown[]} values @returns {string} */
const format = (...values) => formatWithOptions(undefined, ...values);

module.exports = { inspect, format, formatWithOptions, propertiesOfList };

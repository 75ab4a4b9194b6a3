// A page's console, as the model prints it: ordinary values in Node's manner, on one line.
/* exported formatLine */

/** @param {unknown} value @param {number} depth @returns {string} */
function inspect(value, depth) {
  if (typeof value === 'string') return value.includes("'") ? JSON.stringify(value) : `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"')}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]';
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Date) return value.toISOString();
  const kind = value.constructor?.name ?? 'Object';
  if (depth > 2) return `[${kind}]`;
  const inner = (item) => inspect(item, depth + 1);
  const list = (open, items, close) => (items.length > 0 ? `${open} ${items.join(', ')} ${close}` : open + close);
  if (Array.isArray(value)) return list('[', value.map(inner), ']');
  if (value instanceof Set) return list(`Set(${value.size}) {`, [...value].map(inner), '}');
  if (value instanceof Map) return list(`Map(${value.size}) {`, [...value].map((pair) => pair.map(inner).join(' => ')), '}');
  const property = ([key, item]) => `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : inner(key)}: ${inner(item)}`;
  return list(kind === 'Object' ? '{' : `${kind} {`, Object.entries(value).map(property), '}');
}

/** @param {unknown[]} values The arguments of `console.log`. */
function formatLine(values) {
  const plain = (value) => (typeof value === 'string' ? value : inspect(value, 0));
  if (values.length > 1 && typeof values[0] === 'string' && values[0].includes('%')) {
    const convert = { s: plain, d: Number, i: parseInt, f: parseFloat, j: JSON.stringify, c: () => '' };
    const fill = (whole, letter) => {
      if (letter === '%') return letter;
      return values.length > 0 ? (convert[letter] ?? ((value) => inspect(value, 0)))(values.shift()) : whole;
    };
    const first = values.shift().replace(/%([sdifjcoO%])/g, fill);
    values.unshift(first);
  }
  return values.map(plain).join(' ');
}

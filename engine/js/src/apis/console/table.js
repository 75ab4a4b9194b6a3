// `console.table`.
'use strict';
const { inspect, format } = require('inspect');

const WIDE = /[\p{Script=Han}\p{Emoji_Presentation}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu;
/** In a terminal's columns. @param {string} text */
const widthOf = (text) => [...text.replace(/\p{Mn}|\u200d/gu, '').replace(WIDE, '  ')].length;

/** @param {unknown} value @returns {string} */
function cell(value) {
  const isLarge = value !== null && typeof value === 'object' && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** @param {object} data @param {string[]} [only] @returns {string[][]} with the header first */
function rowsOf(data, only) {
  if (data instanceof Map || data instanceof Set) {
    const rows = [...data].map((item, at) => [`${at}`, ...(data instanceof Map ? item : [item]).map(cell)]);
    return [['(iteration index)', ...(data instanceof Map ? ['Key'] : []), 'Values'], ...rows];
  }
  const records = Object.entries(data);
  const isPlain = (record) => record !== Object(record);
  const names = only ?? records.flatMap(([, record]) => (isPlain(record) ? [] : Object.keys(record)));
  const columns = Object.keys(Object.fromEntries(names.map((name) => [name])));
  const hasValues = !only && records.some(([, record]) => isPlain(record));
  const last = (text) => (hasValues ? [text] : []);
  return [['(index)', ...columns, ...last('Values')], ...records.map(([key, record]) => [
    key,
    ...columns.map((column) => (!isPlain(record) && Object.hasOwn(record, column) ? cell(record[column]) : '')),
    ...last(isPlain(record) ? cell(record) : ''),
  ])];
}

/** @param {unknown} data @param {string[]} [only] @returns {string} */
function table(data, only) {
  if (data !== Object(data)) return format(data);
  const rows = rowsOf(data, only);
  const widths = rows[0].map((_, at) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[at])), 0));
  const padded = (text, at) => text + ' '.repeat(widths[at] - widthOf(text));
  const rule = ([left, middle, right]) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [header, ...body] = rows.map((row) => `│ ${row.map(padded).join(' │ ')} │`);
  return [rule('┌┬┐'), header, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

module.exports = { table };

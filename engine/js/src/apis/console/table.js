// `console.table`.
'use strict';
const { inspect, format } = require('inspect');

/** @param {unknown} data @param {string[]} [only] @returns {string} */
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

module.exports = { table };

// The common part of `node:path`, as on Linux.
'use strict';

/** @param {string} path @returns {string} */
function normalize(path) {
  const parts = [];
  for (const part of path.split('/').filter((each) => each && each !== '.')) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part !== '..' || !path.startsWith('/')) parts.push(part);
  }
  return `${path.startsWith('/') ? '/' : ''}${parts.join('/')}${path.endsWith('/') && parts.length ? '/' : ''}` || '.';
}

const join = (...parts) => normalize(parts.filter(Boolean).join('/'));
const trimmed = (path) => path.replace(/(?<=.)\/+$/, '');

/** @param {string} path @param {string} [ending] @returns {string} */
function basename(path, ending) {
  const name = trimmed(path).split('/').at(-1);
  return ending && name !== ending && name.endsWith(ending) ? name.slice(0, -ending.length) : name;
}

module.exports = {
  sep: '/',
  normalize,
  join,
  basename,
  resolve: (...parts) =>
    trimmed(parts.reduce((base, part) => (part.startsWith('/') ? normalize(part) : join(base, part)), '/app')),
  dirname: (path) => (trimmed(path).includes('/') ? trimmed(path).replace(/\/[^/]*$/, '') || '/' : '.'),
  extname: (path) => /(?<=.)\.[^.]*$/.exec(basename(path))?.[0] ?? '',
  isAbsolute: (path) => path.startsWith('/'),
};

// `node:fs`. Its streams and its promised form load on first use.
'use strict';
const { calls: api } = require('fs/callbacks');
const constants = require('fs/constants');
const { Dirent, Stats } = require('fs/entry');
const { describe } = require('fs/tree');

/** @param {string} name @param {() => unknown} get */
function defineLazily(name, get) {
  const set = function (value) {
    Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  };
  Object.defineProperty(api, name, { get, set, enumerable: true, configurable: true });
}

defineLazily('Dir', () => require('fs/open-folders').Dir);
defineLazily('promises', () => require('fs/promises').api);
for (const name of ['ReadStream', 'WriteStream']) {
  for (const alias of [name, `File${name}`]) defineLazily(alias, () => require('fs/streams')[name]);
  api[`create${name}`] = (path, options) => new (require('fs/streams')[name])(path, options);
}

// Only macOS has `lchmod`.
Object.assign(api, { constants, Dirent, Stats, lchmod: undefined, lchmodSync: undefined });

module.exports = { api, describe };

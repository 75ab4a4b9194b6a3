// `node:module`.
'use strict';
const { Module, isBuiltIn, requireFor } = require('module');
const { coded, modules } = require('errors');

/** @param {string | URL} from @returns {(specifier: string) => unknown} */
function createRequire(from) {
  const text = String(from);
  const filename = text.startsWith('file://') ? decodeURIComponent(text.slice('file://'.length)) : text;
  if (!filename.startsWith('/')) {
    const message = `The argument 'filename' must be a file URL or an absolute path. Received '${text}'`;
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  return requireFor(Object.assign(new Module(filename), { filename }));
}

const names = new Set([...Object.keys(require('module/built-in')), ...modules()]);

module.exports = Object.assign(Module, {
  Module,
  createRequire,
  isBuiltin: (name) => typeof name === 'string' && isBuiltIn(name),
  builtinModules: [...names].filter(isBuiltIn).sort(),
});

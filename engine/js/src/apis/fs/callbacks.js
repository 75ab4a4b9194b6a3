// The calls of `node:fs` that take a callback, and their blocking forms.
'use strict';
const { needFunction } = require('errors');
const { BY_DESCRIPTOR, TRANSFERS } = require('fs/open-files');
const { BY_PATH, exists, realpathByLevel } = require('fs/paths');
const { wholeFiles } = require('fs/whole-files');
const { blocking, bothForms, promised, withCallback } = require('pool');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const opendir = (path, options) => require('fs/open-folders').opendir(path, options);
const calls = bothForms({ ...BY_PATH, ...BY_DESCRIPTOR, ...wholeFiles(false), opendir, realpath: realpathByLevel });
for (const [name, plan] of Object.entries(TRANSFERS)) {
  calls[name] = Object.assign(withCallback(plan, Object.values), { [PROMISIFIED]: promised(plan) });
  calls[`${name}Sync`] = (...values) => Object.values(blocking(plan)(...values))[0];
}
calls.realpath.native = withCallback(BY_PATH.realpath);
calls.realpathSync.native = blocking(BY_PATH.realpath);

const { close } = calls;
calls.close = (fd, callback = (error) => { if (error) throw error; }) => close(fd, callback);
calls.existsSync = blocking(exists);
calls.exists = (path, callback) =>
  needFunction(callback, 'cb') && withCallback(exists)(path, (_, found) => callback(found));
calls.exists[PROMISIFIED] = promised(exists);

// The same object becomes the module, so that the streams use a call that a package has replaced.
module.exports = { calls };

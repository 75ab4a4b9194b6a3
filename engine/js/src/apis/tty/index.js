// `node:tty`. A scenario's output is never a terminal.
'use strict';

module.exports = { api: { isatty: () => false } };

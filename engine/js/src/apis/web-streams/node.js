// `node:stream/web`.
'use strict';

const parts = [require('web-streams'), require('web-streams/text'), require('web-streams/compression')];

module.exports = Object.fromEntries(parts.flatMap(Object.entries).filter(([name]) => /Stream|Strategy/.test(name)));

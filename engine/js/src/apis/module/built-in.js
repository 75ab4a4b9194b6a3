// Node's modules that are modelled, each with what loads it.
'use strict';

/** @type {Record<string, () => object>} */
module.exports = {
  assert: () => require('assert').api,
  'assert/strict': () => require('assert').api.strict,
  buffer: () => ({ Buffer: require('buffer').Buffer }),
  console: () => require('console').console,
  crypto: () => require('crypto').api,
  dns: () => require('dns').api,
  'dns/promises': () => require('dns').api.promises,
  events: () => require('events').EventEmitter,
  fs: () => require('fs').api,
  'fs/promises': () => require('fs/promises').api,
  module: () => require('module/api'),
  path: () => require('path'),
  perf_hooks: () => require('perf_hooks').api,
  process: () => require('process').process,
  'stream/web': () => require('web-streams/node'),
  readline: () => require('readline').api,
  'readline/promises': () => require('readline').api.promises,
  stream: () => require('stream').api,
  'stream/consumers': () => require('stream/consumers').api,
  'stream/promises': () => require('stream/promises').api,
  string_decoder: () => require('string_decoder'),
  timers: () => require('timers').api,
  'timers/promises': () => require('timers').api.promises,
  url: () => require('url').api,
  util: () => require('util').api,
  worker_threads: () => require('worker_threads').api,
  zlib: () => require('zlib').api,
};

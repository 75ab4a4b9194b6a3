// `node:stream/promises`.
'use strict';
const { wrongType } = require('errors');
const is = require('stream/status');

const isOptions = (value) =>
  value && typeof value === 'object' && !is.isNodeStream(value) && !is.isIterable(value) && !is.isWebStream(value);

const api = {
  finished(stream, options) {
    const cleanup = options?.cleanup;
    if (cleanup && cleanup !== true) throw wrongType('cleanup', 'of type boolean', cleanup);
    return new Promise((resolve, reject) => {
      const stop = require('stream/finished').finished(stream, options, (error) => {
        if (cleanup) stop();
        if (error) reject(error);
        else resolve();
      });
    });
  },
  pipeline(...stages) {
    return new Promise((resolve, reject) => {
      const options = isOptions(stages.at(-1)) ? stages.pop() : {};
      const settle = (error, result) => (error ? reject(error) : resolve(result));
      require('stream/pipeline').runPipeline(stages, settle, options);
    });
  },
};

module.exports = { api };

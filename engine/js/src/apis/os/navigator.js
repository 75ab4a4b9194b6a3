// Node's `navigator`.
'use strict';

const navigator = require('errors').complete('navigator', {
  get hardwareConcurrency() { return require('os').api.availableParallelism(); },
});

module.exports = { navigator };

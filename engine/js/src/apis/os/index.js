// `node:os`, for an x64 Linux whose other facts are made up.
'use strict';
const host = require('host');
const { standIn, complete } = require('errors');
const { signals, errno } = require('os/constants');

/** What a script is told when `host.cores` sets no limit. */
const SOME_CORES = 4;

/** @template T @param {string} name @param {() => T} invent @returns {() => T} */
const invented = (name, invent) => () => {
  standIn(`\`os.${name}()\` gave a made-up value`);
  return invent();
};

/** @returns {number} */
function availableParallelism() {
  if (!host.settings.cores) standIn(`the script was told of ${SOME_CORES} cores, since \`host.cores\` is not set`);
  return host.settings.cores || SOME_CORES;
}

const core = () => ({ model: 'simulated', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } });
const loopback = (address, netmask, family, bits) =>
  ({ address, netmask, family, mac: '00:00:00:00:00:00', internal: true, cidr: `${address}/${bits}` });

const api = {
  EOL: '\n',
  devNull: '/dev/null',
  constants: {
    signals: complete('os.constants.signals', { __proto__: null, ...signals }),
    errno: complete('os.constants.errno', { ...errno }),
  },
  platform: () => 'linux',
  type: () => 'Linux',
  arch: () => 'x64',
  machine: () => 'x86_64',
  endianness: () => 'LE',
  tmpdir: () => '/tmp',
  getPriority: () => 0,
  availableParallelism,
  cpus: invented('cpus', () => Array.from({ length: availableParallelism() }, core)),
  // The simulated machine has no other.
  networkInterfaces: () => ({
    lo: [
      loopback('127.0.0.1', '255.0.0.0', 'IPv4', 8),
      { ...loopback('::1', Array(8).fill('ffff').join(':'), 'IPv6', 128), scopeid: 0 },
    ],
  }),
};
const INVENTIONS = {
  hostname: () => 'loopsim',
  homedir: () => '/home/app',
  release: () => '6.0.0',
  version: () => '#1 SMP',
  totalmem: () => 8 * 2 ** 30,
  freemem: () => 4 * 2 ** 30,
  loadavg: () => [0, 0, 0],
  uptime: () => host.peekClock() / 1000,
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'app', homedir: '/home/app', shell: '/bin/sh' }),
};
for (const [name, invent] of Object.entries(INVENTIONS)) api[name] = invented(name, invent);

module.exports = { api };

// How fast this machine does the pool's work. Each metric is the value of the setting that it is named after.
// hosts: node
/* global sim */
const crypto = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const zlib = require('node:zlib');

/** @param {string} metric @param {number} units How many of the setting's units `job` does. @param {() => void} job */
function time(metric, units, job) {
  for (let count = 0; count < 3; count++) {
    const began = performance.now();
    job();
    sim.record(metric, (performance.now() - began) / units);
  }
}

// Words of a small vocabulary compress about as prose and code do.
const vocabulary = Array.from({ length: 4000 }, () => sim.random().toString(36).slice(2, sim.uniformInt(4, 11)));
const word = () => vocabulary[Math.floor(vocabulary.length ** sim.random()) - 1];
const text = Buffer.from(Array.from({ length: 200_000 }, word).join(' ')).subarray(0, 1e6);
const packed = zlib.gzipSync(text);
const file = `${__dirname}/text`;
fs.writeFileSync(file, text);

time('file_call_ms', 200, () => Array.from({ length: 200 }, () => fs.statSync(file)));
time('file_mb_ms', 1, () => fs.readFileSync(file));
time('deflate_mb_ms', 1, () => zlib.gzipSync(text));
time('inflate_mb_ms', 1, () => zlib.gunzipSync(packed));
time('pbkdf2_1000_rounds_ms', 50, () => crypto.pbkdf2Sync('word', 'salt', 50_000, 32, 'sha256'));
time('pbkdf2_sha512_1000_rounds_ms', 25, () => crypto.pbkdf2Sync('word', 'salt', 25_000, 64, 'sha512'));
time('scrypt_ms', 1, () => crypto.scryptSync('word', 'salt', 32));
sim.record('cores', os.availableParallelism?.() ?? os.cpus().length);
console.log('done');

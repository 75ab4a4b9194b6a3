// node stage.js BINARY FOLDER: lays out the two packages in FOLDER, for scripts/pack-npm.sh.
// Their version is the binary's, so that it is written only in Cargo.toml.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { FILE, HERE, PLATFORMS } = require('./loopsim/lib/binary.js');
const manifest = require('./loopsim/package.json');

const [binary, folder] = process.argv.slice(2).map((word) => path.resolve(word));
/** @param {...string} words */
const printed = (...words) => execFileSync(binary, words, { encoding: 'utf8' });
const version = printed('--version').match(/^loopsim (\S+)/)?.[1];
if (!version) throw new Error(`${binary} is not loopsim`);
if (!PLATFORMS.includes(HERE)) throw new Error(`${HERE} is not among the platforms in npm/loopsim/lib/binary.js`);

/**
 * @param {string} name of the package's folder
 * @param {object} fields of its package.json
 * @param {Record<string, string>} files each with what it is a copy of, from the top of the checkout
 */
function stage(name, fields, files) {
  for (const [to, from] of Object.entries({ ...files, 'LICENSE-MIT': 'LICENSE-MIT', 'LICENSE-APACHE': 'LICENSE-APACHE' })) {
    fs.cpSync(path.resolve(__dirname, '..', from), path.join(folder, name, to), { recursive: true, dereference: true });
  }
  fs.writeFileSync(path.join(folder, name, 'package.json'), `${JSON.stringify({ ...fields, version }, null, 2)}\n`);
}

const optionalDependencies = Object.fromEntries(PLATFORMS.map((platform) => [`@loopsim/${platform}`, version]));
stage('loopsim', { ...manifest, optionalDependencies }, { '.': 'npm/loopsim' });
fs.writeFileSync(path.join(folder, 'loopsim/sim.d.ts'), printed('definitions', 'js'));

const platform = {
  name: `@loopsim/${HERE}`,
  description: `The loopsim binary for ${HERE}. Install loopsim instead.`,
  license: manifest.license,
  os: [process.platform],
  cpu: [process.arch],
  // Yarn would leave it in an archive, from which it cannot run.
  preferUnplugged: true,
};
stage('platform', platform, { [`bin/${FILE}`]: binary, 'LICENSE-DejaVu': 'analysis/licenses/DejaVu.txt' });

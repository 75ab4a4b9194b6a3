// Finds the loopsim binary, and says what to do if there is none that works.
'use strict';

const { existsSync, readFileSync } = require('node:fs');
const path = require('node:path');

/** Each has a package, `@loopsim/PLATFORM`. The release workflow builds them. */
const PLATFORMS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64'];
const HERE = `${process.platform}-${process.arch}`;
const FILE = process.platform === 'win32' ? 'loopsim.exe' : 'loopsim';
const OWN_BUILD = 'build loopsim with cargo and set LOOPSIM_BINARY to the binary’s path';

/**
 * @param {string} manifest the path of a package.json
 * @returns {string}
 */
function versionIn(manifest) {
  return JSON.parse(readFileSync(manifest, 'utf8')).version;
}

/**
 * @param {string} platform
 * @returns {string | undefined} the path of its package.json, if it is installed
 */
function installed(platform) {
  try {
    return require.resolve(`@loopsim/${platform}/package.json`);
  } catch {
    return undefined;
  }
}

/** @returns {string} the binary's path. The error says how to get one. */
function findBinary() {
  const named = process.env.LOOPSIM_BINARY;
  if (named) {
    if (!existsSync(named)) throw new Error(`LOOPSIM_BINARY names ${named}, which does not exist. Correct it, or unset it to use the installed binary.`);
    return path.resolve(named);
  }
  if (!PLATFORMS.includes(HERE)) throw new Error(`There is no binary for ${HERE}, only for ${PLATFORMS.join(', ')}. You can ${OWN_BUILD}.`);

  const [name, manifest, version] = [`@loopsim/${HERE}`, installed(HERE), versionIn(path.join(__dirname, '../package.json'))];
  if (!manifest) {
    const other = PLATFORMS.find(installed);
    const cause = other
      ? `@loopsim/${other} is installed, but this Node runs on ${HERE} and needs ${name}. That happens when node_modules is copied between systems, as into a container, or under Rosetta. Delete node_modules and run \`npm install\` here`
      : `The package ${name}, which holds the binary, is not installed. It is an optional dependency, so --omit=optional leaves it out, and so can a lock file from another system. Run \`npm install --include=optional\``;
    throw new Error(`${cause}, or \`npm install ${name}@${version}\`. You can also ${OWN_BUILD}.`);
  }
  if (versionIn(manifest) !== version) {
    throw new Error(`loopsim is ${version}, but ${name} is ${versionIn(manifest)}. Run \`npm install ${name}@${version}\`.`);
  }
  return path.join(path.dirname(manifest), 'bin', FILE);
}

/**
 * @param {string} binary
 * @param {NodeJS.ErrnoException} cause from spawning it
 * @returns {Error}
 */
function cannotStart(binary, cause) {
  const cure = process.env.LOOPSIM_BINARY ? 'Correct LOOPSIM_BINARY, or unset it' : `Delete node_modules and run \`npm install\`, or ${OWN_BUILD}`;
  // Linux says that the file is absent when its loader is.
  const why = cause.code === 'ENOENT' && existsSync(binary) ? 'it was built for another C library' : cause.code;
  return new Error(`Cannot start ${binary}: ${why}. ${cure}.`, { cause });
}

module.exports = { FILE, HERE, PLATFORMS, cannotStart, findBinary };

// Node's warnings about old APIs, which it gives once, and only if the caller is not a package.
'use strict';

const ADVICE = {
  DEP0005: 'Buffer() is deprecated; use Buffer.alloc(), Buffer.allocUnsafe() or Buffer.from()',
  DEP0169: '`url.parse()` is deprecated; use the class URL',
};
/** Looking at the stack is slow, so a code is let go after so many calls from packages. */
const LOOKS = 10;
const looks = new Map();

/** @param {keyof ADVICE} code */
function warnOfOwnUse(code) {
  const done = looks.get(code) ?? 0;
  if (done >= LOOKS) return;
  const caller = /^ +at .*[^>]:\d+:\d+\)?$/m.exec(new Error().stack)?.[0];
  const isOwn = caller && !caller.includes('node_modules');
  looks.set(code, isOwn ? LOOKS : done + 1);
  if (isOwn) globalThis.process.emitWarning(ADVICE[code], 'DeprecationWarning', code);
}

module.exports = { warnOfOwnUse };

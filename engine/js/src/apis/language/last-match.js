// `RegExp.$1` and its kind, which QuickJS lacks. Keeping them slows every match, so only a file that names one asks.
'use strict';

const { exec } = RegExp.prototype;
let last = Object.assign([''], { index: 0, input: '' });

RegExp.prototype.exec = function (text) {
  const match = exec.call(this, text);
  if (match) last = Object.assign([...match], { index: match.index, input: match.input });
  return match;
};

/** By their names. @type {Record<string, () => string | undefined>} */
const getters = {
  'input $_': () => last.input,
  'lastMatch $&': () => last[0],
  'lastParen $+': () => last.slice(1).at(-1),
  'leftContext $`': () => last.input.slice(0, last.index),
  "rightContext $'": () => last.input.slice(last.index + last[0].length),
};
for (let group = 1; group <= 9; group++) getters[`$${group}`] = () => last[group];
for (const [names, get] of Object.entries(getters)) {
  for (const name of names.split(' '))
    Object.defineProperty(RegExp, name, { get: () => get() ?? '', configurable: true });
}

module.exports = {};

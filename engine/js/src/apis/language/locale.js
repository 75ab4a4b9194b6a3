// The built-ins that take a locale. Only en-US in UTC is modelled, and any other is an error that names it.
'use strict';

/** The signs of ASCII in the order of Unicode's root collation, in which they come before digits and letters. */
const SIGNS = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
/** The same for accents: acute, grave, breve, circumflex, caron, ring, diaeresis and so on. */
const ACCENTS = '\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0327\u0328\u0304';
const LEVELS = { base: [0], accent: [0, 1], case: [0, 2], variant: [0, 1, 2] };

/**
 * @param {string} method @param {unknown} locales @param {object} [options]
 * @param {(option: string, value: unknown) => boolean} [isModelled]
 */
function checkLocale(method, locales, options, isModelled = () => false) {
  const [locale = 'en'] = [locales ?? []].flat();
  if (!/^en(-US)?$/i.test(locale)) require('errors').unmodelled(`the locale \`${locale}\` of \`${method}\``);
  for (const [option, value] of Object.entries(options ?? {})) {
    if (value !== undefined && !isModelled(option, value))
      require('errors').unmodelled(`the option \`${option}: ${value}\` of \`${method}\``);
  }
}

/** @param {number | bigint} value @param {unknown} [locales] @param {object} [options] @returns {string} */
function localNumber(value, locales, options) {
  checkLocale('toLocaleString', locales, options, (option) => /^m(in|ax)imumFractionDigits$/.test(option));
  const { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(3, least) } = options ?? {};
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value).replace('Infinity', '\u221e');
  // ICU rounds the shortest decimal form, half away from zero.
  const shortest = Object.is(value, -0) ? '-0' : String(value);
  const [, sign, digits, point = '', exponent = 0] = /(-?)(\d+)\.?(\d+)?(?:e(.*))?/.exec(shortest);
  const shift = Number(exponent) - point.length + most + 1;
  const tenths = (BigInt(digits + point) * 10n ** BigInt(Math.max(0, shift))) / 10n ** BigInt(Math.max(0, -shift));
  const rounded = String((tenths + 5n) / 10n).padStart(most + 1, '0');
  const fraction = rounded.slice(rounded.length - most).replace(/0+$/, '').padEnd(least, '0');
  return sign + rounded.slice(0, rounded.length - most).replace(/\B(?=(\d{3})+$)/g, ',') + (fraction && `.${fraction}`);
}

/** Its weights for letters, accents and case. @param {string} text @param {boolean} numeric @returns {number[][]} */
function sortKey(text, numeric) {
  const [letters, accents, cases] = [[], [], []];
  for (const part of text.normalize('NFD').match(numeric ? /\d+|./gsu : /./gsu) ?? []) {
    const lower = part.toLowerCase();
    accents.push(ACCENTS.indexOf(part) + 1);
    if (ACCENTS.includes(part)) continue;
    cases.push(Number(lower !== part));
    if (/^\d/.test(part)) letters.push(SIGNS.length, Number(part));
    else if (SIGNS.includes(part)) letters.push(SIGNS.indexOf(part));
    else if (/[a-z]/.test(lower)) letters.push(lower.charCodeAt(0));
    else require('errors').unmodelled(`\`localeCompare\` of the character \`${part}\``);
  }
  return [letters, accents, cases];
}

/** @param {string} text @param {string} other @param {unknown} [locales] @param {object} [options] @returns {number} */
function localeCompare(text, other, locales, options) {
  checkLocale('localeCompare', locales, options, (option) => option === 'numeric' || option === 'sensitivity');
  if (text === other) return 0;
  const [left, right] = [text, other].map((each) => sortKey(each, Boolean(options?.numeric)));
  for (const level of LEVELS[options?.sensitivity ?? 'variant']) {
    for (let at = 0; at < Math.max(left[level].length, right[level].length); at++) {
      const difference = (left[level][at] ?? -1) - (right[level][at] ?? -1);
      if (difference) return Math.sign(difference);
    }
  }
  return 0;
}

/** @param {'Upper' | 'Lower'} kind */
const inCase = (kind) => (text, locales) => {
  checkLocale(`toLocale${kind}Case`, locales);
  return String(text)[`to${kind}Case`]();
};

// Each of these takes the method's receiver first.
module.exports = {
  checkLocale,
  toLocaleString: (value, ...how) =>
    typeof value.valueOf() === 'object'
      ? Array.from(value, (item) => item?.toLocaleString(...how) ?? '').join()
      : localNumber(value.valueOf(), ...how),
  localeCompare: (text, other, ...how) => localeCompare(String(text), String(other), ...how),
  toLocaleUpperCase: inCase('Upper'),
  toLocaleLowerCase: inCase('Lower'),
};

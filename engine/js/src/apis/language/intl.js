// The part of `Intl` that the built-ins with a locale already give: en-US, in UTC.
'use strict';
const { complete } = require('errors');
const { checkLocale, localeCompare, toLocaleString } = require('language/locale');

/**
 * A constructor that may also be called. Making one is how packages ask for the locale, so an option is refused only
 * when it is used.
 * @param {string} name
 * @param {string} verb its one modelled method, which is bound
 * @param {(values: any[], options?: object) => unknown} act
 * @param {object} defaults
 * @param {string} others its other methods
 */
function service(name, verb, act, defaults, others) {
  const { [name]: Service } = {
    [name]: function (locales, options) {
      checkLocale(`Intl.${name}`, locales);
      const zone = options?.timeZone;
      if (zone !== undefined && !/^utc$/i.test(zone)) checkLocale(`Intl.${name}`, locales, { timeZone: zone });
      const resolvedOptions = () => ({ locale: [locales ?? []].flat()[0] ?? 'en-US', ...defaults, ...options });
      return Object.defineProperties(new.target ? this : Object.create(Service.prototype), {
        [verb]: { value: (...values) => act(values, options) },
        resolvedOptions: { value: resolvedOptions },
      });
    },
  };
  complete(`Intl.${name}.prototype`, Service.prototype, `${verb}() resolvedOptions() ${others}`);
  return complete(`Intl.${name}`, Service, 'supportedLocalesOf()');
}

const FORMATS = 'formatToParts() formatRange() formatRangeToParts()';
const DAY = { year: 'numeric', month: 'numeric', day: 'numeric' };
const { Date } = require('date');

const Intl = complete('Intl', {
  DateTimeFormat: service(
    'DateTimeFormat',
    'format',
    ([date = Date.now()], options) => new Date(date).toLocaleDateString('en', options),
    { calendar: 'gregory', numberingSystem: 'latn', timeZone: 'UTC', ...DAY },
    FORMATS,
  ),
  NumberFormat: service(
    'NumberFormat',
    'format',
    ([value], options) => toLocaleString(typeof value === 'bigint' ? value : Number(value), 'en', options),
    { numberingSystem: 'latn', style: 'decimal', minimumFractionDigits: 0, maximumFractionDigits: 3 },
    FORMATS,
  ),
  Collator: service(
    'Collator',
    'compare',
    ([text, other], options) => localeCompare(text, other, 'en', options),
    { usage: 'sort', sensitivity: 'variant', ignorePunctuation: false, collation: 'default', numeric: false },
    '',
  ),
});

module.exports = { Intl };

// `Date` on the virtual clock, in UTC wherever the machine is.
'use strict';
const host = require('host');

const NativeDate = host.Date;
/** When every script starts. */
const EPOCH = NativeDate.UTC(2025, 0, 1);
const HAS_ZONE = /(z|gmt|utc?|[ecmp][sd]t)\b|:\d\d(\.\d+)?\s*[+-]\d\d|^[+-]?\d+(-\d\d){0,2}$/i;

const now = () => Math.floor(EPOCH + host.now());

/** @param {unknown} given @returns {number} */
function parse(given) {
  const text = String(given).trim();
  return NativeDate.parse(HAS_ZONE.test(text) ? text : `${text}${/\dT\d/.test(text) ? 'Z' : ' GMT'}`);
}

/** @param {unknown[]} parts */
function Date(...parts) {
  if (!new.target) return new Date().toString();
  const [first] = parts;
  const time = parts.length > 1 ? NativeDate.UTC(...parts) : typeof first === 'string' ? parse(first) : first;
  return Reflect.construct(NativeDate, [parts.length ? time : now()], new.target);
}

/** @param {object} owner @param {Record<string, unknown>} members */
function hide(owner, members) {
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

/** @param {(parts: string[], date: Date) => string} write */
const formatter = (write) =>
  function () {
    return Number.isNaN(this.getTime()) ? 'Invalid Date' : write(this.toUTCString().replace(',', '').split(' '), this);
  };
const dayText = ([weekday, day, month, year]) => `${weekday} ${month} ${day} ${year}`;
const timeText = (parts) => `${parts[4]} GMT+0000 (Coordinated Universal Time)`;
/** @param {string} method @param {(parts: string[], date: Date) => string} write */
const localFormatter = (method, write) =>
  function (locales, options) {
    const isUtc = (option, value) => option === 'timeZone' && /^(Etc\/)?(UTC|GMT)$/i.test(value);
    require('language/locale').checkLocale(method, locales, options, isUtc);
    return formatter(write).call(this);
  };
const localDay = (_, date) => `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`;
const localTime = (parts, date) =>
  `${date.getHours() % 12 || 12}${parts[4].slice(2)} ${date.getHours() < 12 ? 'AM' : 'PM'}`;

const { prototype } = NativeDate;
Date.prototype = prototype;
hide(Date, { now, parse, UTC: NativeDate.UTC });
for (const field of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
  for (const verb of field === 'Day' ? ['get'] : ['get', 'set'])
    hide(prototype, { [verb + field]: prototype[`${verb}UTC${field}`] });
}
hide(prototype, {
  constructor: Date,
  getTimezoneOffset: () => 0,
  toString: formatter((parts) => `${dayText(parts)} ${timeText(parts)}`),
  toDateString: formatter(dayText),
  toTimeString: formatter(timeText),
  toLocaleString: localFormatter('toLocaleString', (...date) => `${localDay(...date)}, ${localTime(...date)}`),
  toLocaleDateString: localFormatter('toLocaleDateString', localDay),
  toLocaleTimeString: localFormatter('toLocaleTimeString', localTime),
});

module.exports = { Date, EPOCH };

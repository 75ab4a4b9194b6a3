// `url.parse` and its kin, which split a URL by RFC 3986 and leave its path as it is.
'use strict';
const host = require('host');
const { coded } = require('errors');
const { needType } = require('util/checks');
const { percentEncode } = require('url/percent');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const ALWAYS_HAS_HOST = /^(https?|ftp|gopher|file|wss?):?$/;
const UNSAFE = /[\t\n\r "'<>\\^`{|}]+/g;

function Url() {
  for (const field of FIELDS) this[field] = null;
}

/** Fills in the user, host and port that `text` starts with. @param {Url} url @returns {string} the rest */
function takeAuthority(url, text, whole) {
  const [authority] = /^[^/?#]*/.exec(text);
  const [, auth, name, stray] = /^(?:([^]*)@)?([^ "%';<>\\^`{|}]*)([^]*)$/.exec(authority.replace(/[\t\n\r]/g, ''));
  const [, hostname, port] = /^([^]*?)(?::(\d*))?$/.exec(name.toLowerCase());
  const isAddress = /^\[.*\]$/.test(hostname);
  const ascii = /\P{ASCII}/u.test(hostname) ? host.convertDomain(hostname, false) : hostname;
  if ((hostname && !ascii) || (!isAddress && /[\0:[\]]/.test(ascii)))
    throw Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: whole });
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.host = ascii + (port ? `:${port}` : '');
  url.port = port || null;
  url.hostname = isAddress ? ascii.slice(1, -1) : ascii;
  const rest = stray + text.slice(authority.length);
  return isAddress && !rest.startsWith('/') ? `/${rest}` : rest;
}

/** @param {string} text @param {boolean} [parsesQuery] @param {boolean} [slashesMeanHost] @returns {Url} */
Url.prototype.parse = function (text, parsesQuery, slashesMeanHost) {
  const trimmed = needType(text, 'url', 'string').replace(/^[\0- \xa0\ufeff]+|[\0- \xa0\ufeff]+$/g, '');
  const [, scheme = '', tail] = /^([a-z\d.+-]+:)?([^]*)$/i.exec(
    trimmed.replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/')),
  );
  this.protocol = scheme.toLowerCase() || null;
  const isScript = this.protocol === 'javascript:';
  const hasSlashes = tail.startsWith('//') && (scheme || slashesMeanHost || /^\/\/[^@/]+@[^@/]/.test(tail));
  let rest = tail;
  if (!isScript) {
    if (hasSlashes) [this.slashes, rest] = [true, tail.slice(2)];
    if (hasSlashes || (scheme && !ALWAYS_HAS_HOST.test(this.protocol))) rest = takeAuthority(this, rest, text);
    rest = percentEncode(rest, UNSAFE);
  }
  const [, pathname, search = null, hash = null] = /^([^?#]*)(\?[^#]*)?(#[^]*)?$/.exec(rest);
  const query = search?.slice(1) ?? null;
  Object.assign(this, { hash, search, query: parsesQuery ? require('querystring').parse(query) : query });
  this.pathname = pathname || (this.hostname && ALWAYS_HAS_HOST.test(this.protocol) ? '/' : null);
  this.path = (this.pathname ?? '') + (search ?? '') || null;
  this.href = this.format();
  return this;
};

/** @param {Record<string, any>} parts @returns {string} */
function formatParts({ protocol, slashes, auth, host: named, hostname, port, pathname, search, query, hash }) {
  const marked = (mark, text) => (!text || text.startsWith(mark) ? text || '' : mark + text);
  const scheme = !protocol || protocol.endsWith(':') ? protocol || '' : `${protocol}:`;
  const bracketed = hostname?.includes(':') && !hostname.startsWith('[') ? `[${hostname}]` : hostname;
  const place = named || (hostname ? bracketed + (port ? `:${port}` : '') : '');
  const user = auth && place ? `${percentEncode(auth, /[^\w!'()*.:~-]+/g)}@` : '';
  const hasSlashes = slashes || (ALWAYS_HAS_HOST.test(scheme) && place);
  const path = percentEncode(pathname || '', /[#?]/g);
  const asked = search || (typeof query === 'object' && query ? require('querystring').stringify(query) : '');
  const start = `${scheme}${hasSlashes || scheme === 'file:' ? '//' : ''}${user}${place}`;
  const end = marked('?', asked).replaceAll('#', '%23') + marked('#', hash);
  return start + (hasSlashes ? marked('/', path) : path) + end;
}

/** @param {string | Url} text @param {boolean} [parsesQuery] @param {boolean} [slashesMeanHost] @returns {Url} */
const parse = (text, parsesQuery, slashesMeanHost) =>
  text instanceof Url ? text : new Url().parse(text, parsesQuery, slashesMeanHost);

/** RFC 3986, 5.2. @param {string | Url} from @param {string | Url} to @returns {string} */
function resolve(from, to) {
  const [base, given] = [from, to].map((text) => ({ ...parse(text, false, true), query: null }));
  if (given.protocol && given.protocol !== base.protocol) return formatParts(given);
  if (given.host) return parse(formatParts({ ...given, protocol: base.protocol }), false, true).href;
  const { pathname, search, hash } = given;
  if (!pathname) return formatParts({ ...base, search: search ?? base.search, hash });
  const folder = pathname.startsWith('/') ? '' : (base.pathname ?? (base.host ? '/' : '')).replace(/[^/]*$/, '');
  const [steps, kept] = [(folder + pathname).split('/'), []];
  for (const step of steps) {
    if (step !== '..' && step !== '.') kept.push(step);
    else if (step === '..' && (!kept.length || kept.at(-1) === '..')) kept.push(step);
    else if (step === '..' && (kept.length > 1 || kept[0])) kept.pop();
  }
  if (/^\.\.?$/.test(steps.at(-1))) kept.push('');
  return formatParts({ ...base, pathname: kept.join('/'), search, hash });
}

Url.prototype.format = function () {
  return formatParts(this);
};
Url.prototype.resolve = function (to) {
  return resolve(this, to);
};

module.exports = { Url, parse, resolve, formatParts };

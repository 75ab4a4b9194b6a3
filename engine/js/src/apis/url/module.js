// `node:url`.
'use strict';
const host = require('host');
const { coded, wrongType } = require('errors');
const { needType, refuseOptions } = require('util/checks');
const { URL, URLSearchParams } = require('url');
const { percentEncode } = require('url/percent');
const { Url, parse, resolve, formatParts } = require('url/legacy');

/** @param {string | URL} given @param {{windows?: boolean}} [options] @returns {string} */
function fileURLToPath(given, options) {
  refuseOptions('url.fileURLToPath', options, 'windows');
  const url = typeof given === 'string' ? new URL(given) : given;
  if (!url?.href) throw wrongType('path', 'of type string or an instance of URL', given);
  if (url.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname)
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  if (/%2f/i.test(url.pathname))
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  return decodeURIComponent(url.pathname);
}

/** @param {string} path @param {{windows?: boolean}} [options] @returns {URL} */
function pathToFileURL(path, options) {
  refuseOptions('url.pathToFileURL', options, 'windows');
  const whole = require('path').resolve(needType(path, 'path', 'string'));
  const slash = path.endsWith('/') && whole !== '/' ? '/' : '';
  return new URL(`file://${percentEncode(whole, /[%\\?#\s[\]^|~]+/g)}${slash}`);
}

/** @param {URL} url @returns {object} */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = needType(url, 'url', 'object');
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: `${pathname ?? ''}${search ?? ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: [username, password].map(decodeURIComponent).join(':') }),
  };
}

/** @param {URL | string | object} url @param {Record<string, boolean>} [options] @returns {string} */
function format(url, options) {
  if (typeof url === 'string') return parse(url).format();
  if (typeof url !== 'object' || !url) throw wrongType('urlObject', 'one of type object or string', url);
  if (!(url instanceof URL)) return formatParts(url);
  const { auth, fragment, search, unicode } = options ? needType(options, 'options', 'object') : {};
  const copy = new URL(url.href);
  if (!(auth ?? true)) copy.username = copy.password = '';
  if (!(fragment ?? true)) copy.hash = '';
  if (!(search ?? true)) copy.search = '';
  return unicode ? copy.href.replace(copy.hostname, host.convertDomain(copy.hostname, true)) : copy.href;
}

const api = {
  URL,
  URLSearchParams,
  Url,
  parse(text, parsesQuery, slashesMeanHost) {
    if (host.name >= 'node24') require('process/deprecations').warnOfOwnUse('DEP0169');
    return parse(text, parsesQuery, slashesMeanHost);
  },
  resolve,
  format,
  domainToASCII: (domain) => host.convertDomain(`${domain}`, false),
  domainToUnicode: (domain) => host.convertDomain(`${domain}`, true),
  fileURLToPath,
  pathToFileURL,
  urlToHttpOptions,
};

module.exports = { api };

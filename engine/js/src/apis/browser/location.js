// The page's address and its history. It can change the address, but never leave (HTML, "Navigation and session
// history").
'use strict';
const host = require('host');
const { unmodelled, complete } = require('errors');

const ORIGIN = 'http://localhost';
const PARTS = 'href origin protocol host hostname port pathname search hash'.split(' ');
const entries = [{ href: `${ORIGIN}/`, state: null }];

/** @param {unknown} [given] @returns {URL} */
const resolve = (given = entries.at(-1).href) => new (require('url').URL)(`${given}`, entries.at(-1).href);
const withoutHash = (href) => href.replace(/#.*/, '');

/** Only a link within the page can be followed. @param {unknown} given @param {boolean} [replaces] */
function navigate(given, replaces = false) {
  const [oldURL, newURL] = [entries.at(-1).href, resolve(given).href];
  if (/^javascript:(void\(0\)|;|);?$/.test(newURL)) return;
  if (!newURL.includes('#') || withoutHash(newURL) !== withoutHash(oldURL))
    unmodelled(`leaving the page for \`${newURL}\``);
  const { emit } = require('dom/events');
  if (replaces || newURL === oldURL) entries.pop();
  entries.push({ href: newURL, state: null });
  emit(globalThis, 'PopStateEvent', 'popstate');
  const tell = () =>
    require('event-target').onEmptyStack(() => emit(globalThis, 'HashChangeEvent', 'hashchange', { oldURL, newURL }));
  if (newURL !== oldURL) host.queueTask('dom', host.site(), tell);
}

const location = {
  toString: () => location.href,
  assign: (url) => navigate(url),
  replace: (url) => navigate(url, true),
};
for (const part of PARTS) {
  Object.defineProperty(location, part, {
    get: () => (part === 'href' ? entries.at(-1).href : resolve()[part]),
    set(value) { navigate(part === 'href' ? value : Object.assign(resolve(), { [part]: value })); },
    enumerable: true,
  });
}

/** @param {number} replaced how many entries give way */
const changing = (replaced) => (state, _, url) => {
  const { href, origin } = resolve(url ?? undefined);
  if (origin !== ORIGIN)
    throw new DOMException(`A history state object with URL '${href}' cannot be created.`, 'SecurityError');
  entries.splice(entries.length - replaced, replaced, { href, state: require('clone').structuredClone(state) });
};

const history = {
  scrollRestoration: 'auto',
  get length() { return entries.length; },
  get state() { return entries.at(-1).state; },
  pushState: changing(0),
  replaceState: changing(1),
};

module.exports = {
  location: complete('location', location),
  history: complete('history', history),
  origin: ORIGIN,
  navigate,
};

// Just enough of `URL` to name a worker's script and a route.
'use strict';
const { refuseMembers, coded } = require('errors');

const PARTS = /^(?:([a-z][a-z0-9+.-]*:))?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/i;
const SPECIAL = /^(https?|wss?|ftp|file):$/i;
/** The source behind each `blob:` URL. @type {Map<string, object>} */
const blobs = new Map();
let blobsMade = 0;

class URL {
  #isOpaque;

  /** @param {string | URL} given @param {string | URL} [relativeTo] */
  constructor(given, relativeTo) {
    const [, protocol, authority, path, search = '', hash = ''] = PARTS.exec(String(given).trim()) ?? [];
    const base = protocol || relativeTo === undefined ? undefined : new URL(relativeTo);
    if (!protocol && !base) throw coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
    // A URL such as `data:text/plain,hi` has no host, and its path is left as it is.
    this.#isOpaque = !base && authority === undefined && !path.startsWith('/') && !SPECIAL.test(protocol);
    const whole =
      path.startsWith('/') || !base || authority
        ? path
        : path
          ? base.pathname.replace(/[^/]*$/, '') + path
          : base.pathname;
    const pathname = this.#isOpaque ? path : require('path').normalize(whole || '/');
    Object.assign(this, {
      protocol: protocol?.toLowerCase() ?? base.protocol,
      host: authority ?? base?.host ?? '',
      pathname,
      search,
      hash,
    });
  }

  get origin() {
    return this.#isOpaque ? 'null' : `${this.protocol}//${this.host}`;
  }

  get hostname() {
    return this.host.replace(/:\d+$/, '');
  }

  get href() {
    return (this.#isOpaque ? this.protocol : this.origin) + this.pathname + this.search + this.hash;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  static createObjectURL(blob) {
    blobs.set(`blob:${++blobsMade}`, blob);
    return `blob:${blobsMade}`;
  }

  static revokeObjectURL(url) {
    blobs.delete(url);
  }
}
refuseMembers('URL', URL.prototype, 'searchParams port username password');

const fileURLToPath = (url) => decodeURIComponent(new URL(url).pathname);
const pathToFileURL = (path) => new URL(`file://${require('path').resolve(path)}`);

module.exports = { URL, blobs, api: { URL, fileURLToPath, pathToFileURL } };

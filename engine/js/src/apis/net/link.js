// One of the host's sockets, and who hears from it.
'use strict';
const host = require('host');
const { presentScope } = require('net/basics');

/**
 * @typedef {'accepted' | 'connected' | 'received' | 'ended' | 'written' | 'closed'} LinkEvent
 * @typedef {(event: LinkEvent, value?: any) => void} Hearer A failure has its code as the value.
 */

/** @type {Map<number, Link>} */
const links = new Map();

/** @param {number} id @param {LinkEvent} event @param {unknown} value */
function dispatch(id, event, value) {
  const link = links.get(id);
  if (event === 'closed') links.delete(id);
  link.scope(() => link.hear(event, value));
}

/** @param {Uint8Array} bytes @returns {ArrayBuffer} */
const exactly = ({ buffer, byteOffset, byteLength }) =>
  byteLength === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);

class Link {
  /** @type {Hearer} */
  hear = () => {};
  scope = presentScope();

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    links.set(id, this);
  }

  /** @param {string} address @param {number | undefined} port @param {number} site @returns {Link | string} */
  static listen(address, port, site) {
    const id = host.socketListen(address, port, site, dispatch);
    return typeof id === 'string' ? id : new Link(id);
  }

  /** @param {string} address @param {number | undefined} port @param {number} site */
  static connect(address, port, site) {
    return new Link(host.socketConnect(address, port, site, dispatch));
  }

  /** @param {boolean} reads */
  read(reads) {
    host.socketRead(this.id, reads);
  }

  /** @param {Uint8Array} bytes @returns {boolean | string} whether all has gone, or the code of a failure */
  write(bytes) {
    return host.socketWrite(this.id, exactly(bytes));
  }

  shutDown() {
    host.socketShutDown(this.id);
  }

  /** @param {boolean} [aborts] */
  close(aborts) {
    host.socketClose(this.id, aborts);
  }

  /** @param {boolean} keepsAlive */
  reference(keepsAlive) {
    host.socketRef(this.id, keepsAlive);
  }

  /** @param {number} site */
  rename(site) {
    host.socketRename(this.id, site);
  }

  /** @returns {[string?, number?, string?, number?]} its own address and port, and the other end's */
  addresses() {
    return host.socketAddresses(this.id);
  }
}

module.exports = { Link, exactly };

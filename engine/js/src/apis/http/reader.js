// Turns the bytes of a connection into heads, bodies and ends, with `reader.rs`.
'use strict';
const host = require('host');
const { Buffer } = require('buffer');
const { exactly } = require('net/link');

/** Node's defaults: `http.maxHeaderSize` and `maxHeadersCount`. */
const MOST_HEAD_BYTES = 16 * 1024;
const MOST_FIELDS = 2000;

/**
 * @typedef {object} Head
 * @property {string | number} start a request's method, or a response's status
 * @property {string} text its target, or its reason
 * @property {number} minor of its version
 * @property {string[]} fields names and values in turn
 * @property {boolean} keepsAlive
 * @property {boolean} upgrades
 *
 * @typedef {object} Hearer
 * @property {(head: Head) => void} head
 * @property {(bytes: Buffer) => void} body
 * @property {(trailers: string[]) => void} end
 * @property {(error: Error) => void} fault
 */

class Reader {
  #number;
  #hearer;
  #mostFields;
  #isFeeding = false;
  #hasFailed = false;
  isOpen = true;

  /**
   * @param {boolean} readsRequests @param {Hearer} hearer
   * @param {{maxHeaderSize?: number, insecureHTTPParser?: boolean, maxHeadersCount?: number}} options
   */
  constructor(readsRequests, hearer, { maxHeaderSize, insecureHTTPParser, maxHeadersCount }) {
    this.#number = host.httpOpen(readsRequests, maxHeaderSize || MOST_HEAD_BYTES, insecureHTTPParser);
    this.#hearer = hearer;
    this.#mostFields = (maxHeadersCount ?? MOST_FIELDS) || Infinity;
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    host.httpFeed(this.#number, exactly(bytes));
    // Bytes that a listener causes to come are read when it has returned.
    if (this.#isFeeding) return;
    this.#isFeeding = true;
    try {
      while (this.#tell(host.httpNext(this.#number), bytes));
    } finally {
      this.#isFeeding = false;
    }
  }

  /** The stream has ended. @returns {boolean} false if that cut a message short */
  finish() {
    const part = this.#hasFailed ? undefined : host.httpFinish(this.#number);
    return this.#tell(part) || !part;
  }

  /** @param {any[] | undefined} part @param {Uint8Array} [packet] @returns {boolean} whether more may follow */
  #tell(part, packet) {
    if (!part) return false;
    const [kind, value, text, minor, fields, keepsAlive, upgrades] = part;
    if (kind === 'head') {
      fields.length = Math.min(fields.length, this.#mostFields * 2);
      this.#hearer.head({ start: value, text, minor, fields, keepsAlive, upgrades });
    } else if (kind === 'fault') {
      // Only as far as the head or the chunk that has the fault.
      const bytesParsed = Math.max(0, (packet?.length ?? 0) - this.unread);
      const error = new Error(packet ? `Parse Error: ${text}` : 'Parse Error');
      Object.assign(error, { bytesParsed, code: `HPE_${value}`, reason: text }, packet && { rawPacket: packet });
      this.#hasFailed = true;
      this.#hearer.fault(error);
    } else this.#hearer[kind](kind === 'body' ? Buffer.from(value) : value);
    return kind !== 'fault';
  }

  /** The head just told has no body. @param {boolean} keepsAlive */
  skipBody(keepsAlive) {
    host.httpSkipBody(this.#number, keepsAlive);
  }

  /** How many bytes have been fed and not told. */
  get unread() {
    return host.httpUnread(this.#number);
  }

  /** @returns {Buffer} what it had not read */
  close() {
    this.isOpen = false;
    return Buffer.from(host.httpClose(this.#number));
  }
}

module.exports = { Reader, MOST_HEAD_BYTES };

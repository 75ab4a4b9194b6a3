// `opendir`: a trip to open, one for each batch of entries and one for the end, and one to close.
'use strict';
const { coded } = require('errors');
const { Queue } = require('events/queue');
const { trip } = require('fs/open-files');
const { BY_PATH } = require('fs/paths');
const { Place } = require('fs/tree');
const { blocking, promised, withCallback } = require('pool');

/** The documented default of `bufferSize`. */
const BATCH = 32;

/** @param {import('../pool').Plan} plan @param {Function} [callback] */
const eitherForm = (plan, callback) => (callback ? withCallback(plan)(callback) : promised(plan)());

class Dir {
  #unread = new Queue();
  #batch;
  /** How many entries the last trip brought that are still to be read. */
  #fetched = 0;
  #isClosed = false;

  /** @param {string} path @param {object[]} entries @param {number} batch */
  constructor(path, entries, batch) {
    this.path = path;
    this.#batch = batch;
    for (const entry of entries) this.#unread.push(entry);
  }

  #needOpen() {
    if (this.#isClosed) throw coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  #read = () => {
    this.#needOpen();
    const work = this.#fetched > 0 ? undefined : trip();
    this.#fetched = (work ? Math.min(this.#batch, this.#unread.length) : this.#fetched) - 1;
    const entry = this.#unread.shift() ?? null;
    return { work, result: () => entry };
  };

  #close = () => {
    this.#needOpen();
    this.#isClosed = true;
    return { work: trip() };
  };

  read(callback) { return eitherForm(this.#read, callback); }
  close(callback) { return eitherForm(this.#close, callback); }
  readSync() { return blocking(this.#read)(); }
  closeSync() { blocking(this.#close)(); }
  async [Symbol.asyncDispose]() { if (!this.#isClosed) await this.close(); }

  async *[Symbol.asyncIterator]() {
    try {
      for (let entry = await this.read(); entry; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }
}

/** @type {import('../pool').Plan} */
function opendir(path, options) {
  const [place, listing] = [new Place(path), BY_PATH.readdir(path, { ...options, withFileTypes: true })];
  const result = () => {
    place.need('opendir', true);
    return new Dir(place.path, listing.result(), options?.bufferSize ?? BATCH);
  };
  return { ...listing, result };
}

module.exports = { Dir, opendir };

// Node looks for slow requests in rounds, from when its server listens. Here only the rounds that could find one have
// a timer, so that the others stay out of the script's timer metrics.
'use strict';
const host = require('host');

class Deadlines {
  /** The connections that are in the middle of a request. @type {Set<import('./connection').Connection>} */
  #watched = new Set();
  /** @type {{from: number, period: number} | undefined} */
  #rounds;
  #timer;

  /** @param {number} period */
  start(period) {
    this.#rounds = { from: host.now(), period: Math.max(period, 1) };
    this.#arm();
  }

  stop() {
    this.#rounds = undefined;
    this.#arm();
  }

  /** @param {import('./connection').Connection} connection @param {boolean} isUnderWay */
  watch(connection, isUnderWay) {
    const wasEmpty = this.#watched.size === 0;
    if (isUnderWay) this.#watched.add(connection);
    else this.#watched.delete(connection);
    if (wasEmpty !== (this.#watched.size === 0)) this.#arm();
  }

  #arm() {
    host.clearTimeout(this.#timer);
    if (!this.#rounds || this.#watched.size === 0) return;
    const { from, period } = this.#rounds;
    this.#timer = host.setTimeout(() => this.#check(), period - (Math.floor(host.now() - from) % period)).unref();
  }

  #check() {
    for (const connection of [...this.#watched]) connection.checkDeadlines(host.now());
    this.#arm();
  }
}

module.exports = { Deadlines };

// `readable.pipe`: writes each chunk to a target, and pauses the source while any target is full.
'use strict';
const host = require('host');
const { listenFirst } = require('stream/base');
const { VERSION, fail } = require('stream/side');

/** One source's link to one target. The listeners are fields, so that they can be removed. */
class Pipe {
  #isOpen = true;
  #hearsDrain = false;

  /** @param {any} from @param {any} to @param {{end?: boolean}} [options] */
  constructor(from, to, options) {
    const source = from._readableState;
    Object.assign(this, { from, to, source });
    if (source.pipes.length === 1 && !(source.awaitDrainWriters instanceof Set))
      source.awaitDrainWriters = new Set(source.awaitDrainWriters && [source.awaitDrainWriters]);
    source.pipes.push(to);
    // Standard output and error are never ended.
    this.onEnd = options?.end === false || to._isStdio ? this.unpipe : () => void to.end();
    if (source.endEmitted) host.nextTick(this.onEnd);
    else from.once('end', this.onEnd);
    to.on('unpipe', this.onUnpipe);
    from.on('data', this.onData);
    listenFirst(to, 'error', this.onError);
    to.once('close', this.onClose);
    to.once('finish', this.onFinish);
    to.emit('pipe', from);
    if (to.writableNeedDrain === true) this.#holdBack();
    else if (!source.flowing) from.resume();
  }

  unpipe = () => void this.from.unpipe(this.to);

  onData = (chunk) => {
    try {
      if (this.to.write(chunk) === false) this.#holdBack();
    } catch (error) {
      if (VERSION < 24) throw error;
      this.to.destroy(error);
    }
  };

  #holdBack() {
    const { source, to } = this;
    if (this.#isOpen) {
      if (source.pipes.length === 1 && source.pipes[0] === to) source.awaitDrainWriters = to;
      else if (source.pipes.includes(to)) source.awaitDrainWriters.add(to);
      this.from.pause();
    }
    if (!this.#hearsDrain) to.on('drain', this.onDrain);
    this.#hearsDrain = true;
  }

  onDrain = () => {
    const { source, from, to } = this;
    const full = source.awaitDrainWriters;
    if (full instanceof Set) full.delete(to);
    else if (full === to) source.awaitDrainWriters = null;
    const isClear = full instanceof Set ? full.size === 0 : !source.awaitDrainWriters;
    if (isClear && from.listenerCount('data') > 0) from.resume();
  };

  /** Listening for the target's errors must not silence them. */
  onError = (error) => {
    const { to } = this;
    this.unpipe();
    to.removeListener('error', this.onError);
    if (to.listenerCount('error') > 0) return;
    if ((to._writableState ?? to._readableState)?.errorEmitted === false) fail(to, error);
    else to.emit('error', error);
  };

  onClose = () => {
    this.to.removeListener('finish', this.onFinish);
    this.unpipe();
  };

  onFinish = () => {
    this.to.removeListener('close', this.onClose);
    this.unpipe();
  };

  /** Of several pipes between the same two streams, one `unpipe` ends one. */
  onUnpipe = (readable, notice) => {
    const { from, to } = this;
    if (readable !== from || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    const { onClose: close, onFinish: finish, onDrain: drain, onError: error, onUnpipe: unpipe } = this;
    for (const [type, listener] of Object.entries({ close, finish, drain, error, unpipe }))
      to.removeListener(type, listener);
    from.removeListener('end', this.onEnd);
    from.removeListener('data', this.onData);
    this.#isOpen = false;
    // A `drain` that the source waits for may never come.
    if (this.#hearsDrain && this.source.awaitDrainWriters && to._writableState?.needDrain !== false) this.onDrain();
  };
}

/** @param {any} from @param {any} [to] by default, every target */
function unpipe(from, to) {
  const { pipes } = from._readableState;
  const at = pipes.indexOf(to);
  const removed = to ? pipes.splice(at, at < 0 ? 0 : 1) : pipes.splice(0);
  if (removed.length > 0 && pipes.length === 0) from.pause();
  for (const target of removed) target.emit('unpipe', from, { hasUnpiped: false });
}

module.exports = { Pipe, unpipe };

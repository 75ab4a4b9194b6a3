// `node:readline` and `node:readline/promises`, for an input that is no terminal.
'use strict';
const host = require('host');
const { abortError, coded, complete, unmodelled } = require('errors');
const { EventEmitter } = require('events');
const { checkSignal, iterate, onAbort } = require('events/waiting');
const { inherit } = require('stream/base');
const { StringDecoder } = require('string_decoder');

const VERSION = host.settings.stream_version;
const ENDING = VERSION >= 24 ? /\r\n|[\n\r\u2028\u2029]/ : /\r\n|[\n\r]/;
/** The documented least `crlfDelay`, and how many lines `for await` lets pile up. */
const [LEAST_DELAY_MS, MOST_UNREAD] = [100, 1024];
/** An interface's `{decoder, partial, returnAt, prompt, question, lines}`. */
const STATE = Symbol('readline');

/** @param {any} first the input, or options @param {any} [output] */
function Interface(first, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(first, output, completer, terminal);
  const options = first?.input ? first : { input: first, output, terminal };
  const { input, signal, prompt = '> ' } = options;
  checkSignal(signal);
  if (options.terminal ?? options.output?.isTTY) unmodelled('readline on a `terminal`');
  EventEmitter.call(this);
  const crlfDelay = Math.max(LEAST_DELAY_MS, options.crlfDelay || 0);
  Object.assign(this, { line: '', output: options.output, input, crlfDelay, terminal: false });
  const state = (this[STATE] = { decoder: new StringDecoder(), partial: '', returnAt: -Infinity, prompt });
  const listeners = Object.entries({
    error: (error) => void this.emit('error', error),
    data: (chunk) => take(this, chunk),
    end: () => {
      if (state.partial) this.emit('line', state.partial);
      this.close();
    },
  });
  for (const [type, listener] of listeners) input.on(type, listener);
  this.once('close', () => listeners.forEach(([type, listener]) => input.removeListener(type, listener)));
  if (signal?.aborted) host.nextTick(() => this.close());
  else if (signal) this.once('close', onAbort(signal, () => this.close()));
  input.resume();
}

/** All lines of a chunk come at once, even after `pause` or `close`. @param {Interface} reader */
function take(reader, chunk) {
  if (chunk === undefined) return;
  const state = reader[STATE];
  let text = state.decoder.write(chunk);
  if (text.startsWith('\n') && host.now() - state.returnAt <= reader.crlfDelay) text = text.slice(1);
  state.returnAt = text.endsWith('\r') ? host.now() : -Infinity;
  const lines = text.split(ENDING);
  lines[0] = state.partial + lines[0];
  state.partial = lines.pop();
  for (const line of lines) {
    const { question } = state;
    if (question) endQuestion(reader);
    if (question) question.answer(line);
    else reader.emit('line', line);
  }
}

/** @param {Interface} reader */
function endQuestion({ [STATE]: state }) {
  state.question?.unhook?.();
  state.prompt = state.question?.oldPrompt ?? state.prompt;
  state.question = undefined;
}

/** @param {Interface} reader @param {number} [since] the first version of Node that minds */
function needOpen(reader, since = 24) {
  if (reader.closed && VERSION >= since) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

/** @param {Interface} reader @param {string} query @param {AbortSignal} [signal] */
function ask(reader, query, signal, answer, fail) {
  const state = reader[STATE];
  needOpen(reader, 0);
  checkSignal(signal);
  if (signal?.aborted) return fail(abortError(signal));
  if (!state.question) {
    const cancel = () => {
      endQuestion(reader);
      reader.output?.write('\r\n');
      fail(abortError(signal));
    };
    state.question = { answer, oldPrompt: state.prompt, unhook: signal && onAbort(signal, cancel) };
    state.prompt = query;
  }
  return reader.prompt();
}

inherit(Interface, EventEmitter, {
  getPrompt() { return this[STATE].prompt; },
  setPrompt(prompt) { this[STATE].prompt = prompt; },
  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this[STATE].prompt);
  },
  question(query, options, callback = options) {
    if (typeof callback === 'function') ask(this, query, options?.signal, callback, () => {});
  },
  write(chunk) {
    needOpen(this);
    if (this.paused) this.resume();
    take(this, chunk);
  },
  pause() {
    needOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },
  resume() {
    needOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },
  close() {
    if (this.closed && VERSION >= 24) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },
  [Symbol.dispose]() { this.close(); },
  /** It listens only from now on, so earlier lines are lost. */
  [Symbol.asyncIterator]() {
    return (this[STATE].lines ??= iterate(
      this,
      'line',
      { close: ['close'], highWaterMark: MOST_UNREAD },
      ([line]) => line,
    ));
  },
});

class PromisedInterface extends Interface {
  question(query, options) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  }
}
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = PromisedInterface.prototype.question;

/** Writes an escape sequence, if there is one. @returns {boolean} */
function control(stream, sequence, callback) {
  if (stream && sequence) return stream.write(sequence, callback);
  if (callback) host.nextTick(callback, null);
  return true;
}

const step = (distance, back, forth) => (distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '');

const api = {
  Interface,
  createInterface: (...values) => new Interface(...values),
  clearLine: (stream, side, callback) => control(stream, `\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`, callback),
  clearScreenDown: (stream, callback) => control(stream, '\x1b[0J', callback),
  cursorTo(stream, x, y, callback) {
    const sequence = typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : typeof x === 'number' && `\x1b[${x + 1}G`;
    return control(stream, sequence, typeof y === 'function' ? y : callback);
  },
  moveCursor: (stream, dx, dy, callback) => control(stream, step(dx, 'D', 'C') + step(dy, 'A', 'B'), callback),
  promises: complete('readline/promises', {
    Interface: PromisedInterface,
    createInterface: (...values) => new PromisedInterface(...values),
  }),
};

module.exports = { api };

// `node:fs/promises`, with `FileHandle`.
'use strict';
const { complete } = require('errors');
const { EventEmitter } = require('events');
const constants = require('fs/constants');
const { BY_DESCRIPTOR, TRANSFERS } = require('fs/open-files');
const { BY_PATH } = require('fs/paths');
const { wholeFiles } = require('fs/whole-files');
const { promised } = require('pool');

const inPromisedForm = (plans) =>
  Object.fromEntries(Object.entries(plans).map(([name, plan]) => [name, promised(plan)]));
const whole = inPromisedForm(wholeFiles(true));
const byDescriptor = inPromisedForm({ ...BY_DESCRIPTOR, ...TRANSFERS });

/** These two also take an iterable or a stream, and write it piece by piece. @param {'w' | 'a'} flag */
const writer = (flag, writeWhole) => (target, data, options) => {
  const isIterable =
    typeof data === 'object' && !ArrayBuffer.isView(data) && (data?.[Symbol.iterator] ?? data?.[Symbol.asyncIterator]);
  return isIterable ? writePieces(target, data, options, flag) : writeWhole(target, data, options);
};

async function writePieces(target, pieces, options, flag) {
  const handle = target instanceof FileHandle ? target : await api.open(target, options?.flag ?? flag, options?.mode);
  try {
    for await (const piece of pieces) await whole.writeFile(handle, piece, options);
  } finally {
    if (handle !== target) await handle.close();
  }
}

class FileHandle extends EventEmitter {
  #fd;
  #closing;
  /** The calls under way, which `close` waits for. */
  #busy = new Set();

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() { return this.#fd; }

  close() {
    const fd = this.#fd;
    if (fd === -1) return this.#closing;
    const close = () => byDescriptor.close(fd);
    this.#closing = this.#busy.size ? Promise.allSettled(this.#busy).then(close) : close();
    this.#fd = -1;
    this.emit('close');
    return this.#closing;
  }

  [Symbol.asyncDispose]() { return this.close(); }
  createReadStream(options) { return new (require('fs/streams').ReadStream)(undefined, { ...options, fd: this }); }
  createWriteStream(options) { return new (require('fs/streams').WriteStream)(undefined, { ...options, fd: this }); }
  readLines(options) {
    return require('readline').api.createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  static {
    const {
      fchmod: chmod,
      fdatasync: datasync,
      fstat: stat,
      fsync: sync,
      ftruncate: truncate,
      futimes: utimes,
    } = byDescriptor;
    const { read, readv, write, writev } = byDescriptor;
    const writeFile = (fd, data, options) => writer('w', whole.writeFile)(new FileHandle(fd), data, options);
    const calls = { chmod, datasync, stat, sync, truncate, utimes, read, readv, write, writev };
    for (const [name, call] of Object.entries({
      ...calls,
      readFile: whole.readFile,
      writeFile,
      appendFile: writeFile,
    })) {
      this.prototype[name] = async function (...values) {
        if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
        const pending = call(this.#fd, ...values);
        this.#busy.add(pending);
        try {
          return await pending;
        } finally {
          this.#busy.delete(pending);
        }
      };
    }
  }
}
complete('FileHandle', FileHandle.prototype, 'chown() readableWebStream()');

const api = complete('fs/promises', {
  ...inPromisedForm(BY_PATH),
  open: async (...values) => new FileHandle(await byDescriptor.open(...values)),
  opendir: promised((path, options) => require('fs/open-folders').opendir(path, options)),
  readFile: whole.readFile,
  writeFile: writer('w', whole.writeFile),
  appendFile: writer('a', whole.appendFile),
  constants,
});

module.exports = { api };

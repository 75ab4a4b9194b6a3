// `FormData` (XMLHttpRequest standard), and its form as a body (HTML, "multipart/form-data encoding algorithm").
'use strict';
const host = require('host');
const { Blob, File, bytesOf } = require('blob');

/** @param {unknown} name @param {unknown} value @param {string} [fileName] @returns {[string, string | File]} */
function entryOf(name, value, fileName) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  const isKept = value instanceof File && fileName === undefined;
  return [`${name}`, isKept ? value : new File([value], fileName ?? 'blob', { type: value.type })];
}

class FormData {
  #entries = [];

  /** @param {HTMLFormElement} [form] @param {HTMLElement} [submitter] */
  constructor(form = undefined, submitter = undefined) {
    if (form === undefined) return;
    if (host.isNode || form?.localName !== 'form') throw new TypeError('FormData takes a form or nothing');
    this.#entries = require('dom/forms').entriesOf(form, submitter);
  }

  append(name, value, fileName) { this.#entries.push(entryOf(name, value, fileName)); }
  delete(name) { this.#entries = this.#entries.filter(([key]) => key !== `${name}`); }
  get(name) { return this.getAll(name)[0] ?? null; }
  getAll(name) { return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value); }
  has(name) { return this.getAll(name).length > 0; }

  set(name, value, fileName) {
    const at = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(at < 0 ? Infinity : at, 0, entryOf(name, value, fileName));
  }

  entries() { return this.#entries.map((entry) => [...entry]).values(); }
  keys() { return this.#entries.map(([name]) => name).values(); }
  values() { return this.#entries.map(([, value]) => value).values(); }
  forEach(visit, self) { for (const [name, value] of this.#entries) visit.call(self, value, name, this); }
  [Symbol.iterator]() { return this.entries(); }
  get [Symbol.toStringTag]() { return 'FormData'; }
}

let formsSent = 0;

/** @param {FormData} form @returns {[Uint8Array, string]} its bytes and their type */
function encodeForm(form) {
  const boundary = `----formdata-${String(++formsSent).padStart(20, '0')}`;
  const quoted = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => [
    `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`,
    value instanceof File
      ? `; filename=${quoted(value.name)}\r\nContent-Type: ${value.type || 'application/octet-stream'}\r\n\r\n`
      : '\r\n\r\n',
    value instanceof File ? value : value.replace(/\r\n?|\n/g, '\r\n'),
    '\r\n',
  ]);
  return [bytesOf(new Blob([...parts, `--${boundary}--\r\n`])), `multipart/form-data; boundary=${boundary}`];
}

module.exports = { FormData, encodeForm };

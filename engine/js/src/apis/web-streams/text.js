// `TextEncoderStream` and `TextDecoderStream` (Encoding, "API").
'use strict';
const { wrongType } = require('errors');
const { defineFace } = require('webidl');
const { Transform } = require('web-streams/transform');
const { SIDES } = require('web-streams');

/** Passes on what `convert` gives for each chunk and `finish` at the end, unless that is empty. */
function converting(convert, finish) {
  const give = (output) => void (output.length && stream.enqueue(output));
  const stream = new Transform({ transform: async (chunk) => give(convert(chunk)), flush: async () => give(finish()) });
  return stream;
}

const TextEncoderStream = defineFace('TextEncoderStream', {
  make() {
    const encoder = new (require('encoding').TextEncoder)();
    // The first half of a surrogate pair waits for the next chunk.
    let half = '';
    return converting((chunk) => {
      const text = `${half}${chunk}`;
      half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - half.length));
    }, () => encoder.encode(half));
  },
  getters: { encoding: () => 'utf-8', ...SIDES },
});

const TextDecoderStream = defineFace('TextDecoderStream', {
  make(label, options) {
    const decoder = new (require('encoding').TextDecoder)(label, options);
    const decode = (chunk) => {
      if (chunk === undefined) throw wrongType('chunk', 'an instance of ArrayBuffer or ArrayBufferView', chunk);
      return decoder.decode(chunk, { stream: true });
    };
    return Object.assign(converting(decode, () => decoder.decode()), { decoder });
  },
  getters: {
    encoding: ({ decoder }) => decoder.encoding,
    fatal: ({ decoder }) => decoder.fatal,
    ignoreBOM: ({ decoder }) => decoder.ignoreBOM,
    ...SIDES,
  },
});

module.exports = { TextEncoderStream, TextDecoderStream, converting };

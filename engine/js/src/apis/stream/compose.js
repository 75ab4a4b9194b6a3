// `stream.compose`: a pipeline that is itself a duplex.
'use strict';
const { Bridge, duplexFrom } = require('stream/duplex-from');
const faults = require('stream/faults');
const { finished, destroyAny } = require('stream/finished');
const { runPipeline } = require('stream/pipeline');
const { VERSION } = require('stream/side');
const is = require('stream/status');

const canRead = (stage) => is.isReadable(stage) || is.isWebReadable(stage) || is.isWebPair(stage);
const canWrite = (stage) => is.isWritable(stage) || is.isWebWritable(stage) || is.isWebPair(stage);

/** @param {any[]} given @returns {Duplex} */
function compose(...given) {
  if (given.length === 0) throw faults.missing('streams');
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, at) => (typeof stage === 'function' && at % last === 0 ? duplexFrom(stage) : stage));
  stages.forEach((stage, at) => {
    if (!is.isNodeStream(stage) && !is.isWebStream(stage)) return;
    if (at < last && !canRead(stage)) throw faults.badValue(`streams[${at}]`, given[at], 'must be readable');
    if (at > 0 && !canWrite(stage)) throw faults.badValue(`streams[${at}]`, given[at], 'must be writable');
  });
  const head = stages[0];
  const tail = runPipeline(stages, (error) => {
    if (!bridge.partsAreOver(error) && !reads && !writes) bridge.duplex.destroy();
  });
  const [writes, reads] = [canWrite(head), canRead(tail)];
  const modes = { writableObjectMode: head?.writableObjectMode, readableObjectMode: tail?.readableObjectMode };
  const bridge = new Bridge(writes, reads, modes);
  const whenFinished = (done) => finished(is.isWebPair(tail) ? tail.readable : tail, done);
  if (writes) bridge[is.isNodeStream(head) ? 'writeTo' : 'writeToWeb'](head, whenFinished);
  if (reads) bridge[is.isNodeStream(tail) ? 'readFrom' : 'readFromWeb'](tail);
  bridge.onDestroy((error, isOver) => (!isOver || VERSION >= 20) && is.isNodeStream(tail) && destroyAny(tail, error));
  return bridge.duplex;
}

module.exports = { compose };

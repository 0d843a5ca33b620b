// https://streams.spec.whatwg.org/#readable-stream-pipe-to
const { onAbort } = require('../events/abort.js');
const { Lock } = require('./readers.js');
const { ignore } = require('./support.js');
const { writableOf } = require('./writable-stream.js');
const { WriterLock } = require('./writable.js');

/**
 * Throws, rather than rejects, if either stream is locked.
 * @param {InstanceType<typeof import('./readable.js').Readable>} source
 * @param {any} destination
 * @param {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: any } | null} [options]
 * @returns {Promise<void>}
 */
function pipe(source, destination, options) {
  const sink = writableOf(destination);
  const { preventAbort, preventCancel, preventClose, signal } = options ?? {};
  if (source.reader || sink.writer) throw new TypeError('Cannot pipe a locked stream');
  const [reader, writer] = [new Lock(source), new WriterLock(sink)];
  const outcome = Promise.withResolvers();
  let withdraw = ignore;
  let stopping = false;
  /** @type {Promise<void> | null} */
  let lastWrite = null;
  source.disturbed = true;

  /**
   * Lets the chunks that were read be written, then acts and unlocks both streams.
   * @param {() => any} action
   * @param {{ error: any }} [failure]
   */
  async function stop(action, failure) {
    if (stopping) return;
    stopping = true;
    for (let awaited = null; awaited !== lastWrite;) await (awaited = lastWrite);
    try {
      await action();
    } catch (error) {
      failure = { error };
    }
    writer.release();
    reader.release();
    withdraw();
    if (failure) outcome.reject(failure.error);
    else outcome.resolve(undefined);
  }

  async function copy() {
    while (!stopping) {
      await writer.ready.promise;
      if (stopping) return;
      // The chunk is written as soon as it is read, before the source's closing can be noticed.
      await new Promise((next, reject) => {
        const resolve = (/** @type {{ value: any, done: boolean }} */ { value, done }) => {
          if (done) return;
          lastWrite = Promise.resolve()
            .then(() => next(undefined) ?? sink.write(value))
            .catch(ignore);
        };
        source.read({ resolve, reject });
      });
    }
  }

  const abortSink = (/** @type {any} */ error) => preventAbort || sink.abort(error);
  const cancelSource = (/** @type {any} */ error) =>
    preventCancel || source.state !== 'readable' || source.cancel(error);
  const closeSink = () =>
    preventClose || sink.closeRequest || (sink.state === 'errored' ? Promise.reject(sink.error) : sink.close());
  const abort = () =>
    stop(() => Promise.all([abortSink(signal.reason), cancelSource(signal.reason)]), { error: signal.reason });

  if (signal?.aborted) abort();
  else if (signal) withdraw = onAbort(signal, abort);
  if (sink.closeRequest && source.state === 'readable') {
    const error = new TypeError('Destination stream closed');
    stop(() => cancelSource(error), { error });
  }
  reader.closed.promise.then(
    () => stop(closeSink),
    (error) => stop(() => abortSink(error), { error }),
  );
  writer.closed.promise.catch((error) => stop(() => cancelSource(error), { error }));
  copy().catch(ignore);
  return outcome.promise;
}

module.exports = { pipe };

// V8's form of `error.stack`, which libraries parse: the error's text, then a line for each frame.
// https://v8.dev/docs/stack-trace-api
const errorText = Function.prototype.call.bind(Error.prototype.toString);

/** Reading an error's message may read its stack. */
let describing = false;

/**
 * @param {any} error
 * @param {any} frames The interpreter's text, or whatever `Error.prepareStackTrace` made.
 */
function withHeading(error, frames) {
  if (typeof frames !== 'string' || describing || !(frames === '' || frames.startsWith('    at '))) return frames;
  describing = true;
  try {
    const lines = frames.slice(0, -1).split('\n');
    const plain = (/** @type {string} */ line) =>
      line.startsWith('    at <anonymous> (') ? `    at ${line.slice(20, -1)}` : line;
    return frames === '' ? errorText(error) : [errorText(error), ...lines.map(plain)].join('\n');
  } catch {
    return frames;
  } finally {
    describing = false;
  }
}

function installStack() {
  const { get } = Object.getOwnPropertyDescriptor(Error.prototype, 'stack');
  Object.defineProperty(Error.prototype, 'stack', {
    get() {
      return withHeading(this, get.call(this));
    },
  });
  const capture = realm.global.Error.captureStackTrace;
  /** @type {(target: any, above?: Function) => void} */
  const captureStackTrace = (target, above = undefined) => {
    capture(target, typeof above === 'function' ? above : captureStackTrace);
    const value = withHeading(target, Object.getOwnPropertyDescriptor(target, 'stack')?.value);
    Reflect.defineProperty(target, 'stack', { value });
  };
  realm.global.Error.captureStackTrace = captureStackTrace;
}

/**
 * The lines of a thrown value's stack that name frames.
 * @param {any} error
 */
function stackOf(error) {
  try {
    const { stack } = error;
    const start = stack.indexOf('    at ');
    return start < 0 ? '' : `${stack.slice(start)}`;
  } catch {
    return '';
  }
}

/**
 * The innermost place in a page's script.
 * @param {string} stack
 */
function positionIn(stack) {
  const [, url = '', line = 0, column = 0] =
    /(?:at |\()((?:blob:|data:|\w+:\/\/)\S+):(\d+):(\d+)\)?$/m.exec(stack) ?? [];
  return { url, line: Number(line), column: Number(column) };
}

module.exports = { installStack, positionIn, stackOf };

// Tests run one after another once the page has loaded, and report on the console.
(() => {
  const tests = [];
  const { log } = console;

  function show(value) {
    if (value instanceof Node) return `<${value.nodeName.toLowerCase()}${value.id ? `#${value.id}` : ''}>`;
    if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
    return typeof value === 'string' || value?.constructor === Object ? JSON.stringify(value) : String(value);
  }

  function same(a, b) {
    if (a === b || Object.is(a, b)) return true;
    const plain = (value) => Array.isArray(value) || Object.prototype.toString.call(value) === '[object Object]';
    if (!plain(a) || !plain(b) || Array.isArray(a) !== Array.isArray(b)) return false;
    return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => key in b && same(a[key], b[key]));
  }

  function check(holds, message, note) {
    if (!holds) throw new Error(note ? `${note}: ${message}` : message);
  }

  function checkThrown(error, name) {
    check(error !== undefined, 'nothing was thrown');
    check(!name || error.name === name, `expected ${name}, got ${error}`);
  }

  Object.assign(window, {
    test: (name, body) => tests.push({ name, body }),
    equal: (actual, expected, note) => check(same(actual, expected), `expected ${show(expected)}, got ${show(actual)}`, note),
    ok: (value, note) => check(value, `expected something true, got ${show(value)}`, note),
    throws(action, name) {
      let thrown;
      try {
        action();
      } catch (error) {
        thrown = error;
      }
      checkThrown(thrown, name);
    },
    rejects: async (promise, name) => checkThrown(await promise.then(() => undefined, (error) => error), name),
    delay: (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms)),
    frame: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    next: (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true })),
  });

  async function runAll() {
    for (const { name, body } of tests) {
      let timer;
      const late = new Promise((_, reject) => (timer = setTimeout(() => reject(new Error('timed out')), 5000)));
      try {
        await Promise.race([body(), late]);
        log(`PASS ${name}`);
      } catch (error) {
        const frames = `${error?.stack}`.split('\n').filter((line) => line.includes('    at ') && !line.includes('harness.js'));
        log(`FAIL ${name}: ${error}\n${frames.slice(0, 4).join('\n')}`);
      }
      clearTimeout(timer);
    }
    if (tests.length === 0) log('FAIL the file has no tests');
    log('DONE');
  }

  addEventListener('load', () => setTimeout(runAll), { once: true });
})();

// Fetches a whole module graph, in parallel, before the interpreter links it.
// https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts
const { contentTypeOf, loadWhole, succeeded } = require('../core/loader.js');
const { queueTask, reportException, warn } = require('../core/loop.js');
const { resolveSpecifier } = require('./import-map.js');
const { isJavaScriptType, isJsonType } = require('./mime.js');
const { noteSource } = require('./sources.js');

/**
 * @typedef {object} ModuleRecord
 * @property {string} url Where it came from, after redirects.
 * @property {(specifier: string) => string} resolve
 * @property {(() => void)[] | null} waiting Null once its fetch has ended.
 * @property {boolean} [failed] It could not be fetched.
 * @property {any} [error] It does not parse, or names something that cannot be resolved.
 * @property {number} [code]
 * @property {string[]} imports
 */

/** @type {Map<string, ModuleRecord>} By the address that was asked for. */
const records = new Map();
let inlineModules = 0;

const documentBase = () => realm.document?.baseURI ?? realm.url;

/**
 * @param {string} name
 * @param {string} url
 */
function createRecord(name, url) {
  /** @type {ModuleRecord} */
  const record = {
    url,
    resolve: (specifier) => resolveSpecifier(`${specifier}`, record.url),
    waiting: [],
    imports: [],
  };
  records.set(name, record);
  return record;
}

/**
 * @param {string} name
 * @param {string} source
 */
function compile(name, source) {
  const record = records.get(name);
  noteSource(source, name);
  try {
    const [code, specifiers] = native.compileModule(source, name);
    Object.assign(record, { code, imports: specifiers.map(record.resolve) });
  } catch (error) {
    // The compiler has a realm of its own, so its errors are made again in this one.
    record.error =
      error instanceof Error ? error : Object.assign(new SyntaxError(error.message), { stack: error.stack });
  }
}

/**
 * JSON and CSS modules become JavaScript with one default export.
 * @param {string} type
 * @param {string} text
 */
function asJavaScript(type, text) {
  if (isJavaScriptType(type)) return text;
  if (isJsonType(type)) return `export default JSON.parse(${JSON.stringify(text)});`;
  if (type === 'text/css')
    return `const sheet = new CSSStyleSheet(); sheet.replaceSync(${JSON.stringify(text)}); export default sheet;`;
  return undefined;
}

/**
 * @param {string} url
 * @param {() => void} done
 */
function fetchOne(url, done) {
  if (!records.has(url)) {
    const record = createRecord(url, url);
    loadWhole({ url, destination: 'script', mode: 'cors', credentials: 'same-origin' }, (response) => {
      const type = succeeded(response) ? contentTypeOf(response).essence : undefined;
      const source = type === undefined ? undefined : asJavaScript(type, native.decode(response.body));
      if (source === undefined) {
        record.failed = true;
        if (type !== undefined)
          warn(`Failed to load module script ${url}: the server responded with a MIME type of "${type}".`);
      } else {
        if (response.redirected) record.url = response.url;
        compile(url, source);
      }
      const { waiting } = record;
      record.waiting = null;
      for (const proceed of waiting) proceed();
    });
  }
  const { waiting } = records.get(url);
  if (waiting) waiting.push(done);
  else done();
}

/**
 * Calls `done`, in a task of its own, with the first module of the graph that is unusable, if any is.
 * @param {string} root
 * @param {(broken: ModuleRecord | undefined) => void} done
 */
function fetchAll(root, done) {
  const seen = new Set([root]);
  let outstanding = 0;
  const visit = (/** @type {string} */ name) => {
    outstanding++;
    fetchOne(name, () => {
      for (const next of records.get(name).imports) if (!seen.has(next)) visit((seen.add(next), next));
      if (--outstanding > 0) return;
      const graph = Array.from(seen, (member) => records.get(member));
      queueTask(() => done(graph.find((record) => record.failed) ?? graph.find((record) => record.error)));
    });
  };
  visit(root);
}

/**
 * Fetches the graph of a module script, and gives a function that runs it, or null if a part could not be fetched.
 * @param {string | null} url
 * @param {string} text The source, if there is no address.
 * @param {(run: (() => void) | null) => void} done
 */
function fetchGraph(url, text, done) {
  const name = url ?? `${documentBase().split('#')[0]}#inline-module-${++inlineModules}`;
  if (!url) {
    createRecord(name, documentBase()).waiting = null;
    compile(name, text);
  }
  const evaluate = async () => {
    try {
      await native.importModule(name);
    } catch (error) {
      reportException(error);
    }
  };
  fetchAll(name, (broken) =>
    done(broken?.failed ? null : () => (broken ? reportException(broken.error) : native.invoke(evaluate))),
  );
}

/**
 * The interpreter's name for what `referrer` imports. A script that is no module is named after its address.
 * @param {string} referrer
 * @param {string} specifier
 */
function nameOf(referrer, specifier) {
  if (referrer === '') return specifier;
  const fromDocument = !referrer.startsWith('http') || referrer === realm.document?.URL;
  return (
    records.get(referrer)?.resolve(specifier) ?? resolveSpecifier(specifier, fromDocument ? documentBase() : referrer)
  );
}

/**
 * @param {string} referrer
 * @param {string} specifier
 * @param {{ resolve: (value: any) => void, reject: (reason: any) => void }} promise
 */
function dynamicImport(referrer, specifier, { resolve, reject }) {
  try {
    const name = nameOf(referrer, specifier);
    fetchAll(name, (broken) => {
      if (broken) reject(broken.error ?? new TypeError(`Failed to fetch dynamically imported module: ${name}`));
      else native.invoke(async () => resolve(native.importModule(name)));
    });
  } catch (error) {
    reject(error);
  }
}

module.exports = { dynamicImport, fetchGraph, nameOf, recordOf: (/** @type {string} */ name) => records.get(name) };

// https://html.spec.whatwg.org/multipage/scripting.html#the-script-element
const { behavior } = require('../core/behavior.js');
const { builtin, expose, slot } = require('../core/idl.js');
const { contentTypeOf, header, succeeded } = require('../core/loader.js');
const { queueTask, warn } = require('../core/loop.js');
const { delayLoad, lifecycle } = require('../browsing/lifecycle.js');
const { corsOf, loadResource } = require('../browsing/look-ahead.js');
const { fire } = require('../events/event-target.js');
const {
  boolean,
  crossOrigin,
  fetchPriority,
  referrerPolicy,
  reflect,
  string,
  url: address,
} = require('../html/reflect.js');
const { resolveIn } = require('../url/parse.js');
const { isJavaScriptType } = require('./mime.js');

/** @type {Slot<boolean>} Script has set `async`, so the element no longer loads asynchronously by default. */
const asyncChosen = slot('ScriptAsyncChosen');
/** @type {PendingScript[]} Inserted scripts with `async = false`, which run in order. */
const inOrder = [];

/** A script that is being fetched, or waits for its turn. */
class PendingScript {
  ready = false;
  awaited = false;
  /** @type {(() => void) | null} Null if it failed to load. */
  body = null;
  /** @type {(() => void) | undefined} */
  waiter;

  /** @param {DomNode} element */
  constructor(element) {
    this.element = element;
    this.external = element.hasAttribute('src');
  }

  /** @param {(() => void) | null} body */
  resolve(body) {
    this.ready = true;
    this.body = body;
    this.waiter?.();
  }

  /** @param {() => void} proceed */
  whenReady(proceed) {
    if (this.ready) proceed();
    else this.waiter = proceed;
  }

  /** https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element */
  execute = () => {
    if (this.element.ownerDocument !== realm.document || realm.discarded) return;
    this.body?.();
    if (!this.body || this.external) fire(this.element, this.body ? 'load' : 'error');
  };
}

/** @param {DomNode} element */
function typeOf(element) {
  const language = element.getAttribute('language');
  const type = (element.getAttribute('type') ?? (language ? `text/${language}` : '')).trim().toLowerCase();
  if (type === '' || isJavaScriptType(type)) return 'classic';
  return type === 'module' || type === 'importmap' ? type : undefined;
}

/**
 * @param {DomNode} element
 * @param {string} source
 * @param {string} url
 */
function runClassic(element, source, url) {
  const outer = realm.currentScript;
  realm.currentScript = element.getRootNode().host ? null : element;
  require('./classic.js').run(source, url);
  realm.currentScript = outer;
}

/**
 * @param {PendingScript} script
 * @param {string} url
 */
function fetchClassic(script, url) {
  const { element } = script;
  loadResource({ url, destination: 'script', ...corsOf(element.getAttribute('crossorigin')) }, (response) => {
    if (!succeeded(response)) return script.resolve(null);
    const { essence, charset } = contentTypeOf(response);
    const strict = header(response, 'x-content-type-options')?.toLowerCase() === 'nosniff';
    if (strict ? !isJavaScriptType(essence) : /^(image|audio|video)\/|^text\/csv/.test(essence)) {
      warn(`Refused to execute script from '${url}' because its MIME type ('${essence}') is not executable.`);
      return script.resolve(null);
    }
    const integrity = element.getAttribute('integrity');
    if (integrity && !require('../security/integrity.js').isIntact(integrity, response.body)) {
      warn(`Refused to execute script from '${url}' because it does not match its integrity attribute.`);
      return script.resolve(null);
    }
    const { fallbackEncoding, named } = require('../browsing/charset.js');
    const source = native.decode(response.body, named(charset) ?? fallbackEncoding(element));
    script.resolve(() => runClassic(element, source, response.url));
  });
}

/**
 * https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element
 * @param {DomNode} element
 * @param {InstanceType<typeof import('../browsing/document-loader.js').Parser>} [parser] Given when the parser has just finished the element.
 */
function prepare(element, parser) {
  if (native.scriptFlags(element).alreadyStarted) return;
  native.setScriptFlags(element, { parserInserted: false, alreadyStarted: false });
  const src = element.getAttribute('src') ?? (element.ownerSVGElement ? element.getAttribute('href') : null);
  const text = element.textContent;
  const type = typeOf(element);
  if ((src === null && text === '') || !element.isConnected || !type) return;
  native.setScriptFlags(element, { parserInserted: Boolean(parser), alreadyStarted: true });
  if (element.ownerDocument !== realm.document || realm.discarded || realm.navigable.sandboxes('allow-scripts')) return;
  if (type === 'classic' && element.hasAttribute('nomodule')) return;

  const url = src && resolveIn(src);
  if (src !== null && (!url || type === 'importmap')) return queueTask(() => fire(element, 'error'));
  if (realm.policies && !require('../security/csp.js').allowsScript(element, url, Boolean(parser))) {
    return url ? queueTask(() => fire(element, 'error')) : undefined;
  }
  if (type === 'importmap') return require('./import-map.js').register(text);

  const script = new PendingScript(element);
  if (type === 'module') require('./modules.js').fetchGraph(url, text, (run) => script.resolve(run));
  else if (url) fetchClassic(script, url);
  else script.resolve(() => runClassic(element, text, realm.document.URL));

  if (type === 'classic' && !url) {
    if (parser?.nesting === 1 && lifecycle.scriptGate.holders > 0) parser.blocking = script;
    else script.execute();
  } else if (element.hasAttribute('async') || (!parser && !asyncChosen.peek(element))) {
    runWhenReady(script, script.execute);
  } else if (!parser) {
    inOrder.push(script);
    runWhenReady(script, () => {
      while (inOrder[0]?.ready) inOrder.shift().execute();
    });
  } else if (type === 'module' || element.hasAttribute('defer')) {
    parser.deferred.push(script);
  } else {
    parser.blocking = script;
  }
}

/**
 * @param {PendingScript} script
 * @param {() => void} run
 */
function runWhenReady(script, run) {
  const release = delayLoad(realm.document);
  script.whenReady(() =>
    queueTask(() => {
      run();
      release();
    }),
  );
}

/** @param {DomNode} element */
function changed(element) {
  if (!native.scriptFlags(element).parserInserted) prepare(element);
}

behavior(['script', 'svg:script'], {
  connected: changed,
  childrenChanged: changed,
  attributeChanged(element, name, old, value) {
    if (name === 'src' && !old && value !== null) changed(element);
  },
});

class HTMLScriptElement extends builtin('HTMLElement') {
  /** @param {string} type */
  static supports(type) {
    return ['classic', 'module', 'importmap'].includes(type);
  }

  get async() {
    return this.hasAttribute('async') || !(asyncChosen.peek(this) || native.scriptFlags(this).parserInserted);
  }

  set async(value) {
    asyncChosen.set(this, true);
    this.toggleAttribute('async', !!value);
  }

  /** @returns {string} */
  get text() {
    return this.textContent;
  }

  set text(value) {
    /** @type {DomNode} */ (this).textContent = `${value}`;
  }
}

reflect(HTMLScriptElement, {
  src: address,
  type: string,
  noModule: boolean,
  defer: boolean,
  charset: string,
  crossOrigin,
  integrity: string,
  referrerPolicy,
  fetchPriority,
});
expose({ HTMLScriptElement });

module.exports = { HTMLScriptElement, PendingScript, prepare };

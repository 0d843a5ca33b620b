// Drives the parser of this realm's document, and runs the scripts that it meets.
// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
const { checkpoint, queueTask } = require('../core/loop.js');
const { finishLoading, lifecycle, setReadyState } = require('./lifecycle.js');

/** @typedef {InstanceType<typeof import('../scripting/script-element.js').PendingScript>} PendingScript */

/**
 * What builds the tree. Only HTML can be written to.
 * @typedef {object} Source
 * @property {(writtenOnly: boolean) => DomNode | null | undefined} nextScript
 * @property {(text: string, atInsertionPoint: boolean) => void} [write]
 * @property {() => void} [end]
 */

/** @returns {Source} */
function htmlSource() {
  const id = native.parserStart(realm.document);
  return {
    nextScript: (writtenOnly) => native.parserRun(id, writtenOnly),
    write: (text, atInsertionPoint) => native.parserWrite(id, text, atInsertionPoint),
    end: () => native.parserEnd(id),
  };
}

/** @type {Parser | null} */
let current = null;

class Parser {
  /** @type {PendingScript | null} */
  blocking = null;
  /** @type {PendingScript[]} */
  deferred = [];
  /** How many of its scripts are running. */
  nesting = 0;
  /** No more text will come but what scripts write. */
  closed = false;
  /** The document's text, until a script has blocked the parser. */
  unscanned = '';

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  /** @param {boolean} writtenOnly */
  run(writtenOnly) {
    while (current === this && !realm.discarded && !this.blocking) {
      const script = this.source.nextScript(writtenOnly);
      if (!script) {
        if (this.closed && !writtenOnly) this.end();
        return;
      }
      checkpoint();
      this.nested(() => require('../scripting/script-element.js').prepare(script, this));
    }
    if (this.blocking && this.nesting === 0 && !this.blocking.awaited) this.awaitBlocking();
  }

  /** @param {() => void} action */
  nested(action) {
    this.nesting++;
    try {
      action();
    } finally {
      this.nesting--;
    }
  }

  awaitBlocking() {
    const script = this.blocking;
    script.awaited = true;
    // A policy may forbid what a later tag asks for.
    if (this.unscanned && !realm.policies) require('./look-ahead.js').lookAhead(this.unscanned);
    this.unscanned = '';
    whenRunnable(script, () => {
      this.blocking = null;
      this.nested(script.execute);
      this.run(false);
    });
  }

  end() {
    current = null;
    this.source.end?.();
    setReadyState('interactive');
    const next = () => {
      const script = this.deferred.shift();
      if (!script) return queueTask(parsed);
      whenRunnable(script, () => {
        script.execute();
        next();
      });
    };
    next();
  }
}

/**
 * @param {PendingScript} script
 * @param {() => void} proceed
 */
const whenRunnable = (script, proceed) =>
  script.whenReady(() => queueTask(() => lifecycle.scriptGate.whenOpen(proceed)));

function parsed() {
  if (realm.document.URL.includes('#')) lifecycle.scriptGate.whenOpen(require('./fragment.js').indicateFragment);
  finishLoading();
}

/** @param {() => Source} makeSource */
function startParser(makeSource = htmlSource) {
  Object.assign(lifecycle, { readyState: 'loading', loaded: false });
  return (current = new Parser(makeSource()));
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {import('./navigable.js').Content} content */
function markupOf({ type, text, url }) {
  if (type === 'text/html') return text;
  if (type.startsWith('image/') && type !== 'image/svg+xml')
    return `<body style="margin: 0"><img src="${escaped(url)}">`;
  return `<pre style="word-wrap: break-word; white-space: pre-wrap">\n${escaped(text)}`;
}

/** @param {import('./navigable.js').Content} content */
function loadDocument(content) {
  const isHtml = realm.document.contentType === 'text/html';
  const parser = startParser(isHtml ? htmlSource : () => require('./xml-document.js').xmlSource(content.text));
  parser.closed = true;
  if (isHtml) parser.source.write((parser.unscanned = markupOf(content)), false);
  parser.run(false);
}

/** The empty document that a tab or frame is born with. */
function loadInitial() {
  const id = native.parserStart(realm.document);
  native.parserRun(id, false);
  native.parserEnd(id);
}

/** https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#document-open-steps */
function open() {
  if (current?.nesting > 0 || realm.unloading) return;
  realm.navigable.cancelNavigation();
  realm.navigable.initial = false;
  for (const target of [realm.global, realm.document]) require('../events/event-target.js').removeAllListeners(target);
  realm.document.replaceChildren();
  startParser();
}

/** @param {string} text */
function write(text) {
  const inScript = current?.nesting > 0;
  if (!inScript && (!current || current.closed)) {
    // A script that was loaded asynchronously may not wipe the document.
    if (realm.unloading || realm.currentScript?.hasAttribute('src')) return;
    open();
  }
  current.source.write(text, inScript);
  current.run(inScript);
}

function close() {
  if (!current || current.closed) return;
  current.closed = true;
  if (current.nesting === 0) current.run(false);
}

module.exports = { Parser, close, loadDocument, loadInitial, open, write };

// Drives the parser of this realm's document, and runs the scripts that it meets.
// https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag
const { checkpoint, queueTask } = require('../core/loop.js');
const { finishLoading, lifecycle, setReadyState } = require('./lifecycle.js');

/** @typedef {import('../scripting/script-element.js').PendingScript} PendingScript */

/** @type {Parser | null} */
let current = null;

class Parser {
  id = native.parserStart(realm.document);
  /** @type {PendingScript | null} */
  blocking = null;
  /** @type {PendingScript[]} */
  deferred = [];
  /** How many of its scripts are running. */
  nesting = 0;
  /** No more text will come but what scripts write. */
  closed = false;

  /** @param {boolean} writtenOnly */
  run(writtenOnly) {
    while (current === this && !realm.discarded && !this.blocking) {
      const script = native.parserRun(this.id, writtenOnly);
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
    whenRunnable(script, () => {
      this.blocking = null;
      this.nested(script.execute);
      this.run(false);
    });
  }

  end() {
    current = null;
    native.parserEnd(this.id);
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
const whenRunnable = (script, proceed) => script.whenReady(() => queueTask(() => lifecycle.scriptGate.whenOpen(proceed)));

function parsed() {
  if (realm.document.URL.includes('#')) lifecycle.scriptGate.whenOpen(require('./fragment.js').indicateFragment);
  finishLoading();
}

function startParser() {
  Object.assign(lifecycle, { readyState: 'loading', loaded: false });
  return (current = new Parser());
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {import('./navigable.js').Content} content */
function loadDocument({ type, text, url }) {
  let markup = text;
  if (type.startsWith('image/') && type !== 'image/svg+xml') markup = `<body style="margin: 0"><img src="${escaped(url)}">`;
  else if (!/html|svg/.test(type)) markup = `<pre style="word-wrap: break-word; white-space: pre-wrap">\n${escaped(text)}`;
  const parser = startParser();
  parser.closed = true;
  native.parserWrite(parser.id, markup, false);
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
  native.parserWrite(current.id, text, inScript);
  current.run(inScript);
}

function close() {
  if (!current || current.closed) return;
  current.closed = true;
  if (current.nesting === 0) current.run(false);
}

module.exports = { Parser, close, loadDocument, loadInitial, open, write };

// A document's way from `loading` to `load`, and its end. https://html.spec.whatwg.org/multipage/parsing.html#the-end
const { queueTask } = require('../core/loop.js');
const { createEvent, dispatch, fire, hasListeners } = require('../events/event-target.js');

/** Counts what holds something up, and says when nothing does. */
class Gate {
  holders = 0;
  /** @type {(() => void)[]} */
  waiting = [];

  hold() {
    let held = true;
    this.holders++;
    return () => {
      if (!held) return;
      held = false;
      if (--this.holders === 0) for (const proceed of this.waiting.splice(0)) queueTask(() => this.whenOpen(proceed));
    };
  }

  /** @param {() => void} proceed */
  whenOpen(proceed) {
    if (this.holders === 0) proceed();
    else this.waiting.push(proceed);
  }
}

const lifecycle = {
  readyState: 'complete',
  /** The `load` event has been handled. */
  loaded: true,
  loadGate: new Gate(),
  scriptGate: new Gate(),
  /** @type {Record<string, number>} When each milestone was reached. */
  times: {},
};

/** @type {(gate: 'loadGate' | 'scriptGate') => (document: DomNode) => () => void} */
const holder = (gate) => (document) => {
  const owner = agent.realmOf(document);
  return owner.document === document ? owner.require('browsing/lifecycle.js').lifecycle[gate].hold() : () => {};
};

/** @param {string} milestone */
const reach = (milestone) => (lifecycle.times[milestone] = native.clock() - realm.timeOrigin);

/** @param {string} readyState */
function setReadyState(readyState) {
  lifecycle.readyState = readyState;
  reach(`dom${readyState[0].toUpperCase()}${readyState.slice(1)}`);
  fire(realm.document, 'readystatechange');
}

/** The parser and the deferred scripts have finished. */
function finishLoading() {
  reach('domContentLoadedEventStart');
  fire(realm.document, 'DOMContentLoaded', { bubbles: true });
  reach('domContentLoadedEventEnd');
  queueTask(() => lifecycle.loadGate.whenOpen(complete));
}

function complete() {
  const { global, document, navigable } = realm;
  setReadyState('complete');
  reach('loadEventStart');
  dispatch(global, createEvent('Event', 'load'), document);
  reach('loadEventEnd');
  if (realm.content.how === 'back_forward') require('./persisted-state.js').restoreControls();
  if (navigable.entry.scroll) require('./persisted-state.js').restoreScroll();
  dispatch(global, createEvent('PageTransitionEvent', 'pageshow', { bubbles: true, cancelable: true }), document);
  lifecycle.loaded = true;
  if (realm.discarded) return;
  const refresh =
    realm.content.refresh ?? document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content');
  if (refresh) require('./navigate.js').scheduleRefresh(refresh);
  navigable.loaded();
}

/** Whether the page asks the person to stay. */
function objectsToUnload() {
  if (!hasListeners(realm.global, 'beforeunload') || realm.unloading) return false;
  const event = createEvent('BeforeUnloadEvent', 'beforeunload', { cancelable: true });
  realm.unloading = true;
  const cancelled = !dispatch(realm.global, event, realm.document);
  realm.unloading = false;
  return cancelled || event.returnValue !== '';
}

function announceUnload() {
  const { global, document } = realm;
  if (realm.navigable.initial) return;
  dispatch(global, createEvent('PageTransitionEvent', 'pagehide', { bubbles: true, cancelable: true }), document);
  fire(document, 'visibilitychange', { bubbles: true });
  dispatch(global, createEvent('Event', 'unload'), document);
}

module.exports = {
  announceUnload,
  blockScripts: holder('scriptGate'),
  delayLoad: holder('loadGate'),
  finishLoading,
  lifecycle,
  objectsToUnload,
  setReadyState,
};

// https://html.spec.whatwg.org/multipage/semantics.html#the-link-element
const { behavior } = require('../core/behavior.js');
const { expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire, hasListeners } = require('../events/event-target.js');
const { HTMLElement } = require('../html/html-element.js');
const attributes = require('../html/reflect.js');
const sheets = require('./sheet-record.js');

const { boolean, crossOrigin, enumerated, fetchPriority, referrerPolicy, named, string, tokens, url } = attributes;

const HINTS = ['preload', 'modulepreload', 'prefetch'];
const RELATIONS = [
  'alternate',
  'apple-touch-icon',
  'canonical',
  'dns-prefetch',
  'icon',
  'manifest',
  'next',
  'preconnect',
];

/** @type {Slot<{ key: string, cancel(): void }>} What the element last set out to fetch. */
const currentFetch = slot('LinkFetch');

class HTMLLinkElement extends HTMLElement {
  get sheet() {
    return sheets.sheetObjectOf(this);
  }
}
attributes.reflect(HTMLLinkElement, {
  as: enumerated(['audio', 'document', 'fetch', 'font', 'image', 'script', 'style', 'track', 'video', 'worker']),
  blocking: tokens(['render']),
  charset: string,
  crossOrigin,
  disabled: boolean,
  fetchPriority,
  href: url,
  hreflang: string,
  imageSizes: string,
  imageSrcset: string,
  integrity: string,
  media: string,
  referrerPolicy,
  rel: string,
  relList: named('rel', tokens([...RELATIONS, ...HINTS, 'stylesheet'])),
  rev: string,
  sizes: tokens(),
  target: string,
  type: string,
});
expose({ HTMLLinkElement });

/**
 * What the link asks to be fetched as, if anything.
 * @param {DomNode} link
 * @returns {string | undefined}
 */
function relationOf(link) {
  if (!link.isConnected || !link.getAttribute('href')?.trim() || !link.ownerDocument.defaultView) return undefined;
  const relations = link.rel.toLowerCase().split(/\s+/);
  if (!relations.includes('stylesheet')) return HINTS.find((hint) => relations.includes(hint));
  const isCss = /^(text\/css\s*(;|$)|$)/i.test(link.type);
  return isCss && !link.disabled ? 'stylesheet' : undefined;
}

/** @param {DomNode} link */
const requestOf = (link) => ({ url: link.href, ...require('../browsing/look-ahead.js').corsOf(link.crossOrigin) });

/** @param {DomNode} link */
function update(link) {
  const relation = relationOf(link);
  const key = relation ? `${relation} ${link.href}` : '';
  const current = currentFetch.peek(link);
  if (key === (current?.key ?? '')) return;
  current?.cancel();
  if (relation !== 'stylesheet') sheets.setSheet(link, null);
  const start = relation === 'stylesheet' ? fetchStyleSheet : fetchHint;
  currentFetch.set(link, { key, cancel: relation ? start(link, relation) : () => {} });
}

/**
 * https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet
 * @param {DomNode} link
 */
function fetchStyleSheet(link) {
  let cancelled = false;
  const release = sheets.holdDocument(link);
  const request = { ...requestOf(link), fallback: require('../browsing/charset.js').fallbackEncoding(link) };
  const loading = sheets.fetchSheet(link.ownerDocument, request, (record, complete) => {
    if (cancelled) return;
    sheets.setSheet(link, record);
    if (/\balternate\b/i.test(link.rel)) sheets.setDisabled(record, true);
    fire(link, complete ? 'load' : 'error');
    release();
  });
  return () => {
    cancelled = true;
    loading.abort();
    release();
  };
}

/**
 * A hint is followed only when the page waits for it. Otherwise the fetch that needs the resource is just as quick.
 * @param {DomNode} link
 * @param {string} relation
 */
function fetchHint(link, relation) {
  let cancelled = false;
  queueTask(() => {
    if (cancelled || !(hasListeners(link, 'load') || hasListeners(link, 'error'))) return;
    const { loadWhole, succeeded } = require('../core/loader.js');
    const as = relation === 'modulepreload' ? 'script' : link.as;
    const destination = ['script', 'style', 'image', 'font'].includes(as) ? as : 'fetch';
    loadWhole({ ...requestOf(link), destination }, (response) => {
      if (!cancelled) fire(link, succeeded(response) ? 'load' : 'error');
    });
  });
  return () => {
    cancelled = true;
  };
}

behavior('link', {
  connected: update,
  disconnected(link) {
    currentFetch.peek(link)?.cancel();
    currentFetch.set(link, { key: '', cancel() {} });
    sheets.setSheet(link, null);
  },
  attributeChanged(link, name, _, value) {
    if (name === 'media') sheets.setMedia(sheets.ownedSheet.peek(link), value ?? '');
    else if (['href', 'rel', 'type', 'disabled'].includes(name)) update(link);
  },
});

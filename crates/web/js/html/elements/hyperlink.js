// https://html.spec.whatwg.org/multipage/links.html
const { behavior } = require('../../core/behavior.js');
const { builtin, expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, named, referrerPolicy, reflect, resolveAgainst, string, tokens, url } = require('../reflect.js');

const URL_PARTS = ['protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

/** @param {DomNode} link */
function hrefOf(link) {
  const text = link.getAttribute('href');
  return text === null ? null : resolveAgainst(link, text);
}

/**
 * @param {DomNode} link
 * @param {string} part
 */
function readPart(link, part) {
  const href = hrefOf(link);
  if (href === null) return part === 'protocol' ? ':' : '';
  return /** @type {any} */ (require('../../url/parse.js').parse(href))[part];
}

/**
 * https://html.spec.whatwg.org/multipage/links.html#htmlhyperlinkelementutils
 * @type {import('../reflect.js').Kind}
 */
const urlPart = (part) => ({
  get() {
    return readPart(this, part);
  },
  set(value) {
    const href = hrefOf(this);
    if (href === null) return;
    const changed = new (builtin('URL'))(href);
    changed[part] = value;
    this.setAttribute('href', changed.href);
  },
});

const LINK_PROPERTIES = {
  href: url,
  target: string,
  download: string,
  ping: string,
  rel: string,
  relList: named('rel', tokens(['noreferrer', 'noopener', 'opener'])),
  referrerPolicy,
  coords: string,
  shape: string,
  ...Object.fromEntries(URL_PARTS.map((part) => [part, urlPart])),
};

class HTMLAnchorElement extends HTMLElement {
  get origin() {
    return readPart(this, 'origin');
  }

  /** @type {string} */
  get text() {
    return this.textContent;
  }

  set text(value) {
    this.textContent = `${value}`;
  }

  toString() {
    return this.href;
  }
}
reflect(HTMLAnchorElement, {
  ...LINK_PROPERTIES,
  hreflang: string,
  type: string,
  charset: string,
  name: string,
  rev: string,
});

class HTMLAreaElement extends HTMLElement {
  get origin() {
    return readPart(this, 'origin');
  }

  toString() {
    return this.href;
  }
}
reflect(HTMLAreaElement, { ...LINK_PROPERTIES, alt: string, noHref: boolean });

behavior(['a', 'area'], {
  /** @param {DomNode} link */
  activates: (link) => link.hasAttribute('href'),

  /** @type {Activate} */
  activate(link, event) {
    const href = hrefOf(link);
    if (href === null || link.isContentEditable) return;
    const { linkTarget } = require('../link-target.js');
    const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    require('../../browsing/navigate.js').followLink(link, {
      url: href,
      download: link.getAttribute('download') ?? undefined,
      ...linkTarget(link, inNewTab ? '_blank' : link.getAttribute('target')),
    });
  },
});

expose({ HTMLAnchorElement, HTMLAreaElement });

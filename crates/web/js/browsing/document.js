// The members of `Document` that depend on where it is shown.
const { domError, partial, slot } = require('../core/idl.js');

/** @type {Slot<{ text: string }>} What has been written to a document that is not shown. */
const written = slot('WrittenText');

/** @param {DomNode} document */
function ownerOf(document) {
  const owner = agent.realmOf(document);
  return owner.document === document && !owner.discarded ? owner : undefined;
}

/** @param {DomNode} document */
function refuseXml(document) {
  if (document.contentType !== 'text/html') throw domError('InvalidStateError', 'Only HTML documents can be written.');
}

/**
 * @param {DomNode} document
 * @param {string} text
 */
function write(document, text) {
  refuseXml(document);
  const owner = ownerOf(document);
  if (owner) return owner.require('browsing/document-loader.js').write(text);
  const buffer = written.peek(document) ?? written.set(document, { text: '' });
  buffer.text += text;
  document.replaceChildren();
  const parser = native.parserStart(document);
  native.parserWrite(parser, buffer.text, false);
  while (native.parserRun(parser, false));
  native.parserEnd(parser);
}

partial('Document', {
  get defaultView() {
    const owner = ownerOf(this);
    if (!owner) return null;
    const viewer = agent.realms.size > 1 ? (native.entryObject()?.[agent.realmKey] ?? owner) : owner;
    return viewer === owner || !viewer.document
      ? owner.global
      : viewer.require('window/proxy.js').windowOf(owner.navigable);
  },
  get location() {
    return ownerOf(this)?.require('window/location.js').location ?? null;
  },
  set location(href) {
    this.location.href = href;
  },
  get readyState() {
    return ownerOf(this)?.require('browsing/lifecycle.js').lifecycle.readyState ?? 'complete';
  },
  get currentScript() {
    return ownerOf(this)?.currentScript ?? null;
  },
  get referrer() {
    return ownerOf(this)?.content.referrer ?? '';
  },
  get domain() {
    return native.urlParts(ownerOf(this)?.origin ?? '')?.hostname ?? '';
  },
  set domain(_ignoredAsInChromium) {},
  get lastModified() {
    const date = new Date();
    const two = (/** @type {number} */ number) => `${number}`.padStart(2, '0');
    return `${two(date.getMonth() + 1)}/${two(date.getDate())}/${date.getFullYear()} ${date.toTimeString().slice(0, 8)}`;
  },
  get prerendering() {
    return false;
  },
  get wasDiscarded() {
    return false;
  },
  /** Frames are never kept from their cookies. */
  async hasStorageAccess() {
    return true;
  },
  get hidden() {
    return this.visibilityState === 'hidden';
  },
  get visibilityState() {
    return ownerOf(this) && !ownerOf(this).unloading ? 'visible' : 'hidden';
  },
  open() {
    refuseXml(this);
    if (ownerOf(this)) ownerOf(this).require('browsing/document-loader.js').open();
    else written.set(this, { text: '' });
    return this;
  },
  /** @param {string[]} texts */
  write(...texts) {
    write(this, texts.join(''));
  },
  /** @param {string[]} texts */
  writeln(...texts) {
    write(this, `${texts.join('')}\n`);
  },
  close() {
    ownerOf(this)?.require('browsing/document-loader.js').close();
  },
});

// Documents in `object` and `embed`: https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element
const { behavior } = require('../core/behavior.js');
const { fire } = require('../events/event-target.js');
const { resolveIn } = require('../url/parse.js');
const { closeFrame, navigateFrame, openFrame } = require('./container.js');

/** Other types would need a plug-in. */
const DOCUMENT_TYPE = /^$|^(text|image)\/|[/+]xml$/i;

/** @param {DomNode} element */
const addressAttribute = (element) => (element.localName === 'object' ? 'data' : 'src');

/** @param {DomNode} element */
function update(element) {
  closeFrame(element);
  const address = element.getAttribute(addressAttribute(element))?.trim();
  const url = address && resolveIn(address);
  const isFallback = element.parentElement?.closest('audio, video, object[data]');
  if (!url || isFallback || !DOCUMENT_TYPE.test(element.type.split(';')[0].trim())) return;
  if (openFrame(element)) navigateFrame(element, { url }, true);
}

/**
 * The resource has turned out to be no document.
 * @param {DomNode} element
 * @param {boolean} arrived
 */
function abandon(element, arrived) {
  closeFrame(element);
  fire(element, arrived ? 'load' : 'error');
}

behavior(['object', 'embed'], {
  connected: update,
  disconnected: closeFrame,
  moved() {},
  attributeChanged(element, name) {
    if (name === addressAttribute(element)) update(element);
  },
});

module.exports = { abandon };

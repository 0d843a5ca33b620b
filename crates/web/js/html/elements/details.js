// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element
const { behavior } = require('../../core/behavior.js');
const { expose } = require('../../core/idl.js');
const { HTMLElement } = require('../html-element.js');
const { boolean, reflect, string } = require('../reflect.js');
const { queueToggle } = require('../toggle-event.js');
const { firstChildNamed, isHtml, queryAll } = require('../tree.js');

class HTMLDetailsElement extends HTMLElement {}

reflect(HTMLDetailsElement, { open: boolean, name: string });

/**
 * The other open members of its name group.
 * @param {DomNode} details
 */
function openRivals(details) {
  const name = details.getAttribute('name');
  if (!name) return [];
  const open = queryAll(details.getRootNode(), 'details[open][name]');
  return open.filter((other) => other !== details && other.getAttribute('name') === name);
}

/** @param {DomNode} details */
function yieldToRivals(details) {
  if (details.hasAttribute('open') && openRivals(details).length > 0) details.removeAttribute('open');
}

behavior('details', {
  connected: yieldToRivals,

  /** @type {AttributeChanged} */
  attributeChanged(details, name, old, value) {
    if (name === 'name') yieldToRivals(details);
    if (name !== 'open' || (old === null) === (value === null)) return;
    queueToggle(details, value !== null);
    if (value !== null) for (const rival of openRivals(details)) rival.removeAttribute('open');
  },
});

behavior('summary', {
  /** @type {Activate} */
  activate(summary, event) {
    const details = summary.parentNode;
    if (!isHtml(details, 'details') || firstChildNamed(details, 'summary') !== summary) return;
    if (!require('../activation.js').isForInteractiveContent(summary, event)) details.toggleAttribute('open');
  },
});

expose({ HTMLDetailsElement });
module.exports = { HTMLDetailsElement };

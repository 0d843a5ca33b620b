// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
const { blur, focus, sequentialStart } = require('./focus.js');
const { canHoldFocus } = require('./focusable.js');

/**
 * The first stop after `start` in this document or the frames within it.
 * @param {DomNode} document
 * @param {DomNode | null} start
 * @param {boolean} backwards
 * @returns {DomNode | undefined}
 */
function nextStop(document, start, backwards) {
  const order = native.tabOrder(document, start);
  if (backwards) order.reverse();
  const stop = order.slice(start ? order.indexOf(start) + 1 : 0).find(canHoldFocus);
  const inner = stop && native.contentDocument(stop);
  return (inner && nextStop(inner, null, backwards)) || stop;
}

/**
 * @param {DomNode} document The one that has the focus.
 * @param {boolean} backwards
 */
function focusNext(document, backwards) {
  let current = document;
  let stop = nextStop(current, sequentialStart(current), backwards);
  for (let frame; !stop && (frame = native.frameOwner(current));) {
    current = frame.ownerDocument;
    stop = nextStop(current, frame, backwards);
  }
  // Past the last stop the focus leaves the page, and the next press brings it back in at the other end.
  if (!stop && !native.focused(current)) stop = nextStop(current, null, backwards);
  if (!stop) return blur(current);

  if (stop.localName === 'input') agent.realmOf(stop).require('forms/user.js').textControl(stop)?.select(0, Infinity);
  focus(stop, { visible: true });
}

module.exports = { focusNext };

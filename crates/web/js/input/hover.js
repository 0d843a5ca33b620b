// `:hover`, `:active` and the boundary events.
// https://w3c.github.io/uievents/#events-mouseevent-event-order
const { hitsUnder, sendPointer } = require('./pointer.js');
const { lineage } = require('./tree.js');

/** @typedef {import('./pointer.js').Pointer} Pointer */
/** @typedef {Pointer['over'][number]} Over */

const UNOBSERVABLE_OUTSIDE = { bubbles: false, cancelable: false, composed: false };
/** A finger sends its own pointer events. */
const DEVICES = realm.setup.touch ? ['mouse'] : ['pointer', 'mouse'];

/**
 * A label lends its state to its control.
 * @param {Over[]} over
 */
function affected(over) {
  const elements = over.flatMap((frame) => frame.lineage);
  return elements.concat(elements.flatMap((element) => (element.localName === 'label' && element.control) || []));
}

/**
 * @param {string} state
 * @param {DomNode[]} before
 * @param {DomNode[]} after
 */
function moveState(state, before, after) {
  for (const element of before) if (!after.includes(element)) native.setState(element, state, false);
  for (const element of after) native.setState(element, state, true);
}

/**
 * The events of one document for going from one element to another.
 * @param {Pointer} pointer
 * @param {Over | undefined} from
 * @param {Over | undefined} to
 */
function crossBoundary(pointer, from, to) {
  const at = to ?? from;
  if (!at || from?.target === to?.target) return;
  const [before, after] = [from?.lineage ?? [], to?.lineage ?? []];
  const left = before.filter((element) => element.isConnected && !after.includes(element));
  const entered = after.filter((element) => !before.includes(element)).reverse();
  const previous = from?.target.isConnected ? from.target : null;
  /** @type {(target: DomNode, type: string, init: object) => void} */
  const tell = (target, type, init) => sendPointer(pointer, { target, x: at.x, y: at.y }, type, init);
  for (const device of DEVICES) {
    const leaving = { relatedTarget: to?.target ?? null };
    if (previous) tell(previous, `${device}out`, leaving);
    for (const element of left) tell(element, `${device}leave`, { ...leaving, ...UNOBSERVABLE_OUTSIDE });
    const entering = { relatedTarget: previous };
    if (to) tell(to.target, `${device}over`, entering);
    for (const element of entered) tell(element, `${device}enter`, { ...entering, ...UNOBSERVABLE_OUTSIDE });
  }
}

/**
 * Brings hover up to date with what is under the pointer now, and returns the innermost hit.
 * @param {Pointer} pointer
 */
function updateHover(pointer) {
  const before = pointer.over.filter((frame) => frame.document.defaultView);
  const after = hitsUnder(pointer).map((hit) => ({ ...hit, lineage: lineage(hit.target) }));
  pointer.over = after;
  if (before.length === after.length && after.every((frame, i) => frame.target === before[i].target))
    return after.at(-1);
  moveState('hover', affected(before), affected(after));
  /** @type {(frames: Over[], frame: Over) => Over | undefined} */
  const counterpart = (frames, frame) => frames.find((other) => other.document === frame.document);
  for (const frame of before.toReversed()) if (!counterpart(after, frame)) crossBoundary(pointer, frame, undefined);
  for (const frame of after) crossBoundary(pointer, counterpart(before, frame), frame);
  return after.at(-1);
}

/**
 * @param {Pointer} pointer
 * @param {boolean} pressed
 */
function updateActive(pointer, pressed) {
  const active = pressed ? affected(pointer.over) : [];
  moveState('active', pointer.active, active);
  pointer.active = active;
}

module.exports = { updateActive, updateHover };

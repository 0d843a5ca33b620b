// The events that layout owes the page, fired at the next frame: https://drafts.csswg.org/cssom-view/#events
const { onFrame, requestFrame } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

let resized = false;
let watchesSize = false;
/** @type {Set<DomNode>} */
let scrolled = new Set();

/** Layout is lazy, and it is layout that notices a new size. */
const layOut = () => native.boundingRect(realm.document);

/** Something listens for `resize`, which a frame gets when the page around it changes. */
function watchSize() {
  watchesSize = true;
  layOut();
}

function noteResize() {
  resized = true;
  requestFrame();
}

/** @param {DomNode} node An element or a document. */
function noteScroll(node) {
  if (node === realm.document) realm.hasScrolled = true;
  scrolled.add(node);
  requestFrame();
}

onFrame('scroll', () => {
  if (watchesSize) layOut();
  if (resized) {
    resized = false;
    fire(realm.global, 'resize');
    fire(require('./visual-viewport.js').visualViewport, 'resize');
  }
  if (!scrolled.size) return;
  const targets = scrolled;
  scrolled = new Set();
  for (const type of ['scroll', 'scrollend']) {
    for (const target of targets) fire(target, type, { bubbles: target === realm.document });
  }
});

module.exports = { noteResize, noteScroll, watchSize };

// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
const { checkpoint, clearTimer, requestFrame, setTimer } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

/** @type {Map<number, number>} The timers that ask for frames, by when they are due. */
const timers = new Map();

/** @type {Set<() => void>} What the `Animation` objects that are under way do in each frame. */
const frameSteps = new Set();

function updateAnimations() {
  const events = native.takeAnimationEvents(realm.document);
  for (const step of [...frameSteps]) step();
  checkpoint();
  for (const [target, type, name, elapsedTime, pseudoElement] of events) {
    const init = {
      bubbles: true,
      cancelable: true,
      elapsedTime,
      pseudoElement,
      animationName: name,
      propertyName: name,
    };
    fire(target, type, init, type.startsWith('animation') ? 'AnimationEvent' : 'TransitionEvent');
  }
  scheduleFrames();
}

/** Each boundary keeps the timer it was first given, so it stays owed to the action that started its animation. */
function scheduleFrames() {
  const due = new Set(native.animationFramesDue(realm.document).map(Math.round));
  for (const [time, timer] of timers) {
    if (!due.delete(time) && timers.delete(time)) clearTimer(timer);
  }
  for (const time of due) {
    const ring = () => {
      timers.delete(time);
      requestFrame();
    };
    timers.set(time, setTimer(ring, Math.max(0, time - native.clock())));
  }
}

module.exports = { frameSteps, updateAnimations };

// https://drafts.csswg.org/web-animations-1/#the-animation-interface
// The timing model is the style crate's. This adds the promises and events.
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { checkpoint, microtask, requestFrame } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { connect, effectOfCss, effectState } = require('./effect.js');
const { frameSteps } = require('./frame.js');
const { defaultTimeline, originOf } = require('./timeline.js');

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {() => void} changed
 * @property {() => void} frameStep
 * @property {string} name
 * @property {any} effect
 * @property {any} timeline
 * @property {PromiseWithResolvers<Animation>} finished
 * @property {boolean} isResolved Whether `finished` is.
 * @property {PromiseWithResolvers<Animation> | null} ready Set until the frame after a play or a pause.
 * @property {[type: string, currentTime: number | null][]} events Waiting for the next frame.
 */

/** @type {Slot<Player>} */
const state = slot('Animation');

/** @type {Map<number, Animation>} The objects that `getAnimations` may have to return again. */
const byId = new Map();

/** @param {Animation} animation */
const statusOf = (animation) => native.animationStatus(state(animation).id);

class Animation extends EventTarget {
  /**
   * @param {any} [effect]
   * @param {any} [timeline]
   */
  constructor(effect = null, timeline = defaultTimeline) {
    super();
    const document = (effect && effectState(effect).target?.ownerDocument) ?? realm.document;
    const player = attach(this, native.createAnimation(document.defaultView ? document : realm.document));
    Object.assign(player, { effect, timeline });
    connect(effect, player);
  }

  get id() {
    return state(this).name;
  }

  set id(name) {
    state(this).name = `${name}`;
  }

  get effect() {
    return state(this).effect;
  }

  set effect(effect) {
    const player = state(this);
    if (player.effect) effectState(player.effect).player = undefined;
    connect((player.effect = effect ?? null), player);
    player.changed();
  }

  get timeline() {
    return state(this).timeline;
  }

  set timeline(timeline) {
    state(this).timeline = timeline ?? null;
  }

  get startTime() {
    const start = statusOf(this)?.startTime ?? null;
    return start === null ? null : start - originOf(state(this).timeline ?? defaultTimeline);
  }

  set startTime(time) {
    control(this, { setStart: time === null ? null : +time + originOf(state(this).timeline ?? defaultTimeline) });
    becomeReady(this);
  }

  get currentTime() {
    return statusOf(this)?.currentTime ?? null;
  }

  set currentTime(time) {
    if (time !== null) control(this, { seek: +time });
  }

  get playbackRate() {
    return statusOf(this)?.playbackRate ?? 1;
  }

  set playbackRate(rate) {
    control(this, { setRate: +rate });
  }

  get playState() {
    return statusOf(this)?.playState ?? 'idle';
  }

  get replaceState() {
    return 'active';
  }

  get pending() {
    return state(this).ready !== null;
  }

  get ready() {
    return state(this).ready?.promise ?? Promise.resolve(this);
  }

  get finished() {
    return state(this).finished.promise;
  }

  play() {
    control(this, 'play');
    state(this).ready ??= Promise.withResolvers();
  }

  pause() {
    control(this, 'pause');
    state(this).ready ??= Promise.withResolvers();
  }

  reverse() {
    control(this, { setRate: -this.playbackRate });
    this.play();
  }

  /** @param {number} rate */
  updatePlaybackRate(rate) {
    control(this, { setRate: +rate });
  }

  finish() {
    control(this, 'finish');
    becomeReady(this);
    notifyFinish(this);
  }

  cancel() {
    if (this.playState === 'idle') return;
    control(this, 'cancel');
    notifyCancel(this);
  }

  /** Animations are never removed for having been replaced, so there is nothing to prevent. */
  persist() {
    state(this);
  }

  /** https://drafts.csswg.org/web-animations-1/#commit-computed-styles */
  commitStyles() {
    const { effect } = state(this);
    if (!effect) return;
    const { target, keyframes } = effectState(effect);
    if (!target?.isConnected) throw domError('InvalidStateError', 'Target element is not rendered.');
    const { forCascade } = require('./keyframes.js');
    const names = new Set(
      keyframes.flatMap((keyframe) => forCascade(keyframe).declarations.map(([name]) => `${name}`)),
    );
    for (const name of names) native.declare(target, name, native.computedValue(target, name));
  }
}
eventHandlers(Animation, ['finish', 'cancel', 'remove']);

class CSSAnimation extends Animation {
  constructor() {
    super();
    illegal();
  }

  get animationName() {
    return statusOf(this)?.name ?? '';
  }
}

class CSSTransition extends Animation {
  constructor() {
    super();
    illegal();
  }

  get transitionProperty() {
    return statusOf(this)?.name ?? '';
  }
}

/**
 * @param {Animation} animation
 * @param {number} id
 */
function attach(animation, id) {
  return state.set(animation, {
    id,
    changed: () => changed(animation),
    frameStep: () => runFrame(animation),
    name: '',
    effect: null,
    timeline: defaultTimeline,
    finished: Promise.withResolvers(),
    isResolved: false,
    ready: null,
    events: [],
  });
}

/**
 * @param {Animation} animation
 * @param {AnimationCommand} command
 */
function control(animation, command) {
  native.controlAnimation(state(animation).id, command);
  changed(animation);
}

/**
 * https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state
 * @param {Animation} animation
 */
function changed(animation) {
  const player = state(animation);
  byId.set(player.id, animation);
  frameSteps.add(player.frameStep);
  if (statusOf(animation)?.playState === 'finished') microtask(() => notifyFinish(animation));
  else if (player.isResolved) Object.assign(player, { finished: Promise.withResolvers(), isResolved: false });
}

/** @param {Animation} animation */
function becomeReady(animation) {
  state(animation).ready?.resolve(animation);
  state(animation).ready = null;
}

/** @param {Animation} animation */
function notifyFinish(animation) {
  const player = state(animation);
  const status = statusOf(animation);
  if (player.isResolved || status?.playState !== 'finished') return;
  player.isResolved = true;
  player.finished.resolve(animation);
  player.events.push(['finish', status.currentTime]);
}

/** @param {Animation} animation */
function notifyCancel(animation) {
  const player = state(animation);
  for (const outcome of [player.ready, player.finished]) {
    outcome?.promise.catch(() => {});
    outcome?.reject(domError('AbortError', 'The user aborted a request.'));
  }
  Object.assign(player, { ready: null, finished: Promise.withResolvers(), isResolved: false });
  player.events.push(['cancel', null]);
}

/** @param {Animation} animation */
function runFrame(animation) {
  const player = state(animation);
  const before = statusOf(animation);
  // A change of style cancels CSS's animations without a call from script.
  if (before?.playState === 'idle' && before.kind !== 'script' && player.events.length === 0) notifyCancel(animation);
  becomeReady(animation);
  notifyFinish(animation);
  const events = player.events.splice(0);
  if (!before || before.playState === 'idle' || before.playState === 'finished') {
    frameSteps.delete(player.frameStep);
    if ((before?.progress ?? null) === null) byId.delete(player.id);
  }
  if (events.length > 0) checkpoint();
  for (const [type, currentTime] of events) {
    fire(animation, type, { currentTime, timelineTime: defaultTimeline.currentTime }, 'AnimationPlaybackEvent');
  }
}

/**
 * https://drafts.csswg.org/web-animations-1/#relevant-animations-section
 * @param {DomNode} node
 * @param {boolean} subtree
 */
function relevantAnimations(node, subtree) {
  return native.relevantAnimations(node, subtree).map(([id, target]) => byId.get(id) ?? wrapCssAnimation(id, target));
}

/**
 * @param {number} id
 * @param {DomNode} target
 */
function wrapCssAnimation(id, target) {
  const status = /** @type {AnimationStatus} */ (native.animationStatus(id));
  /** @type {any} */
  const animation = Reflect.construct(EventTarget, [], status.kind === 'transition' ? CSSTransition : CSSAnimation);
  const player = attach(animation, id);
  player.effect = effectOfCss(target, status, player);
  changed(animation);
  requestFrame();
  return animation;
}

expose({ Animation, CSSAnimation, CSSTransition });
module.exports = { Animation, relevantAnimations };

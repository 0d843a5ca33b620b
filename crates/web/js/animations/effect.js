// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
const { expose, illegal, slot } = require('../core/idl.js');
const { checkedEasing, forCascade, parseKeyframes } = require('./keyframes.js');

/**
 * @typedef {object} EffectState
 * @property {DomNode | null} target
 * @property {string | null} pseudo
 * @property {import('./keyframes.js').Keyframe[]} keyframes
 * @property {Record<string, any>} timing
 * @property {{ id: number, changed(): void }} [player] The animation that plays the effect.
 */

/** @type {Slot<EffectState>} */
const state = slot('AnimationEffect');

const DEFAULT_TIMING = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: 'linear',
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

/** @type {Record<string, string[]>} */
const KEYWORDS = {
  direction: ['normal', 'reverse', 'alternate', 'alternate-reverse'],
  fill: ['none', 'forwards', 'backwards', 'both', 'auto'],
};

/**
 * @param {string} name
 * @param {any} value
 */
function checkedTiming(name, value) {
  if (name === 'easing') return checkedEasing(value);
  if (KEYWORDS[name]?.includes(`${value}`) || (name === 'duration' && value === 'auto')) return `${value}`;
  const number = KEYWORDS[name] ? NaN : +value;
  const mayBeEndless = name === 'duration' || name === 'iterations';
  const mayBeNegative = name === 'delay' || name === 'endDelay';
  if ((mayBeEndless || Number.isFinite(number)) && (mayBeNegative || number >= 0)) return number;
  throw new TypeError(`'${value}' is not a valid value for ${name}.`);
}

/**
 * @param {Record<string, any>} timing
 * @param {any} changes
 */
function withChanges(timing, changes) {
  const result = { ...timing };
  for (const name in timing) if (changes?.[name] !== undefined) result[name] = checkedTiming(name, changes[name]);
  return result;
}

/** @param {Record<string, any>} timing */
const resolved = (timing) => ({
  .../** @type {typeof DEFAULT_TIMING} */ (timing),
  duration: timing.duration === 'auto' ? 0 : timing.duration,
  fill: timing.fill === 'auto' ? 'none' : timing.fill,
});

class AnimationEffect {
  constructor() {
    if (new.target === AnimationEffect) illegal();
  }

  getTiming() {
    return { ...state(this).timing };
  }

  getComputedTiming() {
    const { player } = state(this);
    const timing = resolved(state(this).timing);
    const status = player && native.animationStatus(player.id);
    const activeDuration = timing.duration * timing.iterations || 0;
    return {
      ...timing,
      activeDuration,
      endTime: Math.max(timing.delay + activeDuration + timing.endDelay, 0),
      localTime: status?.currentTime ?? null,
      progress: status?.progress ?? null,
      currentIteration: status?.currentIteration ?? null,
    };
  }

  /** @param {any} [timing] */
  updateTiming(timing = undefined) {
    const effect = state(this);
    effect.timing = withChanges(effect.timing, timing);
    sendTiming(effect);
    effect.player?.changed();
  }
}

class KeyframeEffect extends AnimationEffect {
  /**
   * @param {any} target Or an effect to copy.
   * @param {any} [keyframes]
   * @param {any} [options]
   */
  constructor(target, keyframes = null, options = undefined) {
    super();
    const source = state.peek(target);
    if (source) {
      state.set(this, { ...source, player: undefined });
      return;
    }
    if (target !== null && !native.isNode(target)) throw new TypeError("parameter 1 is not of type 'Element'.");
    const timing = withChanges(DEFAULT_TIMING, typeof options === 'object' ? options : { duration: options });
    state.set(this, { target, pseudo: options?.pseudoElement ?? null, keyframes: parseKeyframes(keyframes), timing });
  }

  get target() {
    return state(this).target;
  }

  set target(element) {
    state(this).target = element ?? null;
    sendKeyframes(state(this));
  }

  get pseudoElement() {
    return state(this).pseudo;
  }

  getKeyframes() {
    return state(this).keyframes.map(({ values, ...rest }) => ({ ...rest, composite: 'auto', ...values }));
  }

  /** @param {any} keyframes */
  setKeyframes(keyframes) {
    state(this).keyframes = parseKeyframes(keyframes);
    sendKeyframes(state(this));
  }
}

/** @param {EffectState} effect */
function sendTiming({ player, timing }) {
  if (player) native.setAnimationTiming(player.id, resolved(timing));
}

/** @param {EffectState} effect */
function sendKeyframes({ player, target, pseudo, keyframes }) {
  if (player) native.setAnimationKeyframes(player.id, target, pseudo, keyframes.map(forCascade));
}

/**
 * Has an animation play an effect, or none.
 * @param {KeyframeEffect | null} effect
 * @param {NonNullable<EffectState['player']>} player
 */
function connect(effect, player) {
  const own = state(effect ?? new KeyframeEffect(null));
  own.player = player;
  sendTiming(own);
  sendKeyframes(own);
}

/**
 * The effect of an animation that CSS started.
 * @param {DomNode} target
 * @param {AnimationStatus} status
 * @param {EffectState['player']} player
 */
function effectOfCss(target, status, player) {
  const endless = { duration: status.duration ?? Infinity, iterations: status.iterations ?? Infinity };
  const effect = new KeyframeEffect(target, null, { ...status, ...endless });
  state(effect).player = player;
  return effect;
}

expose({ AnimationEffect, KeyframeEffect });
module.exports = { KeyframeEffect, connect, effectOfCss, effectState: state };

// https://drafts.csswg.org/web-animations-1/#the-animatable-interface-mixin
const { partial } = require('../core/idl.js');

partial('Element', {
  /**
   * @param {any} keyframes
   * @param {any} [options]
   */
  animate(keyframes, options = undefined) {
    const { KeyframeEffect } = require('./effect.js');
    const { Animation } = require('./animation.js');
    const animation = new Animation(new KeyframeEffect(this, keyframes, options));
    animation.id = options?.id ?? '';
    animation.play();
    return animation;
  },

  /** @param {{ subtree?: boolean }} [options] */
  getAnimations(options = undefined) {
    return require('./animation.js').relevantAnimations(this, !!options?.subtree);
  },
});

partial(['Document', 'ShadowRoot'], {
  getAnimations() {
    return require('./animation.js').relevantAnimations(this, true);
  },
});

partial('Document', {
  get timeline() {
    return require('./timeline.js').defaultTimeline;
  },
});
